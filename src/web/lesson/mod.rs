//! Taking a lesson or practising: which page is open, and what the student has answered.

mod calculator;
pub mod card;
mod progress;

use super::app::App;
use super::panes::Pane;
use crate::course::Lesson;
use crate::course::page::{Grade, Kind, Mark, Page, Role, Stop, typed_number};
use crate::course::practice;
use crate::i18n::Lang;
use crate::i18n::{Message, Value};
use crate::scenario::json::Json;
use crate::session::Request;
use crate::view::picture::Flag;
use crate::view::viewer::WindowChange;
use calculator::Calculator;

/// Stands where a lesson's id would. `practice-7` names a set of exercises.
pub const PRACTICE: &str = "practice";

#[derive(Clone)]
pub enum Turn {
    Open(String),
    Close,
    /// Shows the answer if the question is still open, and otherwise the next page.
    Forward,
    Back,
    /// Undoes the student's own steps and edits.
    Again,
    Guess(Value),
    Typed(String),
    Calculate(Calculator),
}

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Lesson(Lesson<'static>),
    Practice { seed: u32 },
}

#[derive(Clone, PartialEq)]
enum Answer {
    Open,
    /// What was typed is no number.
    Unreadable,
    Shown,
    Guessed(Value),
}

pub struct Course {
    subject: Subject,
    /// In practice, the exercises so far.
    pages: Vec<(Page, Answer)>,
    index: usize,
    calculator: Calculator,
    /// For [`progress`].
    turns: Vec<Json>,
}

impl Course {
    fn open(name: &str, lang: Lang) -> Result<Self, Message> {
        let seed = match name.strip_prefix(PRACTICE) {
            Some("") => Some(1 + (js_sys::Math::random() * 9999.0) as u32),
            set => set.and_then(|set| set.strip_prefix('-')?.parse().ok()),
        };
        let (subject, pages) = match seed {
            Some(seed) => (Subject::Practice { seed }, vec![practice::exercise(seed, 1, lang)?]),
            None => {
                let lesson = Lesson::named(name)?;
                (Subject::Lesson(lesson), lesson.pages(lang)?)
            }
        };
        let pages = pages.into_iter().map(|page| (page, Answer::Open)).collect();
        Ok(Self { subject, pages, index: 0, calculator: Calculator::default(), turns: Vec::new() })
    }

    /// What opens it again.
    pub fn name(&self) -> String {
        match self.subject {
            Subject::Lesson(lesson) => lesson.id().to_owned(),
            Subject::Practice { seed } => format!("{PRACTICE}-{seed}"),
        }
    }

    fn page(&self) -> &Page {
        &self.pages[self.index].0
    }

    fn answer(&self) -> &Answer {
        &self.pages[self.index].1
    }

    fn is_asking(&self) -> bool {
        self.page().question.is_some() && matches!(self.answer(), Answer::Open | Answer::Unreadable)
    }

    fn is_on_last_page(&self) -> bool {
        matches!(self.subject, Subject::Lesson(_)) && self.index + 1 == self.pages.len()
    }

    fn grade(&self, lang: Lang) -> Option<Grade> {
        match self.answer() {
            Answer::Guessed(guess) => self.page().grade(Some(guess), lang),
            Answer::Shown => self.page().grade(None, lang),
            _ => None,
        }
    }

    fn stop(&self) -> &Stop {
        let page = self.page();
        page.outcome.as_ref().filter(|_| !self.is_asking()).unwrap_or(&page.opening)
    }

