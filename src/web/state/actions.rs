//! What event handlers can do. They read the latest state here without subscribing to it.

use super::{
    Appearance, AppearanceAction, Arrival, CodeOptions, Pane, PaneAction, PaneOptions, Playback,
    PlaybackAction, Problem, RunState, Teaching, Workspace, WorkspaceAction,
};
use crate::dom::Runtime;
use crate::worker::client::Client;
use splitscope::course::progress::{Course, LessonAction, Subject};
use splitscope::editor::Typing;
use splitscope::editor::work::Work;
use splitscope::i18n::{Lang, Message};
use splitscope::scenario::Scenario;
use splitscope::scenario::link::Link;
use splitscope::session::Request;
use splitscope::session::screen::Screen;
use splitscope::storage::Storage;
use splitscope::timeline::navigation::{Move, StepSize};
use splitscope::timeline::position::Place;
use splitscope::view::viewer::WindowChange;
use std::ops::Deref;
use std::rc::Rc;
use web_sys::HtmlElement;
use yew::prelude::*;

/// What the element is to the page that it is in.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// It is the whole page: it follows the address, makes history and keeps the user's work.
    Page,
    /// It is the whole of a frame, and only follows the address.
    Framed,
    Embedded,
}

/// What takes the place of the panes below the stage.
#[derive(Clone, Copy, PartialEq)]
pub enum Panel {
    Editor(Tab),
    Help,
    Share,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Files,
    Directory,
    Saved,
    Settings,
    Java,
}

/// What both a key and a button can ask for.
#[derive(Clone, PartialEq)]
pub enum Command {
    Step(StepSize, i64),
    Go(Move),
    GoTo {
        run: usize,
        place: Place,
    },
    /// To the next breakpoint, or with false the previous one.
    Continue(bool),
    TogglePlay,
    ChangeSpeed(isize),
    Window {
        run: usize,
        change: WindowChange,
    },
    Lesson(LessonAction),
    Panel(Option<Panel>),
    Present(bool),
    /// Undo, or with true redo.
    Travel(bool),
}

pub struct Handles {
    pub host: HtmlElement,
    pub mode: Mode,
    pub runtime: Runtime,
    pub client: Client,
    /// What outlasts the tab, and what lasts as long as the tab. An embed has both in memory.
    pub storage: Rc<dyn Storage>,
    pub tab_storage: Rc<dyn Storage>,
    pub(super) appearance: UseReducerHandle<Appearance>,
    pub(super) workspace: UseReducerHandle<Workspace>,
    pub(super) run: UseReducerHandle<RunState>,
    pub(super) panes: UseReducerHandle<PaneOptions>,
    pub(super) code: UseReducerHandle<CodeOptions>,
    pub(super) playback: UseReducerHandle<Playback>,
    pub(super) panel: UseStateSetter<Option<Panel>>,
    pub(super) problem: UseStateSetter<Problem>,
}

#[derive(Clone)]
pub struct Actions(pub(super) Rc<Handles>);

impl PartialEq for Actions {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Deref for Actions {
    type Target = Handles;

    fn deref(&self) -> &Handles {
        &self.0
    }
}

// A handle keeps every state that was read through it, so each use gets a copy of its own.
impl Handles {
    pub fn appearance(&self) -> UseReducerHandle<Appearance> {
        self.appearance.clone()
    }

    pub fn workspace(&self) -> UseReducerHandle<Workspace> {
        self.workspace.clone()
    }

    pub fn run(&self) -> UseReducerHandle<RunState> {
        self.run.clone()
    }

    pub fn panes(&self) -> UseReducerHandle<PaneOptions> {
        self.panes.clone()
    }

    pub fn code(&self) -> UseReducerHandle<CodeOptions> {
        self.code.clone()
    }

    pub fn playback(&self) -> UseReducerHandle<Playback> {
        self.playback.clone()
    }
}

impl Actions {
    pub fn callback<E>(&self, handle: impl Fn(&Self, E) + 'static) -> Callback<E> {
        let actions = self.clone();
        Callback::from(move |event| handle(&actions, event))
    }

    pub fn on<E>(&self, command: Command) -> Callback<E> {
        self.callback(move |actions, _| actions.execute(command.clone()))
    }

    pub fn lang(&self) -> Lang {
        self.appearance().lang
    }

    pub fn work(&self) -> Rc<Work> {
        self.workspace().work().clone()
    }

    pub fn teaching(&self) -> Teaching {
        Teaching::of(&self.workspace(), &self.run())
    }

    pub fn dispatch(&self, action: WorkspaceAction) {
        self.workspace.dispatch(action);
    }

    pub fn set_problem(&self, problem: Option<Message>) {
        self.problem.set(Problem(problem));
    }

    /// Shows the refusal, if there is one.
    pub fn report<T>(&self, result: Result<T, Message>) -> Option<T> {
        result.map_err(|refusal| self.set_problem(Some(refusal))).ok()
    }

