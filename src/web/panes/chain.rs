//! The call chain: a card for each frame, outermost first.

use super::Pane;
use crate::i18n::Message;
use crate::session::Request;
use crate::timeline::navigation::Move;
use crate::timeline::position::Place;
use crate::timeline::recorder::{Event, method_of};
use crate::view::object_graph;
use crate::view::step::StepView;
use crate::view::viewer::RunView;
use crate::web::app::Action;
use crate::web::ui::{Ui, div, paragraph, span, when};
use yew::{Html, html};

struct Card {
    method: String,
    class: String,
    mark: &'static str,
    action: Action,
}

pub fn pane(ui: &Ui, screen: &RunView) -> Html {
    let view = &screen.view;
    let frame = |(index, site): (usize, &str)| {
        let (mark, state) = match view.event {
            _ if index + 1 < view.frames.len() => ("", ""),
            Event::Return => ("↩ ", " current"),
            Event::Throw | Event::Unwind => ("✕ ", " current thrown"),
            _ => ("", " current"),
        };
        let class = ["frame", state, when(ui.app.frame == Some(index), " chosen")].concat();
        Card { method: method_of(site).to_owned(), class, mark, action: Action::Frame(index) }
    };
    let frames = view.frames.iter().map(|frame| frame.site.as_str()).enumerate().map(frame);
    let body = div("", vec![nest(ui, frames.collect()), origin(ui, view)]);
    let beside = span("aside", ui.text(&screen.location()));
    ui.pane("card", Pane::Chain, Pane::Chain.title(ui), beside, body)
}

/// When `map()` is given a record, the calls that fetched it have returned. They stay in sight.
fn origin(ui: &Ui, view: &StepView) -> Html {
    if !view.step.id.ends_with(".map:call") {
        return Html::default();
    }
    let card = |class: &str| {
        let method = [class, ".nextKeyValue"].concat();
        let call = Place { site: Some([&method, ":call"].concat()), skip: 0, ..view.place.clone() };
        let action = Action::Ask(Request::Go(Move::To(call)));
        Card { method, class: "returned".into(), mark: "", action }
    };
    let cards = object_graph::read_path(&view.built).into_iter().map(card).collect();
    div("origin", vec![paragraph("empty", ui.word("ui.origin")), nest(ui, cards)])
}

/// Each card is inside the box of the one before it, which indents it.
fn nest(ui: &Ui, cards: Vec<Card>) -> Html {
    cards.into_iter().rev().fold(Html::default(), |inner, Card { method, class, mark, action }| {
        let (owner, name) = method.rsplit_once('.').unwrap_or_default();
        let role_of = |of| ui.app.settings.lang.template(&Message::new(["role.", of].concat()));
        let call = if name == "<init>" { [mark, "new", ""] } else { [mark, name, "()"] };
        let card = html! {
            <button type="button" {class} onclick={ui.on(action)}>
                <b>{owner.to_owned()}</b>
                {span("mono", call.concat())}
                {span("role", role_of(&method).or_else(|| role_of(owner)).unwrap_or_default())}
            </button>
        };
        div("callee", vec![card, inner])
    })
}
