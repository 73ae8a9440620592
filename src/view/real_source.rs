//! One of Hadoop's own .java files, which a teacher has opened.

use super::listing::{self, Line, Listing};
use crate::i18n::Message;

/// Lines that are shown before and after a method, and at most before and after the current one.
const MARGIN: usize = 20;
const REACH: usize = 150;

#[derive(PartialEq, Eq)]
pub struct RealSource {
    /// As [`Listing::path`].
    pub path: &'static str,
    text: String,
}

/// The listed file of Hadoop that has the name of the file at `path`.
pub fn listed(path: &str) -> Option<&'static Listing> {
    let name = path.rsplit('/').next()?;
    listing::all().iter().find(|listing| listing.is_hadoops() && listing.file_name() == name)
}

/// Whether a file is one of Hadoop's own, and not a student's class of the same name.
pub fn is_hadoops(path: &str, bytes: &[u8]) -> bool {
    listed(path).is_some() && memchr::memmem::find(bytes, b"package org.apache.hadoop").is_some()
}

impl RealSource {
    /// Refuses a file in which the listings' line numbers would point at the wrong code.
    pub fn new(listed: &'static Listing, bytes: &[u8]) -> Result<Self, Message> {
        let source = Self { path: listed.path, text: String::from_utf8_lossy(bytes).into() };
        let name = listed.file_name();
        // The old API has classes of the same names.
        let package = listed.path[..listed.path.len() - name.len() - 1].replace("/", ".");
        if !source.text.contains(&format!("package {package};")) {
            return Err(message!("editor.source-package", name = name, package = package));
        }
        let lines: Vec<&str> = source.text.lines().collect();
        let (mut agreeing, mut all) = (0, 0);
        for listing in listing::all().iter().filter(|listing| listing.path == listed.path) {
            for line in &listing.lines {
                let Some(number) = line.number else { continue };
                let real = lines.get(number as usize - 1).ok_or_else(|| {
                    message!("editor.source-short", name = name, lines = lines.len(), line = number)
                })?;
                agreeing += usize::from(agrees(line, real));
                all += 1;
            }
        }
        // The listings are condensed, so even the right file differs on some lines.
        if 4 * agreeing < 3 * all {
            return Err(message!("editor.source-version", name = name));
        }
        Ok(source)
    }

    /// The real lines of a listing's method and some around it, with the listing's sites.
    pub fn around(&self, listing: &Listing, site: &str) -> Vec<Line<'_>> {
        let mut lines: Vec<Line> = (1..)
            .zip(self.text.lines())
            .map(|(number, code)| Line {
                number: Some(number),
                switch: None,
                code,
                sites: Vec::new(),
            })
            .collect();
        let (mut first, mut last, mut current) = (usize::MAX, 0, 0);
        // A line without a number, such as a signature, stands with the next that has one.
        let mut number = listing.lines.iter().rev().find_map(|line| line.number);
        for line in listing.lines.iter().rev() {
            number = line.number.or(number);
            let Some(index) = number.map(|number| number as usize - 1) else { continue };
            lines[index].sites.extend(&line.sites);
            (first, last) = (first.min(index), last.max(index));
            if line.note(site).is_some() {
                current = index;
            }
        }
        lines.truncate((last + MARGIN).min(current + REACH));
        lines.drain(
            ..first.saturating_sub(MARGIN).max(current.saturating_sub(REACH)).min(lines.len()),
        );
        lines
    }
}

/// Whether the two share a word, or else a closing brace.
fn agrees(condensed: &Line, real: &str) -> bool {
    let code = condensed.code.split("//").next().unwrap_or_default();
    let mut words = code.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| word.len() > 2);
    words.any(|word| real.contains(word)) || code.contains('}') && real.contains('}')
}
