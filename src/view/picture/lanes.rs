//! Below the bytes: what each task has skipped, read, and read past its end.

use super::{Canvas, Rows, task_class, task_shape};
use crate::hadoop::tracer::SpanKind;
use crate::i18n::show;
use crate::i18n::{Message, Value};
use crate::view::bytes::{Band, Cells, Reading, State};

/// What lies in one lane: a reader's readings, end to end, or a split that nobody has begun.
#[derive(Clone)]
struct Track<'a> {
    across: (i32, i32),
    readings: Vec<&'a Reading>,
    waiting: Option<&'a Band>,
}

impl Track<'_> {
    /// Whether it gave a record, or is what the step is about.
    fn matters(&self) -> bool {
        self.readings.iter().any(|reading| reading.is_current || reading.span.kind.is_delivered())
    }
}

const MOST_LANES: usize = 8;
/// More lanes than this are too low for their labels.
const LABELLED_LANES: i32 = 3;
/// The height that is left to the tasks that only skip or wait, when there are more.
const STRIP: i32 = 16;

impl<'a> Canvas<'a> {
    fn tracks(&self) -> Vec<Track<'a>> {
        let mut tracks: Vec<Track> = Vec::new();
        for reading in &self.byte_view.readings {
            let across = self.span(reading.cells);
            let goes_on =
                |last: &&Reading| (last.task, last.cells.to) == (reading.task, reading.cells.from);
            match tracks.last_mut() {
                Some(track) if track.readings.last().is_some_and(goes_on) => {
                    track.across.1 = across.1;
                    track.readings.push(reading);
                }
                _ => tracks.push(Track { across, readings: vec![reading], waiting: None }),
            }
        }
        for band in self
            .byte_view
            .bands
            .iter()
            .filter(|band| band.task.is_some() && band.state == State::Waiting)
        {
            tracks.push(Track {
                across: self.span(band.cells),
                readings: Vec::new(),
                waiting: Some(band),
            });
        }
        tracks.sort_by_key(|track| track.across.0);
        tracks
    }

    pub(super) fn draw_lanes(&mut self) {
        let (tracks, Rows { lanes: top, bottom, .. }) = (self.tracks(), self.rows);
        if tracks.iter().all(Track::matters)
            || self.lanes(&tracks).iter().all(|&lane| lane < LABELLED_LANES)
        {
            return self.draw_tracks(&tracks, top, bottom);
        }
        let (main, rest): (Vec<_>, Vec<_>) = tracks.into_iter().partition(Track::matters);
        self.draw_tracks(&main, top, bottom - STRIP);
        self.draw_tracks(&rest, bottom - STRIP, bottom);
    }

    fn lanes(&self, tracks: &[Track]) -> Vec<i32> {
        // Neighbours in a file alternate by their split's number, so that no lane jumps as they grow.
        let split_of = |track: &Track| {
            let task = track.readings.first().map(|reading| reading.task);
            track
                .waiting
                .or_else(|| self.byte_view.bands.iter().find(|band| band.task == task))
                .map_or(0, |band| band.split)
        };
        let mut ends = [i32::MIN; MOST_LANES];
        let mut place = |track: &Track| {
            let first = split_of(track) % 2;
            let mut choices = [first, 1 - first].into_iter().chain(2..MOST_LANES);
            let lane =
                choices.find(|&lane| ends[lane] <= track.across.0 + 1).unwrap_or(MOST_LANES - 1);
            ends[lane] = track.across.1;
            lane as i32
        };
        tracks.iter().map(&mut place).collect()
    }

    fn draw_tracks(&mut self, tracks: &[Track], top: i32, bottom: i32) {
        let lanes = self.lanes(tracks);
        let pitch = (bottom - top) / (lanes.iter().copied().max().unwrap_or(0).max(1) + 1);
        for (track, lane) in tracks.iter().zip(lanes) {
            let (top, height) = (top + lane * pitch, pitch - (pitch / 7).max(1));
            if let Some(task) = track.waiting.and_then(|band| band.task) {
                let labels = ["picture.waiting", "picture.map"]
                    .map(|id| self.say(&Message::new(id).with("task", task)));
                self.draw_box("waiting", track.across, top, height, &labels);
            }
            track.readings.iter().for_each(|reading| self.draw_reading(reading, top, height));
        }
    }

    fn draw_reading(&mut self, reading: &Reading, top: i32, height: i32) {
        let (task, cells) = (reading.task, reading.cells);
        let with_task = |text: &str| {
            format!(
                "{} {} · {text}",
                task_shape(task),
                self.say(&message!("picture.map", task = task))
            )
        };
        if !reading.span.kind.is_delivered() {
            let what = self.say(&match reading.span.kind {
                SpanKind::TooLong => message!("picture.too-long"),
                SpanKind::Mark => message!("picture.mark"),
                _ => message!("picture.skipped"),
            });
            let short = self
                .say(&message!("picture.short", skipped = reading.span.kind == SpanKind::Skipped));
            let labels = [with_task(&what), what, short];
            return self.draw_box(
                &format!("dropped {}", task_class(task)),
                self.span(cells),
                top,
                height,
                &labels,
            );
        }
        let labels = match &reading.key {
            Some(key @ (Value::Int(_) | Value::Bytes(_))) => {
                let long = with_task(&self.say(&message!("picture.record", key = show(key))));
                vec![long, self.say(&message!("picture.key", key = show(key))), show(key)]
            }
            Some(_) => vec![
                with_task(&self.say(&message!("picture.one-record"))),
                task_shape(task).to_owned(),
            ],
            None => vec![
                with_task(&self.say(&message!("picture.records"))),
                task_shape(task).to_owned(),
            ],
        };
        let (class, end) =
            (format!("reading {}", task_class(task)), reading.past_end.unwrap_or(cells.to));
        let (inside, past) =
            (self.span(Cells { to: end, ..cells }), self.span(Cells { from: end, ..cells }));
        // The longer part says whose record it is.
        let past_is_longer = past.1 - past.0 > 3 * (inside.1 - inside.0);
        if end > cells.from {
            self.draw_box(&class, inside, top, height, &labels);
        }
        if end < cells.to {
            let past_end = self.say(&message!("picture.past-end"));
            let named = labels
                .iter()
                .filter(|_| past_is_longer)
                .map(|label| format!("{label} · {past_end}"));
            let labels: Vec<String> =
                named.chain([past_end.clone(), self.say(&message!("picture.past"))]).collect();
            self.draw_box(&(class + " past"), past, top, height, &labels);
        }
    }

    fn draw_box(
        &mut self,
        class: &str,
        (left, right): (i32, i32),
        top: i32,
        height: i32,
        labels: &[String],
    ) {
        self.svg.rounded(
            class,
            if right - left > 4 { (left + 1, right - 1) } else { (left, right) },
            top,
            height,
        );
        if height >= 14 {
            // Hatching, or a boundary that runs behind the box, would strike through the label.
            let is_crossed = |band: &Band| (left + 2..right - 2).contains(&self.x(band.cells.from));
            let is_struck =
                class.starts_with("dropped") || self.byte_view.bands.iter().any(is_crossed);
            self.label(
                if is_struck { "halo" } else { "" },
                (left, right),
                top + height / 2 + 4,
                labels,
            );
        }
    }
}