    pub fn execute(&self, command: Command) {
        match command {
            Command::Step(size, count) => {
                self.playback.dispatch(PlaybackAction::Stepped(size));
                self.travel(Request::Go(Move::Step(size, count)));
            }
            Command::Go(wanted) => self.travel(Request::Go(wanted)),
            Command::GoTo { run, place } => self.travel(Request::GoTo { run, place }),
            Command::Continue(forward) => {
                let sites = self.panes().breakpoints.clone();
                self.travel(Request::Go(Move::Continue { sites, forward }));
            }
            Command::TogglePlay if self.playback().is_playing => {
                self.playback.dispatch(PlaybackAction::Pause)
            }
            Command::TogglePlay => self.playback.dispatch(PlaybackAction::Play),
            Command::ChangeSpeed(by) => {
                let speed = self.playback().speed.saturating_add_signed(by);
                self.playback.dispatch(PlaybackAction::Speed(speed));
            }
            Command::Window { run, change } => self.client.send(Request::Window { run, change }),
            Command::Lesson(action) => self.act_on_lesson(action),
            Command::Panel(panel) => self.panel.set(panel),
            Command::Present(is_on) => {
                self.panel.set(None);
                self.appearance.dispatch(AppearanceAction::Present(is_on));
            }
            Command::Travel(forward) => self.dispatch(WorkspaceAction::Travel(forward)),
        }
    }

    /// Makes a move of the user's own, which stops the playing.
    pub fn travel(&self, request: Request) {
        self.playback.dispatch(PlaybackAction::Pause);
        if !(self.run().is_outdated && self.run().views.is_empty()) {
            self.client.send(request);
        }
    }

    pub fn toggle_breakpoint(&self, sites: Vec<String>) {
        self.panes.dispatch(PaneAction::Breakpoint(sites));
    }

    pub fn typing(&self, field: &'static str) -> Option<Typing> {
        Some(Typing { field, time: js_sys::Date::now() as u64 })
    }

    /// Changes a run with a control on the stage.
    pub fn adjust(&self, run: usize, typing: Option<Typing>, change: impl FnOnce(&mut Scenario)) {
        self.dispatch(WorkspaceAction::Adjust(self.work().changed(run, change), typing));
    }

    pub fn open(&self, work: Work, screen: Screen, arrival: Arrival) {
        self.dispatch(WorkspaceAction::Open { work: work.into(), course: None, screen, arrival });
    }

    /// A lesson or a set of exercises, at the page where the student left it.
    pub fn course(&self, name: &str) -> Result<Course, Message> {
        let subject = Subject::named(name, &*self.storage, Self::new_seed())?;
        Course::open(subject, &*self.storage, self.lang())
    }

    pub fn new_seed() -> u32 {
        1 + (js_sys::Math::random() * 9999.0) as u32
    }

    pub fn open_course(&self, name: &str) {
        let Some(mut course) = self.report(self.course(name)) else { return };
        course.save(&*self.storage);
        if self.mode != Mode::Page
            && self.workspace().course.is_none()
            && !self.work().runs.is_empty()
        {
            self.dispatch(WorkspaceAction::KeepWayBack(self.screen()));
        }
        self.panel.set(None);
        self.dispatch(WorkspaceAction::ShowCourse(course, Arrival::Chosen));
    }

    fn act_on_lesson(&self, action: LessonAction) {
        let Some(mut course) = self.workspace().course.as_deref().cloned() else { return };
        if action == LessonAction::Forward && course.is_on_last_page() && !course.is_asking() {
            return self.open_course(course.next_name());
        }
        if self.report(course.act(action, &*self.storage, self.lang())).is_some() {
            self.panel.set(None);
            self.dispatch(WorkspaceAction::ShowCourse(course, Arrival::Other));
        }
    }

    /// What is on screen, or is about to be.
    pub fn screen(&self) -> Screen {
        let (workspace, run, panes) = (self.workspace(), self.run(), self.panes());
        if run.opening != workspace.opening.id {
            return workspace.opening.screen.clone();
        }
        Screen {
            bookmarks: run.views.iter().map(|view| view.bookmark.clone()).collect(),
            show: panes.pinned.map(|pane| pane.name().to_owned()),
            stage: panes.stage,
            frame: run.views.first().and_then(|view| panes.chosen_frame(&view.step)),
            breakpoints: panes.breakpoints.clone(),
        }
    }

    /// The settings of a link to what is on screen. It has no runs yet.
    pub fn screen_link(&self) -> Link {
        let (appearance, mut link) = (self.appearance(), Link::default());
        if let Some(course) = &self.workspace().course {
            course.add_to(&mut link);
        }
        link.set("lang", Some(appearance.lang.code()));
        self.screen().add_to(&mut link);
        link.set(
            "hide",
            (!appearance.hidden.is_empty()).then(|| Pane::join(&appearance.hidden, ",")),
        );
        link
    }
}
