//! What the user is working on, and the form in which a browser keeps it.

use crate::i18n::Message;
use crate::scenario::json::Node;
use crate::scenario::{Content, Scenario};

const VERSION: u64 = 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Work {
    /// One, or two of the same files.
    pub runs: Vec<Scenario>,
    /// Attached files that a reload has lost, and that have not been added again.
    pub missing: Vec<String>,
    /// Which of the user's own works this is. An untouched example, lesson or link is none.
    pub own: Option<usize>,
}

impl Work {
    /// `saved` is the time, in milliseconds since 1970.
    pub fn to_stored(&self, saved: u64) -> Result<String, Message> {
        let mut missing = self.missing.clone();
        let mut runs = Vec::new();
        for run in &self.runs {
            let mut run = run.clone();
            run.files.retain(|file| {
                let is_inline = matches!(file.content, Content::Inline(_));
                if runs.is_empty() && !is_inline {
                    missing.push(file.path.as_str().into());
                }
                runs.is_empty() && is_inline
            });
            runs.push(run.to_json()?);
        }
        let stored = serde_json::json!({"version": VERSION, "saved": saved, "runs": runs, "attached": missing});
        Ok(stored.to_string())
    }

    /// With the time at which it was saved.
    pub fn from_stored(text: &str) -> Result<(Self, u64), Message> {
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
            work.missing.push(path.text()?);
        }
        Ok((work, root.required("saved")?.number(0, u64::MAX >> 1)?))
    }

    /// The first few names, to know it by.
    pub fn names(&self) -> String {
        let files = self.runs.iter().take(1).flat_map(|run| &run.files).map(|file| &file.path);
        some_names(&mut files.chain(&self.missing))
    }
}

pub fn some_names(names: &mut dyn Iterator<Item = &String>) -> String {
    const SHOWN: usize = 5;
    let mut shown: Vec<&str> = names.take(SHOWN + 1).map(String::as_str).collect();
    if let Some(last) = shown.get_mut(SHOWN) {
        *last = "…";
    }
    shown.join(", ")
}
