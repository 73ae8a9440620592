//! Keeps the user at their line of a program while lines above it come and go.

use super::lines::follow;
use crate::scenario::Scenario;
use crate::view::program::SourceLine;
use crate::view::viewer::{Bookmark, RunView};

/// For each run, a bookmark and the line of the program that its place names, if it names one.
#[derive(Clone, Default)]
pub struct KeptPlaces(Vec<(Bookmark, Option<SourceLine>)>);

fn own_line(view: &RunView) -> Option<SourceLine> {
    Some(view.step.frames.last()?.own.as_ref()?.at.clone())
}

impl KeptPlaces {
    pub fn named(bookmarks: &[Bookmark]) -> Self {
        Self(bookmarks.iter().map(|bookmark| (bookmark.clone(), None)).collect())
    }

    pub fn of(views: &[RunView]) -> Self {
        Self(views.iter().map(|view| (view.bookmark.clone(), own_line(view))).collect())
    }

    /// A place names a method, and only a run that has arrived there can tell its file.
    pub fn learn_lines(&mut self, views: &[RunView]) {
        for ((bookmark, line), view) in self.0.iter_mut().zip(views) {
            if bookmark.place == view.bookmark.place {
                *line = own_line(view);
            }
        }
    }

    pub fn follow_edit(&mut self, old: &[Scenario], new: &[Scenario]) {
        self.0.truncate(new.len());
        for ((bookmark, at), (old, new)) in self.0.iter_mut().zip(old.iter().zip(new)) {
            let Some(line) = at else { continue };
            let Some((source, lines)) = follow(line.source, old.sources(), new.sources()) else {
                *at = None;
                continue;
            };
            let (suffix, moved) = (format!(":line{}", line.line), lines.nearest(line.line));
            let site = &mut bookmark.place.site;
            if let Some(method) = site.as_ref().and_then(|site| site.strip_suffix(&suffix)) {
                *site = Some(format!("{method}:line{moved}"));
            }
            (line.source, line.line) = (source, moved);
        }
    }

    pub fn bookmarks(&self) -> Vec<Bookmark> {
        self.0.iter().map(|(bookmark, _)| bookmark.clone()).collect()
    }
}
