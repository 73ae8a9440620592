//! The Java tab: the settings as code, the project, and Hadoop's own source files.

use super::Edit;
use super::incoming::Purpose;
use super::widgets::{button, heading, help};
use crate::export::{d_options, driver_lines};
use crate::scenario::Scenario;
use crate::session::Request;
use crate::web::app::Action;
use crate::web::share::field;
use crate::web::ui::{Ui, div};
use yew::Html;

pub fn tab(ui: &Ui, scenario: &Scenario) -> Html {
    let driver = field(ui, ".driver-lines", "editor.driver", driver_lines(scenario).join("\n"));
    let options = match &d_options(scenario)[..] {
        [] => help(ui, "editor.no-options"),
        options => field(ui, ".d-options", "editor.options", options.join(" ")),
    };
    let project = Action::Ask(Request::Export(scenario.clone(), ui.app.settings.lang));
    let project = ui.button("", ui.word("editor.project"), project);
    let sources = button(ui, "editor.open-source", Edit::Pick(Purpose::Source));
    let more = vec![
        heading(ui, "editor.options"),
        options,
        div("row", vec![project, help(ui, "editor.project-help")]),
        div("row", vec![sources, help(ui, "editor.source-help")]),
    ];
    div(
        "columns code-lines",
        vec![div("group", vec![heading(ui, "editor.driver"), driver]), div("group", more)],
    )
}
