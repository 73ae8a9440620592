//! Everything that the panes show of one position. The page is a function of this.

use super::program::OwnFrame;
use crate::hadoop::counters::{Counter, Counters};
use crate::hadoop::fs::file_system::Hosts;
use crate::i18n::{Excerpt, Message, Value};
use crate::timeline::position::{Phase, Place, Position};
use crate::timeline::recorder::{Event, Reader, StackFrame, Step, Thread, method_of};
use crate::timeline::{Timeline, TimelineError};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepView {
    pub position: Position,
    pub place: Place,
    /// How far into its phase, from 0 to 1.
    pub within: f64,
    /// Whether it is the last step of the run.
    pub is_last: bool,
    /// The records or keys of this phase, as far as the survey knows.
    pub delivered: u64,
    pub event: Event,
    /// The id and values of the narration.
    pub message: Message,
    /// A line that was passed on the way here without being a step.
    pub via: Option<String>,
    /// Outermost first, on the thread that makes the step.
    pub frames: Vec<Frame>,
    /// That thread, if it is not the task's own.
    pub thread: Option<Thread>,
    /// The frames that Over and Out count: also those of the task's thread, while it waits.
    pub depth: usize,
    /// Whether the step belongs to the shuffle: from a mapper's `write` to the end of the reducers.
    pub in_shuffle: bool,
    /// Whether the map task has closed its input.
    pub reader_closed: bool,
    /// The classes of the map task's objects, in the order in which they were built.
    pub built: Vec<String>,
    /// How many of them there were one step ago; likewise the other `_before` fields.
    pub built_before: usize,
    pub reader: Option<Reader>,
    pub reader_before: Option<Reader>,
    /// `getProgress()` as last reported.
    pub progress: f32,
    /// Of this task.
    pub counters: Counters,
    pub counters_before: Counters,
    pub job_counters: Counters,
    pub splits: Rows<SplitRow>,
    /// The latest records that `map()` was given, in all tasks.
    pub records: Rows<RecordRow>,
    pub output: Rows<Part>,
    /// Blocks in and around the current split.
    pub blocks: Rows<BlockRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// The line at which it stands. A frame of the program's has only its method here.
    pub site: String,
    /// Its own steps so far in this round, whose values annotate the listing.
    pub steps: Vec<Message>,
    /// None for a frame of Hadoop's, which has a listing instead.
    pub own: Option<OwnFrame>,
    /// The frames between the one before and this one that are left out of a very deep stack.
    pub hidden_before: usize,
}

