//! A student's way through a lesson or a set of exercises, and the form in which it is kept.

use super::Lesson;
use super::page::{Grade, Kind, Page, Stop};
use super::practice::Series;
use crate::i18n::{Lang, Message, Value};
use crate::scenario::Scenario;
use crate::scenario::link::Link;
use crate::storage::Storage;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;

const PREFIX: &str = "splitscope.progress.";
const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Lesson(Lesson<'static>),
    Practice { series: Series, seed: u32 },
}

impl Subject {
    /// Takes a lesson's id or number, or a set of exercises such as `practice-7`. A series alone
    /// means the set that the student had last, or else the set `new_seed`.
    pub fn named(name: &str, storage: &dyn Storage, new_seed: u32) -> Result<Self, Message> {
        let set = |series: Series| {
            let seed = match name.strip_prefix(series.name())? {
                "" => storage
                    .get(&format!("{PREFIX}{name}"))
                    .and_then(|it| it.parse().ok())
                    .unwrap_or(new_seed),
                number => number.strip_prefix('-')?.parse().ok()?,
            };
            Some(Self::Practice { series, seed })
        };
        Series::ALL
            .into_iter()
            .find_map(set)
            .map_or_else(|| Lesson::named(name).map(Self::Lesson), Ok)
    }

    /// The name that opens it again.
    pub fn name(self) -> String {
        match self {
            Self::Lesson(lesson) => lesson.id().to_owned(),
            Self::Practice { series, seed } => format!("{}-{seed}", series.name()),
        }
    }

    pub fn title(self) -> Message {
        match self {
            Self::Lesson(lesson) => lesson.title(),
            Self::Practice { series, seed } => series.sheet(seed),
        }
    }

    pub fn progress(self, storage: &dyn Storage) -> Option<Progress> {
        serde_json::from_str(&storage.get(&self.key())?).ok()
    }

    fn key(self) -> String {
        format!("{PREFIX}{}", self.name())
    }
}

/// Pages go by their names, so that progress outlives a change to their order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    version: u32,
    page: String,
    answers: BTreeMap<String, Answer>,
    /// The student has once reached the end of the last page.
    pub finished: bool,
}

