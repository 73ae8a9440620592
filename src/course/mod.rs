//! Lessons: the files in www/lessons, worked out against the engine. docs/lessons.md gives their
//! format.

mod facts;
pub mod page;
pub mod practice;
pub mod progress;
pub mod script;
mod shuffle_practice;
pub mod small_files;

use crate::i18n::Lang;
use crate::i18n::Message;
use page::Page;
use script::Script;

/// Each file as a form feed, its name and its lines.
const FILES: &str = include_str!(concat!(env!("OUT_DIR"), "/lessons"));

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lesson<'a> {
    pub file: &'a str,
    pub source: &'a str,
}

impl<'a> Lesson<'a> {
    /// In the order of their file names.
    pub fn all() -> impl Iterator<Item = Self> {
        let files = FILES.split('\x0c').filter_map(|file| file.split_once('\n'));
        files.map(|(file, source)| Self { file, source })
    }

    /// By its id, or by its number in the menu.
    pub fn named(name: &str) -> Result<Self, Message> {
        let number = name.parse::<usize>().ok();
        let found = Self::all().zip(1..).find(|(it, n)| it.id() == name || number == Some(*n));
        found.map(|(lesson, _)| lesson).ok_or_else(|| {
            let known = Self::all().map(Self::id).collect::<Vec<_>>().join(", ");
            message!("lessons.unknown", name = name, known = known)
        })
    }

    /// `cut-line` of `04-cut-line.txt`.
    pub fn id(self) -> &'a str {
        let name = self.file.strip_suffix(".txt").unwrap_or(self.file);
        let numbered = name.split_once('-').filter(|(number, _)| number.parse::<usize>().is_ok());
        numbered.map_or(name, |(_, id)| id)
    }

    pub fn title(self) -> Message {
        Message::new(format!("lesson.{}", self.id()))
    }

    /// Runs the scenarios, and refuses a lesson that would go wrong anywhere in this language.
    pub fn pages(self, lang: Lang) -> Result<Vec<Page>, Message> {
        let pages = Script::new(&self.title().id, lang).run(self.source).and_then(|pages| {
            script::check_text(&self.title(), lang).map_err(|cause| (1, cause))?;
            Ok(pages)
        });
        pages.map_err(|(line, cause)| {
            message!("lessons.broken", file = self.file, line = line, cause = lang.text(&cause))
        })
    }
}
