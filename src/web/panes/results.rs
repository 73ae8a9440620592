//! The results: the lists that matter at this step, for one run or for each of two.

use super::ViewProps;
use super::cluster::Cluster;
use super::counters::Counters;
use super::objects::Objects;
use super::output::Output;
use super::tables::{Records, Splits};
use super::trouble::has_trouble;
use super::variables::Variables;
use super::verdict::Verdict;
use crate::state::{
    Appearance, Pane, PaneAction, PaneOptions, Teaching, Workspace, use_actions, use_lang,
    use_shared, use_store,
};
use crate::widgets::{Menu, Scroll, breakable};
use splitscope::timeline::position::Phase;
use splitscope::view::viewer::RunView;
use std::rc::Rc;
use yew::prelude::*;

/// More rows than these need the room of all the results.
const FEW_VARIABLES: usize = 8;

fn lists_of_step(view: &RunView) -> Vec<Pane> {
    let position = view.step.position;
    let lists = match position.phase {
        Phase::Submit if view.summary.nodes > 1 => vec![Pane::Splits, Pane::Cluster],
        Phase::Submit => vec![Pane::Splits],
        Phase::Map(_) if view.step.in_shuffle => vec![Pane::Counters],
        Phase::Map(_) if position.round == 0 => vec![Pane::Objects],
        Phase::Map(_) if view.summary.reduces == 0 => {
            vec![Pane::Records, Pane::Output, Pane::Counters]
        }
        Phase::Map(_) => vec![Pane::Records, Pane::Counters],
        Phase::Reduce(_) => vec![Pane::Output, Pane::Counters],
        Phase::End if view.has_ended() && !has_trouble(view) => {
            vec![Pane::Audit, Pane::Output, Pane::Counters]
        }
        Phase::End => vec![Pane::Output, Pane::Counters],
    };
    let own = view.step.frames.last().and_then(|frame| frame.own.as_ref());
    let variables = own.filter(|_| view.summary.is_program).map(|own| own.variables.len());
    // A program's results have little room, and less beside the card of what is wrong.
    let room = match variables {
        _ if has_trouble(view) => 1,
        Some(rows) => {
            if rows > FEW_VARIABLES {
                1
            } else {
                2
            }
        }
        None => lists.len(),
    };
    variables.map(|_| Pane::Variables).into_iter().chain(lists).take(room).collect()
}