/// A part of a list that may be very long.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rows<T> {
    /// How many come before `shown`.
    pub first: u64,
    pub shown: Vec<T>,
    pub total: u64,
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        Self { first: 0, shown: Vec::new(), total: 0 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SplitRow {
    pub number: usize,
    /// Known once the splits are sorted.
    pub task: Option<usize>,
    pub combined: bool,
    /// Path, start and length.
    pub chunks: Rows<(String, u64, u64)>,
    pub length: u64,
    pub hosts: Hosts,
    pub has_location_info: bool,
    pub is_current: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecordRow {
    pub task: usize,
    /// Within the task, from 0.
    pub record: u64,
    pub key: Value,
    pub value: Excerpt,
    pub is_current: bool,
}

/// An output file, as far as it is written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// Among the job's output files.
    pub index: usize,
    pub name: String,
    pub length: u64,
    /// Its bytes from `from` on: the latest of a file being written, else the first.
    pub from: u64,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    /// Bytes that this step wrote, at the end.
    pub fresh: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlockRow {
    pub path: String,
    /// Within its file.
    pub index: u64,
    pub hosts: Hosts,
    pub in_split: bool,
}

impl StepView {
    pub fn task(&self) -> Option<usize> {
        if let Phase::Map(task) = self.position.phase { Some(task) } else { None }
    }

    pub fn is_at(&self, sites: &[String]) -> bool {
        let line = self.frames.last().and_then(|it| it.own.as_ref()).map(|it| it.at.breakpoint());
        [&self.place.site, &self.via, &line].into_iter().flatten().any(|name| sites.contains(name))
    }

    /// The few counters that tell most about this step. Any other that it moves is among them.
    pub fn counters_of_note(&self) -> Vec<Counter> {
        use Counter::*;
        let has_combined = self.job_counters[CombineInputRecords] > 0;
        let has_shuffled = self.job_counters[MapOutputMaterializedBytes] > 0;
        let chosen: &[Counter] = match self.position.phase {
            Phase::Map(_) if self.in_shuffle && has_combined => {
                &[MapOutputRecords, CombineInputRecords, CombineOutputRecords, SpilledRecords]
            }
            Phase::Map(_) if self.in_shuffle => &[MapOutputRecords, MapOutputBytes, SpilledRecords],
            Phase::Submit | Phase::Map(_) => &[MapInputRecords, MapOutputRecords, BytesRead],
            Phase::Reduce(_) => {
                &[ReduceShuffleBytes, ReduceInputGroups, ReduceInputRecords, ReduceOutputRecords]
            }
            Phase::End if has_shuffled => &Counter::ALL,
            Phase::End => &[MapInputRecords, MapOutputRecords, BytesRead, BytesWritten],
        };
        let has_moved = |counter| self.counters[counter] != self.counters_before[counter];
        let all = Counter::ALL.into_iter();
        all.filter(|&counter| chosen.contains(&counter) || has_moved(counter)).collect()
    }

    /// The record that `map()` was given in this round, once it has been.
    pub fn current_record(&self) -> Option<&RecordRow> {
        self.records.shown.last().filter(|row| row.is_current)
    }
}

impl Timeline {
    pub fn view(&self, at: Position) -> Result<StepView, TimelineError> {
        let (job, log, steps) = (self.of(at.job), self.log_at(at)?, self.steps_at(at)?);
        let step = &steps[at.step];
        let (state, before) = (&step.state, &steps[at.step.saturating_sub(1)].state);
        let mut job_counters = log.counters_before;
        job_counters += state.counters;
        Ok(StepView {
            position: at,
            place: self.place(at)?,
            within: self.within(at)?,
            is_last: self.is_last(at),
            delivered: log.delivered,
            event: step.event,
            message: step.message.clone(),
            via: step.via.map(str::to_owned),
            frames: frames(&steps[..=at.step]),
            thread: step.thread().map(|(thread, _)| thread),
            depth: step.depth(),
            in_shuffle: job.survey.runner.shuffle.is_some() && is_in_shuffle(at.phase, step),
            reader_closed: is_closing_output(step),
            built: state.built.iter().map(|&class| class.to_owned()).collect(),
            built_before: before.built.len(),
            reader: state.reader.clone(),
            reader_before: before.reader.clone(),
            progress: if state.progress.is_nan() { 0.0 } else { state.progress },
            counters: state.counters,
            counters_before: before.counters,
            job_counters,
            splits: job.split_rows(at.phase, state),
            records: job.record_rows(at, state)?,
            output: job.output_rows(at.phase, state, before),
            blocks: job.block_rows(at.phase, state),
        })
    }
}

fn is_in_shuffle(phase: Phase, step: &Step) -> bool {
    matches!(phase, Phase::Reduce(_))
        || step.is_within("WrappedMapper.Context.write")
        || is_closing_output(step)
}

fn is_closing_output(step: &Step) -> bool {
    let name =
        step.stack.first().and_then(|frame| frame.site.strip_prefix("MapTask.runNewMapper:"));
    matches!(name, Some("closeOutput" | "finallyOutput" | "return"))
}

/// The stack of the last of `steps`, each frame with the steps that it has made itself.
fn frames(steps: &[Step]) -> Vec<Frame> {
    let Some(now) = steps.last() else { return Vec::new() };
    let frame = |(index, frame): (usize, &StackFrame)| {
        let is_outside = |step: &Step| step.depth() < frame.depth;
        let inside = &steps[steps.iter().rposition(is_outside).map_or(0, |outside| outside + 1)..];
        let mut made: Vec<&Step> = inside.iter().filter(|it| it.depth() == frame.depth).collect();
        made.drain(..made.iter().rposition(|it| it.event == Event::Call).unwrap_or(0));
        made.retain(|step| method_of(step.site()) == method_of(frame.site));
        let own = frame.own.map(|at| OwnFrame::new(at, &made, frame.depth == now.depth()));
        let mut latest: Vec<Message> = Vec::new();
        for step in made.iter().filter(|_| own.is_none()) {
            latest.retain(|earlier| earlier.id != step.message.id);
            latest.push(step.message.clone());
        }
        let caller_depth = index.checked_sub(1).map_or(0, |caller| now.stack[caller].depth);
        let hidden_before = frame.depth - caller_depth - 1;
        Frame { site: frame.site.to_owned(), steps: latest, own, hidden_before }
    };
    let first = now.thread().map_or(0, |(_, index)| index);
    now.stack.iter().enumerate().skip(first).map(frame).collect()
}
