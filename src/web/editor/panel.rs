//! The editor's frame, its buttons in the header, and its notices.

use super::incoming::Purpose;
use super::widgets::button;
use super::{Edit, Tab, directory, files, java, settings, shelf};
use crate::editor::work::some_names;
use crate::scenario::Scenario;
use crate::timeline::position::Place;
use crate::web::app::{Action, Panel};
use crate::web::ui::{Ui, div, paragraph};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::{Html, KeyboardEvent, html};

const TABS: [(Tab, &str); 5] = [
    (Tab::Files, "editor.tab-files"),
    (Tab::Settings, "editor.tab-settings"),
    (Tab::Java, "editor.tab-java"),
    (Tab::Directory, "editor.tab-directory"),
    (Tab::Saved, "editor.tab-saved"),
];

/// For the header: the way into the editor, and the way back to the user's own work.
pub fn buttons(ui: &Ui) -> Html {
    let (editor, is_open) = (&ui.app.editor, ui.app.is_editing());
    let is_away = editor.mine.is_some() && editor.history.now.own.is_none();
    let back = is_away.then(|| {
        ui.button(
            "edit my-work",
            ui.word("editor.my-work"),
            Edit::Resume(Some(Place::default())).into(),
        )
    });
    let toggle = ui.toggle(
        "edit",
        ui.word("editor.edit"),
        is_open,
        Action::Panel((!is_open).then_some(Panel::Editor)),
    );
    [toggle, back.unwrap_or_default()].into_iter().collect()
}

/// Ctrl Z, Ctrl Shift Z and Ctrl Y. A text field keeps them for its own text.
pub fn shortcut(event: &KeyboardEvent) -> Option<Action> {
    let forward = match &*event.key() {
        "z" | "Z" => event.shift_key(),
        "y" => true,
        _ => return None,
    };
    let is_typing =
        event.target()?.unchecked_into::<Element>().matches("input[type=text], textarea").ok()?;
    ((event.ctrl_key() || event.meta_key()) && !is_typing).then(|| Edit::History { forward }.into())
}

pub fn notices(ui: &Ui) -> Html {
    let editor = &ui.app.editor;
    let notice = |message, more, dismiss: Edit| {
        let dismiss = ui.icon("quiet", "✕".into(), ui.word("ui.dismiss"), dismiss.into());
        div("editor-notice", vec![paragraph("", ui.say(message)), more, dismiss])
    };
    let missing = &editor.history.now.missing;
    let lost =
        message!("editor.missing", count = missing.len(), names = some_names(&mut missing.iter()));
    let mut notices = Vec::new();
    if !missing.is_empty() {
        notices.push(notice(
            &lost,
            button(ui, "editor.pick", Edit::Pick(Purpose::Data)),
            Edit::ForgetMissing,
        ));
    }
    let news = editor.shelf.news.as_ref();
    notices.extend(news.map(|news| notice(news, Html::default(), Edit::DismissNews)));
    notices
        .extend(editor.note.as_ref().map(|note| notice(note, Html::default(), Edit::Note(None))));
    html! { <div role="status">{for notices}</div> }
}

pub fn panel(ui: &Ui) -> Html {
    let (editor, nothing) = (&ui.app.editor, Scenario::default());
    let scenario = editor.scenario().unwrap_or(&nothing);
    let tabs = TABS.map(|(tab, label)| {
        ui.toggle("", ui.word(label), editor.tab == tab, Edit::Tab(tab).into())
    });
    let run = (ui.app.scenarios.len() > 1 && editor.tab != Tab::Files).then(|| {
        let names = vec![ui.word("editor.first-run"), ui.word("editor.second-run")];
        ui.select(
            "",
            ui.word("editor.run"),
            names,
            editor.run,
            Rc::new(|run| Some(Edit::Run(run).into())),
        )
    });
    // Not `disabled`, which would drop the focus at the last step.
    let history = [(false, "editor.undo"), (true, "editor.redo")].map(|(forward, label)| {
        let idle = (!editor.history.can_go(forward)).then_some("true");
        html! { <button type="button" aria-disabled={idle} onclick={ui.on(Edit::History { forward }.into())}>{ui.word(label)}</button> }
    });
    let body = match editor.tab {
        Tab::Files => files::tab(ui, scenario),
        Tab::Settings => settings::tab(ui, scenario),
        Tab::Java => java::tab(ui, scenario),
        Tab::Directory => directory::tab(ui, scenario),
        Tab::Saved => shelf::tab(ui, scenario),
    };
    let close = ui.button("", ui.word("ui.close"), Action::Panel(None));
    html! {
        <section class="card panel editor">
            <header>
                <h2>{ui.word("editor.edit")}</h2>
                {div("joined tabs", tabs.into())}
                {run}
                {div("joined history", history.into())}
                {close}
            </header>
            <div class="scroll" key={editor.tab as usize} tabindex="0" role="group" aria-label={ui.word(TABS[editor.tab as usize].1)}>{body}</div>
        </section>
    }
}
