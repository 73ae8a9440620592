//! Carries out the lines of a lesson file, which gives its pages with every value filled in.

use super::facts::{self, Run};
use super::page::{Kind, Mark, PANES, Page, Question, Role, Stop, TARGETS};
use crate::hadoop::input::split::FileSplit;
use crate::i18n::{Lang, Message, Value};
use crate::scenario::keys::spelling::nearest;
use crate::scenario::{Scenario, json};
use crate::timeline::position::Position;
use serde_json::Value as Json;
use std::cmp::Ordering;

const COMMANDS: [&str; 12] = [
    "scenario", "change", "program", "hide", "page", "compare", "at", "then", "show", "mark",
    "let", "ask",
];

/// The number of a line, and what is wrong there.
pub type Mistake = (usize, Message);

pub struct Script {
    /// Of the ids of its texts.
    prefix: String,
    lang: Lang,
    run: Option<Run>,
    hidden: Vec<&'static str>,
    pages: Vec<Page>,
    /// The line on which each page begins.
    lines: Vec<usize>,
    /// Where the last `at` or `then` led, and the file that was being read there.
    position: Position,
    file: Option<usize>,
}

impl Script {
    pub fn new(prefix: &str, lang: Lang) -> Self {
        let (prefix, position) = (prefix.to_owned(), Position::default());
        Self {
            prefix,
            lang,
            run: None,
            hidden: Vec::new(),
            pages: Vec::new(),
            lines: Vec::new(),
            position,
            file: None,
        }
    }

    pub fn run(mut self, source: &str) -> Result<Vec<Page>, Mistake> {
        let mut lines = source.lines().zip(1..).peekable();
        while let Some((line, number)) = lines.next() {
            let mut line = line.to_owned();
            while let Some((more, _)) = lines.next_if(|(next, _)| next.starts_with([' ', '\t'])) {
                line += more;
            }
            let (command, rest) = first_word(&line);
            if !command.is_empty() && !command.starts_with('#') {
                self.command(command, rest).map_err(|cause| (number, cause))?;
                self.lines.resize(self.pages.len(), number);
            }
        }
        for (page, &line) in self.pages.iter().zip(&self.lines) {
            check_page(page, self.lang).map_err(|cause| (line, cause))?;
        }
        if self.pages.is_empty() { Err((1, message!("lessons.no-page"))) } else { Ok(self.pages) }
    }

    fn command(&mut self, command: &str, rest: &str) -> Result<(), Message> {
        let command = one_of(command, &COMMANDS)?;
        if command == "scenario" {
            self.run = Some(Run::of(Scenario::parse(rest.as_bytes())?)?);
            return Ok(());
        }
        let run = self.run.as_ref().ok_or_else(|| message!("lessons.no-scenario"))?;
        if command == "change" {
            self.run = Some(changed(run, rest)?);
            return Ok(());
        }
        if command == "program" {
            self.run = Some(Run::of(crate::export::as_program(&run.scenario))?);
            return Ok(());
        }
        if command == "hide" {
            let panes = rest.split_ascii_whitespace().map(|pane| one_of(pane, &PANES));
            self.hidden = panes.collect::<Result<_, _>>()?;
            return Ok(());
        }
        if command == "page" {
            self.pages.push(blank_page(format!("{}.{rest}", self.prefix), run, &self.hidden)?);
            (self.position, self.file) = (Position::default(), None);
            return Ok(());
        }
        let page = self.pages.last_mut().filter(|page| page.scenario == run.scenario);
        let page = page.ok_or_else(|| message!("lessons.no-page"))?;
        match command {
            "compare" => {
                let other = changed(run, rest)?;
                learn(&mut page.text, "other.", other.totals());
                page.compared = Some(other.scenario);
            }
            "at" | "then" => {
                let view = run.view(self.position, rest)?;
                learn(&mut page.text, "", facts::of_step(&view));
                (self.position, self.file) = (view.position, view.reader.map(|it| it.file));
                let stop = Stop { place: view.place, target: page.opening.target };
                if command == "at" { page.opening = stop } else { page.outcome = Some(stop) }
            }
            "show" => {
                let stop = page.outcome.as_mut().unwrap_or(&mut page.opening);
                stop.target = Some(one_of(rest, &TARGETS)?);
            }
            "mark" => page.marks.push(Mark {
                bytes: run.find(&quoted(rest)?)?,
                role: Role::Subject,
                label: None,
            }),
            "let" => {
                let (name, fact) = rest.split_once('=').ok_or_else(|| message!("lessons.let"))?;
                let value = evaluate(fact, run, &page.text)?;
                page.text.values.insert(0, (name.trim().to_owned().into(), value));
            }
            _ => page.question = Some(question(rest, run, &page.text, self.file)?),
        }
        Ok(())
    }
}

