//! The top row: what to open, and how to see it.

use super::app::{Action, Panel};
use super::examples::{FEATURED, opening};
use super::lesson;
use super::panes::Pane;
use super::ui::{Ui, div, tag};
use crate::i18n::Lang;
use crate::scenario::Scenario;
use std::rc::Rc;
use yew::Html;

pub fn header(ui: &Ui) -> Html {
    let (app, settings) = (ui.app, &ui.app.settings);
    let is_dark = settings.is_dark();
    let set = |name: &str, value: &str| Action::Attribute(name.into(), Some(value.into()));
    let other = if settings.lang == Lang::En { Lang::Zh } else { Lang::En };
    let choices = match () {
        _ if settings.is_presenting => pane_switches(ui),
        _ if settings.is_compact => Html::default(),
        _ => examples(ui),
    };
    let panel = |class, label, panel| {
        ui.toggle(
            class,
            ui.word(label),
            app.panel == Some(panel),
            Action::Panel((app.panel != Some(panel)).then_some(panel)),
        )
    };
    let tools = vec![
        super::editor::buttons(ui),
        ui.toggle("compare", ui.word("ui.compare"), app.scenarios.len() > 1, Action::Compare),
        ui.toggle(
            "presenter",
            ui.word("ui.present"),
            settings.is_presenting,
            Action::Present(!settings.is_presenting),
        ),
        panel("share", "share.title", Panel::Share),
        panel("help", "ui.help", Panel::Help),
        ui.icon(
            "theme",
            "◐".into(),
            ui.word(if is_dark { "ui.light" } else { "ui.dark" }),
            set("theme", if is_dark { "light" } else { "dark" }),
        ),
        ui.button("language", ui.word("ui.other-language"), set("lang", other.code())),
    ];
    let name =
        tag(if settings.is_page { "h1" } else { "b" }, "name".into(), vec!["splitscope".into()]);
    tag(
        if settings.is_page { "header" } else { "div" },
        "top".into(),
        vec![name, lesson::card::menu(ui), choices, div("tools", tools)],
    )
}

fn examples(ui: &Ui) -> Html {
    let examples = &ui.app.examples;
    let name = |example: &Scenario| ui.word(&["example.", &example.title].concat());
    let open = |example: &Scenario| Action::Open(vec![example.clone()], Some(opening()));
    let is_open = |example: &Scenario| ui.app.scenarios.first() == Some(example);
    let (featured, more) = examples.split_at(FEATURED);
    let names = [ui.word("ui.more-examples")].into_iter().chain(more.iter().map(name)).collect();
    let chosen = more.iter().position(is_open).map_or(0, |index| index + 1);
    let actions: Vec<Action> = more.iter().map(open).collect();
    let menu = ui.select(
        "menu",
        ui.word("ui.more-examples"),
        names,
        chosen,
        Rc::new(move |index| actions.get(index.checked_sub(1)?).cloned()),
    );
    let buttons = featured
        .iter()
        .map(|example| ui.toggle("example", name(example), is_open(example), open(example)));
    div("examples", buttons.chain([menu]).collect())
}

fn pane_switches(ui: &Ui) -> Html {
    let switch = |pane: Pane| {
        ui.checkbox(pane.title(ui).into(), !ui.app.settings.hides(pane), Action::Hide(pane))
    };
    let all = [Pane::Bytes, Pane::Chain, Pane::Source, Pane::Reader, Pane::Results];
    let can_show = |&pane: &Pane| {
        let is_compared = matches!(pane, Pane::Bytes | Pane::Results);
        let holder = if pane == Pane::Reader { Pane::Source } else { pane };
        !ui.app.lesson_hides(holder) && (is_compared || ui.app.screens.len() < 2)
    };
    div("examples", all.into_iter().filter(can_show).map(switch).collect())
}
