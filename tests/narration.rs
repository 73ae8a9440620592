//! On every step, the reader's fields, the source line and the sentence say the same.

#[allow(dead_code)]
mod support;

use serde_json::{Value as Json, json};
use splitscope::hadoop::io::compress::Codec;
use splitscope::hadoop::job::Job;
use splitscope::i18n::{Excerpt, Lang, Value};
use splitscope::scenario::keys::Key;
use splitscope::scenario::{InputFile, Scenario};
use splitscope::timeline::Timeline;
use splitscope::timeline::position::Phase;
use splitscope::timeline::recorder::{Reader, Step};
use splitscope::view::inspect::inspect;
use splitscope::view::trace;
use splitscope::view::verdict::Verdict;

fn each_step(scenario: &Scenario, visit: &mut dyn FnMut(Phase, Step)) {
    trace::each_step(Job::new(scenario, &|_, _| None).unwrap(), visit);
}

/// The sentences of the steps at a site.
fn sentences(scenario: &Scenario, site: &str) -> Vec<String> {
    let mut found = Vec::new();
    each_step(scenario, &mut |_, step| {
        found.extend((step.message.id == site).then(|| Lang::En.text(&step.message)));
    });
    found
}

fn text(text: &str, conf: Json) -> Scenario {
    support::scenario(&json!({"files": [{"path": "a", "text": text}], "conf": conf}))
}

fn number(step: &Step, name: &str) -> Option<i64> {
    if let Some(&Value::Int(number)) = step.message.get(name) { Some(number) } else { None }
}

/// Every value that a sentence or a source line's note names is the one in the fields.
fn assert_values_agree(step: &Step, reader: &Reader) {
    let site = &*step.message.id;
    let value = || Value::Bytes(reader.value.clone().unwrap());
    let is_reading_value = step.stack.iter().any(|it| it.is_in("LineRecordReader.nextKeyValue"));
    if site.starts_with("LineRecordReader.") && site != "LineRecordReader.initialize:call" {
        for (name, field) in [("start", reader.start), ("pos", reader.pos), ("end", reader.end)] {
            assert_eq!(number(step, name).unwrap_or(field), field, "{name} at {site}");
        }
        if let Some(key) = step.message.get("key") {
            assert_eq!(Some(key), reader.key.as_ref(), "key at {site}");
        }
    }
    if site.starts_with("LineRecordReader.") || site.starts_with("MyRecordReader.") {
        assert!(step.message.get("value").is_none_or(|said| *said == value()), "value at {site}");
    }
    if site.starts_with("LineReader.") && is_reading_value {
        assert!(step.message.get("line").is_none_or(|said| *said == value()), "line at {site}");
    }
    if let (true, Some(from), Some(count)) =
        (site.ends_with(":fill"), number(step, "from"), number(step, "count"))
    {
        assert_eq!(reader.buffered, (from as u64, (from + count) as u64), "buffer at {site}");
    }
}

#[test]
fn fields_source_and_sentence_agree_on_every_step() {
    let mut checked = 0;
    for case in support::cases(support::is_of_built_in_jobs) {
        // `pos` before the line that is being read, and what `readLine` has returned for it.
        let (mut pos, mut consumed) = (0, 0);
        each_step(&support::scenario(&case["scenario"]), &mut |phase, step| {
            let site = &*step.message.id;
            if site == "LineRecordReader.initialize:range" {
                assert!(step.state.reader.is_some(), "no fields at {site}");
            }
            let (Phase::Map(_), Some(reader)) = (phase, &step.state.reader) else { return };
            assert_values_agree(&step, reader);
            checked += 1;
            let is_in_read_line = site.starts_with("LineReader.")
                && step.stack.iter().any(|it| it.is_in("LineRecordReader.nextKeyValue"));
            // Each line of the source has had its effect once the step is past it, and not before.
            match site.rsplit_once('.').unwrap().1 {
                "nextKeyValue:while" => (pos, consumed) = (reader.pos, 0),
                "readDefaultLine:return" | "readCustomLine:return" if is_in_read_line => {
                    consumed = number(&step, "result").unwrap();
                    assert_eq!(reader.pos, pos, "{site}");
                }
                "readDefaultLine:fill" | "readCustomLine:fill" if is_in_read_line => {
                    let kept = reader.value.as_ref().map(|value: &Excerpt| value.length);
                    assert!(
                        kept.unwrap() <= reader.buffered.0 - reader.offset.min(reader.buffered.0)
                    );
                }
                "skipUtfByteOrderMark:drop"
                | "skipUtfByteOrderMark:return"
                | "nextKeyValue:advanceFirst"
                | "nextKeyValue:advance" => assert_eq!(reader.pos, pos + consumed, "{site}"),
                "nextKeyValue:returnFalse" if site.starts_with("LineRecordReader") => {
                    assert_eq!((&reader.key, &reader.value), (&None, &None));
                }
                _ => {}
            }
        });
    }
    assert!(checked > 100_000, "{checked}");
}

