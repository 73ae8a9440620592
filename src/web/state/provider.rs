//! Owns the shared state, and keeps the worker running what is open.

use super::actions::Handles;
use super::{
    Actions, Appearance, Arrival, CodeAction, CodeOptions, Mode, PaneAction, PaneOptions, Panel,
    Playback, PlaybackAction, RunAction, RunState, Teaching, Workspace,
};
use crate::dom::{self, BrowserStorage, Runtime};
use crate::worker::client::{Cause, Client, WorkerEvent};
use gloo_timers::callback::Timeout;
use splitscope::editor::Editor;
use splitscope::editor::saved::SavedWorks;
use splitscope::i18n::{Lang, Message};
use splitscope::storage::{MemoryStorage, Storage};
use splitscope::view::picture;
use std::cell::Cell;
use std::rc::Rc;
use web_sys::HtmlElement;
use yew::prelude::*;

/// A compile error is shown when the user has not typed for so many milliseconds.
const TYPING_MS: u32 = 600;

/// The error that is shown above the stage.
#[derive(Clone, Default, PartialEq)]
pub struct Problem(pub Option<Message>);

#[derive(PartialEq, Properties)]
pub struct Props {
    pub host: HtmlElement,
    pub runtime: Runtime,
    pub children: Html,
}

#[component]
pub fn StateProvider(Props { host, runtime, children }: &Props) -> Html {
    let mode = match host {
        _ if host.has_attribute("page") => Mode::Page,
        _ if host.has_attribute("framed") => Mode::Framed,
        _ => Mode::Embedded,
    };
    let stores = use_memo((), |()| -> [Rc<dyn Storage>; 2] {
        match mode {
            Mode::Page => [Rc::new(BrowserStorage::local()), Rc::new(BrowserStorage::session())],
            _ => [Rc::<MemoryStorage>::default(), Rc::<MemoryStorage>::default()],
        }
    });
    let appearance = use_reducer_eq(|| {
        let lang =
            host.get_attribute("lang").map_or_else(dom::browser_language, |it| Lang::of_tag(&it));
        Appearance { lang, ..Appearance::default() }
    });
    let workspace = use_reducer(|| {
        let origin = host.get_attribute("link").map(|link| origin_of(&link));
        Workspace::new(Editor::new(SavedWorks::new(stores[0].clone(), origin)))
    });
    let run = use_reducer(RunState::default);
    let panes = use_reducer_eq(PaneOptions::default);
    let code = use_reducer_eq(CodeOptions::default);
    let playback = use_reducer_eq(Playback::default);
    let panel = use_state_eq(|| None);
    let problem = use_state_eq(Problem::default);

    let actions = use_memo((), |()| {
        let events = on_worker_event(
            run.clone(),
            code.dispatcher(),
            playback.dispatcher(),
            problem.setter(),
        );
        // The byte view corrects this guess once it has been laid out.
        let columns = picture::columns(host.client_width().unsigned_abs());
        Actions(Rc::new(Handles {
            host: host.clone(),
            mode,
            runtime: runtime.clone(),
            client: Client::new(runtime.spawn(), columns, events),
            storage: stores[0].clone(),
            tab_storage: stores[1].clone(),
            appearance: appearance.clone(),
            workspace: workspace.clone(),
            run: run.clone(),
            panes: panes.clone(),
            code: code.clone(),
            playback: playback.clone(),
            panel: panel.setter(),
            problem: problem.setter(),
        }))
    });
    let actions = Actions::clone(&actions);
    use_worker(&actions, &workspace);

    html! {
        <ContextProvider<Actions> context={actions}>
        <ContextProvider<Lang> context={appearance.lang}>
        <ContextProvider<Teaching> context={Teaching::of(&workspace, &run)}>
        <ContextProvider<Option<Panel>> context={*panel}>
        <ContextProvider<Problem> context={(*problem).clone()}>
        <ContextProvider<UseReducerHandle<Appearance>> context={appearance.clone()}>
        <ContextProvider<UseReducerHandle<Workspace>> context={workspace.clone()}>
        <ContextProvider<UseReducerHandle<RunState>> context={run.clone()}>
        <ContextProvider<UseReducerHandle<PaneOptions>> context={panes}>
        <ContextProvider<UseReducerHandle<Playback>> context={playback}>
        <ContextProvider<UseReducerHandle<CodeOptions>> context={code}>
            {children.clone()}
        </ContextProvider<UseReducerHandle<CodeOptions>>>
        </ContextProvider<UseReducerHandle<Playback>>>
        </ContextProvider<UseReducerHandle<PaneOptions>>>
        </ContextProvider<UseReducerHandle<RunState>>>
        </ContextProvider<UseReducerHandle<Workspace>>>
        </ContextProvider<UseReducerHandle<Appearance>>>
        </ContextProvider<Problem>>
        </ContextProvider<Option<Panel>>>
        </ContextProvider<Teaching>>
        </ContextProvider<Lang>>
        </ContextProvider<Actions>>
    }
}

