//! What is open: an example, the user's own work, or a lesson.

use super::examples;
use splitscope::course::progress::Course;
use splitscope::editor::work::Work;
use splitscope::editor::{Editor, Typing};
use splitscope::i18n::Message;
use splitscope::scenario::Scenario;
use splitscope::session::screen::Screen;
use splitscope::view::viewer::{Bookmark, WindowState};
use std::rc::Rc;
use yew::Reducible;

#[derive(Clone)]
pub struct Workspace {
    /// Counts the actions, which spares comparing all the files of two states.
    revision: u64,
    pub editor: Editor,
    pub course: Option<Rc<Course>>,
    pub opening: Rc<Opening>,
    /// Changes when the work is replaced and not edited. What was half typed then goes.
    pub generation: u64,
    /// A sentence on what the last action did.
    pub note: Option<Message>,
    /// The second run's settings, from when Compare was last switched off.
    parked: Option<Scenario>,
    /// Where closing the lesson leads.
    way_back: Option<(Rc<Work>, Screen)>,
}

impl PartialEq for Workspace {
    fn eq(&self, other: &Self) -> bool {
        self.revision == other.revision
    }
}

/// One occasion on which something was opened, or a lesson's page was turned.
#[derive(Default, PartialEq)]
pub struct Opening {
    pub id: u64,
    pub screen: Screen,
    pub arrival: Arrival,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Arrival {
    /// The user chose it on the page, so it gets an entry in the browser's history.
    Chosen,
    /// A link or an attribute names the place, and its author is told if there is no such place.
    Named,
    #[default]
    Other,
}

pub enum WorkspaceAction {
    Open {
        work: Rc<Work>,
        course: Option<Rc<Course>>,
        screen: Screen,
        arrival: Arrival,
    },
    OpenSaved {
        key: String,
        screen: Screen,
        arrival: Arrival,
    },
    /// Opens a program that the user has brought, and saves it.
    OpenAsOwn(Work, Screen),
    /// Shows a lesson's page as the lesson has it.
    ShowCourse(Course, Arrival),
    /// In an embed, nothing else would bring the author's scenario back after a lesson.
    KeepWayBack(Screen),
    CloseCourse,
    /// A change in the editor. It ends a lesson, whose words would no longer be true.
    Edit(Work, Option<Typing>),
    /// A change with the controls on the stage. During a lesson it is not kept as the user's work.
    Adjust(Work, Option<Typing>),
    /// A change to a program. A lesson goes on, since it may have asked for the change.
    EditCode(Work, Option<Typing>),
    /// A change of settings that a finding has proposed, and the screen that proves the finding.
    EditAndGo(Work, Screen),
    Import {
        work: Work,
        note: Message,
        starts_over: bool,
    },
    ToggleCompare,
    /// Undo, or with true redo.
    Travel(bool),
    TravelInFile {
        run: usize,
        file: usize,
        forward: bool,
    },
    Select(usize),
    Delete(String),
    Note(Option<Message>),
    DismissStorageNotice,
}

impl Workspace {
    pub fn new(editor: Editor) -> Self {
        Self {
            revision: 0,
            editor,
            course: None,
            opening: Rc::default(),
            generation: 0,
            note: None,
            parked: None,
            way_back: None,
        }
    }

    pub fn work(&self) -> &Rc<Work> {
        self.editor.work()
    }

    /// The screen that a lesson's page asks for. It is about the whole input, however narrow.
    pub fn screen_of(course: &Course) -> Screen {
        let window = WindowState { cells: Some(u64::MAX), ..WindowState::default() };
        let bookmark = Bookmark { window, ..Bookmark::at(course.stop().place.clone()) };
        Screen { bookmarks: vec![bookmark], ..Screen::default() }
    }

    fn arrive(&mut self, course: Option<Rc<Course>>, screen: Screen, arrival: Arrival) {
        self.opening = Rc::new(Opening { id: self.opening.id + 1, screen, arrival });
        self.way_back.take_if(|_| course.is_none());
        (self.course, self.note, self.parked) = (course, None, None);
        self.generation += 1;
    }

