//! Names for input files.

use crate::i18n::Message;
use crate::scenario::{InputFile, Scenario};

pub fn unused_name(files: &[InputFile]) -> String {
    let mut names = (files.len() + 1..).map(|number| format!("file{number}.txt"));
    names.find(|name| files.iter().all(|file| file.path != *name)).unwrap_or_default()
}

/// Puts `file` in the place of the one at `index`, unless HDFS would not take it.
pub fn replace(scenario: &mut Scenario, index: usize, file: InputFile) -> Result<(), Message> {
    let holds = |outer: &str, inner: &str| {
        inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    let clashes = |(at, other): (usize, &InputFile)| {
        at != index && (holds(&other.path, &file.path) || holds(&file.path, &other.path))
    };
    if scenario.files.iter().enumerate().any(clashes) {
        return Err(message!("refusal.same-path", path = &file.path));
    }
    scenario.files[index] = file;
    scenario.check()
}
