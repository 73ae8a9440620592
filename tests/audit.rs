//! The verdict names the bytes that were harmed, and why.

#[allow(dead_code)]
mod support;

use splitscope::findings::audit::{Audit, Cause, Harm};
use splitscope::hadoop::io::compress::Codec;
use splitscope::scenario::keys::{Format, Key};
use splitscope::scenario::{Content, InputFile, Scenario};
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
fn each_known_fault_is_placed_and_explained() {
    use {Cause::*, Harm::*};
    let expect = |title, wanted: &[(&str, u64, u64, Harm, Cause)]| {
        let wanted = wanted
            .iter()
            .map(|&(path, from, to, harm, cause)| (path.to_owned(), from, to, harm, cause));
        assert_eq!(faults(title), wanted.collect::<Vec<_>>(), "{title}");
    };
    expect(
        "hidden-files",
        &[(".c.txt", 0, 5, Lost, HiddenFile), ("_b.txt", 0, 5, Lost, HiddenFile)],
    );
    expect("combine-subdir", &[("d/b", 0, 2, Lost, Subdirectory)]);
    expect("paragraph-delimiter", &[("a.txt", 10, 17, Repeated, OverlappingDelimiter)]);
    expect("overlap-prefix-buffer-only", &[("across.txt", 0, 15, Glued, OverlappingDelimiter)]);
    expect(
        "max-line-length",
        &[("a.txt", 3, 11, Lost, LineLimit), ("a.txt", 16, 41, Lost, LineLimit)],
    );
    expect("maxlen-at-split-end", &[("a", 3, 12, Lost, LineLimit), ("a", 12, 16, Cut, LineLimit)]);
    expect(
        "whole-file-reader-is-split",
        &[("a.txt", 0, 16, Repeated, SplitWholeFile), ("a.txt", 16, 40, Lost, SplitWholeFile)],
    );
    expect("whole-file-seeks", &[("a.txt", 0, 40, Cut, SplitWholeFile)]);
    expect("nline-blank-first-line", &[("a", 0, 1, Repeated, NLineBlankLine)]);
    expect("nline-gzip", &[("a.gz", 3, 9, Lost, NLineCompressed)]);
}

/// Each of these has a setting that could do harm, and does none.
#[test]
fn the_verdict_comes_from_the_run_and_not_from_the_settings() {
    for title in [
        "merge-three-files",
        "whole-file-repaired",
        "paragraph-unsplit",
        "overlap-prefix-unsplit",
        "bom-only",
        "bzip2-four-blocks",
    ] {
        assert_eq!(faults(title), [], "{title}");
    }
}

