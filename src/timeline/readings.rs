//! What the tasks have skipped and read within a window on the input.

use super::layout::{Cells, FINEST, Layout, Window};
use super::surveyor::Stretch;
use super::{Timeline, TimelineError};
use crate::hadoop::tracer::{Span, SpanKind};
use crate::i18n::{Message, Value};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Bytes that a task has passed over: in detail, one record or one dropped line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub cells: Cells,
    pub span: Span,
    pub task: usize,
    pub round: u64,
    pub key: Option<Value>,
    /// The cell from which it lies past the end of the task's split, if it does.
    pub past_end: Option<f64>,
    pub is_current: bool,
}

/// The readings in the window last seen in detail, and the stage of the survey at that time.
#[derive(Default)]
pub struct Cache(Option<(u64, Window, Rc<[Reading]>)>);

impl Timeline {
    /// Up to `count` bytes of a file as its readers see them: decoded, if they decompress it.
    pub fn read(&self, file: usize, offset: u64, count: usize) -> Result<Vec<u8>, Message> {
        match &self.layout().files[file].compressed {
            Some(compressed) => Ok(compressed.decoded_bytes(offset, count)),
            None => self.job().fs.entries[file].read(offset, count),
        }
    }

    /// Each stretch that the survey has found in the window, with its task.
    fn stretches<'a>(
        &'a self,
        layout: &'a Layout,
        window: Window,
    ) -> impl Iterator<Item = (usize, &'a Stretch)> {
        let all = self
            .survey
            .maps()
            .iter()
            .enumerate()
            .flat_map(|(task, log)| log.stretches.iter().map(move |stretch| (task, stretch)));
        all.filter(move |(_, Stretch { span, .. })| {
            let cells = layout.files[span.file].cells(span.from, span.to);
            cells.to > window.from as f64 && cells.from < window.to() as f64
        })
    }

    pub fn rough_readings(&self, layout: &Layout, window: Window) -> Vec<Reading> {
        let mut readings: Vec<Reading> = Vec::new();
        for (task, stretch) in self.stretches(layout, window) {
            let reading = self.reading_of(layout, task, stretch.span, stretch.first_round, None);
            let is_speck =
                reading.cells.to - reading.cells.from < window.cells as f64 * FINEST / 4.0;
            match readings.last_mut() {
                // A dropped line too small to see is part of the records around it.
                Some(last)
                    if is_speck
                        && last.task == task
                        && last.span.kind.is_delivered()
                        && last.cells.to == reading.cells.from =>
                {
                    (last.cells.to, last.span.to, last.past_end) =
                        (reading.cells.to, reading.span.to, last.past_end.or(reading.past_end));
                }
                _ if is_speck && !stretch.span.kind.is_delivered() => {}
                _ => readings.push(reading),
            }
        }
        readings
    }

    /// Every single span in the window, of the whole run as far as it is known.
    pub fn detailed_readings(&self, window: Window) -> Result<Rc<[Reading]>, TimelineError> {
        let stage = self.survey.slices;
        if let Some((_, _, readings)) = self
            .readings
            .borrow()
            .0
            .as_ref()
            .filter(|cached| (cached.0, cached.1) == (stage, window))
        {
            return Ok(readings.clone());
        }
        let (layout, mut readings) = (self.layout(), Vec::new());
        for (task, stretch) in self.stretches(&layout, window) {
            let at = layout.files[stretch.span.file].at;
            for (single, key) in self.spans(
                &self.survey.maps()[task],
                stretch,
                window.from.saturating_sub(at),
                window.to() - at,
            )? {
                readings.push(self.reading_of(
                    &layout,
                    task,
                    single.span,
                    single.first_round,
                    key.as_ref().map(Value::from),
                ));
            }
        }
        let readings: Rc<[Reading]> = readings.into();
        self.readings.borrow_mut().0 = Some((stage, window, readings.clone()));
        Ok(readings)
    }

    pub fn reading_of(
        &self,
        layout: &Layout,
        task: usize,
        span: Span,
        round: u64,
        key: Option<Value>,
    ) -> Reading {
        // What a program's reader reads in a round that delivers no record goes into none.
        let log = &self.survey.maps()[task];
        let is_dropped = span.kind.is_delivered() && !(1..=log.delivered).contains(&round);
        let (span, key) = match self.job().is_program() && is_dropped {
            true => (Span { kind: SpanKind::Skipped, ..span }, None),
            false => (span, key),
        };
        let file_layout = &layout.files[span.file];
        let cells = file_layout.cells(span.from, span.to);
        let split = &self.survey.runner.splits[task];
        let own = match split.combined {
            false => split.chunks.first(),
            true => file_layout.chunks
                [..file_layout.chunks.partition_point(|(chunk, _)| chunk.start <= span.from)]
                .iter()
                .rev()
                .find(|&&(chunk, owner)| {
                    owner == task
                        && (chunk.start < span.from
                            || span.from == 0
                            || span.kind == SpanKind::Skipped)
                })
                .map(|(chunk, _)| chunk),
        };
        let end = own
            .filter(|chunk| file_layout.compressed.is_none() && chunk.end() < span.to)
            .map(|chunk| chunk.end().max(span.from));
        Reading {
            cells,
            span,
            task,
            round,
            key,
            past_end: end.map(|end| file_layout.cells(end, end).from),
            is_current: false,
        }
    }
}
