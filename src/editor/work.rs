//! What the user is working on, its edits, and the form in which a browser keeps it.

use super::files::{replace, unused_name};
use super::form::{FileChoices, FileForm};
use crate::i18n::Message;
use crate::scenario::json::Node;
use crate::scenario::{Content, InputFile, Scenario, SourceFile};
use serde_json::json;
use std::collections::BTreeMap;

const VERSION: u64 = 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Work {
    /// One, or two that are compared. They differ in their settings, never in their files.
    pub runs: Vec<Scenario>,
    /// Attached files that a reload has lost, and that have not been added again.
    pub missing: Vec<String>,
    /// By path, for the files whose bytes do not show what the user chose in their form.
    pub choices: BTreeMap<String, FileChoices>,
    /// Its slot among the saved works. An untouched example, lesson or link has none.
    pub own: Option<usize>,
}

impl Work {
    pub fn of(runs: Vec<Scenario>) -> Self {
        Self { runs, ..Self::default() }
    }

    pub fn files(&self) -> &[InputFile] {
        self.runs.first().map_or(&[], |run| &run.files)
    }

    /// A run's Java files. A built-in job has none.
    pub fn sources(&self, run: usize) -> &[SourceFile] {
        self.runs.get(run).map_or(&[], Scenario::sources)
    }

    pub fn has_program(&self) -> bool {
        self.runs.iter().any(|run| run.program.is_some())
    }

    /// The same work with other Java files in one run, unless they are past the limit.
    pub fn with_sources(&self, run: usize, sources: Vec<SourceFile>) -> Result<Self, Message> {
        let work = self.changed(run, |it| it.program.get_or_insert_default().sources = sources);
        work.runs.iter().try_for_each(Scenario::check).map(|()| work)
    }

    /// The same work with one run changed. The other run gets its files.
    pub fn changed(&self, run: usize, change: impl FnOnce(&mut Scenario)) -> Self {
        let mut work = self.clone();
        if work.runs.is_empty() {
            work.runs.push(Scenario::default());
        }
        let Some(scenario) = work.runs.get_mut(run) else { return work };
        change(scenario);
        let files = scenario.files.clone();
        work.missing.retain(|path| files.iter().all(|file| file.path != *path));
        work.choices.retain(|path, _| files.iter().any(|file| file.path == *path));
        work.runs.iter_mut().for_each(|scenario| scenario.files.clone_from(&files));
        work
    }

    pub fn with_new_file(&self) -> Result<Self, Message> {
        let file = InputFile::new(unused_name(self.files()), &[]);
        let work = self.changed(0, |scenario| scenario.files.push(file));
        work.runs[0].check().map(|()| work)
    }

    pub fn without_file(&self, path: &str) -> Self {
        self.changed(0, |scenario| scenario.files.retain(|file| file.path != path))
    }

    pub fn form(&self, index: usize) -> Result<FileForm, Message> {
        let file = &self.files()[index];
        let form = FileForm::read(file)?;
        let chosen =
            self.choices.get(&file.path).map(|choices| form.clone().with_choices(*choices));
        Ok(chosen.filter(|form| form.write(&file.path).as_ref() == Ok(file)).unwrap_or(form))
    }

    pub fn renamed(&self, index: usize, path: &str) -> Result<Self, Message> {
        let file = &self.files()[index];
        let choices = self.choices.get(&file.path).copied();
        self.with_file(index, InputFile { path: path.to_owned(), ..file.clone() }, choices)
    }

    pub fn rewritten(&self, index: usize, form: &FileForm, path: &str) -> Result<Self, Message> {
        let file = form.write(path)?;
        let is_evident = FileForm::read(&file).is_ok_and(|read| read.choices() == form.choices());
        self.with_file(index, file, (!is_evident).then(|| form.choices()))
    }

    fn with_file(
        &self,
        index: usize,
        file: InputFile,
        choices: Option<FileChoices>,
    ) -> Result<Self, Message> {
        let (path, mut replaced) = (file.path.clone(), Ok(()));
        let mut work = self.changed(0, |scenario| replaced = replace(scenario, index, file));
        match choices {
            Some(choices) => work.choices.insert(path, choices),
            None => work.choices.remove(&path),
        };
        replaced.map(|()| work)
    }

    /// The runs, for a link or a file. Refuses while a file is missing, which they would lack.
    pub fn complete_runs(&self) -> Result<&[Scenario], Message> {
        match &self.missing[..] {
            [] => Ok(&self.runs),
            missing => Err(message!("editor.incomplete", names = some_names(missing))),
        }
    }

    /// `saved` is the time, in milliseconds since 1970.
    pub fn to_stored(&self, saved: u64, origin: Option<&str>) -> Result<String, Message> {
        let is_inline = |file: &InputFile| matches!(file.content, Content::Inline(_));
        let (mut inline, attached): (Vec<_>, Vec<_>) =
            self.files().iter().cloned().partition(is_inline);
        let attached =
            self.missing.iter().cloned().chain(attached.into_iter().map(|file| file.path));
        // Only the first run holds the files.
        let stored_run = |run: &Scenario| {
            Scenario { files: std::mem::take(&mut inline), ..run.clone() }.to_json()
        };
        let runs = self.runs.iter().map(stored_run).collect::<Result<Vec<_>, _>>()?;
        let mut stored = json!({"version": VERSION, "saved": saved});
        stored["runs"] = runs.into();
        stored["attached"] = attached.collect();
        if !self.choices.is_empty() {
            stored["choices"] = json!(self.choices);
        }
        if let Some(origin) = origin {
            stored["origin"] = origin.into();
        }
        Ok(stored.to_string())
    }

    pub fn from_stored(text: &str) -> Result<Stored, Message> {
        let root = Node::root(text.as_bytes())?.object()?;
        root.required("version")?.number(1, VERSION)?;
        let mut work = Self::default();
        for run in root.required("runs")?.items()?.iter().take(2) {
            let mut run = Scenario::read(run)?;
            if let Some(first) = work.runs.first() {
                run.files.clone_from(&first.files);
            }
            work.runs.push(run);
        }
        if work.runs.is_empty() {
            return Err(message!("refusal.not-a-scenario"));
        }
        for path in root.required("attached")?.items()? {
            let path = path.text()?;
            // The first release could store a name twice.
            if !work.missing.contains(&path) {
                work.missing.push(path);
            }
        }
        work.choices = root.get("choices").and_then(Node::get).unwrap_or_default();
        let saved = root.required("saved")?.number(0, u64::MAX >> 1)?;
        Ok(Stored { work, saved, origin: root.get("origin").and_then(Node::get) })
    }

    /// The first few names, to know it by.
    pub fn names(&self) -> String {
        if let Some(first) = self.sources(0).first() {
            return super::code::sources::file_name(&first.path).to_owned();
        }
        some_names(self.files().iter().map(|file| &file.path).chain(&self.missing))
    }
}

#[derive(Debug, PartialEq)]
pub struct Stored {
    pub work: Work,
    /// Milliseconds since 1970.
    pub saved: u64,
    /// Identifies the saved copy of splitscope in which the work was made.
    pub origin: Option<String>,
}

pub fn some_names<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    const SHOWN: usize = 5;
    let mut shown: Vec<&str> = names.into_iter().take(SHOWN + 1).map(String::as_str).collect();
    if let Some(last) = shown.get_mut(SHOWN) {
        *last = "…";
    }
    shown.join(", ")
}
