//! `Reducer.run`, and the `reduce()` of each job.

use super::reduce_context_impl::Grouping;
use super::wrapped_reducer::Context;
use crate::hadoop::counters::Counters;
use crate::hadoop::exception::Halt;
use crate::hadoop::io::writable::Writable;
use crate::hadoop::shuffle::lineage::MOST_PAIRS;
use crate::hadoop::tracer::{Fact, Tracer};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReducerClass {
    Identity,
    IntSum,
    LongSum,
    Postings,
    /// A program's JVM has the class, which has this name.
    Program(&'static str),
}

impl ReducerClass {
    pub fn is_in_jvm(self) -> bool {
        matches!(self, Self::Program(_))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Identity => "Reducer",
            Self::IntSum => "IntSumReducer",
            Self::LongSum => "LongSumReducer",
            Self::Postings => "PostingsReducer",
            Self::Program(name) => name,
        }
    }
}

/// A loop over more values than this leaves a checkpoint at its end.
const LONG_LOOP: u64 = 4 * MOST_PAIRS as u64;

/// Checkpoints at the ends of long loops over values, by the number of their group.
#[derive(Default, Serialize, Deserialize)]
pub struct LoopEnds(RefCell<BTreeMap<u64, LoopEnd>>);

#[derive(Serialize, Deserialize)]
struct LoopEnd {
    values: u64,
    locals: Locals,
    counters: Counters,
    /// A combiner has none, because its replay reads a copy of the input.
    #[serde(skip)]
    grouping: Option<Grouping>,
}

/// The variables that a `reduce()` carries through its loop.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Locals {
    sum: i64,
    counts: BTreeMap<Vec<u8>, i32>,
}

pub struct Reducer<'a> {
    pub class: ReducerClass,
    pub loop_ends: &'a LoopEnds,
    /// For the replay of a combiner: how many groups it had, and the counters at its end.
    pub known_end: Option<(u64, Counters)>,
}

