//! The recording tracer: keeps the call stack and the task's state, and makes a step of each site.

use crate::hadoop::counters::Counters;
use crate::hadoop::exception::JavaException;
use crate::hadoop::io::text::Text;
use crate::hadoop::map::ring::RingState;
use crate::hadoop::shuffle::lineage::PairId;
pub use crate::hadoop::tracer::TURNS_SHOWN;
use crate::hadoop::tracer::{Fact, ShuffleStage, Span, Tracer};
use crate::i18n::{Excerpt, Message, Value};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Loops nest, so once a round has this many steps, each loop shows only one more turn at most.
const STEPS_SHOWN: u64 = 3000;
/// A program's own loops are not folded, so a round shows no more steps than this, nor deeper ones.
const MOST_STEPS: u64 = 20_000;
const MOST_FRAMES: usize = 100;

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

impl Event {
    fn of(site: &str) -> Self {
        let name = site.bytes().rposition(|byte| byte == b':').map_or(0, |colon| colon + 1);
        match &site[name..] {
            "call" => Self::Call,
            name if name.starts_with("return") => Self::Return,
            _ => Self::Line,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Call => "call",
            Self::Line => "line",
            Self::Return => "return",
            Self::Throw => "throw",
            Self::Unwind => "unwind",
            Self::Fold => "fold",
        }
    }
}

/// `Mapper.run` of `Mapper.run:while`.
pub fn method_of(site: &str) -> &str {
    site.split(':').next().unwrap_or_default()
}

pub struct Step {
    pub event: Event,
    /// Its id is the site, except for the events that the recorder makes up.
    pub message: Message,
    /// The site at which each frame stands, innermost last. A frame that returns is still there.
    pub stack: Vec<&'static str>,
    /// A line that was reached since the last step without being a step itself.
    pub via: Option<&'static str>,
    /// Shared with its neighbours until something changes.
    pub state: Rc<TaskState>,
}

impl Step {
    pub fn site(&self) -> &'static str {
        self.stack.last().copied().unwrap_or_default()
    }

    /// Whether this method is running.
    pub fn is_within(&self, method: &str) -> bool {
        self.stack.iter().any(|site| method_of(site) == method)
    }

    /// The thread that the task has started for this step, and the frame at which its stack begins.
    pub fn thread(&self) -> Option<(Thread, usize)> {
        self.stack.iter().enumerate().find_map(|(depth, site)| match method_of(site) {
            "MapOutputBuffer.SpillThread.work" => Some((Thread::Spill, depth)),
            "LocalFetcher.copyMapOutput" => Some((Thread::Fetcher, depth)),
            _ => None,
        })
    }
}

/// A helper thread of a task. Its steps are nested in the call that starts it or waits for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Thread {
    Spill,
    Fetcher,
}

impl Thread {
    pub fn name(self) -> &'static str {
        match self {
            Self::Spill => "spill",
            Self::Fetcher => "fetcher",
        }
    }
}

