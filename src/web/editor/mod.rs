//! The editor: its state, and how each action changes it. docs/editing.md is its manual.

mod directory;
mod files;
mod incoming;
mod java;
mod panel;
mod settings;
mod shelf;
mod widgets;

pub use incoming::{accept_drag, drop_listener};
pub use panel::{buttons, notices, panel, shortcut};

use super::app::{Action, App, Panel};
use crate::editor::history::History;
use crate::editor::work::Work;
use crate::i18n::Message;
use crate::scenario::Scenario;
use crate::scenario::keys::Key;
use crate::timeline::position::Place;
use crate::view::real_source::RealSource;
use gloo_timers::callback::Timeout;
use incoming::{Arrival, Purpose};
use js_sys::Date;
pub use shelf::Shelf;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::{Context, NodeRef};

/// Changes to one field with less than this between them are undone together.
const PAUSE_MS: f64 = 1000.0;

#[derive(Clone)]
pub enum Edit {
    Tab(Tab),
    /// Whose settings are shown, when two runs are compared.
    Run(usize),
    /// The new value of a control; the index of an option, for a menu.
    Set(Field, String),
    Select(usize),
    AddFile,
    RemoveFile,
    /// Allows typing in a file that typing alters.
    Unlock,
    /// By its place in `conf`.
    RemoveSetting(usize),
    Pick(Purpose),
    Arrived(Purpose, Rc<Vec<Arrival>>),
    History {
        forward: bool,
    },
    /// Opens the user's latest work, or else the first example.
    Resume(Option<Place>),
    /// These two take a place on the shelf.
    Restore(usize),
    Delete(usize),
    ForgetMissing,
    DismissNews,
    ShowReal(bool),
    Note(Option<Message>),
}

impl From<Edit> for Action {
    fn from(edit: Edit) -> Self {
        Self::Editor(edit)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Files,
    Settings,
    Java,
    Directory,
    Saved,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Filter,
    Name,
    Text,
    LineEnd,
    Bom,
    Codec,
    Piece,
    Repeat,
    Setting(Key),
    Job,
    Combiner,
    Nodes,
    Title,
    Listing,
    ListingFormat,
}

/// What the user has typed into a field, which may be wrong, or spelt otherwise than we would.
struct Typed {
    field: Field,
    text: String,
    mistake: Option<Message>,
}

#[derive(Default)]
pub struct Editor {
    tab: Tab,
    run: usize,
    history: History,
    /// The field that was changed last, and when.
    last_change: Option<(Field, f64)>,
    typed: Vec<Typed>,
    /// The field whose change is being applied.
    changing: Option<Field>,
    files: files::State,
    directory: directory::State,
    shelf: Shelf,
    /// The user's own latest work, whatever has been opened since.
    mine: Option<Work>,
    note: Option<Message>,
    /// Some browsers drop a picker's answer if nothing holds its element.
    picker: Option<web_sys::HtmlInputElement>,
    pub sources: Vec<RealSource>,
    pub shows_real: bool,
}

impl Editor {
    /// Only the element that is the page keeps work in the browser.
    pub fn use_store(&mut self, is_page: bool) {
        if is_page {
            self.mine = self.shelf.open();
        }
    }

    pub fn has_work(&self) -> bool {
        self.mine.is_some()
    }

    /// Is told whatever is about to be run. What it does not know yet is not the user's own.
    pub fn follow(&mut self, runs: &[Scenario]) {
        if self.history.now.runs != runs {
            // The Back button may have led to the user's work.
            let mine = self.mine.clone().filter(|mine| mine.runs == runs);
            self.history.record(
                mine.unwrap_or_else(|| Work { runs: runs.to_vec(), ..Work::default() }),
                false,
            );
            self.start_afresh();
        }
        self.refresh();
    }

    /// Comparing an example is no work to keep.
    pub fn compared(&mut self, runs: &[Scenario]) {
        if self.history.now.own.is_some() {
            self.edited(runs);
        }
    }

