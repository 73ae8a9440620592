//! The menu that names what is open, and lists the examples and the user's latest works.

use crate::editor::{SavedWorkLabel, open_saved};
use crate::opener;
use crate::state::{
    Arrival, Command, Mode, Panel, Tab, Workspace, examples, use_actions, use_lang, use_store,
};
use crate::widgets::Menu;
use splitscope::editor::work::Work;
use splitscope::scenario::Scenario;
use splitscope::scenario::examples::{programs, twins};
use yew::prelude::*;

const LATEST_WORKS: usize = 3;

#[component]
pub fn ScenarioMenu() -> Html {
    let (lang, workspace) = (use_lang(), use_store::<Workspace>());
    let title = examples::title(workspace.work(), lang);
    let label = match workspace.work() {
        work if work.runs.is_empty() || workspace.course.is_some() => lang.word("ui.examples"),
        work if work.own.is_some() => {
            lang.text(&message!("editor.my-work-named", title = shortened(&title)))
        }
        _ => shortened(&title),
    };
    html! {
        <Menu class="scenarios" {label}>
            <Scenarios />
        </Menu>
    }
}

/// The editor's tab for saving has the whole title.
fn shortened(title: &str) -> String {
    splitscope::i18n::glyphs::visible(title.as_bytes(), 32)
}

#[component]
fn Scenarios() -> Html {
    let (lang, actions, workspace) = (use_lang(), use_actions(), use_store::<Workspace>());
    let saved = workspace.editor.saved.clone();
    let works = use_memo((), |()| saved.list().works);
    let open_key = saved.key_of(workspace.work());
    let is_copy = actions.mode == Mode::Page && actions.host.has_attribute("link");
    let example = |scenario: Scenario| {
        let screen = examples::opening_screen_of(&scenario);
        let work = Work::of(vec![scenario]);
        let is_open =
            workspace.work().own.is_none() && workspace.work().runs.first() == work.runs.first();
        let title = examples::title(&work, lang);
        let onclick = actions.callback(move |actions, _| {
            actions.open(work.clone(), screen.clone(), Arrival::Chosen);
        });
        html! { <button type="button" class="item" aria-current={is_open.then_some("true")} {onclick}>{title}</button> }
    };
    html! {
        <>
            if is_copy {
                <button type="button" class="item" onclick={actions.callback(|it, _| _ = it.report(opener::open_original(it)))}>
                    {lang.word("editor.original")}
                </button>
            }
            if !works.is_empty() {
                <h2>{lang.word("editor.my-work")}</h2>
                for work in works.iter().take(LATEST_WORKS) {
                    <button type="button" class="item my-work" aria-current={(open_key == Some(&work.key)).then_some("true")}
                        onclick={open_saved(&actions, &work.key)}>
                        <SavedWorkLabel saved={work.clone()} />
                    </button>
                }
            }
            if works.len() > LATEST_WORKS {
                <button type="button" class="item" onclick={actions.on(Command::Panel(Some(Panel::Editor(Tab::Saved))))}>
                    {lang.text(&message!("editor.all-works", count = works.len()))}
                </button>
            }
            <h2>{lang.word("ui.examples")}</h2>
            {for examples::all().into_iter().map(&example)}
            <h2>{lang.word("examples.programs")}</h2>
            {for programs().into_iter().map(&example)}
            <h2>{lang.word("examples.twins")}</h2>
            {for twins().into_iter().map(|twin| example(twin.scenario))}
        </>
    }
}