    /// Gives whether the stepper has to follow.
    fn turn(&mut self, turn: Turn, lang: Lang) -> Result<bool, Message> {
        self.turns.extend(turn.to_json());
        let is_asking = self.is_asking();
        let answer = &mut self.pages[self.index].1;
        match turn {
            Turn::Guess(guess) if is_asking => *answer = Answer::Guessed(guess),
            Turn::Typed(text) if is_asking => {
                let guess = typed_number(&text).map(Value::Int);
                *answer = guess.map_or(Answer::Unreadable, Answer::Guessed);
                return Ok(!self.is_asking());
            }
            Turn::Forward if is_asking => *answer = Answer::Shown,
            Turn::Forward if !self.is_on_last_page() => {
                if let (Subject::Practice { seed }, None) =
                    (self.subject, self.pages.get(self.index + 1))
                {
                    let page = practice::exercise(seed, self.index as u32 + 2, lang)?;
                    self.pages.push((page, Answer::Open));
                }
                self.index += 1;
            }
            Turn::Back => self.index = self.index.saturating_sub(1),
            Turn::Again => {}
            Turn::Calculate(calculator) => {
                self.calculator = calculator;
                return Ok(false);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl App {
    pub fn turn(&mut self, turn: Turn) {
        let lang = self.settings.lang;
        let is_reload = self.settings.is_page && self.scenarios.is_empty();
        if !self.settings.is_page && self.course.is_none() && !self.scenarios.is_empty() {
            self.before_course = Some((self.scenarios.clone(), self.place()));
        }
        let is_leaving = matches!(turn, Turn::Close) && self.course.is_some();
        let follows = match (turn, &mut self.course) {
            (Turn::Open(name), course) => is_reload
                .then(|| Course::resume(&name, lang))
                .flatten()
                .map_or_else(|| Course::open(&name, lang), Ok)
                .map(|opened| {
                    *course = Some(opened);
                    true
                }),
            (Turn::Close, _) | (_, None) => {
                self.course = None;
                Ok(false)
            }
            (turn, Some(course)) => course.turn(turn, lang),
        };
        self.course.iter().filter(|_| self.settings.is_page).for_each(Course::keep);
        if let Some((scenarios, place)) = self.before_course.take_if(|_| is_leaving) {
            self.scenarios = scenarios;
            self.load(place, false);
        }
        match (follows, &self.course) {
            (Ok(true), Some(course)) => {
                let (page, place) = (course.page(), course.stop().place.clone());
                self.scenarios =
                    [&page.scenario].into_iter().chain(&page.compared).cloned().collect();
                (self.pinned, self.panel, self.problem) = (None, None, None);
                self.has_turned = true;
                self.load(place, false);
                // A question is about the whole input, however narrow the screen.
                for run in 0..self.scenarios.len() {
                    self.ask(Request::Window {
                        run,
                        look: WindowChange::Zoom { factor: 1e6, anchor: 0.0 },
                    });
                }
            }
            (follows, _) => self.problem = follows.err().or(self.problem.take()),
        }
    }

    /// While it is, the page hides what would give the answer away.
    pub fn is_asking(&self) -> bool {
        self.course.as_ref().is_some_and(Course::is_asking) && !self.has_strayed()
    }

    /// What the lesson points at.
    pub fn pointed(&self) -> Option<Pane> {
        let target = self.course.as_ref()?.stop().target?;
        if target == "caller" { Some(Pane::Source) } else { Pane::named(target).ok() }
    }

    /// The frame whose source the lesson shows, where that is not the innermost.
    pub fn pointed_frame(&self) -> Option<usize> {
        let is_caller =
            self.course.as_ref()?.stop().target == Some("caller") && !self.has_strayed();
        self.screens.first().filter(|_| is_caller)?.view.frames.len().checked_sub(2)
    }

    pub fn lesson_hides(&self, pane: Pane) -> bool {
        self.course.as_ref().is_some_and(|course| course.page().hidden.contains(&pane.name()))
    }

    /// The student has stepped or edited since the lesson last moved.
    fn has_strayed(&self) -> bool {
        self.unedited_course().is_none_or(|course| self.place() != course.stop().place)
    }

    /// The lesson, unless the student has changed its scenario.
    fn unedited_course(&self) -> Option<&Course> {
        self.course.as_ref().filter(|it| self.scenarios.first() == Some(&it.page().scenario))
    }

    /// The lesson's marks on the bytes.
    pub fn flags(&self) -> Vec<Flag> {
        let (Some(course), lang) = (self.unedited_course(), self.settings.lang) else {
            return Vec::new();
        };
        let graded = course.grade(lang).map(|grade| grade.marks).unwrap_or_default();
        let flag = |mark: &Mark| Flag {
            bytes: mark.bytes,
            label: mark.label.as_ref().map(|label| lang.text(label)),
            class: match mark.role {
                Role::Subject => "subject",
                Role::Guess => "wrong",
                Role::Answer => "right",
            },
        };
        course.page().marks.iter().chain(&graded).map(flag).collect()
    }

    /// While an offset is asked for, a click on a byte of that file is the answer.
    pub fn guess_at(&self, cell: u64) -> Option<Turn> {
        let question =
            self.unedited_course().filter(|it| it.is_asking())?.page().question.as_ref()?;
        let Kind::Offset { file: asked, is_clicked: true } = question.kind else { return None };
        let file = self.screens.first()?.tape.files.iter().find(|it| it.file == asked.file)?;
        let offset = cell.checked_sub(file.cells.from as u64).filter(|&it| it < asked.length)?;
        Some(Turn::Guess(offset.into()))
    }
}
