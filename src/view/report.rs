//! The result of a run as JSON; docs/command-line.md gives its fields.

mod tree;

pub use tree::{FileText, Report};

use super::verdict::findings_json;
use crate::findings::audit::{Audit, Harm};
use crate::findings::{Depth, Review};
use crate::hadoop::counters::{Counter, Counters};
use crate::hadoop::exception::{COMPILE_ERROR, JavaException};
use crate::hadoop::input::split::InputSplit;
use crate::hadoop::io::text;
use crate::hadoop::output::text_output_format::PartFile;
use crate::hadoop::program::{JobReport, ProgramRun};
use crate::i18n::{Lang, Message};
use crate::scenario::json::bytes;
use crate::timeline::Timeline;
use crate::timeline::summary::Outcome;
use crate::timeline::survey::PhaseLog;
use crate::timeline::surveyor::{Key, Record};
use serde_json::{Value, json};
use std::rc::Rc;

type Fields = Vec<(&'static str, Report)>;

/// The report as one value, with a copy of all the output.
pub fn report(timeline: &Timeline, lang: Lang) -> Result<Value, Message> {
    Report::of(timeline, lang).map(|report| report.to_value())
}

impl Report {
    /// The report of a run that has ended. A run that we stopped has none, only its refusal.
    pub fn of(timeline: &Timeline, lang: Lang) -> Result<Self, Message> {
        let summary = timeline.summary();
        let mut fields = match &summary.outcome {
            Some(Outcome::Refused(refusal)) => return Err(refusal.clone()),
            Some(Outcome::Failed(error)) if error.class == COMPILE_ERROR => {
                let (at, message, cause) = (&error.at, &error.message, lang.text(&error.cause));
                let report =
                    json!({"status": "not-compiled", "at": at, "message": message, "cause": cause});
                return Ok(report.into());
            }
            Some(Outcome::Failed(exception)) => failure(exception, lang),
            _ => vec![("status", "succeeded".into())],
        };
        match (timeline.program(), &summary.outcome) {
            (Some(program), _) => fields.extend(program_results(program)),
            (None, Some(Outcome::Failed(_))) => {}
            (None, _) => fields.extend(results(timeline, lang)),
        }
        let notices = summary.notices.iter().map(|notice| lang.text(notice));
        fields.push(("notices", Value::from_iter(notices).into()));
        Ok(Self::object(fields))
    }
}

fn failure(exception: &JavaException, lang: Lang) -> Fields {
    let mut fields = vec![
        ("status", "failed".into()),
        ("exception", exception.class.clone().into()),
        ("message", exception.message.clone().into()),
        ("cause", lang.text(&exception.cause).into()),
    ];
    fields.extend(exception.at.clone().map(|at| ("at", at.into())));
    fields
}

fn results(timeline: &Timeline, lang: Lang) -> Fields {
    let runner = &timeline.survey.runner;
    let maps = runner.splits.iter().zip(timeline.survey.maps());
    let tasks = maps.map(|(split, log)| task(timeline, split, log).into());
    let sorting_maps = runner.shuffle.iter().flat_map(|shuffle| &shuffle.maps);
    let spills = sorting_maps.map(|map| map.spills.borrow().len());
    let review = Review::of(timeline, Depth::Quick);
    let sentences = review.iter().flat_map(Review::sentences);
    let verdict = sentences.map(|sentence| lang.text(sentence)).collect();
    let findings = review.map(|review| review.findings).unwrap_or_default();
    vec![
        ("tasks", Report::Array(tasks.collect())),
        ("spills", Value::from_iter(spills).into()),
        ("counters", counters(&runner.counters)),
        ("output", output(&runner.parts)),
        ("audit", Audit::of(timeline).map(|found| audit(&found, verdict)).into()),
        ("findings", findings_json(timeline, &findings, lang).into()),
    ]
}

fn program_results(program: &ProgramRun) -> Fields {
    vec![
        ("jobs", Report::Array(program.jobs.iter().map(job).collect())),
        ("stdout", text::to_string(&program.stdout).into()),
    ]
}

fn job(job: &JobReport) -> Report {
    let own =
        job.own_counters.iter().map(|((group, name), &count)| (format!("{group}/{name}"), count));
    Report::object([
        ("maps", job.maps.into()),
        ("spills", job.spills.clone().into()),
        ("counters", counters(&job.counters)),
        ("ownCounters", Value::from_iter(own).into()),
        ("output", output(&job.output)),
    ])
}

fn counters(counters: &Counters) -> Report {
    Value::from_iter(Counter::ALL.map(|counter| (counter.name(), counters[counter]))).into()
}

fn output(files: &[Rc<PartFile>]) -> Report {
    Report::object(files.iter().map(|file| (&file.name, Report::file(file))))
}

fn task(timeline: &Timeline, split: &InputSplit, log: &PhaseLog) -> Value {
    let chunks = split.chunks.iter().map(|chunk| {
        let path = &timeline.job().fs.entries[chunk.file].path;
        json!({"path": path, "start": chunk.start, "length": chunk.length})
    });
    json!({
        "split": Value::from_iter(chunks),
        "records": Value::from_iter(log.records.iter().map(record)),
        "MAP_INPUT_RECORDS": log.counters[Counter::MapInputRecords],
        "BYTES_READ": log.counters[Counter::BytesRead],
        "hosts": split.hosts.names(),
        "splitNumber": split.number,
    })
}

fn record(record: &Record) -> Value {
    vec![key(&record.key), bytes(&record.value.head)].into()
}

pub fn key(key: &Key) -> Value {
    match key {
        Key::Null => Value::Null,
        Key::Offset(offset) => json!(offset),
        Key::Text(text) => bytes(&text.head),
    }
}

fn audit(audit: &Audit, verdict: Value) -> Value {
    let faults = audit.faults.iter().map(|fault| {
        json!({
            "path": fault.path,
            "start": fault.from,
            "length": fault.to - fault.from,
            "bytes": fault.bytes,
            "harm": fault.harm.name(),
            "cause": fault.cause.name(),
        })
    });
    json!({
        "exactlyOnce": audit.is_exact(),
        "verdict": verdict,
        "bytes": Value::from_iter(Harm::ALL.map(|harm| (harm.name(), audit.harmed[harm as usize]))),
        "faults": Value::from_iter(faults),
        "faultsNotListed": audit.unlisted,
    })
}