/// What the facts so far add up to. Its size does not grow with the input.
#[derive(Clone, Default)]
pub struct TaskState {
    pub examining: Option<(usize, u64)>,
    pub splits_cut: usize,
    pub splits_sorted: bool,
    pub built: Vec<&'static str>,
    pub counters: Counters,
    pub reader: Option<Reader>,
    pub progress: f32,
    /// In this round; after many, neighbours of a kind are joined.
    pub passed: Vec<Span>,
    /// What this round has given to `map()`.
    pub record: Option<(Value, Excerpt)>,
    pub shuffle: ShuffleState,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShuffleState {
    pub ring: Option<RingState>,
    /// The spills that are complete.
    pub spills: usize,
    pub stage: ShuffleStage,
    /// The complete segments of the file that is being written.
    pub segments: usize,
    /// What the combiner or reducer has read of its current group, in a job whose pairs have ids.
    pub taken: Vec<PairId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reader {
    pub file: usize,
    pub start: i64,
    pub pos: i64,
    pub end: i64,
    pub offset: u64,
    /// The bytes of the file that are in the read buffer.
    pub buffered: (u64, u64),
    pub key: Option<Value>,
    pub value: Option<Excerpt>,
    /// `value.getBytes()`, with what is left of longer values.
    pub array: Excerpt,
}

impl TaskState {
    fn apply(&mut self, fact: Fact) {
        match fact {
            Fact::Examining { file, offset } => self.examining = Some((file, offset)),
            Fact::Cut => self.splits_cut += 1,
            Fact::SplitsSorted => self.splits_sorted = true,
            Fact::Built(class) if !self.built.contains(&class) => self.built.push(class),
            Fact::Built(_) => {}
            Fact::Count(counter, count) => self.counters.0[counter as usize] = count,
            Fact::Reader(state) => {
                self.reader = Some(Reader {
                    file: state.file,
                    start: state.start,
                    pos: state.pos,
                    end: state.end,
                    offset: state.offset,
                    buffered: (0, 0),
                    key: state.key.map(Value::from),
                    value: state.value.map(Text::excerpt),
                    array: state.value.map(Text::get_bytes).unwrap_or_default(),
                });
            }
            Fact::Buffered { from, to } => {
                self.reader.iter_mut().for_each(|reader| reader.buffered = (from, to))
            }
            Fact::Progress(progress) => self.progress = progress,
            Fact::Passed(span) => self.pass(span),
            Fact::Record { key, value } => {
                self.record = Some((key.into(), Excerpt::cut(value, Excerpt::REPORTED)))
            }
            Fact::Ring(ring) => self.shuffle.ring = Some(ring),
            Fact::Spills(spills) => self.shuffle.spills = spills,
            Fact::Stage(stage) => (self.shuffle.stage, self.shuffle.segments) = (stage, 0),
            Fact::SegmentsWritten(segments) => self.shuffle.segments = segments,
            Fact::Taken(id) => self.shuffle.taken.push(id),
            Fact::GroupEnded => self.shuffle.taken.clear(),
        }
    }

    fn pass(&mut self, span: Span) {
        let is_crowded = self.passed.len() as u64 > TURNS_SHOWN;
        match self.passed.last_mut() {
            Some(last)
                if is_crowded
                    && (last.file, last.to, last.kind) == (span.file, span.from, span.kind) =>
            {
                last.to = span.to
            }
            _ if span.from < span.to => self.passed.push(span),
            _ => {}
        }
    }
}

/// An inner loop that is running.
#[derive(Default)]
struct Loop {
    turns: u64,
    /// Once it is folded: the turns that were shown, and the spills that the task had by then.
    folded_at: Option<(u64, usize)>,
}

pub struct Recorder<'a> {
    sink: &'a mut dyn FnMut(Step),
    pub state: Rc<TaskState>,
    /// Whether long loops are folded.
    pub folds: bool,
    /// If set, it makes no steps, and only looks for these sites.
    pub breakpoints: Option<&'a [String]>,
    pub hits: Vec<u64>,
    /// Whether it pauses after the first round that has one of `breakpoints`.
    pub stops_at_hit: bool,
    pub round: u64,
    last_round: u64,
    /// A resumed task enters its frames again; those steps belong to round 0.
    is_rejoining: bool,
    stack: Vec<&'static str>,
    via: Option<&'static str>,
    /// The step whose values are being filled in.
    reached: Option<Message>,
    loops: Vec<Loop>,
    /// How many of `loops` are folded.
    folded: usize,
    /// The sites that this round has reached outside folded turns.
    sites_reached: u64,
    is_throwing: bool,
}

impl<'a> Recorder<'a> {
    /// For a task that is about to run `round`.
    pub fn new(round: u64, last_round: u64, sink: &'a mut dyn FnMut(Step)) -> Self {
        Self {
            sink,
            state: Rc::default(),
            folds: true,
            breakpoints: None,
            hits: Vec::new(),
            stops_at_hit: false,
            round: round.saturating_sub(1),
            last_round,
            is_rejoining: round > 0,
            stack: Vec::new(),
            via: None,
            reached: None,
            loops: Vec::new(),
            folded: 0,
            sites_reached: 0,
            is_throwing: false,
        }
    }

    fn is_showing(&mut self, id: &str) -> bool {
        if !self.is_watching() {
            return false;
        }
        self.sites_reached += 1;
        if self.folds && self.sites_reached == MOST_STEPS && self.breakpoints.is_none() {
            self.emit(Event::Fold, message!("program.too-many-steps", limit = MOST_STEPS));
        }
        if self.folds && self.sites_reached >= MOST_STEPS || self.stack.len() > MOST_FRAMES {
            return false;
        }
        let Some(breakpoints) = self.breakpoints else { return true };
        if breakpoints.iter().any(|site| site == id) && self.hits.last() != Some(&self.round) {
            self.hits.push(self.round);
        }
        false
    }

