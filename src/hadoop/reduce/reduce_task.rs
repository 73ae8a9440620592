//! `ReduceTask`: has its partition fetched and merged, and reduces it to a part file.

use super::record_writer::{RecordWriter, TaskContext};
use super::reduce_context_impl::{Grouping, ReduceContextImpl};
use super::reducer::Reducer;
use super::wrapped_reducer::Context;
use crate::hadoop::counters::{Counter, Counters, TaskReporter};
use crate::hadoop::exception::Halt;
use crate::hadoop::job::Job;
use crate::hadoop::output::text_output_format::PartFile;
use crate::hadoop::shuffle::merger::MergeQueue;
use crate::hadoop::shuffle::{Shuffle, settings};
use crate::hadoop::tracer::{Fact, ShuffleStage, Tracer};
use std::rc::Rc;

#[derive(Clone)]
pub struct ReduceTask {
    job: Rc<Job>,
    partition: u32,
    shuffle: Rc<Shuffle>,
    part: Rc<PartFile>,
    reporter: TaskReporter,
    /// None until the input is merged.
    grouping: Option<Box<Grouping>>,
}

impl ReduceTask {
    pub fn new(job: Rc<Job>, partition: u32, shuffle: Rc<Shuffle>, part: Rc<PartFile>) -> Self {
        Self { job, partition, shuffle, part, reporter: TaskReporter::default(), grouping: None }
    }

    pub fn run(&mut self, t: &mut impl Tracer) -> Result<(), Halt> {
        step!(t, "ReduceTask.run:call", partition = self.partition);
        let is_new = self.grouping.is_none();
        let mut grouping = match self.grouping.take() {
            Some(grouping) => grouping,
            None => self.fetch_and_merge(t)?.into(),
        };
        t.at("ReduceTask.run:reduce");
        let ran = self.run_new_reducer(&mut grouping, is_new, t);
        self.grouping = Some(grouping);
        ran?;
        if self.job.is_program() {
            t.program().commit()?;
        }
        step!(
            t,
            "ReduceTask.run:return",
            part = &self.part.name,
            records = self.reporter.get(Counter::ReduceOutputRecords),
            bytes = self.reporter.get(Counter::BytesWritten),
        );
        Ok(())
    }

    fn fetch_and_merge(&self, t: &mut impl Tracer) -> Result<Grouping, Halt> {
        let (job, maps) = (&*self.job, self.shuffle.maps.len());
        if job.is_program() {
            t.program().begin_reduce(self.partition as usize)?;
        }
        // The merge manager reads the factor, though it merges what is in memory in one pass.
        settings::merge_factor(job, 1)?;
        step!(t, "ReduceTask.run:fetch", partition = self.partition, maps = maps);
        let inbox = &self.shuffle.reduces[self.partition as usize];
        let merged = inbox.run(job, (self.partition, maps), &self.reporter, t)?;
        step!(
            t,
            "ReduceTask.run:merge",
            pieces = inbox.sources().len(),
            records = merged.index.pairs
        );
        let input = MergeQueue::new(vec![merged], job.roles.sort_comparator, t)?;
        Grouping::new(input, job.roles.grouping_comparator, t)
    }

    fn run_new_reducer(
        &self,
        grouping: &mut Grouping,
        is_new: bool,
        t: &mut impl Tracer,
    ) -> Result<(), Halt> {
        let Self { job, shuffle, reporter, part, partition, .. } = self;
        let class = job.roles.reducer;
        step!(t, "ReduceTask.runNewReducer:call", reducer = class.name());
        step!(t, "ReduceTask.runNewReducer:context", part = &part.name);
        let output = RecordWriter::Tracking { part, partition: *partition };
        let task = TaskContext {
            job,
            lineage: &shuffle.lineage,
            reporter,
            output,
            is_in_jvm: class.is_in_jvm(),
        };
        let mut context = Context { reduce_context: ReduceContextImpl { grouping, task } };
        let loop_ends = &shuffle.reduces[*partition as usize].loop_ends;
        t.at("ReduceTask.runNewReducer:run");
        if job.is_program() && is_new {
            t.program().new_reducer()?;
            let bytes = t.program().open_writer()?;
            reporter.increment(Counter::BytesWritten, bytes, t);
        }
        let ran = Reducer { class, loop_ends, known_end: None }.run(&mut context, t);
        if job.is_program() && matches!(ran, Ok(()) | Err(Halt::Thrown(_))) {
            let bytes = t.program().close_writer()?;
            reporter.increment(Counter::BytesWritten, bytes, t);
        }
        ran?;
        step!(t, "ReduceTask.runNewReducer:return", part = &part.name);
        Ok(())
    }

    pub fn counters(&self) -> Counters {
        self.reporter.counters()
    }

    /// Tells a tracer that joins between two keys what it has missed.
    pub fn recap(&self, t: &mut impl Tracer) {
        if let Some(grouping) = &self.grouping {
            t.note(Fact::Stage(ShuffleStage::Merged));
            grouping.taken().iter().for_each(|&id| t.note(Fact::Taken(id)));
        }
    }

    /// Heap bytes that a clone keeps.
    pub fn weight(&self) -> usize {
        2 * size_of::<Grouping>()
    }
}
