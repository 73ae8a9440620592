//! A map or reduce task in a JVM of its own, and what such tasks leave behind.

use super::jvm::{Callback, JobFiles, Jvm};
use super::launch::Launch;
use super::namespace::Version;
use super::objects;
use crate::hadoop::counters::Counter;
use crate::hadoop::exception::Halt;
use crate::hadoop::input::record_reader::RecordReader;
use crate::hadoop::job::Job;
use crate::hadoop::local_job_runner::{Phase, Task};
use crate::hadoop::tracer::{Silent, Tracer};
use crate::scenario::limits;
use std::collections::BTreeMap;
use std::rc::Rc;

/// About what a clone of a map task copies in any case: its read buffer and its newest pairs.
const UNSHARED_BYTES: usize = 64 << 10;

#[derive(Clone)]
pub struct ProgramTask {
    jvm: Jvm,
    pub inner: Task,
}

impl ProgramTask {
    pub fn new(
        launch: &Rc<Launch>,
        job: &Rc<Job>,
        start: Start,
        inner: Task,
        is_traced: bool,
    ) -> Self {
        let compiled = launch.compiled.as_ref().expect("only a program that compiles has tasks");
        let mut jvm = Jvm::new(launch, compiled, start.version);
        (jvm.state.used_before, jvm.state.task.is_traced) = (start.used, is_traced);
        jvm.state.task.job = start.files.map(|files| (job.clone(), files));
        Self { jvm, inner }
    }

    pub fn run(&mut self, t: &mut dyn Tracer) -> Result<(), Halt> {
        self.inner.run(&mut self.jvm.bridge(t))
    }

    /// Tells a tracer that joins after a pause what it has missed.
    pub fn recap(&self, t: &mut impl Tracer) {
        self.inner.recap(t);
        let reader = self.jvm.state.task.drawn_reader;
        if let Some(reader) = reader.and_then(|it| self.jvm.vm.payload::<RecordReader>(it).ok()) {
            reader.draw(t);
        }
    }

    pub fn weight(&self, earlier: Option<&Self>) -> usize {
        // Between two spills, the pairs that were collected earlier are shared.
        let spilled = |task: &Self| task.inner.counters()[Counter::SpilledRecords];
        let shared =
            earlier.filter(|it| spilled(it) == spilled(self)).map_or(0, |it| it.inner.weight());
        let unshared = self.inner.weight().saturating_sub(shared.saturating_sub(UNSHARED_BYTES));
        self.jvm.weight(earlier.map(|it| &it.jvm)) + unshared
    }
}

/// The world as a task finds it.
#[derive(Clone, Default)]
pub struct Start {
    pub(super) version: Version,
    /// What has been written and printed so far.
    pub(super) used: (u64, u64),
    pub(super) files: Option<Rc<JobFiles>>,
}

#[derive(Default)]
pub struct Effects {
    /// After each phase that has ended.
    starts: BTreeMap<Phase, Start>,
    pub(super) stdout: Vec<u8>,
    /// By group and name.
    pub(super) own_counters: BTreeMap<(String, String), i64>,
}

impl Effects {
    pub fn starting_at(start: Start) -> Self {
        Self { starts: [(Phase::Submit, start)].into(), ..Self::default() }
    }

    pub fn start(&self, phase: Phase) -> Start {
        self.starts.range(..phase).next_back().map(|(_, start)| start.clone()).unwrap_or_default()
    }

    /// Takes the first run of a task that has ended. Its counters count only if it has succeeded.
    pub fn absorb(
        &mut self,
        phase: Phase,
        task: ProgramTask,
        has_succeeded: bool,
    ) -> Result<(), Halt> {
        let mut jvm = task.jvm;
        let version = jvm.hand_in(&mut self.stdout);
        let used = (jvm.state.launch.written.get(), jvm.state.launch.printed.get());
        self.starts.insert(phase, Start { version, used, ..self.start(phase) });
        if !has_succeeded {
            return Ok(());
        }
        let mut silent = Silent;
        let mut bridge = jvm.bridge(&mut silent);
        let triples = bridge.call(Callback::OwnCounters, &[])?;
        let triples = objects::strings(bridge.vm, triples);
        for triple in bridge.lift(triples)?.chunks_exact(3) {
            let sum = self.own_counters.entry((triple[0].clone(), triple[1].clone())).or_default();
            *sum = sum.wrapping_add(triple[2].parse().unwrap_or_default());
        }
        if self.own_counters.len() > limits::OWN_COUNTERS {
            return Err(message!("program.too-many-counters", limit = limits::OWN_COUNTERS).into());
        }
        Ok(())
    }
}