#[test]
fn text_that_is_only_named_bz2_is_lost() {
    let found = audit(&Scenario {
        files: vec![InputFile::new("a.bz2", b"never compressed\n")],
        ..Scenario::default()
    })
    .unwrap()
    .faults;
    assert_eq!(
        (found[0].bytes, found[0].harm, found[0].cause),
        (17, Harm::Lost, Cause::NoBzip2Block)
    );
    let empty = InputFile::new("a.bz2", &Codec::BZip2.compress(b"", None));
    assert!(audit(&Scenario { files: vec![empty], ..Scenario::default() }).unwrap().is_exact());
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

#[test]
fn a_bzip2_block_whose_mark_is_damaged_is_lost() {
    let faults_of = |bytes: &[u8]| {
        let scenario =
            Scenario { files: vec![InputFile::new("a.bz2", bytes)], ..Scenario::default() };
        audit(&scenario).unwrap().faults.iter().map(|it| (it.from, it.cause)).collect::<Vec<_>>()
    };
    let streams = [&b"one\ntwo\n"[..], b"", b"three\n", b"four\n"]
        .map(|text| Codec::BZip2.compress(text, Some(4)));
    let mut joined = streams.concat();
    assert_eq!(faults_of(&joined), []);
    joined[streams[0].len() + streams[1].len() + 5] ^= 1;
    assert_eq!(faults_of(&joined), [(8, Cause::NoBzip2Block)]);
}

#[test]
fn no_sound_bzip2_file_has_bytes_that_are_passed_over() {
    let cases = support::cases(|name| name == "random.jsonl");
    let mut scenarios: Vec<Scenario> =
        cases.iter().map(|case| support::scenario(&case["scenario"])).collect();
    scenarios.retain(|scenario| scenario.files.iter().any(|file| file.path.ends_with(".bz2")));
    assert!(scenarios.len() > 20);
    for fault in scenarios.iter().filter_map(audit).flat_map(|audit| audit.faults) {
        assert_ne!(fault.cause, Cause::NoBzip2Block, "{fault:?}");
    }
}

#[test]
fn a_bzip2_file_that_is_cut_short_or_has_stray_bytes_is_never_all_clear() {
    let causes = |bytes: &[u8]| {
        let scenario =
            Scenario { files: vec![InputFile::new("a.bz2", bytes)], ..Scenario::default() };
        Some(audit(&scenario)?.faults.iter().map(|fault| fault.cause).collect::<Vec<_>>())
    };
    assert_eq!(causes(b"abc\n").unwrap(), [Cause::NoBzip2Block]);
    let whole = Codec::BZip2.compress(b"one\ntwo\nsix\n", Some(4));
    assert_eq!(causes(&[&whole[..], b"abc\n"].concat()).unwrap(), [Cause::NoBzip2Block]);
    // The last four bytes are a checksum that Hadoop never reads. Other cuts may fail the job.
    let silent: Vec<_> = (4..whole.len() - 4).filter_map(|cut| causes(&whole[..cut])).collect();
    assert!(silent.len() > 12);
    assert!(silent.iter().all(|causes| causes == &[Cause::Bzip2Truncated]), "{silent:?}");
}

#[test]
fn a_last_line_as_long_as_the_limit_is_whole() {
    let mut scenario =
        Scenario { files: vec![InputFile::new("a", b"\nyy")], ..Scenario::default() };
    scenario.set(Key::BlockSize, Some("1".into()));
    scenario.set(Key::MaxLineLength, Some("2".into()));
    assert_eq!(audit(&scenario).unwrap().faults, []);
}

/// Small blocks and limits make readers give up at every place in a line, also at its very end.
#[test]
fn under_a_line_limit_the_verdict_is_exact_just_when_each_line_came_whole() {
    let mut random = fastrand::Rng::with_seed(11);
    let mut wrong = Vec::new();
    for _ in 0..6000 {
        let (delimiter, ends) =
            [(None, &["\n"][..]), (None, &["\n", "\r", "\r\n"]), (Some("<>"), &["<>"])]
                [random.usize(..3)];
        let mut text = String::new();
        for letter in ('a'..='z').take(random.usize(1..8)) {
            match random.bool() {
                true => text.push(letter),
                false => text += ends[random.usize(..ends.len())],
            }
        }
        let limit = random.usize(1..6);
        // An empty line that is dropped and a stray line end that is delivered would cancel out.
        if ends.iter().any(|end| text.starts_with(end) && end.len() >= limit) {
            continue;
        }
        let files = vec![InputFile::new("a", text.as_bytes())];
        let mut scenario = Scenario { files, ..Scenario::default() };
        scenario.set(Key::Delimiter, delimiter.map(String::from));
        scenario.set(Key::BlockSize, Some(random.u8(1..5).to_string()));
        scenario.set(Key::MaxLineLength, Some(limit.to_string()));
        let timeline = Timeline::complete(&scenario).unwrap();
        let records = timeline.survey.maps().iter().flat_map(|log| &log.records);
        let mut delivered: Vec<String> =
            records.map(|record| String::from_utf8(record.value.head.clone()).unwrap()).collect();
        let mut lines = cut(&text, delimiter);
        lines.sort();
        delivered.sort();
        let audit = Audit::of(&timeline).unwrap();
        if audit.is_exact() != (lines == delivered) {
            wrong.push(format!("{text:?} {:?} {delivered:?} {:?}", scenario.conf, audit.faults));
        }
    }
    wrong.sort_by_key(|case| (case.len(), case.clone()));
    wrong.dedup();
    assert!(wrong.is_empty(), "{}:\n{}", wrong.len(), wrong[..wrong.len().min(40)].join("\n"));
}