    fn emit(&mut self, event: Event, message: Message) {
        let (stack, via, state) = (self.stack.clone(), self.via.take(), self.state.clone());
        (self.sink)(Step { event, message, stack, via, state });
    }

    fn emit_own(&mut self, event: Event, message: Message) {
        if self.is_showing(&message.id) {
            self.emit(event, message);
        }
    }

    fn move_to(&mut self, site: &'static str) {
        match self.stack.last_mut() {
            Some(top) if Event::of(site) != Event::Call => *top = site,
            _ => self.stack.push(site),
        }
    }

    fn leave(&mut self, site: &str) {
        if Event::of(site) == Event::Return {
            self.stack.pop();
        }
    }
}

impl Tracer for Recorder<'_> {
    fn draws(&self) -> bool {
        true
    }

    fn depth(&self) -> (usize, usize) {
        (self.stack.len(), self.loops.len())
    }

    fn method(&self) -> Option<&'static str> {
        self.stack.last().map(|site| method_of(site))
    }

    fn return_to(&mut self, (frames, loops): (usize, usize)) {
        self.stack.truncate(frames);
        self.loops.truncate(loops);
        self.folded = self.loops.iter().filter(|open| open.folded_at.is_some()).count();
    }

    fn reach(&mut self, site: &'static str) -> Option<&mut Message> {
        self.move_to(site);
        if !self.is_showing(site) {
            self.leave(site);
            return None;
        }
        Some(self.reached.insert(Message::new(site)))
    }

    fn show(&mut self) {
        let Some(step) = self.reached.take() else { return };
        let site = self.stack.last().copied().unwrap_or_default();
        self.emit(Event::of(site), step);
        self.leave(site);
    }

    fn at(&mut self, site: &'static str) {
        self.move_to(site);
        self.via = self.is_showing(site).then_some(site);
    }

    fn note(&mut self, fact: Fact) {
        if self.breakpoints.is_none() {
            Rc::make_mut(&mut self.state).apply(fact);
        }
    }

    fn catch(&mut self, exception: &JavaException, method: &'static str) {
        self.loops.clear();
        self.folded = 0;
        let name = exception.simple_name();
        if !std::mem::replace(&mut self.is_throwing, true) {
            let throw = match exception.object {
                Some(_) => {
                    message!("program.throw", exception = name, message = &exception.message)
                }
                None => message!("step.throw", exception = name, message = &exception.message),
            };
            self.emit_own(Event::Throw, throw);
        }
        while let Some(leaving) =
            self.stack.last().map(|site| method_of(site)).filter(|&top| top != method)
        {
            self.emit_own(
                Event::Unwind,
                message!(
                    "step.unwind",
                    exception = name,
                    method = leaving,
                    depth = self.stack.len()
                ),
            );
            self.stack.pop();
        }
    }

    fn pauses(&mut self) -> bool {
        if self.round >= self.last_round || self.stops_at_hit && !self.hits.is_empty() {
            return true;
        }
        self.round += 1;
        (self.is_rejoining, self.via, self.sites_reached) = (false, None, 0);
        let state = Rc::make_mut(&mut self.state);
        state.passed.clear();
        state.shuffle.taken.clear();
        false
    }

    fn begin_loop(&mut self) {
        self.loops.push(Loop::default());
    }

    fn next_turn(&mut self) {
        let Some(inner) = self.loops.last_mut() else { return };
        let most = if self.sites_reached < STEPS_SHOWN { TURNS_SHOWN } else { 1 };
        if self.folds && inner.folded_at.is_none() && inner.turns >= most {
            inner.folded_at = Some((inner.turns, self.state.shuffle.spills));
            self.folded += 1;
        }
        inner.turns += 1;
    }

    fn end_loop(&mut self) {
        let Some(Loop { turns, folded_at: Some((shown, spills)) }) = self.loops.pop() else {
            return;
        };
        self.folded -= 1;
        if self.is_watching() {
            let (more, spills) = (turns - shown, self.state.shuffle.spills - spills);
            let fold = match spills {
                0 => message!("step.fold", shown = shown, more = more),
                _ => message!("step.fold-spills", shown = shown, more = more, spills = spills),
            };
            self.emit_own(Event::Fold, fold);
        }
    }

    fn is_watching(&self) -> bool {
        !self.is_rejoining && self.folded == 0
    }

    fn skip_turns(&mut self, turns: u64) {
        if let Some(inner) = self.loops.last_mut() {
            inner.turns += turns;
        }
    }
}
