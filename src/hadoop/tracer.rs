//! How the engine is watched.
//!
//! A *site* is a named place in a Java listing, written `Class.method:name`. The name `call`
//! enters the method, a name that starts with `return` leaves it, and any other is a line in it.
//! A site is also the id of its narration. A program's own frames have lines instead of sites, and
//! are entered and left by calls of their own.

use super::counters::Counter;
use super::exception::JavaException;
use super::io::text::Text;
use super::io::writable::Writable;
use super::map::ring::RingState;
use super::program::ProgramRoles;
use super::program::probe::Probe;
use super::shuffle::lineage::PairId;
use crate::i18n::Message;
use crate::java::{OwnCall, Vm};
use serde::{Deserialize, Serialize};

/// Makes a step at a site. Its values are worked out only if it is shown.
macro_rules! step {
    ($t:ident, $site:literal $(, $name:ident = $value:expr)* $(,)?) => {
        if let Some(_step) = $t.reach($site) {
            $(_step.add(stringify!($name), $value);)*
            $t.show();
        }
    };
}

/// Turns of an inner loop that are shown. The rest are one step, so a round's steps are bounded.
pub const TURNS_SHOWN: u64 = 32;

/// Every method does nothing by default, and then costs nothing.
#[allow(unused_variables)]
pub trait Tracer {
    /// Whether it wants the facts that are only needed for drawing.
    #[inline(always)]
    fn draws(&self) -> bool {
        false
    }

    /// Whether it would keep the next [`Fact::Record`].
    fn keeps_record(&self) -> bool {
        self.draws()
    }

    /// The JVM that fills the roles of a program's job. It travels with the tracer, because that
    /// reaches every frame of a task.
    fn program(&mut self) -> &mut dyn ProgramRoles {
        unreachable!("a program's job runs only inside its JVM")
    }

    /// Only the further runs that check a program have one.
    fn probe(&mut self) -> Option<&mut dyn Probe> {
        None
    }

    /// How many frames and loops are open.
    fn depth(&self) -> (usize, usize) {
        (0, 0)
    }

    /// Drops the frames and loops above `depth`, whose exception goes on in a program's code.
    fn return_to(&mut self, depth: (usize, usize)) {}

    /// If the step at this site is to be shown, gives its message to be filled in before `show`.
    #[inline(always)]
    fn reach(&mut self, site: &'static str) -> Option<&mut Message> {
        None
    }

    fn show(&mut self) {}

