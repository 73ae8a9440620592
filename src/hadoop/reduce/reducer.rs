//! `Reducer.run`, and the `reduce()` of each job.

use crate::hadoop::counters::{Counter, TaskReporter};
use crate::hadoop::exception::Halt;
use crate::hadoop::io::writable::Writable;
use crate::hadoop::output::text_output_format::PartFile;
use crate::hadoop::shuffle::pairs::{Pairs, Values};
use crate::hadoop::tracer::{Fact, Tracer};
use crate::scenario::JobKind;
use std::ops::Range;

pub struct ReduceContext<'a> {
    pub input: &'a Pairs,
    /// The first pair of the next key; the caller keeps it across a pause.
    pub next: &'a mut usize,
    pub end: usize,
    pub sink: Sink<'a>,
    pub reporter: &'a TaskReporter,
}

pub enum Sink<'a> {
    /// A reduce task writes its part file.
    Part(&'a PartFile),
    /// A combiner writes the map's spill.
    Spill { pairs: &'a mut Pairs, partition: u32 },
}

pub fn class_name(kind: JobKind) -> &'static str {
    ["Reducer", "IntSumReducer", "LongSumReducer", "Reducer", "PostingsReducer"][kind as usize]
}

pub fn run(
    kind: JobKind,
    context: &mut ReduceContext,
    is_combiner: bool,
    t: &mut impl Tracer,
) -> Result<(), Halt> {
    step!(t, "Reducer.run:call", reducer = class_name(kind), combiner = is_combiner);
    // A combiner runs within the map task's last round; a reducer has a round for each key.
    t.begin_loop();
    loop {
        if is_combiner {
            t.next_turn();
        } else if t.pauses() {
            return Err(Halt::Paused);
        }
        let Some(group) = context.next_key(t) else { break };
        step!(t, "Reducer.run:key", key = context.input.key(group.start), values = group.len());
        t.at("Reducer.run:reduce");
        match kind {
            JobKind::Identity | JobKind::MergeFiles => identity(group, context, t),
            JobKind::WordCount | JobKind::LineCount => sum(kind, group, context, t),
            JobKind::InvertedIndex => postings(group, context, t),
        }
    }
    t.end_loop();
    step!(
        t,
        "Reducer.run:return",
        combiner = is_combiner,
        groups = context.reporter.get(Counter::ReduceInputGroups)
    );
    Ok(())
}

impl<'a> ReduceContext<'a> {
    fn next_key(&mut self, t: &mut impl Tracer) -> Option<Range<usize>> {
        let from = *self.next;
        if from == self.end {
            return None;
        }
        *self.next = self.input.group_end(from);
        t.note(Fact::Group { from, to: *self.next });
        if let Sink::Part(_) = self.sink {
            self.reporter.increment(Counter::ReduceInputGroups, 1, t);
        }
        Some(from..*self.next)
    }

    /// Values are counted when the reducer's loop takes them.
    fn take_values(&self, pairs: Range<usize>, t: &mut impl Tracer) -> Values<'a> {
        let is_reduce = matches!(self.sink, Sink::Part(_));
        let counter =
            if is_reduce { Counter::ReduceInputRecords } else { Counter::CombineInputRecords };
        self.reporter.increment(counter, pairs.len() as u64, t);
        self.input.values(pairs)
    }

    fn write(&mut self, key: Writable, value: Writable, t: &mut impl Tracer) {
        match &mut self.sink {
            Sink::Part(part) => {
                part.write(key, value, self.reporter, t);
                self.reporter.increment(Counter::ReduceOutputRecords, 1, t);
            }
            Sink::Spill { pairs, partition } => {
                // A combiner runs in the map task, whose trace has every call of this method.
                step!(t, "TaskInputOutputContextImpl.write:call", output = "OutputConverter");
                pairs.push(*partition, key, value);
                self.reporter.increment(Counter::CombineOutputRecords, 1, t);
                step!(t, "TaskInputOutputContextImpl.write:return");
            }
        }
    }
}

fn identity(group: Range<usize>, context: &mut ReduceContext, t: &mut impl Tracer) {
    let key = context.input.key(group.start);
    step!(t, "Reducer.reduce:call", key = key, values = group.len());
    t.begin_loop();
    for pair in group {
        t.next_turn();
        let Some(value) = context.take_values(pair..pair + 1, t).next() else { break };
        context.write(key, value, t);
        step!(
            t,
            "Reducer.reduce:write",
            key = key,
            value = value,
            keyClass = key.class_name(),
            valueClass = value.class_name()
        );
    }
    t.end_loop();
    step!(t, "Reducer.reduce:return");
}

/// `IntSumReducer` and `LongSumReducer`, which differ only in the width of the sum.
fn sum(kind: JobKind, group: Range<usize>, context: &mut ReduceContext, t: &mut impl Tracer) {
    let (key, values, is_int) =
        (context.input.key(group.start), group.len(), kind == JobKind::WordCount);
    macro_rules! either {
        ($int:literal, $long:literal $(, $($values:tt)*)?) => {
            if is_int { step!(t, $int $(, $($values)*)?) } else { step!(t, $long $(, $($values)*)?) }
        };
    }
    either!("IntSumReducer.reduce:call", "LongSumReducer.reduce:call", key = key, values = values);
    let mut sum = 0i64;
    for value in context.take_values(group, t) {
        match value {
            Writable::Int(number) => sum += i64::from(number),
            Writable::Long(number) => sum += number,
            _ => {}
        }
    }
    let sum = if is_int { Writable::Int(sum as i32) } else { Writable::Long(sum) };
    either!("IntSumReducer.reduce:sum", "LongSumReducer.reduce:sum", values = values, sum = sum);
    t.at(if is_int { "IntSumReducer.reduce:write" } else { "LongSumReducer.reduce:write" });
    context.write(key, sum, t);
    let combiner = matches!(context.sink, Sink::Spill { .. });
    either!(
        "IntSumReducer.reduce:return",
        "LongSumReducer.reduce:return",
        key = key,
        sum = sum,
        combiner = combiner
    );
}

/// One line a word: `file:count`, joined by commas, files in byte order.
fn postings(group: Range<usize>, context: &mut ReduceContext, t: &mut impl Tracer) {
    let (key, values) = (context.input.key(group.start), group.len());
    step!(t, "PostingsReducer.reduce:call", key = key, values = values);
    let mut counts: Vec<(Writable, i32)> = Vec::new();
    for file in context.take_values(group, t) {
        match counts.binary_search_by(|(known, _)| known.cmp(&file)) {
            Ok(found) => counts[found].1 += 1,
            Err(place) => counts.insert(place, (file, 1)),
        }
    }
    step!(t, "PostingsReducer.reduce:count", files = counts.len());
    let mut list = Vec::new();
    for (file, count) in counts {
        file.print(&mut list);
        list.push(b':');
        Writable::Int(count).print(&mut list);
        list.push(b',');
    }
    list.pop();
    context.write(key, Writable::Text(&list), t);
    step!(t, "PostingsReducer.reduce:return", key = key, list = &list[..]);
}
