//! Adds files that the user has dropped or picked to their work.

use super::code::starter::is_sample;
use super::work::Work;
use crate::hadoop::configuration::parse_long_bytes;
use crate::i18n::Message;
use crate::scenario::keys::Key;
use crate::scenario::{Content, InputFile, JobKind, Scenario, limits};
use rustc_hash::{FxHashMap, FxHashSet};

/// A file up to this size is copied into the scenario, so that it can be saved and shared.
pub const INLINE_FILE_BYTES: u64 = 256 * 1024;
/// The copies together must still fit a browser's store.
const INLINE_BYTES: u64 = 2 * limits::MIB;

#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    pub files: Vec<InputFile>,
    /// The files came with the paths that they have in a folder, and not by their bare names.
    pub is_folder: bool,
    /// They take the place of an example, with all its settings.
    pub replaces_example: bool,
}

/// For each new file, given by its path and length, whether to copy it or to leave it on the disk.
pub fn to_copy(existing: &[InputFile], new: &[(&str, u64)]) -> Vec<bool> {
    let inline = |file: &InputFile| match &file.content {
        Content::Inline(bytes) => bytes.len() as u64,
        Content::Attached(_) => 0,
    };
    let copies: FxHashMap<&str, u64> =
        existing.iter().map(|file| (&*file.path, inline(file))).collect();
    let mut used: u64 = copies.values().sum();
    let decide = |&(path, length): &(&str, u64)| {
        // A file that comes again has the room of its earlier copy.
        used = used.saturating_sub(copies.get(path).copied().unwrap_or(0));
        let fits = length <= INLINE_FILE_BYTES && used + length <= INLINE_BYTES;
        used += if fits { length } else { 0 };
        fits
    };
    new.iter().map(decide).collect()
}

impl Import {
    /// Gives the changed work, and a sentence on what was done.
    pub fn apply(mut self, work: &Work) -> Result<(Work, Message), Message> {
        if !self.is_folder {
            find_missing(&mut self.files, work);
        }
        let mut paths = FxHashSet::default();
        if let Some(twin) = self.files.iter().find(|file| !paths.insert(&file.path)) {
            return Err(message!("refusal.same-path", path = &twin.path));
        }
        let fresh;
        let work = match work.runs.first() {
            Some(example) if self.replaces_example => {
                let Scenario { job, combiner, program, .. } = example.clone();
                fresh = Work::of(vec![Scenario { job, combiner, program, ..Scenario::default() }]);
                &fresh
            }
            _ => work,
        };
        // The user has already chosen the settings for a file that comes back after a reload.
        let new_bytes = total(self.files.iter().filter(|file| !work.missing.contains(&file.path)));
        let (count, mut replaced, mut only_counts) = (self.files.len(), 0, false);
        let mut work = work.changed(0, |scenario| {
            scenario.files.retain(|file| !is_sample(file));
            replaced = add(&mut scenario.files, self.files);
            only_counts = self.replaces_example && fit_job(scenario);
        });
        let resized =
            work.runs.iter_mut().filter_map(|run| fit_sizes(run, new_bytes).then_some(())).count();
        work.runs[0].check()?;
        let note = message!(
            "editor.added",
            count = count,
            replaced = replaced,
            real = resized > 0,
            alone = self.replaces_example,
            counts = only_counts
        );
        Ok((work, note))
    }
}

fn total<'a>(files: impl IntoIterator<Item = &'a InputFile>) -> u64 {
    files.into_iter().fold(0, |sum, file| file.length.saturating_add(sum))
}

/// A new file takes the place of an old one of its name. Gives how many did.
fn add(files: &mut Vec<InputFile>, new: Vec<InputFile>) -> usize {
    let old: FxHashMap<String, usize> =
        files.iter().map(|file| file.path.clone()).zip(0..).collect();
    let mut replaced = 0;
    for file in new {
        match old.get(&file.path) {
            Some(&index) => {
                files[index] = file;
                replaced += 1;
            }
            None => files.push(file),
        }
    }
    replaced
}

/// Gives up tiny blocks and splits if they would shred input of this length. Gives whether it did.
pub fn fit_sizes(scenario: &mut Scenario, length: u64) -> bool {
    const MOST_TINY_PIECES: u64 = 1000;
    let shreds = |key: &Key| {
        let size = scenario.get(*key).and_then(parse_long_bytes).map(i64::unsigned_abs);
        size.is_some_and(|size| size < limits::MIB && length > size * MOST_TINY_PIECES)
    };
    let tiny: Vec<Key> = [Key::BlockSize, Key::MaxSize].into_iter().filter(shreds).collect();
    tiny.iter().for_each(|&key| scenario.set(key, None));
    !tiny.is_empty()
}

/// Gives up a job whose output might pass the limit for one that only counts. Gives whether it did.
pub fn fit_job(scenario: &mut Scenario) -> bool {
    let bytes = total(&scenario.files);
    let may_change = scenario.job != JobKind::LineCount && scenario.program.is_none();
    let is_too_much = bytes > limits::MAP_OUTPUT_BYTES / 4 && may_change;
    if is_too_much {
        scenario.choose_job(JobKind::LineCount);
    }
    is_too_much
}

/// A picked file comes without its folder, so it gets the path of the one missing file of its name.
pub fn find_missing(new: &mut [InputFile], work: &Work) {
    for file in new {
        let is_copy = matches!(file.content, Content::Inline(_));
        if is_copy && work.files().iter().any(|known| known.path == file.path) {
            continue;
        }
        let mut named =
            work.missing.iter().filter(|path| path.rsplit('/').next() == Some(&file.path));
        if let (Some(path), None) = (named.next(), named.next()) {
            file.path.clone_from(path);
        }
    }
}
