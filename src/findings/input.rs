//! Checks of the input's content: files that Hadoop reads without complaint, but wrongly.

use super::content::{self, Content};
use super::{ByteRange, Depth, Finding, Id, place_of, quotes};
use crate::hadoop::counters::Counter;
use crate::hadoop::input::key_value_line_record_reader::separator_of;
use crate::hadoop::input::line_record_reader::BOM;
use crate::hadoop::io::text;
use crate::i18n::{self, Message};
use crate::scenario::keys::Format;
use crate::timeline::Timeline;
use memchr::{memchr, memchr_iter, memchr2, memmem, memrchr2};
use std::ops::Range;

/// A quick check shares this many bytes among at most this many files.
const QUICK_BYTES: u64 = 4 << 20;
const QUICK_FILES: usize = 200;
/// A file is read in pieces of this size, which overlap so that evidence lies whole in one.
const PIECE: usize = 4 << 20;
const OVERLAP: usize = 256 << 10;
/// The bytes on each side of the evidence that a message may quote.
const CONTEXT: usize = 24;

/// Returns the findings, and the notes for [`super::Review`]. `decodes` says whether `map()` calls
/// `toString()`.
pub fn check(timeline: &Timeline, depth: Depth, decodes: bool) -> (Vec<Finding>, Vec<Message>) {
    let layout = timeline.layout();
    let lengths = layout.files.iter().map(|file| match &file.compressed {
        _ if file.chunks.is_empty() => 0,
        Some(compressed) => compressed.decoded_length(u64::MAX),
        None => file.length,
    });
    let mut files: Vec<(usize, u64)> = lengths.enumerate().filter(|file| file.1 > 0).collect();
    let count = files.len() as u64;
    let total = files.iter().fold(0, |sum, file| file.1.saturating_add(sum));
    let mut budget = u64::MAX;
    if depth == Depth::Quick {
        files.truncate(QUICK_FILES);
        budget = QUICK_BYTES;
    }
    // Short files go first, and leave the rest of their share to the long ones.
    files.sort_by_key(|&(_, length)| length);
    let mut shares = Vec::new();
    for (index, &(file, length)) in files.iter().enumerate() {
        let share = length.min(budget / (files.len() - index) as u64);
        budget -= share;
        shares.push((file, length, share));
    }
    shares.sort_unstable();
    let mut checker = Checker::new(timeline, decodes);
    for (file, length, share) in shares {
        if let Err(refusal) = checker.check_file(file, length, share) {
            checker.notes.push(refusal);
        }
    }
    let is_partial = checker.examined < total;
    // A delimiter that was not seen may come later, but then some file has several records.
    let may_come_later = is_partial
        && checker.delimiter.is_some()
        && timeline.survey.runner.counters[Counter::MapInputRecords] > count;
    if let Some(draft) = checker.undivided.take().filter(|_| !checker.is_divided && !may_come_later)
    {
        checker.drafts.push(Draft { message: draft.message.with("partial", is_partial), ..draft });
    }
    if is_partial && depth == Depth::Quick {
        let (examined, total) = (i18n::size(checker.examined), i18n::size(total));
        checker.notes.push(message!("finding.partial", examined = examined, total = total));
    }
    (checker.drafts.into_iter().map(|draft| draft.finding(timeline)).collect(), checker.notes)
}

/// A finding whose place has not been looked up yet.
struct Draft {
    id: Id,
    /// Files with the same id and variety share one finding.
    variety: &'static str,
    message: Message,
    at: String,
    evidence: Vec<ByteRange>,
}

impl Draft {
    fn finding(self, timeline: &Timeline) -> Finding {
        let message = self.message.with("files", self.evidence.len());
        let cure = Message { id: format!("{}.cure", message.id).into(), ..message.clone() };
        Finding {
            id: self.id,
            message,
            cure: Some(cure),
            at: Some(self.at),
            place: place_of(timeline, self.evidence[0]),
            evidence: self.evidence,
            title: None,
            comparison: None,
        }
    }
}

/// Some bytes of a file. They begin at a line's start, unless lines are very long.
struct Piece<'a> {
    file: usize,
    path: &'a str,
    offset: u64,
    lines_before: u64,
    bytes: Vec<u8>,
    ends_file: bool,
}

