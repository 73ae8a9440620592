//! Prints a run for a person at a terminal.

use super::check::print_review;
use crate::findings::{Depth, Review};
use crate::hadoop::counters::Counter;
use crate::hadoop::input::split::InputSplit;
use crate::i18n::glyphs;
use crate::i18n::{self, Lang};
use crate::i18n::{Message, Value};
use crate::timeline::Timeline;
use crate::timeline::summary::Outcome;
use crate::timeline::survey::PhaseLog;
use std::io::{self, Write};

/// Without `--all`, each list of tasks, records, chunks or lines is cut to this many rows.
const ROWS: usize = 20;
const COLUMNS: usize = 100;

struct Printer<'a> {
    out: &'a mut dyn Write,
    lang: Lang,
    rows: usize,
    columns: usize,
}

pub fn print(timeline: &Timeline, all: bool, lang: Lang, out: &mut dyn Write) -> io::Result<()> {
    let (rows, columns) = if all { (usize::MAX, usize::MAX) } else { (ROWS, COLUMNS) };
    let mut printer = Printer { out, lang, rows, columns };
    let (summary, runner) = (timeline.summary(), &timeline.survey.runner);
    let heading = message!(
        "cli.job",
        job = summary.job.name(),
        format = summary.format.map_or("?", |format| format.simple_name()),
        files = summary.files,
        bytes = summary.bytes,
        blockSize = i18n::size(summary.block_size),
        maps = summary.maps,
        reduces = timeline.job().reduces().unwrap_or_default(),
    );
    printer.say("", &heading)?;
    summary.notices.iter().try_for_each(|notice| printer.say("! ", notice))?;
    for (task, (split, log)) in
        runner.splits.iter().zip(timeline.survey.maps()).enumerate().take(rows)
    {
        printer.task(timeline, task, split, log)?;
    }
    printer.more("\n", summary.maps as u64)?;
    if let Some(Outcome::Failed(exception)) = &summary.outcome {
        printer.say(
            "\n",
            &message!("cli.failed", class = &*exception.class, message = &exception.message),
        )?;
        return printer.say("", &exception.cause);
    }
    printer.say("\n", &message!("cli.counters"))?;
    for counter in Counter::ALL {
        writeln!(
            printer.out,
            "  {:<24}{:>15}",
            counter.name(),
            i18n::grouped(summary.counters[counter] as i64)
        )?;
    }
    for part in runner.parts.iter().take(rows) {
        let bytes = part.bytes();
        printer.say("\n", &message!("cli.part", name = &part.name, bytes = bytes.len()))?;
        for line in bytes.split_inclusive(|&byte| byte == b'\n').take(rows) {
            let fields = line[..line.len() - 1]
                .split(|&byte| byte == b'\t')
                .map(|field| glyphs::visible(field, columns));
            writeln!(printer.out, "  {}", fields.collect::<Vec<_>>().join("\t"))?;
        }
        printer.more("  ", memchr::memchr_iter(b'\n', &bytes).count() as u64)?;
    }
    printer.more("\n", runner.parts.len() as u64)?;
    writeln!(printer.out)?;
    Review::of(timeline, Depth::Quick).map_or(Ok(()), |review| print_review(&review, lang, out))
}

impl Printer<'_> {
    fn say(&mut self, before: &str, message: &Message) -> io::Result<()> {
        writeln!(self.out, "{before}{}", self.lang.text(message))
    }

    fn more(&mut self, before: &str, total: u64) -> io::Result<()> {
        match total.saturating_sub(self.rows as u64) {
            0 => Ok(()),
            more => self.say(before, &message!("cli.more", more = more)),
        }
    }

    fn task(
        &mut self,
        timeline: &Timeline,
        task: usize,
        split: &InputSplit,
        log: &PhaseLog,
    ) -> io::Result<()> {
        let (records, bytes) =
            (log.counters[Counter::MapInputRecords], log.counters[Counter::BytesRead]);
        self.say(
            "\n",
            &message!(
                "cli.task",
                task = task,
                split = split.number,
                hosts = split.hosts,
                records = records,
                bytes = bytes
            ),
        )?;
        for chunk in split.chunks.iter().take(self.rows) {
            let path = &timeline.job().fs.entries[chunk.file].path;
            self.say(
                "  ",
                &message!("cli.chunk", path = path, start = chunk.start, length = chunk.length),
            )?;
        }
        self.more("  ", split.chunks.len() as u64)?;
        for record in log.records.iter().take(self.rows) {
            let key = match Value::from(&record.key) {
                Value::Bytes(text) => glyphs::excerpt(&text, self.columns),
                key => i18n::show(&key),
            };
            writeln!(self.out, "  {key:>13}  {}", glyphs::excerpt(&record.value, self.columns))?;
        }
        self.more("  ", records)
    }
}