impl Reducer<'_> {
    pub(super) fn run(&self, context: &mut Context, t: &mut impl Tracer) -> Result<(), Halt> {
        if self.class.is_in_jvm() {
            return t.program().run_reducer(context);
        }
        let combiner = context.reduce_context.task.is_combiner();
        step!(t, "Reducer.run:call", reducer = self.class.name(), combiner = combiner);
        // A combiner runs within one round of its map task. A reducer has a round for each key.
        let mut groups = context.reduce_context.grouping.groups();
        t.begin_loop();
        loop {
            if !combiner && t.pauses() {
                return Err(Halt::Paused);
            }
            step!(t, "Reducer.run:while", groups = groups);
            if !context.next_key(t)? {
                break;
            }
            groups += 1;
            if combiner {
                t.next_turn();
            }
            if let Some((all, counters)) = self.known_end.filter(|_| !t.is_watching()) {
                context.reduce_context.task.reporter.restore(counters, t);
                t.note(Fact::GroupEnded);
                t.skip_turns(all - groups);
                groups = all;
                break;
            }
            step!(t, "Reducer.run:key", key = context.reduce_context.key());
            t.at("Reducer.run:reduce");
            context.get_current_key(t);
            context.get_values(t);
            match self.class {
                ReducerClass::IntSum | ReducerClass::LongSum => self.sum(context, t)?,
                ReducerClass::Postings => self.postings(context, t)?,
                _ => self.identity(context, t)?,
            }
        }
        t.end_loop();
        step!(t, "Reducer.run:return", combiner = combiner, groups = groups);
        Ok(())
    }

    /// `for (value : values)`, on the line `site`. Gives the variables and the number of values.
    #[inline]
    fn for_each_value<T: Tracer>(
        &self,
        site: &'static str,
        context: &mut Context,
        t: &mut T,
        mut body: impl FnMut(&mut Locals, &mut Context, &mut T) -> Result<(), Halt>,
    ) -> Result<(Locals, u64), Halt> {
        let group = context.reduce_context.grouping.groups();
        let mut loop_ends = self.loop_ends.0.borrow_mut();
        let known = loop_ends.get(&group);
        let (mut locals, mut values) = (Locals::default(), 0);
        t.begin_loop();
        t.at(site);
        while context.reduce_context.has_next(t) {
            t.next_turn();
            if let Some(end) = known.filter(|_| !t.is_watching()) {
                match &end.grouping {
                    Some(grouping) => *context.reduce_context.grouping = grouping.clone(),
                    None => context.reduce_context.skip_values(end.values - values)?,
                }
                context.reduce_context.task.reporter.restore(end.counters, t);
                t.skip_turns(end.values - values - 1);
                (locals, values) = (end.locals.clone(), end.values);
                break;
            }
            context.reduce_context.next_value(t)?;
            body(&mut locals, context, t)?;
            values += 1;
            t.at(site);
        }
        t.end_loop();
        if values > LONG_LOOP && known.is_none() {
            let counters = context.reduce_context.task.reporter.counters();
            let is_reducer = !context.reduce_context.task.is_combiner();
            let grouping = is_reducer.then(|| context.reduce_context.grouping.clone());
            loop_ends.insert(group, LoopEnd { values, locals: locals.clone(), counters, grouping });
        }
        Ok((locals, values))
    }

    fn identity(&self, context: &mut Context, t: &mut impl Tracer) -> Result<(), Halt> {
        step!(t, "Reducer.reduce:call", key = context.reduce_context.key());
        let roles = &context.reduce_context.task.job.roles;
        let (_, values) =
            self.for_each_value("Reducer.reduce:for", context, t, |_, context, t| {
                let current = context.reduce_context.current();
                let key = Writable::deserialize(roles.key_class, current.key());
                let value = Writable::deserialize(roles.value_class, current.pair().value);
                step!(t, "Reducer.reduce:write", key = key, value = value);
                context.write(key, value, t)
            })?;
        step!(t, "Reducer.reduce:return", values = values);
        Ok(())
    }

    /// `IntSumReducer` and `LongSumReducer`, which differ only in the width of the sum.
    fn sum<T: Tracer>(&self, context: &mut Context, t: &mut T) -> Result<(), Halt> {
        let is_int = self.class == ReducerClass::IntSum;
        let narrowed =
            |sum: i64| if is_int { Writable::Int(sum as i32) } else { Writable::Long(sum) };
        macro_rules! either {
            ($t:ident, $int:literal, $long:literal, $($values:tt)*) => {
                if is_int { step!($t, $int, $($values)*) } else { step!($t, $long, $($values)*) }
            };
        }
        either!(
            t,
            "IntSumReducer.reduce:call",
            "LongSumReducer.reduce:call",
            key = context.reduce_context.key()
        );
        let site = if is_int { "IntSumReducer.reduce:for" } else { "LongSumReducer.reduce:for" };
        let (locals, values) = self.for_each_value(site, context, t, |locals, context, t| {
            let value = context.reduce_context.value();
            locals.sum += match value {
                Writable::Int(number) => number.into(),
                Writable::Long(number) => number,
                _ => 0,
            };
            either!(
                t,
                "IntSumReducer.reduce:add",
                "LongSumReducer.reduce:add",
                value = value,
                sum = narrowed(locals.sum)
            );
            Ok(())
        })?;
        let (sum, combiner) = (narrowed(locals.sum), context.reduce_context.task.is_combiner());
        either!(
            t,
            "IntSumReducer.reduce:sum",
            "LongSumReducer.reduce:sum",
            values = values,
            sum = sum,
            combiner = combiner
        );
        t.at(if is_int { "IntSumReducer.reduce:write" } else { "LongSumReducer.reduce:write" });
        let current = context.reduce_context.current();
        let key =
            Writable::deserialize(context.reduce_context.task.job.roles.key_class, current.key());
        context.write(key, sum, t)?;
        either!(
            t,
            "IntSumReducer.reduce:return",
            "LongSumReducer.reduce:return",
            key = key,
            sum = sum,
            combiner = combiner
        );
        Ok(())
    }

    /// One line a word: `file:count`, joined by commas, files in byte order.
    fn postings(&self, context: &mut Context, t: &mut impl Tracer) -> Result<(), Halt> {
        step!(t, "PostingsReducer.reduce:call", key = context.reduce_context.key());
        let site = "PostingsReducer.reduce:for";
        let (locals, values) = self.for_each_value(site, context, t, |locals, context, t| {
            let Writable::Text(file) = context.reduce_context.value() else { return Ok(()) };
            match locals.counts.get_mut(file) {
                Some(count) => *count += 1,
                None => drop(locals.counts.insert(file.to_vec(), 1)),
            }
            step!(t, "PostingsReducer.reduce:merge", file = file, count = locals.counts[file]);
            Ok(())
        })?;
        step!(t, "PostingsReducer.reduce:count", files = locals.counts.len(), values = values);
        let postings = locals
            .counts
            .iter()
            .map(|(file, count)| format!("{}:{count}", String::from_utf8_lossy(file)));
        let list = postings.collect::<Vec<_>>().join(",");
        t.at("PostingsReducer.reduce:write");
        let current = context.reduce_context.current();
        let key =
            Writable::deserialize(context.reduce_context.task.job.roles.key_class, current.key());
        context.write(key, Writable::Text(list.as_bytes()), t)?;
        step!(t, "PostingsReducer.reduce:return", key = key, list = list.as_bytes());
        Ok(())
    }
}
