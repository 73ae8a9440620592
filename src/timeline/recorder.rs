//! The recording tracer: keeps the call stack and the task's state, and makes a step of each site.

use super::goal::Goal;
use super::position::Leg;
pub use super::state::{Reader, TaskState};
pub use super::step::{StackFrame, Step, Thread, method_of};
use crate::hadoop::exception::JavaException;
pub use crate::hadoop::tracer::{Event, TURNS_SHOWN};
use crate::hadoop::tracer::{Fact, OwnLine, Tracer};
use crate::i18n::Message;
use crate::java::Vm;
use std::rc::Rc;

/// Loops nest, so once a leg has this many steps, each loop shows only one more turn at most.
const STEPS_SHOWN: u64 = 3000;
/// A step keeps so many frames at each end of a deep stack.
const FRAMES_AT_EACH_END: usize = 24;
/// In a search, a leg of a long round costs about as much as so many ordinary rounds.
pub const LEG_COST: u64 = 32;

/// An inner loop that is running.
#[derive(Default)]
struct Loop {
    turns: u64,
    /// Once it is folded: the turns that were shown, and the spills that the task had by then.
    folded_at: Option<(u64, usize)>,
}

/// A look for the steps that meet a goal, which makes no steps.
pub struct Search<'a> {
    pub goal: &'a Goal,
    /// Whether it ends with the first leg that has such a step.
    pub wants_first: bool,
    /// It pauses once it has gone through about so many rounds.
    pub budget: u64,
    pub hit: Option<Leg>,
}

/// The program's JVM as it is at some steps of a leg.
#[derive(Default)]
pub struct Sightings {
    /// Of the step, and of an earlier one to compare it with. None stands for the start of the leg.
    pub wanted: (usize, Option<usize>),
    pub now: Option<Vm>,
    pub before: Option<Vm>,
}

pub struct Recorder<'a> {
    sink: &'a mut dyn FnMut(Step),
    pub state: Rc<TaskState>,
    /// Whether long loops are folded.
    pub folds: bool,
    pub search: Option<Search<'a>>,
    pub sightings: Option<Sightings>,
    /// The leg that is running, or that ran last.
    pub leg: Leg,
    /// It watches these legs. A resumed task enters its frames again before the first.
    first: Leg,
    last: Leg,
    stack: Vec<StackFrame>,
    via: Option<&'static str>,
    /// The step whose values are being filled in.
    reached: Option<Message>,
    loops: Vec<Loop>,
    /// How many of `loops` are folded.
    folded: usize,
    /// The sites that this leg has reached outside folded turns, and the steps that it has made.
    sites_reached: u64,
    steps: usize,
    is_throwing: bool,
}

impl<'a> Recorder<'a> {
    /// For a task that is about to run the leg `from`. It watches the legs `first` to `last`.
    pub fn new(from: Leg, (first, last): (Leg, Leg), sink: &'a mut dyn FnMut(Step)) -> Self {
        Self {
            sink,
            state: Rc::default(),
            folds: true,
            search: None,
            sightings: None,
            leg: from.before(),
            first,
            last,
            stack: Vec::new(),
            via: None,
            reached: None,
            loops: Vec::new(),
            folded: 0,
            sites_reached: 0,
            steps: 0,
            is_throwing: false,
        }
    }

    /// Every leg has a step, also one in which the program has finished no line.
    pub fn end_leg(&mut self) {
        if self.steps == 0 && !self.stack.is_empty() {
            self.make_up(Event::Line, message!("program.goes-on"));
        }
    }

    fn begin_leg(&mut self, leg: Leg, cost: u64) {
        (self.leg, self.via, self.sites_reached, self.steps) = (leg, None, 0, 0);
        Rc::make_mut(&mut self.state).printed = 0;
        if let Some(search) = self.search.as_mut().filter(|_| leg >= self.first) {
            search.budget = search.budget.saturating_sub(cost);
        }
    }

    fn is_out_of_budget(&self) -> bool {
        self.search.as_ref().is_some_and(|search| search.budget == 0)
    }

    /// Counts a step, and returns whether it is to be made.
    fn is_showing(&mut self, event: Event, id: &str) -> bool {
        if !self.is_watching() {
            return false;
        }
        self.sites_reached += 1;
        let (Some(search), Some(frame)) = (&mut self.search, self.stack.last()) else {
            return true;
        };
        if search.hit != Some(self.leg) && search.goal.is_met(frame, event, id, self.via) {
            search.hit = Some(self.leg);
            self.last = if search.wants_first { self.leg } else { self.last };
        }
        (self.via, self.steps) = (None, self.steps + 1);
        false
    }

