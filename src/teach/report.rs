//! The result of a run as JSON; docs/command-line.md gives its fields.

use super::audit::{Audit, Harm};
use super::words::Lang;
use crate::hadoop::counters::Counter;
use crate::hadoop::input::split::InputSplit;
use crate::message::Message;
use crate::scenario::json::Json;
use crate::timeline::Timeline;
use crate::timeline::outline::Outcome;
use crate::timeline::survey::Log;
use crate::timeline::surveyor::{Key, Record};

/// Of a run that has ended. A run that we stopped has no report, only its refusal.
pub fn report(timeline: &Timeline, lang: Lang) -> Result<Json, Message> {
    let outline = timeline.outline();
    let say = |message: &Message| Json::Text(lang.text(message));
    let notices = ("notices", Json::List(outline.notices.iter().map(say).collect()));
    let runner = &timeline.survey.runner;
    let tasks = runner
        .splits
        .iter()
        .zip(timeline.survey.maps())
        .map(|(split, log)| task(timeline, split, log));
    let parts = runner.parts.iter().map(|part| (part.name.as_str(), Json::bytes(&part.bytes())));
    match outline.outcome {
        Some(Outcome::Refused(refusal)) => Err(refusal),
        Some(Outcome::Failed(exception)) => Ok(Json::object([
            ("status", "failed".into()),
            ("exception", (*exception.class).into()),
            ("message", exception.message.as_str().into()),
            ("cause", say(&exception.cause)),
            notices,
        ])),
        _ => Ok(Json::object([
            ("status", "succeeded".into()),
            ("tasks", Json::List(tasks.collect())),
            (
                "counters",
                Json::object(
                    Counter::ALL.map(|counter| (counter.name(), outline.counters[counter].into())),
                ),
            ),
            ("output", Json::object(parts)),
            ("audit", Audit::of(timeline).map_or(Json::Null, |found| audit(&found, lang))),
            notices,
        ])),
    }
}

fn task(timeline: &Timeline, split: &InputSplit, log: &Log) -> Json {
    let chunks = split.chunks.iter().map(|chunk| {
        let path = timeline.job().fs.entries[chunk.file].path.as_str();
        Json::object([
            ("path", path.into()),
            ("start", chunk.start.into()),
            ("length", chunk.length.into()),
        ])
    });
    let counter = |counter: Counter| (counter.name(), log.counters[counter].into());
    Json::object([
        ("split", Json::List(chunks.collect())),
        ("records", Json::List(log.records.iter().map(record).collect())),
        counter(Counter::MapInputRecords),
        counter(Counter::BytesRead),
        ("hosts", Json::List(split.hosts.names().into_iter().map(Json::Text).collect())),
        ("splitNumber", (split.number as u64).into()),
    ])
}

fn record(record: &Record) -> Json {
    Json::List(vec![key(&record.key), Json::bytes(&record.value.head)])
}

pub fn key(key: &Key) -> Json {
    match key {
        Key::Null => Json::Null,
        Key::Offset(offset) => Json::Int(*offset),
        Key::Text(text) => Json::bytes(&text.head),
    }
}

fn audit(audit: &Audit, lang: Lang) -> Json {
    let faults = audit.faults.iter().map(|fault| {
        Json::object([
            ("path", fault.path.as_str().into()),
            ("start", fault.from.into()),
            ("length", (fault.to - fault.from).into()),
            ("bytes", fault.bytes.into()),
            ("harm", fault.harm.name().into()),
            ("cause", fault.cause.name().into()),
        ])
    });
    Json::object([
        ("exactlyOnce", Json::Bool(audit.is_exact())),
        (
            "verdict",
            Json::List(
                audit.verdict().iter().map(|sentence| Json::Text(lang.text(sentence))).collect(),
            ),
        ),
        (
            "bytes",
            Json::object(Harm::ALL.map(|harm| (harm.name(), audit.harmed[harm as usize].into()))),
        ),
        ("faults", Json::List(faults.collect())),
        ("faultsNotListed", audit.unlisted.into()),
    ])
}
