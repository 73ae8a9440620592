//! Follows the program's lines in a further run, and names them as its own run names its steps.

use crate::hadoop::program::{intern, name_of};
use crate::java::{Event, MethodId, OwnCall, Vm};
use crate::timeline::position::{Phase, Place};
use rustc_hash::FxHashMap;

/// One visit to one of the program's lines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub job: usize,
    pub phase: Phase,
    round: u64,
    /// `WordCount.main`.
    pub method: &'static str,
    file: &'static str,
    pub line: u32,
    /// The earlier visits in the same round.
    skip: usize,
}

impl Spot {
    pub fn at(&self) -> String {
        format!("{}:{}", self.file, self.line)
    }

    /// Its step, and then ever rougher places, for a further run that has read only a sample.
    pub fn places(&self) -> [Place; 5] {
        let task = Place { job: self.job, phase: self.phase, ..Place::default() };
        let record = Place { record: self.round.checked_sub(1), ..task.clone() };
        let site = Some(format!("{}:line{}", self.method, self.line));
        [
            Place { site: site.clone(), skip: self.skip, ..record.clone() },
            Place { site: site.clone(), ..record.clone() },
            Place { site: Some(format!("{}:return", self.method)), ..record.clone() },
            Place { site, ..task },
            record,
        ]
    }
}

#[derive(Clone, Copy)]
pub struct OpenCall {
    pub call: OwnCall,
    pub spot: Spot,
    has_turned: bool,
}

#[derive(Default)]
pub struct Lines {
    pub job: usize,
    pub phase: Phase,
    pub round: u64,
    /// The program's own calls, the outermost first.
    pub calls: Vec<OpenCall>,
    /// Those of the driver, while a task runs.
    driver: Vec<OpenCall>,
    visits: FxHashMap<(MethodId, u32), usize>,
    /// Each method that has been called, with its name, its file and the first job that called it.
    pub called: FxHashMap<MethodId, (&'static str, &'static str, usize)>,
}

impl Lines {
    pub fn is_in_driver(&self) -> bool {
        matches!(self.phase, Phase::Submit | Phase::End)
    }

    pub fn begin_phase(&mut self, job: usize, phase: Phase) {
        if self.is_in_driver() {
            self.driver = std::mem::take(&mut self.calls);
        }
        (self.job, self.phase, self.round) = (job, phase, 0);
        self.calls =
            if self.is_in_driver() { std::mem::take(&mut self.driver) } else { Vec::new() };
        self.visits.clear();
    }

    pub fn next_round(&mut self) {
        self.round += 1;
        self.visits.clear();
    }

    /// The line that the innermost of the program's calls is running.
    pub fn spot(&self) -> Option<Spot> {
        self.calls.last().map(|open| open.spot)
    }

    pub fn follow(&mut self, vm: &Vm, event: Event) {
        let Some(call) = vm.own_call(vm.depth() - 1) else { return };
        let (job, phase, round) = (self.job, self.phase, self.round);
        match (event, self.calls.last_mut()) {
            (Event::Enter(method), _) => {
                let &mut (method, file, _) = self.called.entry(method).or_insert_with(|| {
                    let at = vm.program().method_location(method);
                    (intern(&name_of(vm, method)), at.map_or("", |at| intern(&at.file)), job)
                });
                let spot = Spot { job, phase, round, method, file, line: call.line, skip: 0 };
                self.calls.push(OpenCall { call, spot, has_turned: false });
            }
            (Event::Line { .. }, Some(open)) => {
                // The statements of one line are one step, but each turn of a loop is its own.
                let is_same_step = open.call.statement.is_some()
                    && open.call.line == call.line
                    && !(call.is_turn && open.has_turned);
                if !is_same_step {
                    let visits = self.visits.entry((call.method, call.line)).or_default();
                    open.spot =
                        Spot { job, phase, round, line: call.line, skip: *visits, ..open.spot };
                    *visits += 1;
                }
                (open.call, open.has_turned) =
                    (call, call.is_turn || is_same_step && open.has_turned);
            }
            (Event::Leave(_), _) => drop(self.calls.pop()),
            _ => {}
        }
    }
}