#[component]
pub fn Results(ViewProps { view, .. }: &ViewProps) -> Html {
    let (appearance, teaching) = (use_store::<Appearance>(), use_shared::<Teaching>());
    let options = use_store::<PaneOptions>();
    let mut lists = lists_of_step(view);
    if options.chosen_frame(&view.step).is_some_and(|it| view.step.frames[it].own.is_some()) {
        lists = vec![Pane::Variables];
    }
    // Large type leaves room for one list above the counters, and below the shuffle for none.
    if appearance.is_presenting && lists.len() > 1 && lists[0] == Pane::Variables {
        lists.truncate(1);
    } else if appearance.is_presenting && lists.len() > 1 && !view.has_ended() {
        let is_low = view.step.in_shuffle || teaching.pointed() == Some(Pane::Shuffle);
        lists.drain(usize::from(!is_low)..lists.len() - 1);
    }
    let pointed =
        teaching.pointed().filter(|pane| Pane::LISTS.contains(pane) && !lists.contains(pane));
    lists = options.pinned.or(pointed).map_or(lists, |pane| vec![pane]);
    lists.retain(|&pane| appearance.shows(pane));
    if lists.is_empty() {
        lists.extend(Pane::LISTS.into_iter().find(|&pane| appearance.shows(pane)));
    }
    html! {
        <div class={classes!("card", teaching.classes(Pane::Results), view.has_ended().then_some("ended"))}>
            <div class="lists">
                for (index, pane) in lists.into_iter().enumerate() {
                    <List key={pane.name()} {pane} view={view.clone()} has_chooser={index == 0} />
                }
            </div>
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct ComparedProps {
    pub run: usize,
    pub view: Rc<RunView>,
    pub other: Rc<RunView>,
}

#[component]
pub fn ComparedResults(&ComparedProps { run, ref view, ref other }: &ComparedProps) -> Html {
    let (lang, teaching) = (use_lang(), use_shared::<Teaching>());
    let chosen = use_store::<PaneOptions>().pinned.or(teaching.pointed());
    let first = match (chosen.filter(|pane| Pane::LISTS.contains(pane)), view.step.position.phase) {
        (Some(pane), _) => pane,
        (None, Phase::Submit) => Pane::Splits,
        (None, Phase::Map(_)) => Pane::Records,
        (None, Phase::Reduce(_) | Phase::End) => Pane::Output,
    };
    let list =
        |pane: Pane| html! { <List {pane} {run} view={view.clone()} other={other.clone()} /> };
    let maps = view.summary.maps;
    html! {
        <div class="card side">
            <div class="status">
                if view.summary.is_program {
                    <b class="headline">{lang.word(if run == 0 { "editor.first-run" } else { "editor.second-run" })}</b>
                } else {
                    <b class="headline">{breakable(view.summary.format.map_or("?", |format| format.simple_name()))}</b>
                }
                <span class="aside">{lang.text(&view.location())}</span>
                if maps != other.summary.maps || !view.summary.is_program {
                    <span class={classes!((maps != other.summary.maps).then_some("differs"))}>
                        {lang.text(&message!("ui.map-tasks", maps = maps))}
                    </span>
                }
                if run == 0 {
                    <Chooser />
                }
            </div>
            <div class="lists">
                {list(first)}
                if first != Pane::Counters && !view.summary.is_program {
                    <div class="stack">
                        if view.has_ended() {
                            {list(Pane::Audit)}
                        }
                        {list(Pane::Counters)}
                    </div>
                }
            </div>
        </div>
    }
}

/// Pins the results to one list.
#[component]
fn Chooser() -> Html {
    let (lang, actions, appearance) = (use_lang(), use_actions(), use_store::<Appearance>());
    let pinned = use_store::<PaneOptions>().pinned;
    let has_program = use_store::<Workspace>().work().has_program();
    let lists = Pane::LISTS.into_iter().filter(|&pane| appearance.shows(pane));
    let lists = lists.filter(|&pane| pane != Pane::Variables || has_program);
    let choices: Vec<Option<Pane>> = [None].into_iter().chain(lists.map(Some)).collect();
    let name = |choice: &Option<Pane>| {
        choice.map_or_else(|| lang.word("ui.follow-step"), |pane| pane.title(lang))
    };
    let item = |choice: &Option<Pane>| {
        let choice = *choice;
        let onclick =
            actions.callback(move |actions, _| actions.panes().dispatch(PaneAction::Pin(choice)));
        html! { <button type="button" class="item" aria-current={(choice == pinned).then_some("true")} {onclick}>{name(&choice)}</button> }
    };
    html! {
        <Menu class="chooser end" label={lang.word(if pinned.is_some() { "ui.pinned" } else { "ui.show" })}>
            {for choices.iter().map(item)}
        </Menu>
    }
}

#[derive(PartialEq, Properties)]
struct ListProps {
    pane: Pane,
    #[prop_or_default]
    run: usize,
    view: Rc<RunView>,
    #[prop_or_default]
    other: Option<Rc<RunView>>,
    #[prop_or_default]
    has_chooser: bool,
}

#[component]
fn List(&ListProps { pane, run, ref view, ref other, has_chooser }: &ListProps) -> Html {
    let (lang, teaching) = (use_lang(), use_shared::<Teaching>());
    let follows = (view.step.place.clone(), vec![view.step.records.total as usize]);
    let view = view.clone();
    let body = match pane {
        Pane::Variables => html! { <Variables {run} {view} /> },
        Pane::Splits => html! { <Splits {run} {view} /> },
        Pane::Cluster => html! { <Cluster {view} /> },
        Pane::Objects => html! { <Objects {view} /> },
        Pane::Records => html! { <Records {run} {view} /> },
        Pane::Output => html! { <Output {run} {view} /> },
        Pane::Audit => html! { <Verdict {run} {view} /> },
        _ => html! { <Counters {view} other={other.clone()} /> },
    };
    html! {
        <section class={classes!("list", teaching.classes(pane))}>
            <header>
                <h2>{pane.title(lang)}</h2>
                if has_chooser {
                    <Chooser />
                }
            </header>
            <Scroll label={pane.title(lang)} {follows}>{body}</Scroll>
        </section>
    }
}

/// What a list says while it has no rows.
pub fn empty(pane: Pane, lang: splitscope::i18n::Lang) -> Html {
    html! { <p class="empty">{lang.word(&format!("empty.{}", pane.name()))}</p> }
}