    fn edited(&mut self, runs: &[Scenario]) {
        let now = &mut self.history.now;
        if now.runs == runs {
            return;
        }
        let field = self.changing.or_else(|| {
            self.typed.retain(|typed| typed.mistake.is_some());
            let block_size = Key::BlockSize;
            let is_dragged = runs
                .iter()
                .zip(&now.runs)
                .any(|(new, old)| new.get(block_size) != old.get(block_size));
            is_dragged.then_some(Field::Setting(block_size))
        });
        let time = Date::now();
        let continues = self
            .last_change
            .is_some_and(|(last, then)| Some(last) == field && time - then < PAUSE_MS);
        let is_typed = |field: &Field| {
            !matches!(
                field,
                Field::LineEnd
                    | Field::Bom
                    | Field::Codec
                    | Field::Job
                    | Field::Combiner
                    | Field::Nodes
            )
        };
        self.last_change = field.filter(is_typed).map(|field| (field, time));
        now.own.get_or_insert_with(|| self.shelf.new_place());
        let mut work = Work { runs: runs.to_vec(), missing: now.missing.clone(), own: now.own };
        if field.is_none() {
            work.missing.retain(|path| runs[0].files.iter().all(|file| file.path != *path));
        }
        self.history.record(work, continues);
        self.keep();
    }

    fn keep(&mut self) {
        let work = &self.history.now;
        if work.own.is_some() {
            self.shelf.save(work);
            self.mine = Some(work.clone());
        }
    }

    fn start_afresh(&mut self) {
        (self.last_change, self.note) = (None, None);
        self.typed.clear();
    }

    fn scenario(&self) -> Option<&Scenario> {
        self.history.now.runs.get(self.run)
    }

    /// Brings what is derived from the scenario up to date.
    fn refresh(&mut self) {
        let runs = &self.history.now.runs;
        self.run = self.run.min(runs.len().saturating_sub(1));
        let Some(scenario) = runs.get(self.run) else { return };
        self.files.selected = self.files.selected.min(scenario.files.len().saturating_sub(1));
        if self.tab == Tab::Directory {
            self.directory.refresh(scenario);
        }
    }

