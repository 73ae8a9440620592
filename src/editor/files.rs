//! Adding and naming input files.

use crate::hadoop::configuration::parse_long_bytes;
use crate::hadoop::fs::file_system::DEFAULT_BLOCK_SIZE;
use crate::i18n::Message;
use crate::scenario::keys::Key;
use crate::scenario::{Content, InputFile, JobKind, Scenario, limits};

/// A dropped file up to this size is copied into the scenario, so that it can be saved and shared.
pub const INLINE_FILE_BYTES: u64 = 256 * 1024;
/// As long as the copies still fit a browser's store.
const INLINE_BYTES: u64 = 2 * limits::MIB;

/// How many more bytes may be copied into the scenario.
pub fn inline_room(files: &[InputFile]) -> u64 {
    files.iter().fold(INLINE_BYTES, |room, file| match &file.content {
        Content::Inline(bytes) => room.saturating_sub(bytes.len() as u64),
        Content::Attached(_) => room,
    })
}

pub fn total(files: &[InputFile]) -> u64 {
    files.iter().fold(0, |sum, file| file.length.saturating_add(sum))
}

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

/// A new file takes the place of an old one of its name. Gives how many did.
pub fn add(files: &mut Vec<InputFile>, new: Vec<InputFile>) -> usize {
    let (old, mut replaced) = (files.len(), 0);
    for file in new {
        match files[..old].iter_mut().find(|known| known.path == file.path) {
            Some(known) => (*known, replaced) = (file, replaced + 1),
            None => files.push(file),
        }
    }
    replaced
}

/// Gives up an example's tiny blocks if they would shred input of this length, and says whether
/// it did.
pub fn fit_blocks(scenario: &mut Scenario, length: u64) -> bool {
    const MOST_TINY_BLOCKS: u64 = 1000;
    let size = scenario.get(Key::BlockSize).and_then(parse_long_bytes);
    let size = size.map_or(DEFAULT_BLOCK_SIZE, i64::unsigned_abs);
    let shreds = size < limits::MIB && length > size * MOST_TINY_BLOCKS;
    if shreds {
        scenario.set(Key::BlockSize, None);
    }
    shreds
}

/// Gives up a job whose output might pass the limit for one that only counts, and says whether it did.
pub fn fit_job(scenario: &mut Scenario) -> bool {
    let bytes = total(&scenario.files);
    let is_too_much = bytes > limits::MAP_OUTPUT_BYTES / 4 && scenario.job != JobKind::LineCount;
    if is_too_much {
        scenario.choose_job(JobKind::LineCount);
    }
    is_too_much
}

/// A picked file comes without its folder, so it gets the path of the one missing file of its name.
pub fn find_missing(new: &mut [InputFile], missing: &[String]) {
    for file in new {
        let mut named = missing.iter().filter(|path| path.rsplit('/').next() == Some(&file.path));
        if let (Some(path), None) = (named.next(), named.next()) {
            file.path.clone_from(path);
        }
    }
}