#[test]
fn a_long_line_is_called_dropped_or_delivered_as_it_turns_out() {
    let conf = json!({Key::MaxLineLength.name(): 6, Key::MaxSize.name(): 4});
    let said =
        sentences(&text("x\nabcdefghijkl\ny\n", conf), "LineRecordReader.nextKeyValue:tooLong");
    assert!(said[0].contains("delivered after all"), "{said:?}");
    let (mut dropped, mut delivered) = (0, 0);
    for case in support::cases(support::is_of_built_in_jobs) {
        let mut promised = None;
        each_step(&support::scenario(&case["scenario"]), &mut |_, step| {
            let Some(site) = step.message.id.strip_prefix("LineRecordReader.nextKeyValue:") else {
                return;
            };
            match (site, promised.take()) {
                ("tooLong", _) => {
                    let is_delivered = Lang::En.text(&step.message).contains("delivered");
                    promised = Some(is_delivered.then(|| step.message.get("value").cloned()));
                }
                ("while", Some(promise)) => {
                    assert_eq!(step.message.get("result"), Some(&promise.is_none().into()));
                    dropped += usize::from(promise.is_none());
                    promised = promise.map(Some);
                }
                (_, Some(Some(value))) => {
                    assert_eq!((site, step.message.get("value")), ("returnTrue", value.as_ref()));
                    delivered += 1;
                }
                _ => {}
            }
        });
    }
    assert!(dropped > 10 && delivered > 10, "{dropped} dropped, {delivered} delivered");
}

fn bzip2() -> Scenario {
    let bytes = Codec::BZip2.compress(b"red fox\ngrey owl\nslow turtle\nblue jay\n", Some(17));
    let mut scenario =
        Scenario { files: vec![InputFile::new("a.bz2", &bytes)], ..Scenario::default() };
    scenario.set(Key::BlockSize, Some("16".into()));
    scenario
}

#[test]
fn bzip2_is_said_to_be_decoded_only_from_where_a_block_is() {
    let timeline = Timeline::complete(&bzip2()).unwrap();
    let marks = timeline.layout().files[0].compressed.as_ref().unwrap().marks();
    let said = sentences(&bzip2(), "LineRecordReader.initialize:byBlock");
    for (split, sentence) in timeline.survey.runner.splits.iter().zip(&said) {
        let chunk = split.chunks[0];
        let expected =
            match marks.iter().map(|mark| mark.stored_bit / 8).find(|&at| at >= chunk.start) {
                None => "no mark".to_owned(),
                Some(at) if chunk.start == 0 => format!("stored byte {at}, the file's first"),
                Some(at) if at > chunk.end() => format!("The next is at stored byte {at}, past"),
                Some(at) => format!("finds one at stored byte {at} "),
            };
        assert!(sentence.contains(&expected), "{sentence}");
    }
    assert!(said.last().unwrap().contains("no mark"));
    let mut tiny = bzip2();
    tiny.set(Key::BlockSize, Some("2".into()));
    let said = sentences(&tiny, "LineRecordReader.initialize:byBlock");
    assert!(said[0].contains("the file's first") && said[2].contains("later mark"), "{said:?}");
    let stops = sentences(&bzip2(), "LineRecordReader.nextKeyValue:while");
    assert!(stops.last().unwrap().contains("no more text"), "{stops:?}");
}

#[test]
fn a_decoded_byte_is_placed_in_its_block_and_split() {
    let timeline = Timeline::complete(&bzip2()).unwrap();
    let answer = inspect(&timeline, 10).unwrap().sentences;
    let answer = answer.iter().map(|it| Lang::En.text(it)).collect::<Vec<_>>().join(" ");
    assert!(answer.starts_with("Byte 10 of the text decoded from a.bz2 is e."), "{answer}");
    assert!(answer.contains("under split 2") && answer.contains("byte 4, in split 0"), "{answer}");
}

/// The longest split runs first, so the task that reads a line may come after the one that skips it.
#[test]
fn an_idle_map_is_explained_without_an_order_of_tasks() {
    let lines = "A friend in need is a friend indeed\nGood is good but better carries it\n";
    let timeline = Timeline::complete(&text(lines, json!({"dfs.blocksize": 23}))).unwrap();
    let remark = Lang::En.text(&Verdict::of(&timeline).unwrap().remarks[0]);
    assert!(
        remark.starts_with("Map 0 got no record") && remark.contains("further back"),
        "{remark}"
    );
}
