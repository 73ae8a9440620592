//! What a link or a reload brings back besides the scenarios: each run's bookmark, and the choices
//! in the panes. docs/embedding.md lists the names.

use crate::i18n::Message;
use crate::scenario::link::Link;
use crate::timeline::position::Place;
use crate::view::viewer::{Bookmark, Picture, WindowState};
use std::str::FromStr;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Screen {
    /// One for each run; none if the link names no place.
    pub bookmarks: Vec<Bookmark>,
    /// The list that the results are pinned to.
    pub show: Option<String>,
    /// The picture that the stage is pinned to.
    pub stage: Option<Picture>,
    /// The frame whose source is shown, where that is not the innermost.
    pub frame: Option<usize>,
    /// The sites that have a breakpoint.
    pub breakpoints: Vec<String>,
}

/// The names of the first run's settings, and of the second's.
const RUN_SETTINGS: [[&str; 6]; 2] = [
    ["at", "byte", "from", "pan", "zoom", "item"],
    ["at2", "byte2", "from2", "pan2", "zoom2", "item2"],
];

impl Screen {
    pub fn at(place: Place) -> Self {
        Self { bookmarks: vec![Bookmark::at(place)], ..Self::default() }
    }

    pub fn from_link(link: &Link) -> Result<Self, Message> {
        let mut bookmarks = Vec::new();
        for [at, byte, from, pan, zoom, item] in RUN_SETTINGS {
            let Some(place) = link.get(at) else { break };
            let window = WindowState {
                from: parse(link, from)?,
                cells: parse(link, zoom)?,
                is_panned: link.get(pan).is_some(),
            };
            bookmarks.push(Bookmark {
                place: place.parse()?,
                byte: parse(link, byte)?,
                item: parse(link, item)?,
                window,
            });
        }
        let breakpoints = link.get("break").into_iter().flat_map(|sites| sites.split(','));
        Ok(Self {
            bookmarks,
            show: parse(link, "show")?,
            stage: link.get("stage").and_then(Picture::named),
            frame: parse(link, "frame")?,
            breakpoints: breakpoints.map(str::to_owned).collect(),
        })
    }

    pub fn add_to(&self, link: &mut Link) {
        for (bookmark, [at, byte, from, pan, zoom, item]) in self.bookmarks.iter().zip(RUN_SETTINGS)
        {
            link.set(at, Some(&bookmark.place));
            link.set(byte, bookmark.byte.as_ref());
            link.set(from, bookmark.window.from.as_ref());
            link.set(pan, bookmark.window.is_panned.then_some(1));
            link.set(item, bookmark.item);
            link.set(zoom, bookmark.window.cells);
        }
        link.set("show", self.show.as_ref());
        link.set("stage", self.stage.map(Picture::name));
        link.set("frame", self.frame);
        link.set("break", (!self.breakpoints.is_empty()).then(|| self.breakpoints.join(",")));
    }
}

fn parse<T: FromStr>(link: &Link, name: &str) -> Result<Option<T>, Message> {
    let damaged = |value| message!("link.damaged", part = format!("{name}={value}").as_bytes());
    link.get(name).map(|value| value.parse().map_err(|_| damaged(value))).transpose()
}
