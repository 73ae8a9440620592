//! Prints a run for a person at a terminal.

use super::check::print_review;
use crate::findings::{Depth, Review};
use crate::hadoop::counters::{Counter, Counters};
use crate::hadoop::exception::{COMPILE_ERROR, JavaException};
use crate::hadoop::input::split::InputSplit;
use crate::hadoop::output::text_output_format::PartFile;
use crate::hadoop::program::ProgramRun;
use crate::i18n::glyphs;
use crate::i18n::{self, Lang};
use crate::i18n::{Message, Value};
use crate::timeline::Timeline;
use crate::timeline::summary::Outcome;
use crate::timeline::survey::PhaseLog;
use std::io::{self, Write};
use std::rc::Rc;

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
    if let Some(program) = timeline.program() {
        summary.notices.iter().try_for_each(|notice| printer.say("! ", notice))?;
        return printer.program(program, summary.outcome.as_ref());
    }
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
        return printer.failure(exception);
    }
    printer.counters(&summary.counters)?;
    printer.parts(&runner.parts)?;
    writeln!(printer.out)?;
    Review::of(timeline, Depth::Quick).map_or(Ok(()), |review| print_review(&review, lang, out))
}

impl Printer<'_> {
    fn program(&mut self, program: &ProgramRun, outcome: Option<&Outcome>) -> io::Result<()> {
        for (job, number) in program.jobs.iter().zip(1u32..).take(self.rows) {
            let heading = message!("program.job", number = number, maps = job.maps);
            self.say(if number > 1 { "\n" } else { "" }, &heading)?;
            self.counters(&job.counters)?;
            for ((group, name), &count) in &job.own_counters {
                let name = glyphs::visible(format!("{group}/{name}").as_bytes(), self.columns);
                writeln!(self.out, "  {name:<29}{:>15}", i18n::grouped(count))?;
            }
            self.parts(&job.output)?;
        }
        self.more("\n", program.jobs.len() as u64)?;
        if !program.stdout.is_empty() {
            self.say(if program.jobs.is_empty() { "" } else { "\n" }, &message!("program.stdout"))?;
            self.lines(&[program.stdout.clone().into()])?;
        }
        match outcome {
            Some(Outcome::Failed(error)) if error.class == COMPILE_ERROR => {
                self.say("", &message!("program.not-compiled"))?;
                self.say("", &error.cause)
            }
            Some(Outcome::Failed(exception)) => self.failure(exception),
            _ => Ok(()),
        }
    }

    fn failure(&mut self, exception: &JavaException) -> io::Result<()> {
        let failed =
            message!("cli.failed", class = &*exception.class, message = &exception.message);
        self.say("\n", &failed)?;
        self.say("", &exception.cause)
    }

    fn counters(&mut self, counters: &Counters) -> io::Result<()> {
        self.say("\n", &message!("cli.counters"))?;
        Counter::ALL.into_iter().try_for_each(|counter| {
            let count = i18n::grouped(counters[counter] as i64);
            writeln!(self.out, "  {:<29}{count:>15}", counter.name())
        })
    }

    fn parts(&mut self, parts: &[Rc<PartFile>]) -> io::Result<()> {
        for part in parts.iter().take(self.rows) {
            let name = glyphs::visible(part.name.as_bytes(), usize::MAX);
            self.say("\n", &message!("cli.part", name = name, bytes = part.len()))?;
            self.lines(&part.chunks())?;
        }
        self.more("\n", parts.len() as u64)
    }

    fn lines(&mut self, chunks: &[Rc<Vec<u8>>]) -> io::Result<()> {
        let lines = chunks.iter().flat_map(|text| text.split_inclusive(|&byte| byte == b'\n'));
        for line in lines.clone().take(self.rows) {
            let fields = line.strip_suffix(b"\n").unwrap_or(line).split(|&byte| byte == b'\t');
            let fields: Vec<_> = fields.map(|field| glyphs::visible(field, self.columns)).collect();
            writeln!(self.out, "  {}", fields.join("\t"))?;
        }
        self.more("  ", lines.count() as u64)
    }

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
