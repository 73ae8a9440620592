//! What every part of the page draws with: the state, the words, and the common widgets.
//!
//! Parts are plain functions of this, not components: that keeps the wasm small.

use super::app::{Action, App};
use super::dom;
use super::panes::Pane;
use crate::i18n::Message;
use crate::i18n::{Piece, Style};
use std::rc::Rc;
use yew::{AttrValue, Callback, Event, Html, MouseEvent, html};

pub struct Ui<'a> {
    pub app: &'a App,
    pub send: Callback<Action>,
}

/// One row of a table.
pub struct Row {
    pub class: String,
    pub cells: Vec<Html>,
    /// Makes the first cell a button.
    pub action: Option<Action>,
}

impl<'a> Ui<'a> {
    pub fn new(app: &'a App, send: Callback<Action>) -> Self {
        Self { app, send }
    }

    pub fn word(&self, id: &str) -> String {
        self.app.settings.lang.word(id)
    }

    pub fn text(&self, message: &Message) -> String {
        self.app.settings.lang.text(message)
    }

    /// With its code and bold parts marked up.
    pub fn say(&self, message: &Message) -> Html {
        pieces(self.app.settings.lang.say(message))
    }

    pub fn on(&self, action: Action) -> Callback<MouseEvent> {
        self.send.reform(move |_| action.clone())
    }

    /// For a control with a value; None does nothing.
    pub fn on_value(&self, make: Rc<dyn Fn(String) -> Option<Action>>) -> Callback<Event> {
        self.on_event(Rc::new(move |event: Event| make(dom::value(&event))))
    }

    pub fn on_event<E: 'static>(&self, make: Rc<dyn Fn(E) -> Option<Action>>) -> Callback<E> {
        let send = self.send.clone();
        Callback::from(move |event| make(event).into_iter().for_each(|action| send.emit(action)))
    }

    pub fn button(&self, class: &'static str, label: String, action: Action) -> Html {
        html! { <button type="button" {class} onclick={self.on(action)}>{label}</button> }
    }

    /// A button whose label is too short to say what it does.
    pub fn icon(&self, class: &'static str, label: String, title: String, action: Action) -> Html {
        html! { <button type="button" {class} aria-label={title.clone()} {title} onclick={self.on(action)}>{label}</button> }
    }

    pub fn toggle(&self, class: &'static str, label: String, is_on: bool, action: Action) -> Html {
        html! { <button type="button" {class} aria-pressed={is_on.to_string()} onclick={self.on(action)}>{label}</button> }
    }

    pub fn checkbox(&self, label: Html, checked: bool, action: Action) -> Html {
        html! { <label class="check"><input type="checkbox" {checked} onclick={self.on(action)} />{label}</label> }
    }

    /// `choose` is given the index of an option.
    pub fn select(
        &self,
        class: &'static str,
        title: String,
        options: Vec<String>,
        chosen: usize,
        choose: Rc<dyn Fn(usize) -> Option<Action>>,
    ) -> Html {
        // The key makes a new option when the choice changes, since a browser ignores `selected` on one that the user has picked.
        let option = |(index, label): (usize, String)| {
            html! { <option key={2 * index + usize::from(index == chosen)} value={index.to_string()} selected={index == chosen}>{label}</option> }
        };
        let onchange = self.on_value(Rc::new(move |value| choose(value.parse().ok()?)));
        html! { <select {class} aria-label={title.clone()} {title} {onchange}>{for options.into_iter().enumerate().map(option)}</select> }
    }

    /// The classes of a pane's box, which tell whether a lesson points at it.
    pub fn pane_class(&self, class: &str, pane: Pane) -> String {
        [class, " ", pane.name(), if self.app.pointed() == Some(pane) { " pointed" } else { "" }]
            .concat()
    }

    /// A heading, what stands beside it, and a body that scrolls. Another pane starts at its top.
    pub fn pane(&self, class: &str, pane: Pane, title: String, beside: Html, body: Html) -> Html {
        html! {
            <section key={pane.name()} class={self.pane_class(class, pane)}>
                <header><h2>{title.clone()}</h2>{beside}</header>
                <div class="scroll" tabindex="0" role="group" aria-label={title}>{body}</div>
            </section>
        }
    }

    /// `heads` are message ids.
    pub fn table(&self, heads: &[&str], rows: Vec<Row>) -> Html {
        self.table_from(0, heads, rows)
    }

    /// Rows are known by their number, so that the browser keeps those that have only moved up.
    pub fn table_from(&self, first: u64, heads: &[&str], rows: Vec<Row>) -> Html {
        let row = |(Row { class, cells, mut action }, key): (Row, u64)| {
            let cell = |cell| match action.take() {
                Some(action) => {
                    html! { <td><button type="button" class="plain" onclick={self.on(action)}>{cell}</button></td> }
                }
                None => html! { <td>{cell}</td> },
            };
            html! { <tr {key} {class}>{for cells.into_iter().map(cell)}</tr> }
        };
        html! {
            <table>
                <thead><tr>{for heads.iter().map(|head| html! { <th>{self.word(head)}</th> })}</tr></thead>
                <tbody>{for rows.into_iter().zip(first..).map(row)}</tbody>
            </table>
        }
    }
}

pub fn pieces(pieces: Vec<Piece>) -> Html {
    let piece = |Piece { style, text }| match style {
        Style::Plain => text.into(),
        Style::Code => html! { <code>{text}</code> },
        Style::Bold => html! { <b>{text}</b> },
    };
    pieces.into_iter().map(piece).collect()
}

pub fn span(class: impl Into<AttrValue>, content: impl Into<Html>) -> Html {
    tag("span", class.into(), vec![content.into()])
}

pub fn div(class: impl Into<AttrValue>, children: Vec<Html>) -> Html {
    tag("div", class.into(), children)
}

pub fn paragraph(class: &'static str, content: impl Into<Html>) -> Html {
    tag("p", class.into(), vec![content.into()])
}

#[inline(never)]
pub fn tag(name: &'static str, class: AttrValue, children: Vec<Html>) -> Html {
    html! { <@{name} class={(!class.is_empty()).then_some(class)}>{for children}</@> }
}

/// The class, if the condition holds.
pub fn when(condition: bool, class: &'static str) -> &'static str {
    if condition { class } else { "" }
}