/// A short name for a saved copy's link, which stays the same in every release.
fn origin_of(link: &str) -> String {
    format!("{:08x}-{}", adler2::adler32_slice(link.as_bytes()), link.len())
}

fn on_worker_event(
    run: UseReducerHandle<RunState>,
    code: UseReducerDispatcher<CodeOptions>,
    playback: UseReducerDispatcher<Playback>,
    problem: UseStateSetter<Problem>,
) -> Callback<WorkerEvent> {
    let pause = Cell::new(None);
    Callback::from(move |event| match event {
        WorkerEvent::Loaded(scenarios) => {
            pause.set(None);
            if run.clone().is_outdated {
                problem.set(Problem(None));
            }
            run.dispatch(RunAction::Loaded(scenarios));
        }
        WorkerEvent::Shown { views, cause } => {
            let run = run.clone();
            // An error is old news once the user has moved on, unless the scenario cannot run.
            let has_moved =
                !views.iter().map(|it| &it.bookmark).eq(run.views.iter().map(|it| &it.bookmark));
            if cause == Cause::Move && has_moved && !run.is_outdated {
                problem.set(Problem(None));
            }
            if cause == Cause::Move {
                code.dispatch(CodeAction::Follow);
            }
            run.dispatch(RunAction::Shown(views, cause));
        }
        WorkerEvent::NotCompiled { why, tag, is_edit } => {
            let run = run.dispatcher();
            let show = RunAction::CodeProblem(why, tag);
            if is_edit {
                run.dispatch(RunAction::Typing);
                pause.set(Some(Timeout::new(TYPING_MS, move || run.dispatch(show))));
            } else {
                pause.set(None);
                run.dispatch(show);
            }
        }
        WorkerEvent::LoadRefused(refusal) => {
            pause.set(None);
            run.dispatch(RunAction::LoadRefused);
            problem.set(Problem(Some(refusal)));
        }
        WorkerEvent::Failed(why) => {
            playback.dispatch(PlaybackAction::Pause);
            problem.set(Problem(Some(why)));
        }
    })
}

/// Gives the worker whatever is opened or edited, and ends it with the application.
#[hook]
fn use_worker(actions: &Actions, workspace: &Workspace) {
    use_effect_with((actions.clone(), workspace.opening.clone()), |(actions, opening)| {
        actions.panes().dispatch(PaneAction::Restore(opening.screen.clone()));
        actions.code().dispatch(CodeAction::Reset);
    });
    let last = use_mut_ref(|| None);
    let what_runs = (actions.clone(), workspace.work().clone(), workspace.opening.clone());
    use_effect_with(what_runs, move |(actions, work, opening)| {
        if let Some((id, old)) = last.replace(Some((opening.id, work.clone())))
            && id == opening.id
        {
            actions.panes().dispatch(PaneAction::FollowEdit(old, work.clone()));
        }
        if !work.runs.is_empty() {
            actions.set_problem(None);
            actions.playback().dispatch(PlaybackAction::Pause);
            let is_named = opening.arrival == Arrival::Named;
            actions.client.open(&work.runs, opening.id, &opening.screen.bookmarks, is_named);
        }
    });
    use_effect_with(actions.clone(), |actions| {
        let client = actions.client.clone();
        move || client.close()
    });
}
