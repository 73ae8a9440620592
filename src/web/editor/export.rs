//! The Java tab, and the other ways in which a scenario leaves the page.

use super::Edit;
use super::incoming::Purpose;
use super::widgets::{button, heading, help};
use crate::message::Message;
use crate::scenario::Scenario;
use crate::teach::export::{d_options, driver_lines};
use crate::teach::session::Request;
use crate::web::app::Action;
use crate::web::dom;
use crate::web::panes::source::java;
use crate::web::ui::{Ui, div};
use yew::{Callback, Html};

pub fn save(scenario: &Scenario) -> Result<(), Message> {
    let name = if scenario.title.is_empty() { "scenario" } else { &scenario.title };
    dom::download(&[name, ".json"].concat(), (scenario.to_json()?.to_text() + "\n").as_bytes());
    Ok(())
}

pub fn copy(text: &str, send: Callback<Edit>) {
    let written = dom::copy(text);
    wasm_bindgen_futures::spawn_local(async move {
        let is_done = wasm_bindgen_futures::JsFuture::from(written).await.is_ok();
        send.emit(Edit::Note(Some(message!("editor.copied", done = is_done))));
    });
}

pub fn tab(ui: &Ui, scenario: &Scenario) -> Html {
    let code = |title, lines: Vec<String>, separator| {
        let copy = button(ui, "editor.copy", Edit::Copy(lines.join(separator)));
        let body = match lines.is_empty() {
            true => help(ui, "editor.no-options"),
            false => div("snippet", lines.iter().map(|line| div("", vec![java(line)])).collect()),
        };
        div("group", vec![div("row", vec![heading(ui, title), copy]), body])
    };
    let project = Action::Ask(Request::Export(scenario.clone(), ui.app.settings.lang));
    let more = vec![
        code("editor.options", d_options(scenario), " "),
        div(
            "row",
            vec![
                ui.button("", ui.word("editor.project"), project),
                help(ui, "editor.project-help"),
            ],
        ),
        div(
            "row",
            vec![
                button(ui, "editor.open-source", Edit::Pick(Purpose::Source)),
                help(ui, "editor.source-help"),
            ],
        ),
    ];
    div("columns", vec![code("editor.driver", driver_lines(scenario), "\n"), div("group", more)])
}