impl Piece<'_> {
    fn draft(&self, id: Id, variety: &'static str, range: Range<usize>, message: Message) -> Draft {
        let breaks = memchr_iter(b'\n', &self.bytes[..range.start]).count() as u64;
        let line = self.lines_before + breaks + 1;
        let [from, to] = [range.start, range.end].map(|index| self.offset + index as u64);
        Draft {
            id,
            variety,
            message: message.with("path", self.path).with("line", line).with("offset", from),
            at: format!("{}:{line}", self.path),
            evidence: vec![ByteRange { file: self.file, from, to }],
        }
    }

    /// Where the next piece begins: after a line end if one is near, and never within a character.
    fn next_start(&self) -> usize {
        let rest = &self.bytes[PIECE..][..OVERLAP / 2];
        let character = || rest.iter().take(4).position(|byte| byte & 0xc0 != 0x80);
        PIECE + memchr(b'\n', rest).map(|end| end + 1).or_else(character).unwrap_or(0)
    }
}

struct Checker<'a> {
    timeline: &'a Timeline,
    reads_lines: bool,
    /// Whether `map()` calls `toString()`. Otherwise bytes in any encoding pass unharmed.
    decodes: bool,
    delimiter: Option<&'a str>,
    separator: Option<(&'a str, u8)>,
    /// The finding to make if the delimiter or separator turns up in no file.
    undivided: Option<Draft>,
    is_divided: bool,
    examined: u64,
    drafts: Vec<Draft>,
    notes: Vec<Message>,
}

impl<'a> Checker<'a> {
    fn new(timeline: &'a Timeline, decodes: bool) -> Self {
        let job = timeline.job();
        let format = job.format().ok();
        Self {
            timeline,
            reads_lines: format.is_some_and(|format| format != Format::WholeFile),
            decodes,
            delimiter: super::delimiter(job),
            separator: (format == Some(Format::KeyValueText)).then(|| separator_of(job)),
            undivided: None,
            is_divided: false,
            examined: 0,
            drafts: Vec::new(),
            notes: Vec::new(),
        }
    }

    fn add(&mut self, draft: Draft) {
        let same = |known: &&mut Draft| (known.id, known.variety) == (draft.id, draft.variety);
        match self.drafts.iter_mut().find(same) {
            Some(known) => known.evidence.extend(draft.evidence),
            None => self.drafts.push(draft),
        }
    }

    /// Checks the first `share` of a file's `length` bytes.
    fn check_file(&mut self, file: usize, length: u64, share: u64) -> Result<(), Message> {
        let path = &self.timeline.job().fs.entries[file].path;
        let (mut offset, mut lines_before) = (0, 0);
        let (mut is_utf8, mut has_whole_rows) = (true, true);
        loop {
            let count = (share - offset).min((PIECE + OVERLAP) as u64);
            let bytes = self.timeline.read(file, offset, count as usize)?;
            let ends_file = offset + count == length;
            let piece = Piece { file, path, offset, lines_before, bytes, ends_file };
            if offset == 0 && !self.is_text(&piece) {
                self.examined = self.examined.saturating_add(length);
                return Ok(());
            }
            is_utf8 = is_utf8 && self.is_utf8(&piece);
            has_whole_rows = has_whole_rows && self.has_whole_rows(&piece);
            self.look_for_division(&piece);
            if offset + count == share || piece.bytes.len() < PIECE + OVERLAP {
                self.examined = self.examined.saturating_add(share);
                return Ok(());
            }
            let next = piece.next_start();
            lines_before += memchr_iter(b'\n', &piece.bytes[..next]).count() as u64;
            offset += next as u64;
        }
    }

    fn is_text(&mut self, first: &Piece) -> bool {
        let (content, shown_by) = content::classify(&first.bytes);
        let (id, variety, message) = match content {
            Content::Text => return true,
            // A whole-file reader is the right way to carry such a file.
            _ if !self.reads_lines && !self.decodes => return false,
            Content::WideText(encoding) => {
                let message = message!("finding.wide-text", encoding = encoding);
                (Id::NotUtf8, encoding, message.with("lines", self.reads_lines))
            }
            Content::Binary(format) => {
                let is_decoded = self.timeline.layout().files[first.file].compressed.is_some();
                let message = message!(
                    "finding.binary",
                    format = format,
                    decoded = is_decoded,
                    lines = self.reads_lines
                );
                (Id::BinaryAsText, format, message)
            }
        };
        self.add(first.draft(id, variety, 0..shown_by, message));
        false
    }

