//! The changes that the user can make to a program, and the ways to start one.

use crate::dom;
use crate::state::{
    Actions, Arrival, CodeAction, Command, Mode, SourceTab, WorkspaceAction, edited_run, examples,
    use_actions,
};
use gloo_events::{EventListener, EventListenerOptions};
use splitscope::editor::Typing;
use splitscope::editor::code::sources::{self, Added, is_other_program};
use splitscope::editor::code::starter::{Starter, is_sample};
use splitscope::editor::code::typing::normalized;
use splitscope::editor::work::Work;
use splitscope::export::as_program;
use splitscope::i18n::Message;
use splitscope::java::outline;
use splitscope::scenario::{Scenario, SourceFile};
use splitscope::session::screen::Screen;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, Element};
use yew::prelude::*;

/// Changes the files of a run. Returns None, and says why, if they would be past the limit.
pub fn edit_sources<T>(
    actions: &Actions,
    run: usize,
    typing: Option<Typing>,
    change: impl FnOnce(&mut Vec<SourceFile>) -> T,
) -> Option<T> {
    let mut sources = actions.work().sources(run).to_vec();
    let result = change(&mut sources);
    let work = actions.report(actions.work().with_sources(run, sources))?;
    actions.dispatch(WorkspaceAction::EditCode(work, typing));
    Some(result)
}

/// Shows the first of the files that have been added, and says if they have replaced others.
pub fn show_added(actions: &Actions, Added { first, count, replaced }: Added) {
    actions.code().dispatch(CodeAction::Show(SourceTab::File(first)));
    if replaced > 0 {
        let note = message!("code.replaced", count = count, replaced = replaced);
        actions.dispatch(WorkspaceAction::Note(Some(note)));
    }
}

pub fn go_to_line(actions: &Actions, run: usize, file_name: &str, line: u32) {
    let is_named = |source: &SourceFile| sources::file_name(&source.path) == file_name;
    if let Some(file) = actions.work().sources(run).iter().position(is_named) {
        actions.code().dispatch(CodeAction::Run(run));
        actions.code().dispatch(CodeAction::GoTo { file, line });
    }
}

/// "Edit this code": the built-in job becomes the user's program, and shows this file if it has it.
pub fn edit_built_in(actions: &Actions, file_name: &str) {
    let work = actions.work().changed(0, |scenario| *scenario = as_program(scenario));
    let file = work.sources(0).iter().position(|source| source.path == file_name);
    actions.execute(Command::Panel(None));
    actions.dispatch(WorkspaceAction::EditCode(work, None));
    actions.code().dispatch(CodeAction::Show(SourceTab::File(file.unwrap_or(0))));
}

/// An empty program. It takes over the open input, unless that is an example's or a lesson's.
fn empty_program(actions: &Actions) -> Scenario {
    let (work, mut scenario) = (actions.work(), Starter::Empty.scenario(actions.lang()));
    let is_ours = actions.workspace().course.is_some()
        || examples::all().iter().any(|example| example.files == work.files());
    if !is_ours && !work.files().is_empty() {
        scenario.files = work.files().to_vec();
    }
    scenario
}

fn sample_note(scenario: &Scenario) -> Option<Message> {
    scenario.files.iter().any(is_sample).then(|| message!("code.sample-input"))
}

pub fn start(actions: &Actions, starter: Starter) {
    let scenario = match starter {
        Starter::Empty => empty_program(actions),
        _ => starter.scenario(actions.lang()),
    };
    let note = sample_note(&scenario).filter(|_| starter == Starter::Empty);
    actions.execute(Command::Panel(None));
    actions.open(Work::of(vec![scenario]), Screen::at(starter.place()), Arrival::Chosen);
    actions.dispatch(WorkspaceAction::Note(note));
}

/// Takes Java that has been dropped, picked or pasted outside the editor. It joins the open
/// program, unless it is a whole project or a job with a `main()` of its own.
pub fn receive_sources(
    actions: &Actions,
    files: Vec<SourceFile>,
    is_project: bool,
    brings_input: bool,
) -> Result<(), Message> {
    actions.execute(Command::Panel(None));
    let (work, run) = (actions.work(), edited_run(&actions.work()));
    let is_other = is_other_program(work.sources(run), &files);
    if !work.sources(run).is_empty() && !is_project && !is_other {
        let added = edit_sources(actions, run, None, |sources| sources::add(sources, files));
        added.into_iter().for_each(|added| show_added(actions, added));
        return Ok(());
    }
    let scenario = if brings_input { Scenario::default() } else { empty_program(actions) };
    let kept = (work.own.is_some() && work.has_program()).then(|| message!("code.new-program"));
    let work = Work::of(vec![scenario]).with_sources(0, files)?;
    let note = kept.or(sample_note(&work.runs[0]));
    actions.dispatch(WorkspaceAction::OpenAsOwn(work, Screen::at(Starter::Empty.place())));
    actions.dispatch(WorkspaceAction::Note(note));
    Ok(())
}

/// On the whole page, Java may be pasted anywhere outside a text field.
#[hook]
pub fn use_page_paste() {
    let actions = use_actions();
    use_effect_with((), move |()| {
        let is_page = actions.mode == Mode::Page;
        let paste = move |event: &Event| {
            let target = event.composed_path().get(0).dyn_into::<Element>();
            let data = event.unchecked_ref::<ClipboardEvent>().clipboard_data();
            let text = data.and_then(|data| data.get_data("text/plain").ok()).unwrap_or_default();
            let text = normalized(&text);
            if !target.is_ok_and(|target| target.matches("input[type=text], textarea") == Ok(true))
                && !outline::classes(&outline::code_tokens(&text)).is_empty()
            {
                event.prevent_default();
                actions.report(receive_sources(&actions, sources::split(&text), false, false));
            }
        };
        let options = EventListenerOptions::enable_prevent_default();
        let listener = is_page
            .then(|| EventListener::new_with_options(&dom::document(), "paste", options, paste));
        move || drop(listener)
    });
}
