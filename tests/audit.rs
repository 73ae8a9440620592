//! The verdict names the bytes that were harmed, and why.

#[allow(dead_code)]
mod support;

use splitscope::hadoop::compress::Codec;
use splitscope::scenario::keys::{Format, Key};
use splitscope::scenario::{Content, InputFile, Scenario};
use splitscope::teach::audit::{Audit, Cause, Harm};
use splitscope::timeline::Timeline;

fn audit(scenario: &Scenario) -> Option<Audit> {
    Audit::of(&Timeline::complete(scenario).unwrap())
}

fn faults(title: &str) -> Vec<(String, u64, u64, Harm, Cause)> {
    let cases = support::cases(|name| name == "named.jsonl");
    let case = cases.iter().find(|case| case["scenario"]["title"] == title).unwrap();
    let found = audit(&support::scenario(&case["scenario"])).unwrap().faults;
    found
        .into_iter()
        .map(|fault| (fault.path, fault.from, fault.to, fault.harm, fault.cause))
        .collect()
}

#[test]
fn print() {
    for case in support::cases(|name| name == "named.jsonl") {
        let s = support::scenario(&case["scenario"]);
        if audit(&s).is_some_and(|a| !a.is_exact()) {
            println!(
                "{} {} {}\n    {:?}",
                s.title,
                case["scenario"]["files"],
                case["scenario"]["conf"],
                faults(&s.title)
            );
        }
    }
}

/// Judged without the audit's means: Hadoop's own records against the file cut at its line ends.
#[test]
fn the_verdict_is_exact_just_when_hadoop_delivered_each_line_once() {
    let (mut exact, mut faulty) = (0, 0);
    for case in support::cases(|name| name == "random.jsonl") {
        let scenario = support::scenario(&case["scenario"]);
        let format = scenario.get(Key::InputFormat).and_then(Format::named).unwrap_or(Format::Text);
        let texts: Option<Vec<String>> = scenario.files.iter().map(plain_text).collect();
        let (Some(texts), Some(audit), Format::Text | Format::CombineText | Format::NLine) =
            (texts, audit(&scenario), format)
        else {
            continue;
        };
        let delimiter = scenario.get(Key::Delimiter).filter(|_| format != Format::NLine);
        let mut lines: Vec<String> = texts.iter().flat_map(|text| cut(text, delimiter)).collect();
        let records = case["expected"]["tasks"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|task| task["records"].as_array().unwrap());
        let mut delivered: Vec<String> =
            records.map(|record| record[1].as_str().unwrap_or("not UTF-8").to_owned()).collect();
        lines.sort();
        delivered.sort();
        assert_eq!(audit.is_exact(), lines == delivered, "{}: {audit:?}", scenario.title);
        *(if audit.is_exact() { &mut exact } else { &mut faulty }) += 1;
    }
    assert!(exact > 100 && faulty > 10, "{exact} exact, {faulty} faulty");
}

fn plain_text(file: &InputFile) -> Option<String> {
    let (Content::Inline(bytes), Ok(None)) = (&file.content, Codec::for_path(&file.path)) else {
        return None;
    };
    String::from_utf8(bytes.to_vec()).ok().filter(|text| text.len() as u64 == file.length)
}

fn cut(text: &str, delimiter: Option<&str>) -> Vec<String> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let text = if delimiter.is_some() {
        text.to_owned()
    } else {
        text.replace("\r\n", "\n").replace('\r', "\n")
    };
    text.split_terminator(delimiter.unwrap_or("\n")).map(str::to_owned).collect()
}

#[test]
fn lost_bytes_are_counted_exactly_when_they_are_too_many_to_list() {
    let mut scenario = Scenario {
        files: vec![InputFile { length: 12 * 50_000, ..InputFile::new("a", b"ok\ntoo long\n") }],
        ..Scenario::default()
    };
    scenario.set(Key::MaxLineLength, Some("5".into()));
    let audit = audit(&scenario).unwrap();
    assert_eq!(audit.harmed, [9 * 50_000, 0, 0, 0]);
    assert!(audit.unlisted > 0 && audit.faults.iter().all(|fault| fault.cause == Cause::LineLimit));
}
