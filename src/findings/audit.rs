//! Checks that each record was delivered exactly once, from the bytes that the readers passed over.

use super::{ByteRange, Finding, Id, place_of};
use crate::hadoop::tracer::{Span, SpanKind};
use crate::i18n::Message;
use crate::scenario::keys::Format;
use crate::timeline::Timeline;
use crate::timeline::summary::Outcome;
use serde::{Deserialize, Serialize};

/// At most this many faults are listed. The totals count all of them.
const LISTED: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Audit {
    /// The number of bytes with each [`Harm`].
    pub harmed: [u64; 4],
    pub faults: Vec<Fault>,
    /// The number of further faults.
    pub unlisted: u64,
    has_input: bool,
    /// The hidden files with bytes that Hadoop or another tool keeps beside the data.
    bookkeeping: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub file: usize,
    pub path: String,
    /// Decoded offsets, if the file was decompressed.
    pub from: u64,
    pub to: u64,
    /// Fewer than `to - from` where many lost lines are listed as one.
    pub bytes: u64,
    pub harm: Harm,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Harm {
    Lost,
    Repeated,
    /// Delivered once, but as part of a record.
    Cut,
    /// Delivered once, but as several records in one.
    Glued,
}

impl Harm {
    pub const ALL: [Self; 4] = [Self::Lost, Self::Repeated, Self::Cut, Self::Glued];

    pub fn name(self) -> &'static str {
        match self {
            Self::Lost => "lost",
            Self::Repeated => "repeated",
            Self::Cut => "cut",
            Self::Glued => "glued",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    HiddenFile,
    Subdirectory,
    SplitWholeFile,
    LineLimit,
    OverlappingDelimiter,
    NLineBlankLine,
    NLineCompressed,
    /// Stored bytes of a .bz2 in which Hadoop has found no block.
    NoBzip2Block,
    /// A .bz2 stops after a block, without the mark that ends a stream.
    Bzip2Truncated,
    /// Two neighbouring tasks disagree on who owns a line, for none of the other reasons.
    Boundary,
}

impl Cause {
    pub fn name(self) -> &'static str {
        match self {
            Self::HiddenFile => "hidden-file",
            Self::Subdirectory => "subdirectory",
            Self::SplitWholeFile => "split-whole-file",
            Self::LineLimit => "line-limit",
            Self::OverlappingDelimiter => "overlapping-delimiter",
            Self::NLineBlankLine => "n-line-blank-line",
            Self::NLineCompressed => "n-line-compressed",
            Self::NoBzip2Block => "no-bzip2-block",
            Self::Bzip2Truncated => "bzip2-truncated",
            Self::Boundary => "boundary",
        }
    }
}

impl Audit {
    /// Returns `None` unless the job has succeeded.
    pub fn of(timeline: &Timeline) -> Option<Self> {
        if timeline.outcome()? != Outcome::Succeeded {
            return None;
        }
        let entries = &timeline.job().fs.entries;
        let mut files = vec![Evidence::default(); entries.len()];
        for log in timeline.survey.maps() {
            for stretch in &log.stretches {
                files[stretch.span.file].spans.push((stretch.span, stretch.dropped));
            }
            log.glued.iter().for_each(|&span| files[span.file].glued.push(span));
        }
        let mut audit = Self::default();
        for (file, (evidence, file_layout)) in
            files.iter_mut().zip(&timeline.layout().files).enumerate()
        {
            let entry = &entries[file];
            if entry.length > 0 && file_layout.chunks.is_empty() && is_bookkeeping(&entry.path) {
                audit.bookkeeping.push(entry.path.clone());
                continue;
            }
            audit.has_input |= entry.length > 0;
            evidence.spans.sort_by_key(|(span, _)| span.from);
            let length = file_layout
                .compressed
                .as_ref()
                .map_or(file_layout.length, |decoded| decoded.decoded_length(u64::MAX));
            let suspect = evidence.suspect(
                timeline,
                file,
                !file_layout.chunks.is_empty(),
                file_layout.compressed.is_some(),
            );
            let mut report = |from, to, bytes, harm, cause: Option<Cause>| {
                let is_gap = (harm, cause) == (Harm::Lost, None) && !file_layout.chunks.is_empty();
                if is_gap && is_rest_of_line_end(timeline, ByteRange { file, from, to }) {
                    return;
                }
                let path = entry.path.clone();
                audit.add(Fault {
                    file,
                    path,
                    from,
                    to,
                    bytes,
                    harm,
                    cause: cause.unwrap_or(suspect),
                });
            };
            evidence.judge(length, &mut report);
            let Some(compressed) = &file_layout.compressed else { continue };
            // These bytes were never decoded, so they have a place but no extent.
            let unread = compressed.unread();
            for (at, bytes) in unread.ignored {
                report(at, at, bytes, Harm::Lost, Some(Cause::NoBzip2Block));
            }
            if unread.is_truncated {
                report(length, length, 0, Harm::Lost, Some(Cause::Bzip2Truncated));
            }
        }
        Some(audit)
    }

    fn add(&mut self, fault: Fault) {
        let harmed = &mut self.harmed[fault.harm as usize];
        *harmed = harmed.saturating_add(fault.bytes);
        let is_listed = self.faults.len() < LISTED;
        match self.faults.last_mut() {
            Some(last)
                if (last.file, last.to, last.harm, last.cause)
                    == (fault.file, fault.from, fault.harm, fault.cause) =>
            {
                (last.to, last.bytes) = (fault.to, last.bytes + fault.bytes);
            }
            _ if is_listed => self.faults.push(fault),
            _ => self.unlisted += 1,
        }
    }

    pub fn is_exact(&self) -> bool {
        self.faults.is_empty()
    }

    pub fn headline(&self) -> Message {
        match self.faults.first() {
            _ if !self.has_input => message!("audit.no-input"),
            None => message!("audit.exact"),
            Some(_) => {
                let is_misdivided = |fault: &Fault| matches!(fault.harm, Harm::Cut | Harm::Glued);
                message!("audit.not-exact", onlyDivided = self.faults.iter().all(is_misdivided))
            }
        }
    }

    /// The headline, and then a sentence for each harm and cause.
    pub fn verdict(&self) -> Vec<Message> {
        let explanations = self.groups().into_iter().map(|(_, explanation)| explanation);
        [self.headline()].into_iter().chain(explanations).collect()
    }

    pub(super) fn note(&self) -> Option<Message> {
        let path = self.bookkeeping.first()?;
        Some(message!("audit.bookkeeping", path = path, files = self.bookkeeping.len()))
    }

    pub(super) fn findings(&self, timeline: &Timeline) -> Vec<Finding> {
        let finding = |(faults, message): (Vec<&Fault>, Message)| {
            let range = |&&Fault { file, from, to, .. }: &&Fault| ByteRange { file, from, to };
            let Fault { harm, cause, .. } = *faults[0];
            let evidence: Vec<ByteRange> = faults.iter().map(range).collect();
            Finding {
                id: if cause == Cause::SplitWholeFile {
                    Id::Reader(harm)
                } else {
                    Id::Records(harm)
                },
                message,
                cure: (cause != Cause::Boundary)
                    .then(|| message!("audit.cure", cause = cause.name())),
                at: None,
                place: if harm == Harm::Lost {
                    super::end()
                } else {
                    place_of(timeline, evidence[0])
                },
                evidence,
                title: None,
                comparison: None,
            }
        };
        self.groups().into_iter().map(finding).collect()
    }

    /// The faults of each harm and cause, with the sentence that explains them.
    fn groups(&self) -> Vec<(Vec<&Fault>, Message)> {
        let mut groups: Vec<Vec<&Fault>> = Vec::new();
        for fault in &self.faults {
            let is_alike = |first: &Fault| (first.harm, first.cause) == (fault.harm, fault.cause);
            match groups.iter_mut().find(|group| is_alike(group[0])) {
                Some(group) => group.push(fault),
                None => groups.push(vec![fault]),
            }
        }
        let explain = |group: &Vec<&Fault>| {
            let first = group[0];
            // The unlisted faults of a harm can be counted only if it has a single cause.
            let bytes = match groups.iter().filter(|other| other[0].harm == first.harm).count() {
                1 => self.harmed[first.harm as usize],
                _ => group.iter().fold(0, |sum, fault| fault.bytes.saturating_add(sum)),
            };
            message!(
                "audit.fault",
                harm = first.harm.name(),
                cause = first.cause.name(),
                bytes = bytes,
                path = &first.path,
                from = first.from
            )
        };
        groups.iter().map(|group| (group.clone(), explain(group))).collect()
    }
}

/// A reader under a line limit may give up after a line's text, before all of its line end.
/// Nobody reads these bytes, but no record is missing.
fn is_rest_of_line_end(timeline: &Timeline, ByteRange { file, from, to }: ByteRange) -> bool {
    let job = timeline.job();
    let ends = match (job.format(), super::delimiter(job)) {
        (Ok(Format::WholeFile), _) => return false,
        (_, Some(delimiter)) => vec![delimiter.as_bytes()],
        (_, None) => vec![&b"\r\n"[..], b"\n", b"\r"],
    };
    let longest = ends[0].len() as u64;
    if from == 0 || to - from > longest {
        return false;
    }
    let start = from.saturating_sub(2 * longest);
    let bytes = timeline.read(file, start, (to - start) as usize).unwrap_or_default();
    let end = ends.iter().find(|end| end.len() as u64 >= to - from && bytes.ends_with(end));
    end.is_some_and(|end| {
        // A whole line end that follows another is an empty line of its own.
        let before = &bytes[..bytes.len() - end.len()];
        end.len() as u64 > to - from || !ends.iter().any(|end| before.ends_with(end))
    })
}

/// Whether a hidden path is one that Hadoop, Hive, Spark, an editor or an operating system
/// leaves beside the data, and that is meant to be skipped.
fn is_bookkeeping(path: &str) -> bool {
    const NAMES: [&str; 12] = [
        "_SUCCESS",
        "_logs",
        "_temporary",
        "_metadata",
        "_common_metadata",
        "_spark_metadata",
        "_delta_log",
        "_partition.lst",
        "__MACOSX",
        ".DS_Store",
        ".ipynb_checkpoints",
        ".idea",
    ];
    const PREFIXES: [&str; 7] =
        ["._", ".git", ".svn", ".hive-staging", ".~lock.", "_committed_", "_started_"];
    path.split('/').any(|name| {
        NAMES.contains(&name)
            || PREFIXES.iter().any(|prefix| name.starts_with(prefix))
            || name.starts_with('.') && (name.ends_with(".crc") || name.ends_with(".swp"))
    })
}

/// What the readers did to one file.
#[derive(Clone, Default)]
struct Evidence {
    /// Each span, with the number of bytes within it that were dropped for the line limit.
    spans: Vec<(Span, u64)>,
    glued: Vec<Span>,
}

impl Evidence {
    /// The cause of any fault that its own span does not explain.
    fn suspect(
        &self,
        timeline: &Timeline,
        file: usize,
        has_split: bool,
        is_compressed: bool,
    ) -> Cause {
        let job = timeline.job();
        let is_hidden =
            job.fs.entries[file].path.split('/').any(|name| name.starts_with(['_', '.']));
        let met_limit = self
            .spans
            .iter()
            .any(|(span, _)| matches!(span.kind, SpanKind::TooLong | SpanKind::Piece));
        let overlaps =
            |delimiter: &str| delimiter.as_bytes()[1..].contains(&delimiter.as_bytes()[0]);
        match job.format() {
            _ if !has_split && is_hidden => Cause::HiddenFile,
            _ if !has_split => Cause::Subdirectory,
            Ok(Format::WholeFile) => Cause::SplitWholeFile,
            Ok(Format::NLine) if is_compressed => Cause::NLineCompressed,
            _ if met_limit => Cause::LineLimit,
            Ok(Format::NLine) => Cause::NLineBlankLine,
            _ if super::delimiter(job).is_some_and(overlaps) => Cause::OverlappingDelimiter,
            _ => Cause::Boundary,
        }
    }

    /// Goes through the spans from left to right, and reports gaps, overlaps and pieces.
    fn judge(&self, length: u64, report: &mut dyn FnMut(u64, u64, u64, Harm, Option<Cause>)) {
        // How far the bytes are accounted for, and how far those delivered twice are reported.
        let (mut covered, mut repeated) = (0, 0);
        let mut too_long = self
            .spans
            .iter()
            .map(|(span, _)| span)
            .filter(|span| span.kind == SpanKind::TooLong)
            .peekable();
        let delivered = self
            .spans
            .iter()
            .filter(|(span, _)| span.kind.is_delivered() || span.kind == SpanKind::Mark);
        let end = (Span { file: 0, from: length, to: length, kind: SpanKind::Mark }, 0);
        let mut pieces = Vec::new();
        for &(span, dropped) in delivered.chain([&end]) {
            if span.from > covered {
                while too_long.next_if(|line| line.to <= covered).is_some() {}
                let cause =
                    too_long.peek().filter(|line| line.from < span.from).map(|_| Cause::LineLimit);
                report(covered, span.from, span.from - covered, Harm::Lost, cause);
            }
            let (from, to) = (span.from.max(repeated), span.to.min(covered));
            if from < to {
                report(from, to, to - from, Harm::Repeated, None);
                repeated = to;
            }
            if dropped > 0 {
                report(span.from, span.to, dropped, Harm::Lost, Some(Cause::LineLimit));
            }
            if span.kind == SpanKind::Piece && span.to > covered {
                pieces.push((span.from.max(covered), span.to));
            }
            covered = covered.max(span.to);
        }
        // A piece that is also repeated has been reported for the worse of the two.
        for (from, to) in pieces.into_iter().map(|(from, to)| {
            (from.max(if from < repeated && repeated <= to { repeated } else { 0 }), to)
        }) {
            if from < to {
                report(from, to, to - from, Harm::Cut, None);
            }
        }
        for span in &self.glued {
            report(
                span.from,
                span.to,
                span.to - span.from,
                Harm::Glued,
                Some(Cause::OverlappingDelimiter),
            );
        }
    }
}