    fn emit(&mut self, event: Event, message: Message) {
        let outer = self.stack.len().min(FRAMES_AT_EACH_END);
        let inner = self.stack.len().saturating_sub(FRAMES_AT_EACH_END).max(outer);
        let stack = [&self.stack[..outer], &self.stack[inner..]].concat();
        let (via, state) = (self.via.take(), self.state.clone());
        self.steps += 1;
        (self.sink)(Step { event, message, stack, via, state });
    }

    /// Makes a step that has no site of its own.
    fn make_up(&mut self, event: Event, message: Message) {
        if !self.stack.is_empty() && self.is_showing(event, &message.id) {
            self.emit(event, message);
        }
    }

    fn push(&mut self, site: &'static str, own: Option<OwnLine>) {
        self.stack.push(StackFrame { site, own, depth: self.stack.len() + 1 });
    }

    fn move_to(&mut self, site: &'static str) {
        match self.stack.last_mut() {
            Some(top) if Event::of(site) != Event::Call => top.site = site,
            _ => self.push(site, None),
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

    fn return_to(&mut self, (frames, loops): (usize, usize)) {
        self.stack.truncate(frames);
        self.loops.truncate(loops);
        self.folded = self.loops.iter().filter(|open| open.folded_at.is_some()).count();
    }

    fn reach(&mut self, site: &'static str) -> Option<&mut Message> {
        self.move_to(site);
        if !self.is_showing(Event::of(site), site) {
            self.leave(site);
            return None;
        }
        Some(self.reached.insert(Message::new(site)))
    }

    fn show(&mut self) {
        let Some(step) = self.reached.take() else { return };
        let site = self.stack.last().map_or("", |top| top.site);
        self.emit(Event::of(site), step);
        self.leave(site);
    }

    fn at(&mut self, site: &'static str) {
        self.move_to(site);
        self.via = self.is_watching().then_some(site);
        self.sites_reached += u64::from(self.is_watching());
    }

    fn enter_own(&mut self, method: &'static str, at: OwnLine) {
        self.push(method, Some(at));
    }

    fn move_own(&mut self, to: OwnLine) {
        if let Some(top) = self.stack.last_mut() {
            top.own = Some(to);
        }
    }

    fn leave_own(&mut self) {
        self.stack.pop();
    }

    fn reach_own(&mut self, event: Event) -> Option<&mut Message> {
        self.is_showing(event, "").then(|| self.reached.insert(Message::new("")))
    }

    fn show_own(&mut self, event: Event) {
        if let Some(step) = self.reached.take() {
            self.emit(event, step);
        }
    }

    fn describes(&self) -> bool {
        self.is_watching() && self.search.is_none() && self.sightings.is_none()
    }

    fn see(&mut self, vm: &Vm) {
        let Some(seen) = self.sightings.as_mut().filter(|_| self.leg == self.first) else { return };
        if seen.wanted.1.map_or(seen.before.is_none(), |step| step == self.steps) {
            seen.before = Some(vm.clone());
        }
        if seen.wanted.0 == self.steps {
            seen.now = Some(vm.clone());
        }
    }

    fn note(&mut self, fact: Fact) {
        if self.search.is_none() {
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
                    message!("program.throw", exception = name)
                }
                None => message!("step.throw", exception = name, message = &exception.message),
            };
            self.make_up(Event::Throw, throw);
        }
        while let Some(leaving) =
            self.stack.last().filter(|top| !top.is_in(method)).map(|top| method_of(top.site))
        {
            self.make_up(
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
        self.end_leg();
        if self.leg.round >= self.last.round || self.is_out_of_budget() {
            return true;
        }
        self.begin_leg(Leg::first_of(self.leg.round + 1), 1);
        let state = Rc::make_mut(&mut self.state);
        state.passed.clear();
        state.shuffle.taken.clear();
        false
    }

    fn stops_after_leg(&mut self, can_pause: bool) -> bool {
        self.end_leg();
        if self.leg >= self.last || can_pause && self.is_out_of_budget() {
            return true;
        }
        self.begin_leg(self.leg.next(), LEG_COST);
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
            self.make_up(Event::Fold, fold);
        }
    }

    fn is_watching(&self) -> bool {
        self.leg >= self.first && self.folded == 0
    }

    fn skip_turns(&mut self, turns: u64) {
        if let Some(inner) = self.loops.last_mut() {
            inner.turns += turns;
        }
    }
}
