//! Sentences that follow a step's own, for what a student who goes record by record would miss.

use super::bytes::ByteView;
use super::step::StepView;
use crate::hadoop::counters::Counter;
use crate::hadoop::tracer::SpanKind;
use crate::i18n::Message;
use crate::scenario::JobKind;
use crate::scenario::keys::Format;
use crate::timeline::Timeline;
use crate::timeline::survey::PhaseLog;
use crate::timeline::surveyor::Stretch;

/// A remark on the record that `map()` has just been given.
pub fn on_record(timeline: &Timeline, view: &StepView, byte_view: &ByteView) -> Option<Message> {
    let (record, reader) = (view.current_record()?, view.reader.as_ref()?);
    let reading = byte_view.readings.iter().rfind(|reading| reading.is_current);
    let span = reading
        .filter(|_| view.place.site.as_ref().is_some_and(|it| it.ends_with(".map:call")))?
        .span;
    timeline.job().format().ok()?;
    let log = timeline.log(view.position.phase).ok()?;
    let is_skipped = |stretch: &&Stretch| {
        (stretch.span.kind, stretch.span.file, stretch.span.to)
            == (SpanKind::Skipped, span.file, span.from)
    };
    let is_compressed = timeline.layout().files[span.file].compressed.is_some();
    if is_compressed && reader.pos != reader.offset as i64 {
        return Some(message!("remark.bzip2-key"));
    }
    let chunk = timeline.job().format() == Ok(Format::CombineText);
    if let Some(skipped) = log.stretches.iter().find(is_skipped) {
        return Some(message!(
            "remark.skipped",
            task = record.task,
            bytes = skipped.span.to - skipped.span.from,
            chunk = chunk
        ));
    }
    let past = reader.pos - reader.end;
    let reads_lines = timeline.job().format() != Ok(Format::WholeFile);
    (past > 0 && !is_compressed && reads_lines && span.kind == SpanKind::Record)
        .then(|| message!("remark.past-end", task = record.task, bytes = past, chunk = chunk))
}

/// Remarks on the results of a succeeded job that look wrong and are not.
pub fn on_job(timeline: &Timeline) -> Vec<Message> {
    let summary = timeline.summary();
    let read = summary.counters[Counter::BytesRead];
    let only_skips =
        |log: &PhaseLog| matches!(log.stretches[..], [only] if only.span.kind == SpanKind::Skipped);
    let maps = timeline.survey.maps();
    let idle = maps.iter().position(only_skips).map(|task| {
        message!(
            "remark.idle",
            task = task,
            count = maps.iter().filter(|log| only_skips(log)).count()
        )
    });
    let bytes = match summary.format {
        Some(Format::CombineText) if maps.is_empty() => None,
        Some(Format::CombineText) => Some(message!("remark.bytes-uncounted")),
        Some(Format::WholeFile) => None,
        _ => (read > summary.bytes).then(|| message!("remark.bytes-exceed", bytes = summary.bytes)),
    };
    let unreduced = (summary.reduces == 0 && summary.job != JobKind::Identity && !maps.is_empty())
        .then(|| message!("remark.no-reducer"));
    let files = &timeline.layout().files;
    let compressed = files.iter().any(|file| file.compressed.is_some());
    let has_boundary = files.iter().any(|file| file.chunks.len() > 1);
    let n_line = (summary.format == Some(Format::NLine) && (compressed || has_boundary))
        .then(|| message!("remark.n-line", compressed = compressed));
    [unreduced, n_line, idle, bytes].into_iter().flatten().collect()
}