    /// Moves to the line that makes the next call, where that is not worth a step.
    #[inline(always)]
    fn at(&mut self, site: &'static str) {}

    /// A method of the program is called, such as `WordCount.main`.
    fn enter_own(&mut self, method: &'static str, at: OwnLine) {}

    fn move_own(&mut self, to: OwnLine) {}

    fn leave_own(&mut self) {}

    /// As `reach` and `show`, for the line at which the program's innermost frame stands.
    fn reach_own(&mut self, event: Event) -> Option<&mut Message> {
        None
    }

    fn show_own(&mut self, event: Event) {}

    /// Whether the steps that come next are shown with their values.
    fn describes(&self) -> bool {
        false
    }

    /// A program's JVM as it is at the next step.
    fn see(&mut self, vm: &Vm) {}

    #[inline(always)]
    fn note(&mut self, fact: Fact) {}

    /// The exception has left every frame above `method`; "" is the bottom of the stack.
    fn catch(&mut self, exception: &JavaException, method: &'static str) {}

    /// Asked before each turn of the loop in `Mapper.run` or `Reducer.run`. A task that pauses
    /// there can be cloned, and goes on when it is run again.
    #[inline(always)]
    fn pauses(&mut self) -> bool {
        false
    }

    /// Asked where a program's code has run so long that its round is cut. If the answer is yes and
    /// `can_pause`, the task pauses, and asks again when it goes on. If it cannot pause, it is lost.
    fn stops_after_leg(&mut self, can_pause: bool) -> bool {
        false
    }

    /// These three bracket an inner loop of no fixed length, so that a tracer can fold it.
    #[inline(always)]
    fn begin_loop(&mut self) {}
    #[inline(always)]
    fn next_turn(&mut self) {}
    #[inline(always)]
    fn end_loop(&mut self) {}

    /// Whether it wants the steps that come next. If not, a replay may skip to a checkpoint.
    #[inline(always)]
    fn is_watching(&self) -> bool {
        false
    }

    /// The innermost loop has had this many more turns, which were skipped.
    #[inline(always)]
    fn skip_turns(&mut self, turns: u64) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Call,
    Line,
    Return,
    Throw,
    /// An exception leaves this frame.
    Unwind,
    /// Stands for the turns of a loop that are not shown.
    Fold,
}

/// Where one of a program's own frames stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OwnLine {
    /// The file's index among the program's sources, and its name.
    pub source: usize,
    pub file: &'static str,
    pub line: u32,
    /// None at a compile error.
    pub call: Option<OwnCall>,
}

/// Watches nothing.
pub struct Silent;

impl Tracer for Silent {}

/// Something that has just become true. It shows from the next step on.
pub enum Fact<'a> {
    /// `getSplits` has come to this place.
    Examining {
        file: usize,
        offset: u64,
    },
    /// One more split exists.
    Cut,
    SplitsSorted,
    /// An object of this class now exists in the map task.
    Built(&'static str),
    Count(Counter, u64),
    Reader(ReaderState<'a>),
    /// The read buffer now holds these bytes of the file.
    Buffered {
        from: u64,
        to: u64,
    },
    Progress(f32),
    /// A reader has moved over these bytes.
    Passed(Span),
    /// `map()` is given this record.
    Record {
        key: Writable<'a>,
        value: &'a [u8],
    },
    Ring(RingState),
    /// The map has written this many spills.
    Spills(usize),
    Stage(ShuffleStage),
    /// The spill or merged file that is being written has this many of its segments.
    SegmentsWritten(usize),
    /// A combiner or reducer has read this pair, as part of its current group.
    Taken(PairId),
    GroupEnded,
    /// A program has written to `System.out`, or else to `System.err`.
    Printed {
        bytes: &'a [u8],
        is_error: bool,
    },
}

impl Fact<'_> {
    /// Whether a tracer that draws nothing has any use for it.
    #[inline(always)]
    pub fn matters_undrawn(&self) -> bool {
        match self {
            Self::Count(counter, _) => {
                matches!(counter, Counter::MapOutputRecords | Counter::ReduceInputRecords)
            }
            fact => matches!(
                fact,
                Self::Passed(_) | Self::Record { .. } | Self::Built(_) | Self::Printed { .. }
            ),
        }
    }
}

/// How far a task has come with its part of the shuffle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ShuffleStage {
    /// A map takes pairs into its ring, or a reducer has fetched nothing yet.
    #[default]
    Collecting,
    /// The stages of one spill.
    Full,
    Sorted,
    Spilled,
    /// A map merges its spills.
    Merging,
    /// A reducer fetches from this map.
    Fetching(usize),
    /// A reducer has fetched from this many maps.
    Fetched(usize),
    /// A map has its output file, or a reducer its input.
    Merged,
}

/// The fields of the reader that holds the open file.
#[derive(Clone, Copy)]
pub struct ReaderState<'a> {
    pub file: usize,
    pub start: i64,
    pub pos: i64,
    pub end: i64,
    /// Where it really stands, counted as spans are. `pos` is not that in a bzip2 file.
    pub offset: u64,
    pub key: Option<Writable<'a>>,
    pub value: Option<&'a Text>,
}

/// Bytes of one file: decoded bytes, if the reader decompresses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub file: usize,
    pub from: u64,
    pub to: u64,
    pub kind: SpanKind,
}

impl Span {
    pub fn overlaps(self, other: Self) -> bool {
        self.file == other.file && self.from < other.to && other.from < self.to
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SpanKind {
    /// The first line, left to the split before.
    Skipped,
    /// A record with its line end.
    Record,
    /// Delivered as a record, though it is only part of one.
    Piece,
    /// Dropped for the line limit.
    TooLong,
    /// A byte order mark with nothing after it.
    Mark,
}

impl SpanKind {
    pub fn is_delivered(self) -> bool {
        matches!(self, Self::Record | Self::Piece)
    }
}
