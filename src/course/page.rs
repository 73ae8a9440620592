//! One page of a lesson, or one exercise, and the grading of its question.

use crate::hadoop::configuration::ascii_digits;
use crate::hadoop::input::split::FileSplit;
use crate::i18n::{self, Lang};
use crate::i18n::{Message, Value};
use crate::scenario::Scenario;
use crate::timeline::position::Place;

/// What a page can point at.
pub const TARGETS: [&str; 17] = [
    "bytes",
    "chain",
    "objects",
    "source",
    "caller",
    "reader",
    "splits",
    "records",
    "shuffle",
    // An older name of `shuffle`.
    "pairs",
    "counters",
    "output",
    "cluster",
    "audit",
    "block-size",
    "switches",
    "calculator",
];

/// What a page can hide, as a distraction or because it tells the answer.
pub const PANES: [&str; 5] = ["bytes", "shuffle", "chain", "source", "results"];

#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    pub scenario: Scenario,
    pub compared: Option<Scenario>,
    /// Its values fill the question's texts too.
    pub text: Message,
    /// Of [`PANES`].
    pub hidden: Vec<&'static str>,
    pub opening: Stop,
    /// Where the answer shows.
    pub outcome: Option<Stop>,
    pub marks: Vec<Mark>,
    pub question: Option<Question>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stop {
    pub place: Place,
    /// One of [`TARGETS`].
    pub target: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub bytes: FileSplit,
    pub role: Role,
    pub label: Option<Message>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The bytes that the page speaks of.
    Subject,
    Guess,
    Answer,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub kind: Kind,
    pub answer: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Number,
    /// In a file, all of whose bytes are given. A key has to be counted, and cannot be clicked.
    Offset {
        file: FileSplit,
        is_clicked: bool,
    },
    /// The chunks of each map task.
    Task(Vec<Vec<FileSplit>>),
    Choice(Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grade {
    pub is_right: bool,
    /// The verdict, a word on this very mistake if the lesson has one, and the reason.
    pub sentences: Vec<Message>,
    pub marks: Vec<Mark>,
}

impl Question {
    /// Empty if the answer is to be typed.
    pub fn options(&self) -> Vec<Value> {
        match &self.kind {
            Kind::Number | Kind::Offset { .. } => Vec::new(),
            Kind::Task(tasks) => (0..tasks.len()).map(Value::from).collect(),
            Kind::Choice(options) => options.iter().map(Value::from).collect(),
        }
    }

    pub fn label(&self, option: &Value) -> Message {
        match self.kind {
            Kind::Task(_) => message!("lessons.task", task = option.clone()),
            _ => message!("lessons.option", value = option.clone()),
        }
    }

    pub fn accepts(&self, guess: &Value) -> bool {
        i18n::show(guess) == i18n::show(&self.answer)
    }

    /// The bytes that an answer stands for. An offset outside the file has none.
    fn marks(&self, answer: &Value, role: Role, label: Message) -> Vec<Mark> {
        let chunks = match (&self.kind, answer) {
            (Kind::Offset { file, .. }, &Value::Int(offset)) if offset as u64 <= file.length => {
                vec![FileSplit { start: offset as u64, length: 1, ..*file }]
            }
            (Kind::Task(tasks), &Value::Int(task)) => {
                tasks.get(task as usize).cloned().unwrap_or_default()
            }
            _ => Vec::new(),
        };
        chunks.into_iter().map(|bytes| Mark { bytes, role, label: Some(label.clone()) }).collect()
    }
}

impl Page {
    /// The text whose id is the page's with this ending.
    pub fn part(&self, ending: &str) -> Message {
        Message { id: format!("{}{ending}", self.text.id).into(), values: self.text.values.clone() }
    }

    /// Without a guess, it just gives the answer. None for a page without a question.
    pub fn grade(&self, guess: Option<&Value>, lang: Lang) -> Option<Grade> {
        let question = self.question.as_ref()?;
        let is_right = guess.is_some_and(|guess| question.accepts(guess));
        let label = |option| lang.text(&question.label(option));
        let answer = label(&question.answer);
        let mark = message!("lessons.answer-mark", value = &answer);
        let mut marks = question.marks(&question.answer, Role::Answer, mark);
        let mut sentences = Vec::new();
        match guess {
            None => sentences.push(message!("lessons.shown", answer = answer)),
            Some(_) if is_right => sentences.push(message!("lessons.right", answer = answer)),
            Some(guess) => {
                sentences.push(message!("lessons.wrong", guess = label(guess), answer = answer));
                let hint = self.part(".hint").with("guess", guess.clone());
                sentences.extend(lang.template(&hint).is_some().then_some(hint));
                let mark = message!("lessons.guess-mark", value = label(guess));
                marks.extend(question.marks(guess, Role::Guess, mark));
            }
        }
        sentences.push(self.part(".why"));
        Some(Grade { is_right, sentences, marks })
    }
}

/// A whole number as a student types it, also in full width or with commas between the thousands.
pub fn typed_number(typed: &str) -> Option<i64> {
    let typed = ascii_digits(typed.trim());
    let groups: Vec<&str> = typed.split([',', '，']).collect();
    let is_grouped =
        groups[1..].iter().all(|group| group.len() == 3) && (1..=3).contains(&groups[0].len());
    groups.concat().parse().ok().filter(|&number| number >= 0 && (groups.len() == 1 || is_grouped))
}