    /// Gives the changed scenario, if the field is part of it.
    fn set(&mut self, field: Field, text: &str) -> Result<Option<Scenario>, Message> {
        let Some(mut scenario) = self.scenario().cloned() else { return Ok(None) };
        let index = text.parse().unwrap_or(0);
        match field {
            Field::Filter => self.files.filter = text.to_owned(),
            Field::Listing => self.directory.paste(text),
            Field::ListingFormat => self.directory.format = Some(index),
            Field::Setting(_) | Field::Job | Field::Combiner | Field::Nodes | Field::Title => {
                settings::set(&mut scenario, field, text, index)
            }
            _ => self.files.set(&mut scenario, field, text, index)?,
        }
        Ok((Some(&scenario) != self.scenario()).then_some(scenario))
    }
}

pub fn act(app: &mut App, ctx: &Context<App>, edit: Edit) {
    let (place, is_page) = (app.place(), app.settings.is_page);
    let editor = &mut app.editor;
    let mut scenario = editor.scenario().cloned().unwrap_or_default();
    let run = editor.run;
    let mut next = None;
    let is_opening = matches!(edit, Edit::Resume(Some(_)) | Edit::Restore(_));
    match edit {
        Edit::Tab(tab) => {
            editor.tab = tab;
            editor.shelf.refresh();
            if is_page {
                editor.directory.recall();
            }
        }
        Edit::Run(run) => {
            editor.run = run;
            editor.start_afresh();
        }
        Edit::Set(field, text) => {
            let changed = editor.set(field, &text);
            if is_page && field == Field::Listing {
                editor.directory.keep();
            }
            if changed.is_ok() {
                editor.typed.retain(|typed| !matches!(typed.field, Field::Text | Field::Codec));
            }
            let follower = match field {
                Field::Codec => Field::Name,
                Field::Job => Field::Setting(Key::Reduces),
                _ => field,
            };
            editor.typed.retain(|typed| typed.field != field && typed.field != follower);
            editor.typed.push(Typed { field, text, mistake: changed.as_ref().err().cloned() });
            editor.changing = Some(field);
            next = changed.ok().flatten().map(|changed| Action::Edit(run, changed));
        }
        Edit::Select(index) => {
            editor.files.selected = index;
            editor.start_afresh();
        }
        Edit::AddFile | Edit::RemoveFile => {
            editor.start_afresh();
            editor.files.add_or_remove(&mut scenario, matches!(edit, Edit::AddFile));
            next = Some(change(editor, scenario));
            if matches!(edit, Edit::AddFile) {
                focus_text(app.root.clone());
            }
        }
        Edit::Unlock => editor.files.unlock(&scenario),
        Edit::RemoveSetting(index) => {
            scenario.conf.remove(index);
            next = Some(change(editor, scenario));
        }
        Edit::Pick(purpose) => {
            editor.picker = incoming::pick(purpose, &scenario, ctx.link().callback(Action::Editor))
        }
        Edit::Arrived(purpose, arrivals) => return incoming::receive(app, ctx, purpose, &arrivals),
        Edit::History { forward } if editor.history.can_go(forward) => {
            editor.history.go(forward);
            editor.start_afresh();
            editor.keep();
            next = Some(Action::Open(editor.history.now.runs.clone(), Some(place)));
        }
        Edit::History { .. } => {}
        Edit::Resume(at) => next = editor.mine.clone().map(|work| reopen(editor, work, at)),
        Edit::Restore(place) => match editor.shelf.load(place) {
            Ok(work) => next = Some(reopen(editor, work, Some(Place::default()))),
            Err(why) => editor.note = Some(why),
        },
        Edit::Delete(place) => {
            let deleted = editor.shelf.load(place);
            editor.shelf.delete(place);
            editor.mine.take_if(|mine| mine.own == Some(place));
            if let Ok(work) = deleted {
                let shown = editor.history.now.clone();
                editor.history.record(work, false);
                editor.history.record(shown, false);
                editor.note = Some(message!("editor.deleted"));
            }
        }
        Edit::ForgetMissing => {
            editor.history.now.missing.clear();
            editor.keep();
        }
        Edit::DismissNews => editor.shelf.news = None,
        Edit::ShowReal(shows) => editor.shows_real = shows,
        Edit::Note(note) => editor.note = note,
    }
    if let Some(next) = next {
        if is_opening {
            app.make_history(&next);
        }
        // What a lesson says would no longer be true.
        app.course.take_if(|_| matches!(next, Action::Edit(..)));
        app.act(ctx, next);
    }
    app.editor.changing = None;
    app.editor.refresh();
}

/// Once it has been drawn.
fn focus_text(root: NodeRef) {
    let text = move || root.cast::<Element>()?.query_selector(".editor textarea").ok()?;
    Timeout::new(0, move || drop(text().map(|text| text.unchecked_into::<HtmlElement>().focus())))
        .forget();
}

/// Runs the changed scenario, unless it passes a limit.
fn change(editor: &Editor, scenario: Scenario) -> Action {
    match scenario.check() {
        Ok(()) if editor.scenario().is_none() => Action::Open(vec![scenario], None),
        Ok(()) => Action::Edit(editor.run, scenario),
        Err(refusal) => Action::Problem(Some(refusal)),
    }
}

fn reopen(editor: &mut Editor, work: Work, at: Option<Place>) -> Action {
    let runs = work.runs.clone();
    editor.shelf.remember(&work);
    editor.mine = Some(work.clone());
    editor.history.record(work, false);
    editor.start_afresh();
    Action::Open(runs, at)
}

impl App {
    /// Flipping a switch that a lesson points at is no work to keep.
    pub fn keep_edit(&mut self) {
        if self.course.is_none() {
            self.editor.edited(&self.scenarios);
        }
    }

    fn is_editing(&self) -> bool {
        self.panel == Some(Panel::Editor)
    }
}
