//! `ReduceTask`: fetches its partition from every map, merges, and reduces it to a part file.

use super::reducer::{self, ReduceContext, Sink};
use crate::hadoop::counters::{Counter, Counters, TaskReporter};
use crate::hadoop::exception::Halt;
use crate::hadoop::job::Job;
use crate::hadoop::map::map_output_buffer::MapOutputFile;
use crate::hadoop::output::text_output_format::PartFile;
use crate::hadoop::shuffle::pairs::Pairs;
use crate::hadoop::tracer::{Fact, Tracer};
use std::cell::OnceCell;
use std::rc::Rc;

/// All map outputs, merged once for all reducers: each then has a range of the result.
pub struct Shuffle {
    pub maps: Vec<Rc<MapOutputFile>>,
    merged: OnceCell<Pairs>,
}

impl Shuffle {
    pub fn new(maps: Vec<Rc<MapOutputFile>>) -> Self {
        Self { maps, merged: OnceCell::new() }
    }

    pub fn merged(&self) -> &Pairs {
        self.merged.get_or_init(|| {
            let mut merged = Pairs::default();
            self.maps.iter().for_each(|map| map.with_spilled(|pairs| merged.extend(pairs)));
            merged.sort();
            merged
        })
    }
}

#[derive(Clone)]
pub struct ReduceTask {
    job: Rc<Job>,
    partition: u32,
    shuffle: Rc<Shuffle>,
    part: Rc<PartFile>,
    reporter: TaskReporter,
    /// The next pair to reduce; None before the merge.
    next: Option<usize>,
}

impl ReduceTask {
    pub fn new(job: Rc<Job>, partition: u32, shuffle: Rc<Shuffle>, part: Rc<PartFile>) -> Self {
        Self { job, partition, shuffle, part, reporter: TaskReporter::default(), next: None }
    }

    pub fn run(&mut self, t: &mut impl Tracer) -> Result<(), Halt> {
        let (input, maps) = (self.shuffle.merged(), self.shuffle.maps.len());
        let range = input.range_of(self.partition);
        step!(t, "ReduceTask.run:call", partition = self.partition);
        if self.next.is_none() {
            step!(
                t,
                "ReduceTask.run:fetch",
                partition = self.partition,
                maps = maps,
                records = range.len()
            );
            t.note(Fact::OutputSorted);
            step!(t, "ReduceTask.run:merge", maps = maps, records = range.len());
        }
        t.at("ReduceTask.run:reduce");
        let next = self.next.get_or_insert(range.start);
        let mut context = ReduceContext {
            input,
            next,
            end: range.end,
            sink: Sink::Part(&self.part),
            reporter: &self.reporter,
        };
        reducer::run(self.job.kind, &mut context, false, t)?;
        step!(
            t,
            "ReduceTask.run:return",
            part = &self.part.name,
            records = self.reporter.get(Counter::ReduceOutputRecords),
            bytes = self.reporter.get(Counter::BytesWritten),
        );
        Ok(())
    }

    pub fn counters(&self) -> Counters {
        self.reporter.counters()
    }

    /// Tells a tracer that joins between two keys what it has missed.
    pub fn recap(&self, t: &mut impl Tracer) {
        if let Some(next) = self.next {
            t.note(Fact::OutputSorted);
            t.note(Fact::Group { from: next, to: next });
        }
    }
}
