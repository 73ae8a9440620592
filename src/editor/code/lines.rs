//! Follows a line from one version of a file to the next.

use super::history::earlier_index;
use super::sources::file_name;
use crate::scenario::SourceFile;

/// The lines that two texts share at their start and at their end. Lines are counted from 1.
#[derive(Clone, Copy)]
pub struct LineMap {
    same_start: u32,
    /// The last line that differs, in the old text and in the new.
    old_end: u32,
    new_end: u32,
}

impl LineMap {
    pub fn between(old: &str, new: &str) -> Self {
        let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
        let same = |(old, new): &(&&str, &&str)| old == new;
        let start = old.iter().zip(&new).take_while(same).count();
        let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(same).count();
        let [same_start, old_end, new_end] =
            [start, old.len() - end, new.len() - end].map(|count| count as u32);
        Self { same_start, old_end, new_end }
    }

    /// Returns None for a line that has been deleted. One that has been changed keeps its number.
    pub fn moved(&self, line: u32) -> Option<u32> {
        match line > self.old_end {
            true => Some(line - self.old_end + self.new_end),
            false => (line <= self.same_start.max(self.new_end)).then_some(line),
        }
    }

    /// For a line that has been deleted, this is the line that followed it.
    pub fn nearest(&self, line: u32) -> u32 {
        self.moved(line).unwrap_or(self.new_end + 1)
    }
}

/// The name of a breakpoint on a line of a file, such as `WordCount.java:23`.
pub fn breakpoint(path: &str, line: u32) -> String {
    format!("{}:{line}", file_name(path))
}

/// The line of a breakpoint, if it is in this file.
pub fn breakpoint_line(breakpoint: &str, path: &str) -> Option<u32> {
    breakpoint.strip_prefix(file_name(path))?.strip_prefix(':')?.parse().ok()
}

/// Where a breakpoint is after an edit. Returns None if its line has gone.
pub fn moved_breakpoint(name: &str, old: &[SourceFile], new: &[SourceFile]) -> Option<String> {
    let mut files = old.iter().enumerate();
    let found = files.find_map(|(index, file)| Some((index, breakpoint_line(name, &file.path)?)));
    let Some((was, line)) = found else { return Some(name.to_owned()) };
    let (index, lines) = follow(was, old, new)?;
    Some(breakpoint(&new[index].path, lines.moved(line)?))
}

/// The index that one of the old files has among the new, and where its lines have gone.
pub fn follow(source: usize, old: &[SourceFile], new: &[SourceFile]) -> Option<(usize, LineMap)> {
    let index = (0..new.len()).find(|&index| earlier_index(old, new, index) == Some(source))?;
    Some((index, LineMap::between(&old[source].text, &new[index].text)))
}
