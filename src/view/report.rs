//! The result of a run as JSON; docs/command-line.md gives its fields.

use super::verdict::findings_json;
use crate::findings::audit::{Audit, Harm};
use crate::findings::{Depth, Review};
use crate::hadoop::counters::Counter;
use crate::hadoop::exception::COMPILE_ERROR;
use crate::hadoop::input::split::InputSplit;
use crate::hadoop::io::text;
use crate::hadoop::program::{JobReport, ProgramRun};
use crate::i18n::{Lang, Message};
use crate::scenario::json::bytes;
use crate::timeline::Timeline;
use crate::timeline::summary::Outcome;
use crate::timeline::survey::PhaseLog;
use crate::timeline::surveyor::{Key, Record};
use serde_json::{Value, json};

/// The report of a run that has ended. A run that we stopped has none, only its refusal.
pub fn report(timeline: &Timeline, lang: Lang) -> Result<Value, Message> {
    let summary = timeline.summary();
    let notices: Vec<String> = summary.notices.iter().map(|notice| lang.text(notice)).collect();
    let runner = &timeline.survey.runner;
    if let Some(program) = timeline.program() {
        return program_report(program, summary.outcome, notices, lang);
    }
    let maps = runner.splits.iter().zip(timeline.survey.maps());
    let spills = runner.shuffle.iter().flat_map(|shuffle| &shuffle.maps);
    let counters = Counter::ALL.map(|counter| (counter.name(), summary.counters[counter]));
    let parts = runner.parts.iter().map(|part| (part.name.as_str(), bytes(&part.bytes())));
    match summary.outcome {
        Some(Outcome::Refused(refusal)) => Err(refusal),
        Some(Outcome::Failed(exception)) => Ok(json!({
            "status": "failed",
            "exception": exception.class,
            "message": exception.message,
            "cause": lang.text(&exception.cause),
            "notices": notices,
        })),
        _ => {
            let review = Review::of(timeline, Depth::Quick);
            let sentences = review.iter().flat_map(Review::sentences);
            let verdict = sentences.map(|sentence| lang.text(sentence)).collect();
            let findings = review.map(|review| review.findings).unwrap_or_default();
            // `json!` would copy the large values.
            let fields = [
                ("status", "succeeded".into()),
                ("tasks", maps.map(|(split, log)| task(timeline, split, log)).collect()),
                ("spills", spills.map(|map| map.spills.borrow().len()).collect()),
                ("counters", Value::from_iter(counters)),
                ("output", Value::from_iter(parts)),
                ("audit", Audit::of(timeline).map(|found| audit(&found, verdict)).into()),
                ("findings", findings_json(timeline, &findings, lang)),
                ("notices", notices.into()),
            ];
            Ok(Value::from_iter(fields))
        }
    }
}

fn program_report(
    program: &ProgramRun,
    outcome: Option<Outcome>,
    notices: Vec<String>,
    lang: Lang,
) -> Result<Value, Message> {
    let mut report = match outcome {
        Some(Outcome::Refused(refusal)) => return Err(refusal),
        Some(Outcome::Failed(error)) if error.class == COMPILE_ERROR => {
            let cause = lang.text(&error.cause);
            let (at, message) = (error.at, error.message);
            return Ok(
                json!({"status": "not-compiled", "at": at, "message": message, "cause": cause}),
            );
        }
        Some(Outcome::Failed(exception)) => {
            let mut report = json!({
                "status": "failed",
                "exception": exception.class,
                "message": exception.message,
                "cause": lang.text(&exception.cause),
            });
            if let Some(at) = exception.at {
                report["at"] = at.into();
            }
            report
        }
        _ => json!({"status": "succeeded"}),
    };
    report["jobs"] = program.jobs.iter().map(job_report).collect();
    report["stdout"] = text::to_string(&program.stdout).into();
    report["notices"] = notices.into();
    Ok(report)
}

fn job_report(job: &JobReport) -> Value {
    let counters = Counter::ALL.map(|counter| (counter.name(), job.counters[counter]));
    let own =
        job.own_counters.iter().map(|((group, name), &count)| (format!("{group}/{name}"), count));
    let output = job.output.iter().map(|file| (file.name.as_str(), bytes(&file.bytes())));
    Value::from_iter([
        ("maps", job.maps.into()),
        ("spills", job.spills.clone().into()),
        ("counters", Value::from_iter(counters)),
        ("ownCounters", Value::from_iter(own)),
        ("output", Value::from_iter(output)),
    ])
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