    fn toggle_compare(&mut self) {
        let mut work = Work::clone(self.work());
        match &work.runs[..] {
            [] => return,
            // A program is compared with a fresh copy of itself each time.
            [first] => {
                work.runs.push(match self.parked.take().filter(|_| first.program.is_none()) {
                    Some(parked) => Scenario { files: first.files.clone(), ..parked },
                    None => examples::counterpart(first),
                })
            }
            _ => self.parked = work.runs.pop(),
        }
        if work.has_program() {
            let is_copy = matches!(&work.runs[..], [first, second] if first == second);
            self.note = is_copy.then(|| message!("code.comparing"));
        }
        // Comparing an example does not make it the user's work.
        match work.own {
            Some(_) => self.editor.edit(work, None),
            None => self.editor.try_out(work),
        }
    }

    fn edit(&mut self, work: Work, typing: Option<Typing>) {
        self.editor.edit(work, typing);
        (self.course, self.way_back) = (None, None);
        self.forget_undo_note();
    }

    /// These notes have an Undo button, which would now undo something else.
    fn forget_undo_note(&mut self) {
        self.note.take_if(|note| note.id == "code.removed" || note.id == "code.replaced");
    }
}

impl Reducible for Workspace {
    type Action = WorkspaceAction;

    fn reduce(mut self: Rc<Self>, action: WorkspaceAction) -> Rc<Self> {
        let state = Rc::make_mut(&mut self);
        state.revision += 1;
        match action {
            WorkspaceAction::Open { work, course, screen, arrival } => {
                state.editor.open(work);
                state.arrive(course, screen, arrival);
            }
            WorkspaceAction::OpenSaved { key, screen, arrival } => {
                match state.editor.open_saved(&key) {
                    Ok(()) => state.arrive(None, screen, arrival),
                    Err(why) => state.note = Some(why),
                }
            }
            WorkspaceAction::OpenAsOwn(work, screen) => {
                state.editor.open_as_own(work);
                state.arrive(None, screen, Arrival::Chosen);
            }
            WorkspaceAction::ShowCourse(course, arrival) => {
                let work = Work::of(course.scenarios());
                match state.course {
                    Some(_) => state.editor.try_out(work),
                    None => state.editor.open(work.into()),
                }
                let screen = Self::screen_of(&course);
                state.arrive(Some(course.into()), screen, arrival);
            }
            WorkspaceAction::KeepWayBack(screen) => {
                state.way_back = Some((state.work().clone(), screen))
            }
            WorkspaceAction::CloseCourse => match state.way_back.take() {
                Some((work, screen)) => {
                    state.editor.open(work);
                    state.arrive(None, screen, Arrival::Other);
                }
                None => state.course = None,
            },
            WorkspaceAction::Adjust(work, _) if state.course.is_some() => {
                state.editor.try_out(work)
            }
            WorkspaceAction::Edit(work, typing) | WorkspaceAction::Adjust(work, typing) => {
                state.edit(work, typing);
            }
            WorkspaceAction::EditCode(work, typing) => {
                state.editor.edit(work, typing);
                state.forget_undo_note();
            }
            WorkspaceAction::EditAndGo(work, screen) => {
                state.editor.edit(work, None);
                state.arrive(state.course.clone(), screen, Arrival::Other);
            }
            WorkspaceAction::Import { work, note, starts_over } => {
                state.edit(work, None);
                if starts_over {
                    state.arrive(None, Screen::default(), Arrival::Other);
                }
                state.generation += 1;
                state.note = Some(note);
            }
            WorkspaceAction::ToggleCompare => state.toggle_compare(),
            WorkspaceAction::Travel(forward) if state.editor.can_travel(forward) => {
                state.editor.travel(forward);
                (state.course, state.way_back, state.note) = (None, None, None);
                state.generation += 1;
            }
            WorkspaceAction::Travel(_) => {}
            WorkspaceAction::TravelInFile { run, file, forward } => {
                state.editor.travel_in_file(run, file, forward);
                state.forget_undo_note();
            }
            WorkspaceAction::Select(index) => state.editor.select(index),
            WorkspaceAction::Delete(key) => {
                state.editor.delete(&key);
                state.note = Some(message!("editor.deleted"));
            }
            WorkspaceAction::Note(note) => state.note = note,
            WorkspaceAction::DismissStorageNotice => state.editor.storage_notice = None,
        }
        self
    }
}
