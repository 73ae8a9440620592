//! The messages between the page and its worker.

use crate::i18n::{Lang, Message};
use crate::java::completion::Completion;
use crate::scenario::{Scenario, SourceFile};
use crate::timeline::navigation::{Move, StepSize};
use crate::timeline::position::Place;
use crate::view::report::Report;
use crate::view::shuffle::ShuffleItem;
use crate::view::viewer::{Bookmark, RunView, Target, WindowChange};
use serde::{Deserialize, Serialize};

/// The id of replies that answer no request.
pub const UNASKED: u32 = 0;

/// `run` is 0, or 1 for the second of two runs that are compared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    Load(Load),
    /// Moves every run.
    Go(Move),
    /// Moves one run to a place, and the other as near to it as it can go.
    GoTo {
        run: usize,
        place: Place,
    },
    /// Makes one step, but stops at any of these sites on the way.
    Play {
        size: StepSize,
        breakpoints: Vec<String>,
    },
    Window {
        run: usize,
        change: WindowChange,
    },
    /// Goes to where every run reads the byte that `target` names in this one.
    Inspect {
        run: usize,
        target: Target,
    },
    Select {
        run: usize,
        item: Option<ShuffleItem>,
    },
    /// Opens or closes the row of the variables with this path.
    Open {
        run: usize,
        path: String,
        is_open: bool,
    },
    /// Shows the console from this line on, until the next move.
    Console {
        run: usize,
        first: u64,
    },
    /// Lets a run that was stopped as perhaps endless go on for longer.
    GoOn {
        run: usize,
    },
    /// The members that may follow the dot at this byte of a source. It does not wait for any run.
    Complete {
        sources: Vec<SourceFile>,
        source: usize,
        dot: usize,
    },
    /// How many bytes fit across the page.
    Columns(u64),
    /// With false, drops what is waiting, and from then on surveys only as far as a request needs.
    Survey(bool),
    Result(ResultRequest),
}

impl Request {
    pub fn moves(&self) -> bool {
        match self {
            // A step of no size only asks where the runs stand.
            Self::Go(Move::Step(_, 0)) => false,
            Self::Go(_) | Self::GoTo { .. } | Self::Play { .. } | Self::Inspect { .. } => true,
            _ => false,
        }
    }
}

/// Replaces the runs, unless a scenario is refused.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Load {
    pub scenarios: Vec<Scenario>,
    /// A run without a bookmark of its own takes the first.
    pub bookmarks: Vec<Bookmark>,
    /// Somebody has named the first place, and is told in an unasked reply if it does not exist.
    pub reports_missing_place: bool,
    /// A program that does not compile is then refused, so that the last good run stays.
    pub is_edit: bool,
    pub columns: u64,
}

/// A request that waits for the end of the runs, without holding up the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ResultRequest {
    Report(Lang),
    /// The Java project, as a zip.
    Project {
        run: usize,
        lang: Lang,
    },
    Part {
        run: usize,
        part: usize,
    },
    /// All the output files, as a zip.
    Parts {
        run: usize,
    },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Shown(Vec<RunView>),
    Refused(Message),
    Completions(Vec<Completion>),
    /// A later request has made this one pointless.
    Dropped,
    /// The report travels beside the reply, as JavaScript objects.
    Report(#[serde(skip)] Report),
    File {
        name: String,
        #[serde(with = "serde_bytes")]
        bytes: Vec<u8>,
    },
}
