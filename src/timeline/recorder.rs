//! The recording tracer: keeps the call stack and the scene, and makes a step of each site.

use crate::hadoop::counters::Counters;
use crate::hadoop::exception::JavaException;
use crate::hadoop::io::text::Text;
use crate::hadoop::tracer::{Fact, Span, Tracer};
use crate::i18n::{Excerpt, Message, Value};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Turns of an inner loop that are shown. The rest are one step, so a round's steps are bounded.
pub const TURNS_SHOWN: u64 = 32;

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
        match site.rsplit(':').next() {
            Some("call") => Self::Call,
            Some(name) if name.starts_with("return") => Self::Return,
            _ => Self::Line,
        }
    }

    pub fn name(self) -> &'static str {
        ["call", "line", "return", "throw", "unwind", "fold"][self as usize]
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
    pub output_sorted: bool,
    pub group: Option<(usize, usize)>,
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
            Fact::OutputSorted => self.output_sorted = true,
            Fact::Group { from, to } => self.group = Some((from, to)),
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

pub struct Recorder<'a> {
    sink: &'a mut dyn FnMut(Step),
    pub state: Rc<TaskState>,
    /// How many turns of a loop are shown.
    pub turns_shown: u64,
    /// If set, it makes no steps, and only looks for these sites.
    pub breakpoints: Option<&'a [String]>,
    pub hits: Vec<u64>,
    pub round: u64,
    last_round: u64,
    /// A resumed task enters its frames again; those steps belong to round 0.
    is_rejoining: bool,
    stack: Vec<&'static str>,
    via: Option<&'static str>,
    /// The step whose values are being filled in.
    reached: Option<Message>,
    /// The turns of each loop that is running, and how many of those loops are past what is shown.
    loops: Vec<u64>,
    folded: usize,
    is_throwing: bool,
}

impl<'a> Recorder<'a> {
    /// For a task that is about to run `round`.
    pub fn new(round: u64, last_round: u64, sink: &'a mut dyn FnMut(Step)) -> Self {
        Self {
            sink,
            state: Rc::default(),
            turns_shown: TURNS_SHOWN,
            breakpoints: None,
            hits: Vec::new(),
            round: round.saturating_sub(1),
            last_round,
            is_rejoining: round > 0,
            stack: Vec::new(),
            via: None,
            reached: None,
            loops: Vec::new(),
            folded: 0,
            is_throwing: false,
        }
    }

    fn is_showing(&mut self, id: &str) -> bool {
        if self.is_rejoining || self.folded > 0 {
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
    const DRAWS: bool = true;

    #[inline(never)]
    fn reach(&mut self, site: &'static str) -> Option<&mut Message> {
        self.move_to(site);
        if !self.is_showing(site) {
            self.leave(site);
            return None;
        }
        Some(self.reached.insert(Message::new(site)))
    }

    #[inline(never)]
    fn show(&mut self) {
        let Some(step) = self.reached.take() else { return };
        let site = self.stack.last().copied().unwrap_or_default();
        self.emit(Event::of(site), step);
        self.leave(site);
    }

    #[inline(never)]
    fn at(&mut self, site: &'static str) {
        self.move_to(site);
        self.via = self.is_showing(site).then_some(site);
    }

    #[inline(never)]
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
            self.emit_own(
                Event::Throw,
                message!("step.throw", exception = name, message = &exception.message),
            );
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
        if self.round >= self.last_round {
            return true;
        }
        self.round += 1;
        (self.is_rejoining, self.via) = (false, None);
        if !self.state.passed.is_empty() {
            Rc::make_mut(&mut self.state).passed.clear();
        }
        false
    }

    #[inline(never)]
    fn begin_loop(&mut self) {
        self.loops.push(0);
    }

    #[inline(never)]
    fn next_turn(&mut self) {
        if let Some(turns) = self.loops.last_mut() {
            self.folded += usize::from(*turns == self.turns_shown);
            *turns += 1;
        }
    }

    #[inline(never)]
    fn end_loop(&mut self) {
        if let Some(turns) = self.loops.pop().filter(|&turns| turns > self.turns_shown) {
            self.folded -= 1;
            self.emit_own(
                Event::Fold,
                message!("step.fold", shown = self.turns_shown, more = turns - self.turns_shown),
            );
        }
    }
}