impl Progress {
    /// How many guesses were right, and how many were made.
    pub fn score(&self) -> (usize, usize) {
        let guesses = self.answers.values().filter(|answer| answer.guess.is_some());
        (guesses.clone().filter(|answer| answer.right).count(), guesses.count())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// None if the student has asked to be shown the answer.
    pub guess: Option<String>,
    right: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LessonAction {
    /// Shows the answer if the question is still open, and otherwise the next page.
    Forward,
    Back,
    /// Goes back to the page's own scenario and step.
    Again,
    Guess(Value),
    /// Forgets the answers, and goes to the first page.
    Restart,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    pub subject: Subject,
    /// Empty in practice, whose exercises are made one at a time.
    pages: Rc<[Page]>,
    pub index: usize,
    pub page: Rc<Page>,
    pub progress: Progress,
    /// The answer on the screen of whoever shared this page. It does not use up the student's own.
    shared_answer: Option<Answer>,
}

impl Course {
    /// Opens at the page where the student left off.
    pub fn open(subject: Subject, storage: &dyn Storage, lang: Lang) -> Result<Self, Message> {
        let (pages, page): (Rc<[Page]>, _) = match subject {
            Subject::Lesson(lesson) => {
                let pages = lesson.pages(lang)?;
                let first = pages[0].clone();
                (pages.into(), first)
            }
            Subject::Practice { series, seed } => (Rc::default(), series.exercise(seed, 1, lang)?),
        };
        let progress = subject.progress(storage).unwrap_or_default();
        let mut course =
            Self { subject, pages, index: 0, page: page.into(), progress, shared_answer: None };
        course.turn_to(course.find(&course.progress.page).unwrap_or(0), lang)?;
        Ok(course)
    }

    /// Turns to the page and the answer that a link names, if it does.
    pub fn follow(&mut self, link: &Link, lang: Lang) -> Result<(), Message> {
        if let Some(index) = link.get("page").and_then(|name| self.find(name)) {
            self.turn_to(index, lang)?;
        }
        let guess = link.get("guess").map(str::to_owned);
        let is_answered = guess.is_some() || link.get("answer").is_some();
        let is_own = self.answer().is_some_and(|own| own.guess == guess);
        if self.page.question.is_some() && is_answered && !is_own {
            self.shared_answer = Some(Answer { guess, right: false });
        }
        Ok(())
    }

    pub fn add_to(&self, link: &mut Link) {
        link.set("lesson", Some(self.subject.name()));
        link.set("page", Some(self.page_name(self.index)));
        match self.answer().map(|answer| &answer.guess) {
            Some(Some(guess)) => link.set("guess", Some(guess)),
            Some(None) => link.set("answer", Some("shown")),
            None => {}
        }
    }

    pub fn act(
        &mut self,
        action: LessonAction,
        storage: &dyn Storage,
        lang: Lang,
    ) -> Result<(), Message> {
        // Another tab may have gone on with the same lesson.
        if let Some(stored) = self.subject.progress(storage) {
            self.progress.finished |= stored.finished;
            let was_asking = self.is_asking();
            self.progress.answers.extend(stored.answers);
            // The student is shown that answer first, and does not skip the page unseen.
            if was_asking && !self.is_asking() && action != LessonAction::Restart {
                return Ok(());
            }
        }
        match action {
            LessonAction::Guess(guess) if self.is_asking() => self.record(Some(&guess)),
            LessonAction::Forward if self.is_asking() => self.record(None),
            LessonAction::Forward if !self.is_on_last_page() => {
                self.turn_to(self.index + 1, lang)?
            }
            LessonAction::Back => self.turn_to(self.index.saturating_sub(1), lang)?,
            LessonAction::Restart => {
                self.progress.answers.clear();
                self.turn_to(0, lang)?;
            }
            _ => {}
        }
        self.save(storage);
        Ok(())
    }

    /// A store that is full or switched off costs the progress only when the page is closed.
    pub fn save(&mut self, storage: &dyn Storage) {
        self.progress.version = VERSION;
        self.progress.page = self.page_name(self.index);
        self.progress.finished |=
            self.is_on_last_page() && !self.is_asking() && self.shared_answer.is_none();
        let _ = storage.set(&self.subject.key(), &serde_json::json!(self.progress).to_string());
        if let Subject::Practice { series, seed } = self.subject {
            let _ = storage.set(&format!("{PREFIX}{}", series.name()), &seed.to_string());
        }
    }

    fn record(&mut self, guess: Option<&Value>) {
        let right =
            self.page.question.as_ref().zip(guess).is_some_and(|(it, guess)| it.accepts(guess));
        let guess = guess.map(|guess| match guess {
            Value::Int(number) => number.to_string(),
            choice => crate::i18n::show(choice),
        });
        self.progress.answers.insert(self.page_name(self.index), Answer { guess, right });
    }

    fn turn_to(&mut self, index: usize, lang: Lang) -> Result<(), Message> {
        if index != self.index {
            self.page = Rc::new(match self.subject {
                Subject::Lesson(_) => self.pages[index].clone(),
                Subject::Practice { series, seed } => {
                    series.exercise(seed, index as u32 + 1, lang)?
                }
            });
        }
        (self.index, self.shared_answer) = (index, None);
        Ok(())
    }

    /// The name after `page` in a lesson's file, or an exercise's number.
    fn page_name(&self, index: usize) -> String {
        match self.pages.get(index) {
            Some(page) => page.text.id.rsplit('.').next().unwrap_or_default().to_owned(),
            None => (index + 1).to_string(),
        }
    }

    /// Takes a page's name or its number.
    fn find(&self, name: &str) -> Option<usize> {
        let by_number = || usize::from(name.parse::<u16>().ok()?).checked_sub(1);
        let by_name = (0..self.pages.len()).find(|&index| self.page_name(index) == name);
        by_name
            .or_else(by_number)
            .filter(|&index| self.page_count().is_none_or(|count| index < count))
    }

    /// None in practice, which has no end.
    pub fn page_count(&self) -> Option<usize> {
        (!self.pages.is_empty()).then_some(self.pages.len())
    }

    pub fn is_on_last_page(&self) -> bool {
        self.page_count() == Some(self.index + 1)
    }

    pub fn answer(&self) -> Option<&Answer> {
        self.shared_answer
            .as_ref()
            .or_else(|| self.progress.answers.get(&self.page_name(self.index)))
    }

    pub fn is_asking(&self) -> bool {
        self.page.question.is_some() && self.answer().is_none()
    }

    pub fn grade(&self, lang: Lang) -> Option<Grade> {
        let is_choice = matches!(self.page.question.as_ref()?.kind, Kind::Choice(_));
        let guess = self.answer()?.guess.as_ref().map(|guess| match guess.parse() {
            Ok(number) if !is_choice => Value::Int(number),
            _ => Value::from(guess),
        });
        self.page.grade(guess.as_ref(), lang)
    }

    /// Where the page wants the run to stand, and what it points at.
    pub fn stop(&self) -> &Stop {
        self.page.outcome.as_ref().filter(|_| !self.is_asking()).unwrap_or(&self.page.opening)
    }

    pub fn scenarios(&self) -> Vec<Scenario> {
        [&self.page.scenario].into_iter().chain(&self.page.compared).cloned().collect()
    }

    /// What follows this lesson: the next one, or else practice.
    pub fn next_name(&self) -> &'static str {
        let mut later = Lesson::all().skip_while(|lesson| Subject::Lesson(*lesson) != self.subject);
        later.nth(1).map_or(Series::Input.name(), Lesson::id)
    }
}
