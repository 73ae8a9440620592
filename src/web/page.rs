//! Where each part of the page goes.

use super::app::{Action, Panel};
use super::panes::{self, Pane};
use super::ui::{Ui, div, paragraph, when};
use super::{compare, controls, dom, editor, header, keys, lesson, share};
use crate::timeline::position::Phase;
use yew::{Html, html};

pub fn page(ui: &Ui) -> Html {
    let (app, settings) = (ui.app, &ui.app.settings);
    let class = [
        "app",
        when(settings.is_dark(), " dark"),
        when(settings.is_compact, " compact"),
        when(settings.is_presenting, " present"),
        when(app.screens.len() > 1, " comparing"),
        when(app.course.is_some(), " teaching"),
        when(app.is_refused, " outdated"),
        when(app.is_asking(), " asking"),
    ];
    html! {
        <div class={class.concat()} ref={app.root.clone()} tabindex="-1" lang={dom::language_tag(settings.lang)} onkeydown={keys::listener(ui)}
            ondragover={editor::accept_drag} ondrop={editor::drop_listener(ui)}>
            {header::header(ui)}
            {problem(ui)}
            {editor::notices(ui)}
            <div class="work" role={settings.is_page.then_some("main")}>{app.course.as_ref().map(|_| lesson::card::card(ui))}{stage(ui)}</div>
            {controls::footer(ui)}
            <div class="em" />
        </div>
    }
}

fn problem(ui: &Ui) -> Html {
    let dismiss = || ui.icon("quiet", "✕".into(), ui.word("ui.dismiss"), Action::Problem(None));
    let shown = ui
        .app
        .problem
        .as_ref()
        .map(|problem| div("problem", vec![paragraph("", ui.say(problem)), dismiss()]));
    html! { <div role="alert">{shown}</div> }
}

fn stage(ui: &Ui) -> Html {
    let app = ui.app;
    // The results of a job that has ended need the room, most of all on a projector.
    let has_ended = app.screens.iter().all(|screen| screen.view.position.phase == Phase::End);
    let gives_way = |pane| {
        let is_spare = pane == Pane::Chain || pane == Pane::Source && app.settings.is_presenting;
        let has_results = !app.settings.hides(Pane::Results) && !app.lesson_hides(Pane::Results);
        has_ended && has_results && is_spare && app.pointed() != Some(pane)
    };
    let shows = |pane| !app.settings.hides(pane) && !app.lesson_hides(pane) && !gives_way(pane);
    let bytes = app
        .screens
        .iter()
        .enumerate()
        .filter(|_| shows(Pane::Bytes))
        .map(|(run, screen)| panes::bytes::pane(ui, run, screen));
    let below = match (app.panel, &app.screens[..]) {
        (Some(Panel::Editor), _) => editor::panel(ui),
        (Some(Panel::Help), _) => keys::help(ui),
        (Some(Panel::Share), _) => share::panel(ui),
        (None, []) if app.problem.is_none() && !app.is_refused => {
            paragraph("empty", ui.word("ui.loading"))
        }
        (None, []) => paragraph(
            "empty",
            ui.text(&message!("ui.nothing-runs", compact = app.settings.is_compact)),
        ),
        (None, [screen]) => div(
            "panes",
            vec![
                if shows(Pane::Chain) { panes::chain::pane(ui, screen) } else { Html::default() },
                if shows(Pane::Source) { panes::source::pane(ui, screen) } else { Html::default() },
                if shows(Pane::Results) { panes::results(ui, screen) } else { Html::default() },
            ],
        ),
        (None, _) if app.settings.hides(Pane::Results) => div("panes", Vec::new()),
        (None, [left, right, ..]) => compare::panes(ui, left, right),
    };
    div("stage", vec![div("tapes", bytes.collect()), below])
}

/// The frame of a [`Panel`].
pub fn panel(ui: &Ui, class: &'static str, title: String, body: Html) -> Html {
    html! {
        <section class={["card panel ", class].concat()}>
            <header><h2>{title.clone()}</h2>{ui.button("close", ui.word("ui.close"), Action::Panel(None))}</header>
            <div class="scroll" tabindex="0" role="group" aria-label={title}>{body}</div>
        </section>
    }
}
