//! Keeps a place in a program's own code while that code is edited.

use crate::scenario::{Scenario, SourceFile};
use crate::timeline::position::Place;
use crate::view::program::SourceLine;

/// The number that a line has after an edit. A line within the edit goes to where that ends.
fn shifted(line: u32, old: &str, new: &str) -> u32 {
    let (old, new): (Vec<&str>, Vec<&str>) = (old.lines().collect(), new.lines().collect());
    let above = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let below = old[above..].iter().rev().zip(new[above..].iter().rev());
    let below = below.take_while(|(old, new)| old == new).count();
    let line = line as usize;
    let moved = match line {
        _ if line <= above => line,
        _ if line > old.len() - below => line + new.len() - old.len(),
        _ => line.min((new.len() - below).max(above + 1)),
    };
    moved as u32
}

/// Moves a place that names the line `at` of the old scenario to the same line of the new one.
pub fn follow(place: &mut Place, at: &SourceLine, old: &Scenario, new: &Scenario) -> Option<()> {
    let method = place.site.as_ref()?.strip_suffix(&format!(":line{}", at.line))?;
    let SourceFile { path, text } = old.program.as_ref()?.sources.get(at.source)?;
    let edited = new.program.as_ref()?.sources.iter().find(|file| file.path == *path)?;
    place.site = Some(format!("{method}:line{}", shifted(at.line, text, &edited.text)));
    Some(())
}