    fn is_utf8(&mut self, piece: &Piece) -> bool {
        let bytes = &piece.bytes[..];
        let Err(error) = str::from_utf8(bytes) else { return true };
        let bad = error.valid_up_to();
        // Bytes that stop within a character are still UTF-8. One last high byte after nothing
        // but ASCII is more likely an accented letter, unless the scenario's `length` cut there.
        let is_cut = !piece.ends_file || self.timeline.job().fs.entries[piece.file].is_cut;
        if error.error_len().is_none() && (is_cut || !bytes[..bytes.len() - 1].is_ascii()) {
            return true;
        }
        let from = memrchr2(b'\n', b'\r', &bytes[..bad]).map_or(0, |end| end + 1);
        let to = memchr2(b'\n', b'\r', &bytes[bad..]).map_or(bytes.len(), |end| bad + end);
        // A space or a comma is a whole character in each of these encodings.
        let is_gap = |index: &usize| bytes[*index] < b'0';
        let near = (from..bad.saturating_sub(CONTEXT)).rfind(is_gap).map_or(from, |gap| gap + 1)
            ..(bad + CONTEXT..to).find(is_gap).unwrap_or(to);
        let (encoding, meant) = content::guess_encoding(&bytes[near.clone()]).unwrap_or_default();
        if !self.decodes {
            if !self.notes.iter().any(|note| note.id == "finding.undecoded") {
                self.notes.push(message!("finding.undecoded", path = piece.path));
            }
            return false;
        }
        let message = message!(
            "finding.not-utf-8",
            known = !encoding.is_empty(),
            encoding = encoding,
            meant = meant.as_bytes(),
            decoded = text::to_string(&bytes[near]).as_bytes()
        );
        let run = bytes[bad..to].iter().take_while(|byte| !byte.is_ascii()).count();
        self.add(piece.draft(Id::NotUtf8, encoding, bad..bad + run, message));
        false
    }

    fn has_whole_rows(&mut self, piece: &Piece) -> bool {
        let ends_at_lines = self.delimiter.is_none_or(|text| text.contains(['\n', '\r']));
        if !self.reads_lines || !ends_at_lines {
            return true;
        }
        let skip = if piece.bytes.starts_with(BOM) { BOM.len() } else { 0 };
        let name = piece.path.to_ascii_lowercase();
        let is_table = name.split('.').skip(1).any(|suffix| matches!(suffix, "csv" | "tsv"));
        let delimiter = self.delimiter.map(str::as_bytes);
        let field = quotes::first_broken_field(&piece.bytes[skip..], delimiter, is_table)
            .map(|field| field.start + skip..field.end + skip)
            // What follows a piece's last byte decides whether a quote there ends the field.
            .filter(|field| piece.ends_file || field.end < piece.bytes.len());
        let Some(field) = field else { return true };
        let phase_at = |index: usize| {
            let from = piece.offset + index as u64;
            place_of(self.timeline, ByteRange { file: piece.file, from, to: from + 1 }).phase
        };
        // Only the first file's message is shown, and finding a byte's task takes a replay.
        let is_first = self.drafts.iter().all(|draft| draft.id != Id::QuotedLineBreak);
        let message = message!(
            "finding.quoted-line-break",
            field = &piece.bytes[field.start + 1..field.end - 1],
            twoMaps = is_first && phase_at(field.start) != phase_at(field.end - 1)
        );
        self.add(piece.draft(Id::QuotedLineBreak, "", field, message));
        false
    }

    /// Looks for the delimiter or the separator. One file that has it clears the setting.
    fn look_for_division(&mut self, piece: &Piece) {
        let bytes = &piece.bytes[..];
        if self.is_divided {
            return;
        }
        let (id, message) = if let Some(delimiter) = self.delimiter {
            self.is_divided = memmem::find(bytes, delimiter.as_bytes()).is_some();
            let message = message!("finding.delimiter-not-found", escape = is_escape(delimiter));
            (Id::DelimiterNotFound, message.with("setting", delimiter.as_bytes()))
        } else if let Some((setting, byte)) = self.separator {
            self.is_divided = !matches!(byte, b'\n' | b'\r') && memchr(byte, bytes).is_some();
            let message = message!(
                "finding.separator-not-found",
                setting = setting.as_bytes(),
                byte = format!("{byte:02X}"),
                escape = is_escape(setting),
                ascii = setting.starts_with(|first: char| first.is_ascii())
            );
            (Id::SeparatorNotFound, message)
        } else {
            return;
        };
        let skip = if bytes.starts_with(BOM) { BOM.len() } else { 0 };
        let first_text = (skip..bytes.len()).find(|&index| !matches!(bytes[index], b'\n' | b'\r'));
        if let (None, Some(from)) = (&self.undivided, first_text) {
            let to = memchr2(b'\n', b'\r', &bytes[from..]).map_or(bytes.len(), |end| from + end);
            self.undivided = Some(piece.draft(id, "", from..to, message));
        }
    }
}

/// Whether a setting was typed as in Java source, where Hadoop takes the backslash as it is.
fn is_escape(setting: &str) -> bool {
    setting.len() > 1 && setting.contains('\\')
}
