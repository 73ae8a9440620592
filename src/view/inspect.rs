//! Says which task reads a byte, and why.

use super::bytes::{Reading, Window};
use crate::hadoop::input::split::FileSplit;
use crate::hadoop::tracer::SpanKind;
use crate::i18n::Message;
use crate::i18n::glyphs;
use crate::scenario::keys::Format;
use crate::timeline::layout::FileLayout;
use crate::timeline::navigation::Move;
use crate::timeline::position::Phase;
use crate::timeline::{Timeline, TimelineError};

pub struct Inspection {
    pub sentences: Vec<Message>,
    /// The move to the step at which the byte is read, if it is.
    pub way: Option<Move>,
}

/// Explains the byte in a cell. A file's last byte stands for the gap after it.
pub fn inspect(timeline: &Timeline, cell: u64) -> Result<Inspection, TimelineError> {
    let layout = timeline.layout();
    let (file, offset) = layout.locate(cell).ok_or(message!("inspect.no-files"))?;
    let (file_layout, path) = (&layout.files[file], &timeline.job().fs.entries[file].path);
    let offset = offset.min(file_layout.length.saturating_sub(1));
    // Any task whose split begins before the byte may read on to it.
    let readers = file_layout
        .chunks
        .iter()
        .filter(|(chunk, _)| chunk.start <= offset || file_layout.compressed.is_some());
    let last = readers.map(|&(_, task)| Phase::Map(task)).max().unwrap_or_default();
    if timeline.survey.logs.last().is_some_and(|running| running.phase <= last) {
        return Err(TimelineError::NotYet);
    }
    let readings =
        timeline.detailed_readings(Window { from: file_layout.at + offset, cells: 1 })?;
    let Some(&byte) = timeline.read(file, offset, 1)?.first() else {
        return Ok(Inspection {
            sentences: vec![message!("inspect.empty", path = path)],
            way: None,
        });
    };
    let glyph = if byte.is_ascii() {
        glyphs::glyphs(&[byte]).map(|glyph| glyph.text).collect()
    } else {
        format!("0x{byte:02X}")
    };
    let is_decoded = file_layout.compressed.is_some();
    let mut sentences = vec![message!(
        "inspect.byte",
        offset = offset,
        path = path,
        glyph = glyph,
        decoded = is_decoded
    )];
    sentences.extend(bzip2_block(timeline, file_layout, offset));
    let format = timeline.job().format();
    let is_own_reader = timeline.job().is_program() && format.is_err();
    let (delivered, passed): (Vec<&Reading>, _) =
        readings.iter().partition(|reading| reading.span.kind.is_delivered());
    for reading in delivered.iter().take(2).chain(passed.iter().take(1)) {
        let (task, from) = (reading.task, reading.span.from);
        let past_end = reading.past_end.is_some_and(|end| end <= (file_layout.at + offset) as f64);
        sentences.push(match reading.span.kind {
            kind if is_own_reader => message!(
                "program.own-reader",
                task = task,
                delivered = kind.is_delivered(),
                record = reading.round.saturating_sub(1),
                from = from,
                last = reading.span.to - 1,
            ),
            SpanKind::Skipped => message!("inspect.skipped", task = task),
            SpanKind::TooLong => message!("inspect.too-long", task = task),
            SpanKind::Mark => message!("inspect.mark", task = task),
            _ if format == Ok(Format::WholeFile) => {
                message!("inspect.whole-file", task = task, from = from)
            }
            _ => message!(
                "inspect.record",
                task = task,
                from = from,
                record = reading.round - 1,
                pastEnd = past_end,
                piece = reading.span.kind == SpanKind::Piece,
                decoded = is_decoded,
                chunk = format == Ok(Format::CombineText)
            ),
        });
    }
    match delivered.len() {
        0 => sentences.push(message!("inspect.nobody", inSplit = !file_layout.chunks.is_empty())),
        1 => {}
        times => sentences.push(message!("inspect.repeated", times = times)),
    }
    let way = delivered
        .first()
        .or(passed.first())
        .map(|reading| Move::Reading { task: reading.task, round: reading.round });
    Ok(Inspection { sentences, way })
}

/// Splits cut the stored bytes of a bzip2 file, so the split that is drawn above a decoded byte
/// need not be the one that its block is in.
fn bzip2_block(timeline: &Timeline, file: &FileLayout, offset: u64) -> Option<Message> {
    let compressed = file.compressed.as_ref().filter(|it| it.codec().is_splittable())?;
    let block =
        compressed.marks().iter().rfind(|mark| mark.decoded_offset <= offset)?.stored_bit / 8;
    let last_split = |begins_before: &dyn Fn(&FileSplit) -> bool| {
        let &(_, task) = file.chunks.iter().rfind(|(chunk, _)| begins_before(chunk))?;
        Some(timeline.survey.runner.splits[task].number)
    };
    let cell = file.at + offset;
    Some(message!(
        "inspect.bzip2-block",
        block = block,
        split = last_split(&|chunk| chunk.start <= block)?,
        above = last_split(&|chunk| file.stored_cell(chunk.start) as u64 <= cell)?
    ))
}
