//! Was each record delivered exactly once? Judged from the bytes that the readers passed over.

use crate::hadoop::configuration::Side;
use crate::hadoop::tracer::{Span, SpanKind};
use crate::i18n::Message;
use crate::scenario::keys::{Format, Key};
use crate::timeline::Timeline;
use crate::timeline::summary::Outcome;
use serde::{Deserialize, Serialize};

/// Faults that are listed; the totals count all.
const LISTED: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Audit {
    /// Bytes with each [`Harm`].
    pub harmed: [u64; 4],
    pub faults: Vec<Fault>,
    /// How many more there are.
    pub unlisted: u64,
    has_input: bool,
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
        ["lost", "repeated", "cut", "glued"][self as usize]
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
    /// Two neighbouring tasks disagree on who owns a line, for none of the other reasons.
    Boundary,
}

impl Cause {
    pub fn name(self) -> &'static str {
        [
            "hidden-file",
            "subdirectory",
            "split-whole-file",
            "line-limit",
            "overlapping-delimiter",
            "n-line-blank-line",
            "n-line-compressed",
            "no-bzip2-block",
            "boundary",
        ][self as usize]
    }
}

impl Audit {
    /// None unless the job has succeeded.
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
        let has_input = entries.iter().any(|entry| entry.length > 0);
        let mut audit = Self { has_input, ..Self::default() };
        for (file, (evidence, file_layout)) in
            files.iter_mut().zip(&timeline.layout().files).enumerate()
        {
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
                let path = entries[file].path.clone();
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
            for (at, bytes) in
                file_layout.compressed.iter().flat_map(|compressed| compressed.ignored())
            {
                // They were never decoded, so they have a place but no extent.
                report(at, at, bytes, Harm::Lost, Some(Cause::NoBzip2Block));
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

    /// The verdict in a sentence, and then one for each harm and cause.
    pub fn verdict(&self) -> Vec<Message> {
        if !self.has_input {
            return vec![message!("audit.no-input")];
        }
        if self.is_exact() {
            return vec![message!("audit.exact")];
        }
        let mut sums: Vec<(&Fault, u64)> = Vec::new();
        for fault in &self.faults {
            match sums
                .iter_mut()
                .find(|(first, _)| (first.harm, first.cause) == (fault.harm, fault.cause))
            {
                Some((_, bytes)) => *bytes = bytes.saturating_add(fault.bytes),
                None => sums.push((fault, fault.bytes)),
            }
        }
        let explain = |&(first, bytes): &(&Fault, u64)| {
            // One cause can claim the faults that are not listed.
            let is_alone = sums.iter().filter(|(other, _)| other.harm == first.harm).count() == 1;
            first.explanation(if is_alone { self.harmed[first.harm as usize] } else { bytes })
        };
        [message!("audit.not-exact")].into_iter().chain(sums.iter().map(explain)).collect()
    }
}

impl Fault {
    pub fn explanation(&self, bytes: u64) -> Message {
        message!(
            "audit.fault",
            harm = self.harm.name(),
            cause = self.cause.name(),
            bytes = bytes,
            path = &self.path,
            from = self.from
        )
    }
}

/// What the readers did to one file.
#[derive(Clone, Default)]
struct Evidence {
    /// Each with the bytes that were dropped somewhere within it.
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
            Ok(Format::Text | Format::CombineText)
                if job.conf.get(Key::Delimiter, Side::Task).is_some_and(overlaps) =>
            {
                Cause::OverlappingDelimiter
            }
            _ => Cause::Boundary,
        }
    }

    /// Sweeps the spans from left to right.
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