fn blank_page(id: String, run: &Run, hidden: &[&'static str]) -> Result<Page, Message> {
    let mut text = Message::new(id);
    learn(&mut text, "job.", run.totals());
    Ok(Page {
        scenario: run.scenario.clone(),
        compared: None,
        text,
        hidden: hidden.to_vec(),
        opening: Stop { place: run.view(Position::default(), "submit")?.place, target: None },
        outcome: None,
        marks: Vec::new(),
        question: None,
    })
}

/// Newer values hide older ones of the same name.
fn learn(text: &mut Message, prefix: &str, facts: Message) {
    for (name, value) in facts.values {
        text.values.insert(0, (format!("{prefix}{name}").into(), value));
    }
}

fn changed(run: &Run, changes: &str) -> Result<Run, Message> {
    let mut scenario = run.scenario.to_json()?;
    merge(&mut scenario, json::parse(changes.as_bytes())?);
    Run::of(Scenario::parse(scenario.to_string().as_bytes())?)
}

/// As a JSON merge patch: objects are joined, `null` removes, and anything else replaces.
fn merge(into: &mut Json, changes: Json) {
    match (into, changes) {
        (Json::Object(fields), Json::Object(changes)) => {
            for (name, change) in changes {
                let mut value = fields.shift_remove(&name).unwrap_or_default();
                merge(&mut value, change);
                if !value.is_null() {
                    fields.insert(name, value);
                }
            }
        }
        (into, change) => *into = change,
    }
}

fn evaluate(fact: &str, run: &Run, known: &Message) -> Result<Value, Message> {
    let (kind, rest) = first_word(fact);
    let (first, second) = first_word(rest);
    Ok(match one_of(kind, &["step", "count", "offset", "owner", "output", "order"])? {
        "step" => value(&facts::of_step(&run.view(Position::default(), first)?), second)?,
        "count" => run.count(rest)?.into(),
        "offset" => run.find(&quoted(rest)?)?.start.into(),
        "owner" => run.owner(&quoted(rest)?)?.into(),
        "output" => run.output_line(rest)?,
        _ => {
            let order = number(known, first)?.cmp(&number(known, second)?);
            match order {
                Ordering::Less => "less".into(),
                Ordering::Equal => "equal".into(),
                Ordering::Greater => "more".into(),
            }
        }
    })
}

fn question(
    line: &str,
    run: &Run,
    known: &Message,
    file: Option<usize>,
) -> Result<Question, Message> {
    let (kind, rest) = first_word(line);
    let (name, options) = first_word(rest);
    let kind = match one_of(kind, &["number", "offset", "key", "task", "choice"])? {
        "number" => Kind::Number,
        "offset" | "key" => {
            let file = file.ok_or_else(|| message!("lessons.no-file"))?;
            let length = run.timeline.layout().files[file].length;
            Kind::Offset {
                file: FileSplit { file, start: 0, length },
                is_clicked: kind == "offset",
            }
        }
        "task" => {
            let splits = run.timeline.survey.runner.splits.iter();
            Kind::Task(splits.map(|split| split.chunks.to_vec()).collect())
        }
        _ => Kind::Choice(options.split('|').map(|option| option.trim().to_owned()).collect()),
    };
    let question = Question { kind, answer: value(known, name)? };
    if matches!(question.kind, Kind::Number | Kind::Offset { .. }) {
        number(known, name)?;
    } else if !question.options().iter().any(|option| question.accepts(option)) {
        return Err(message!("lessons.no-right-option", answer = question.answer));
    }
    Ok(question)
}

fn value(known: &Message, name: &str) -> Result<Value, Message> {
    known.get(name).cloned().ok_or_else(|| unknown_word(name, &names(known)))
}

fn names(known: &Message) -> Vec<&str> {
    known.values.iter().map(|(name, _)| name.as_ref()).collect()
}

fn number(known: &Message, name: &str) -> Result<i64, Message> {
    match value(known, name)? {
        Value::Int(number) => Ok(number),
        other => Err(message!("lessons.not-a-number", name = name, value = other)),
    }
}

fn check_page(page: &Page, lang: Lang) -> Result<(), Message> {
    check_text(&page.text, lang)?;
    if page.question.is_none() {
        return page.outcome.as_ref().map_or(Ok(()), |_| Err(message!("lessons.then-alone")));
    }
    check_text(&page.part(".ask"), lang)?;
    check_text(&page.part(".why"), lang)
}

/// The text must exist, and have a value for each blank.
pub fn check_text(text: &Message, lang: Lang) -> Result<(), Message> {
    let missing = || message!("lessons.no-text", id = &*text.id, lang = lang.code());
    for rest in lang.template(text).ok_or_else(missing)?.split('{').skip(1) {
        let name = rest.split(['|', '}']).next().unwrap_or_default();
        if text.get(name).is_none() {
            let cause = match nearest(name, names(text)) {
                Some(nearest) => message!("lessons.blank", nearest = nearest),
                None => message!("course.blank"),
            };
            return Err(cause.with("id", &*text.id).with("name", name));
        }
    }
    Ok(())
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once([' ', '\t']).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn one_of(word: &str, known: &[&'static str]) -> Result<&'static str, Message> {
    known.iter().copied().find(|known| *known == word).ok_or_else(|| unknown_word(word, known))
}

fn unknown_word(word: &str, known: &[&str]) -> Message {
    match nearest(word, known.iter().copied()) {
        Some(nearest) => message!("lessons.unknown-word", word = word, nearest = nearest),
        None => message!("course.unknown-word", word = word, known = known.join(", ")),
    }
}

fn quoted(text: &str) -> Result<String, Message> {
    match json::parse(text.as_bytes()) {
        Ok(Json::String(text)) => Ok(text),
        _ => Err(message!("lessons.not-quoted", text = text)),
    }
}
