//! `Task.NewCombinerRunner`: runs a reducer inside a map task, on one partition of one file.

use super::record_writer::{CombinerFiles, RecordWriter, TaskContext};
use super::reduce_context_impl::{Grouping, ReduceContextImpl};
use super::reducer::{LoopEnds, Reducer, ReducerClass};
use super::wrapped_reducer::Context;
use crate::hadoop::counters::{Counter, TaskReporter};
use crate::hadoop::exception::Halt;
use crate::hadoop::job::Job;
use crate::hadoop::shuffle::ifile::{Segment, Writer};
use crate::hadoop::shuffle::lineage::Lineage;
use crate::hadoop::shuffle::merger::MergeQueue;
use crate::hadoop::tracer::Tracer;
use serde::{Deserialize, Serialize};

/// The only counters that a built-in combiner moves.
const COUNTERS: [Counter; 2] = [Counter::CombineInputRecords, Counter::CombineOutputRecords];

#[derive(Clone, Copy)]
pub struct CombinerRunner<'a> {
    pub class: ReducerClass,
    pub job: &'a Job,
    pub lineage: &'a Lineage,
    pub map: usize,
    pub reporter: &'a TaskReporter,
}

/// What a replay needs of one run of the combiner.
#[derive(Serialize, Deserialize)]
pub struct CombinerRun {
    /// The groups of its input that can be shown.
    head: Segment,
    loop_ends: LoopEnds,
    groups: u64,
    /// The [`COUNTERS`] at its end.
    counts: [u64; COUNTERS.len()],
}

impl CombinerRunner<'_> {
    /// Gives what the combiner wrote.
    pub fn combine(
        self,
        input: MergeQueue,
        t: &mut impl Tracer,
    ) -> Result<(Segment, CombinerRun), Halt> {
        let mut files = CombinerFiles {
            map: self.map,
            output: Writer::new(input.partition),
            head: Writer::new(input.partition),
            scratch: Vec::new(),
        };
        let loop_ends = LoopEnds::default();
        let reducer = Reducer { class: self.class, loop_ends: &loop_ends, known_end: None };
        let groups = self.run(reducer, input, Some(&mut files), t)?;
        let counts = COUNTERS.map(|counter| self.reporter.get(counter));
        Ok((
            files.output.close(),
            CombinerRun { head: files.head.close(), loop_ends, groups, counts },
        ))
    }

    /// A run that was not kept lies in a folded turn, which a replay skips.
    pub fn replay(self, run: Option<&CombinerRun>, t: &mut impl Tracer) -> Result<(), Halt> {
        let CombinerRun { head, loop_ends, groups, counts } =
            run.expect("the runs that are shown are kept");
        let input = MergeQueue::new(vec![head.clone()], self.job.roles.sort_comparator, t)?;
        let mut counters = self.reporter.counters();
        for (counter, count) in COUNTERS.into_iter().zip(counts) {
            counters.0[counter as usize] = *count;
        }
        let reducer =
            Reducer { class: self.class, loop_ends, known_end: Some((*groups, counters)) };
        self.run(reducer, input, None, t).map(drop)
    }

    /// Gives the number of groups that it has read.
    fn run(
        self,
        reducer: Reducer,
        input: MergeQueue,
        files: Option<&mut CombinerFiles>,
        t: &mut impl Tracer,
    ) -> Result<u64, Halt> {
        let Self { job, lineage, reporter, .. } = self;
        step!(t, "NewCombinerRunner.combine:call", reducer = self.class.name());
        let mut grouping = Grouping::new(input, job.roles.combiner_grouping_comparator, t)?;
        let task = TaskContext {
            job,
            lineage,
            reporter,
            output: RecordWriter::Converter(files),
            is_in_jvm: self.class.is_in_jvm(),
        };
        let reduce_context = ReduceContextImpl { grouping: &mut grouping, task };
        t.at("NewCombinerRunner.combine:run");
        reducer.run(&mut Context { reduce_context }, t)?;
        step!(t, "NewCombinerRunner.combine:return");
        Ok(grouping.groups())
    }
}
