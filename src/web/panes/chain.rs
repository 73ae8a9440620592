//! The call chain: a card for each frame, outermost first.

use super::ViewProps;
use super::tables::more;
use crate::state::{
    CodeAction, Command, Pane, PaneAction, PaneOptions, Teaching, use_actions, use_lang,
    use_shared, use_store,
};
use crate::widgets::{Scroll, breakable};
use splitscope::i18n::Message;
use splitscope::timeline::navigation::Move;
use splitscope::timeline::position::Place;
use splitscope::timeline::recorder::{Event, method_of};
use splitscope::view::object_graph;
use yew::prelude::*;

#[component]
pub fn Chain(ViewProps { view, .. }: &ViewProps) -> Html {
    let (lang, actions, teaching) = (use_lang(), use_actions(), use_shared::<Teaching>());
    let step = &view.step;
    let chosen = use_store::<PaneOptions>().chosen_frame(step).or(teaching.pointed_frame(step));
    let choose = use_callback((), move |index, ()| {
        if let Some(view) = actions.run().views.first() {
            actions.panes().dispatch(PaneAction::Frame(view.step.place.clone(), index));
            actions.code().dispatch(CodeAction::Follow);
        }
    });
    let frames = step.frames.iter().enumerate().map(|(index, frame)| {
        let (mark, state) = match step.event {
            _ if index + 1 < step.frames.len() => ("", ""),
            Event::Return => ("↩ ", "current"),
            Event::Throw | Event::Unwind => ("✕ ", "current thrown"),
            _ => ("", "current"),
        };
        let class = classes!("frame", state, (chosen == Some(index)).then_some("chosen"));
        html! {
            <>
                {more(frame.hidden_before as u64, lang)}
                <Card {class} {mark} {index} is_yours={frame.own.is_some() && view.summary.is_program} method={method_of(&frame.site).to_owned()} choose={choose.clone()} />
            </>
        }
    });
    html! {
        <section class={classes!("card", teaching.classes(Pane::Chain))}>
            <header>
                <h2>{Pane::Chain.title(lang)}</h2>
                <span class="aside">{lang.text(&view.location())}</span>
                if let Some(thread) = step.thread {
                    <span class="aside">{lang.text(&message!("ui.thread", name = thread.name()))}</span>
                }
            </header>
            <Scroll label={Pane::Chain.title(lang)} follows={(step.place.clone(), Vec::new())}>
                {nest(frames)}
                if step.message.id.ends_with(".map:call") {
                    <Origin view={view.clone()} />
                }
            </Scroll>
        </section>
    }
}

/// When `map()` is given a record, the calls that fetched it have returned. They stay in sight.
#[component]
fn Origin(ViewProps { view, .. }: &ViewProps) -> Html {
    let (lang, actions) = (use_lang(), use_actions());
    let card = |class| {
        let method = format!("{class}.nextKeyValue");
        let call =
            Place { site: Some(format!("{method}:call")), skip: 0, ..view.step.place.clone() };
        html! { <Card class="returned" {method} choose={actions.on(Command::Go(Move::To(call)))} /> }
    };
    html! {
        <div class="origin">
            <p class="empty">{lang.word("ui.origin")}</p>
            {nest(object_graph::read_path(&view.step.built).into_iter().map(card))}
        </div>
    }
}

/// Each card is inside the box of the one before it, which indents it.
fn nest(cards: impl DoubleEndedIterator<Item = Html>) -> Html {
    cards.rfold(Html::default(), |inner, card| html! { <div class="callee">{card}{inner}</div> })
}

#[derive(PartialEq, Properties)]
struct CardProps {
    class: Classes,
    method: AttrValue,
    #[prop_or_default]
    mark: &'static str,
    #[prop_or_default]
    index: usize,
    #[prop_or_default]
    is_yours: bool,
    /// Is given the index.
    choose: Callback<usize>,
}

#[component]
fn Card(
    &CardProps { ref class, ref method, mark, index, is_yours, ref choose }: &CardProps,
) -> Html {
    let lang = use_lang();
    let (owner, name) = method.rsplit_once('.').unwrap_or_default();
    let role_of = |of: &str| lang.template(&Message::new(format!("role.{of}")));
    let call = if name == "<init>" { format!("{mark}new") } else { format!("{mark}{name}()") };
    html! {
        <button type="button" class={class.clone()} onclick={choose.reform(move |_| index)}>
            <b>{breakable(owner)}</b>
            <span class="mono">{call}</span>
            if is_yours {
                <span class="yours">{lang.word("code.yours")}</span>
            } else {
                <span class="role">{role_of(method).or_else(|| role_of(owner))}</span>
            }
        </button>
    }
}
