//! The editor's logic: files as forms, undo, stored work and Hadoop's own source files.

#![cfg(not(target_arch = "wasm32"))]

use splitscope::editor::escape::{escape, unescape};
use splitscope::editor::files::{replace, unused_name};
use splitscope::editor::form::{FileForm, LineEnd};
use splitscope::editor::history::History;
use splitscope::editor::import::{find_missing, fit_job, fit_sizes};
use splitscope::editor::work::{Stored, Work};
use splitscope::hadoop::io::compress::Codec;
use splitscope::scenario::keys::Key;
use splitscope::scenario::{Content, InputFile, JobKind, Scenario};
use splitscope::view::listing;
use splitscope::view::real_source::{RealSource, listed};

fn loss(path: &str, bytes: &[u8]) -> Option<String> {
    FileForm::read(&InputFile::new(path, bytes)).unwrap().loss.map(|loss| loss.id.into())
}

fn scenario(paths: &[&str]) -> Scenario {
    let files = paths.iter().map(|path| InputFile::new(*path, b"x\n")).collect();
    Scenario { files, ..Scenario::default() }
}

#[test]
fn a_form_has_line_ends_and_the_bom_apart_from_its_text() {
    let form = FileForm::read(&InputFile::new("a", "\u{feff}你\r\nb\r\n".as_bytes())).unwrap();
    assert_eq!(
        form,
        FileForm {
            text: "你\nb\n".into(),
            line_end: LineEnd::CrLf,
            bom: true,
            ..FileForm::default()
        }
    );
    let cr = FileForm { line_end: LineEnd::Cr, bom: false, repeat: Some(100), ..form }
        .write("a")
        .unwrap();
    assert_eq!(cr, InputFile { length: 100, ..InputFile::new("a", "你\rb\r".as_bytes()) });
}

#[test]
fn a_form_gives_back_the_same_bytes_or_says_that_it_would_not() {
    let parts: [&[u8]; 7] = [b"a", b"\n", b"\r", b"\r\n", b"\xef\xbb\xbf", b"\xff", b"\0"];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let bytes: Vec<u8> =
            (0..random.usize(..6)).flat_map(|_| parts[random.usize(..7)]).copied().collect();
        let file = InputFile::new("a", &bytes);
        let form = FileForm::read(&file).unwrap();
        assert!(!form.text.contains('\r'));
        assert_eq!(form.write("a").unwrap() == file, form.loss.is_none(), "{bytes:?}");
    }
    assert_eq!(loss("a", b"a\r\nb\n").unwrap(), "editor.loss-line-ends");
    assert_eq!(loss("a", b"\xd6\xd0\n").unwrap(), "editor.loss-encoding");
}

#[test]
fn a_compressed_file_is_read_back_as_it_was_typed() {
    for codec in Codec::ALL {
        for (text, piece) in
            [("", None), ("one\ntwo\nthree\n", None), ("one\ntwo\nthree\n", Some(6))]
        {
            let mut form = FileForm { text: text.into(), piece, ..FileForm::default() };
            let path = form.compress(Some(codec), "a.txt.GZ");
            assert_eq!(path, format!("a.txt{}", codec.suffix()));
            assert_eq!(FileForm::read(&form.write(&path).unwrap()).unwrap(), form);
        }
    }
}

#[test]
fn a_file_that_was_compressed_elsewhere_is_not_compressed_anew_unasked() {
    let mut stored = Codec::Gzip.compress(b"one\n", None);
    stored[4] = 1; // Its time.
    assert_eq!(loss("a.gz", &stored).unwrap(), "editor.loss-compression");
    assert_eq!(loss("a.gz", b"only named so\n"), None);
    let huge = InputFile::new("a.gz", &Codec::Gzip.compress(&vec![0; 2 << 20], None));
    assert_eq!(FileForm::read(&huge).unwrap_err().id, "editor.too-long");
}

#[test]
fn a_compressed_file_is_repeated_in_whole_copies() {
    let form = FileForm { text: "a\n".into(), codec: Some(Codec::Gzip), ..FileForm::default() };
    let once = form.write("a.gz").unwrap().length;
    let length =
        |repeat| FileForm { repeat: Some(repeat), ..form.clone() }.write("a.gz").unwrap().length;
    assert_eq!([length(1), length(3 * once + 5)], [once, 3 * once]);
}

#[test]
fn escapes_can_be_typed() {
    assert_eq!(unescape(r"\r\n\t\\n\u00a7\q\u+123\ud800\"), "\r\n\t\\n§\\q\\u+123\\ud800\\");
    for value in ["\n\n", "\\n", "\u{1}|，", "\\u0041"] {
        assert_eq!(unescape(&escape(value)), value);
        assert!(!escape(value).contains(char::is_control));
    }
}

#[test]
fn a_name_is_refused_if_hdfs_would_not_take_it() {
    let files = scenario(&["a", "logs/b", "file4.txt"]);
    let rename = |path| {
        replace(&mut files.clone(), 0, InputFile::new(path, b"")).map_err(|refusal| refusal.id)
    };
    for path in ["logs", "logs/b", "logs/b/c"] {
        assert_eq!(rename(path), Err("refusal.same-path".into()));
    }
    assert_eq!(rename("logs/"), Err("refusal.path-shape".into()));
    assert_eq!([rename("a"), rename("log"), rename("a/b")], [Ok(()), Ok(()), Ok(())]);
    assert_eq!(unused_name(&files.files), "file5.txt");
}

#[test]
fn only_tiny_blocks_give_way_to_a_long_file() {
    for (size, length, gives_way) in
        [("24", 24_000, false), ("24", 24_001, true), ("1m", 1 << 40, false)]
    {
        let mut settings = Scenario::default();
        settings.set(Key::BlockSize, Some(size.into()));
        assert_eq!(fit_sizes(&mut settings, length), gives_way);
        assert_eq!(settings.conf.is_empty(), gives_way);
    }
}

#[test]
fn a_job_that_would_write_too_much_gives_way_to_counting() {
    let mut dropped = scenario(&["a", "b"]);
    assert!(!fit_job(&mut dropped));
    dropped.files.iter_mut().for_each(|file| file.length = 100 << 20);
    assert_eq!((fit_job(&mut dropped), dropped.job), (true, JobKind::LineCount));
}

#[test]
fn a_picked_file_goes_where_it_is_missing() {
    let mut picked = scenario(&["a", "b", "c"]).files;
    let missing = ["logs/a", "one/b", "two/b", "logs/c"].map(String::from).into();
    find_missing(&mut picked, &Work { missing, ..Work::of(vec![scenario(&["c"])]) });
    assert_eq!(picked, scenario(&["logs/a", "b", "c"]).files);
}

#[test]
fn undo_takes_back_a_run_of_changes_at_once() {
    let mut history = History::default();
    for (name, continues) in [("a", false), ("b", false), ("bc", true), ("d", false)] {
        history.record(Work { runs: vec![scenario(&[name])], ..Work::default() }, continues);
    }
    let names = [false, false, false, true].map(|forward| {
        history.go(forward);
        history.now.names()
    });
    assert_eq!(names, ["bc", "a", "a", "bc"]);
    history.record(Work::default(), false);
    assert!(!history.can_go(true));
}

/// Browsers hold work in this form, so it must open for good.
const VERSION_1: &str = concat!(
    r#"{"version":1,"saved":1700000000000,"runs":["#,
    r#"{"version":1,"files":[{"path":"a.txt","text":"x\n"},{"path":"b","base64":"/w==","length":9}],"#,
    r#""conf":{"dfs.blocksize":"4"},"job":"identity"},"#,
    r#"{"version":1,"files":[],"job":"word-count"}],"attached":["big.log"]}"#,
);

#[test]
fn stored_work_of_version_1_opens() {
    let mut first = scenario(&["a.txt"]);
    first.files.push(InputFile { length: 9, ..InputFile::new("b", b"\xff") });
    let second = Scenario { job: JobKind::WordCount, ..first.clone() };
    first.set(Key::BlockSize, Some("4".into()));
    let mut work =
        Work { runs: vec![first, second], missing: vec!["big.log".into()], ..Work::default() };
    assert_eq!(
        Work::from_stored(VERSION_1),
        Ok(Stored { work: work.clone(), saved: 1_700_000_000_000, origin: None })
    );

    let big =
        InputFile { path: work.missing.remove(0), content: Content::Attached(0), length: 1 << 30 };
    work.runs.iter_mut().for_each(|run| run.files.push(big.clone()));
    assert_eq!(work.to_stored(1_700_000_000_000, None).unwrap(), VERSION_1);
    assert!(Work::from_stored(&VERSION_1.replacen(":1,", ":2,", 1)).is_err());
}

/// A file that has the listings' own lines at their numbers.
fn stand_in(path: &str) -> Vec<String> {
    let mut lines = vec![String::new(); 2500];
    lines[0] = format!("package {};", path.rsplit_once('/').unwrap().0.replace('/', "."));
    let listings = listing::all().iter().filter(|listing| listing.path == path);
    for line in listings.flat_map(|listing| &listing.lines) {
        if let Some(number) = line.number {
            lines[number as usize - 1] += line.code;
        }
    }
    lines
}

#[test]
fn every_site_is_on_one_line_of_the_real_source() {
    for listing in listing::all().iter().filter(|listing| listing.is_hadoops()) {
        let source =
            RealSource::new(listing, stand_in(listing.path).join("\r\n").as_bytes()).unwrap();
        for line in &listing.lines {
            for (name, _) in &line.sites {
                let site = format!("{}:{name}", listing.method);
                let lines = source.around(listing, &site);
                let current: Vec<_> =
                    lines.iter().filter(|line| line.note(&site).is_some()).collect();
                assert_eq!(current.len(), 1, "{site}");
                assert!(line.number.is_none() || current[0].number == line.number, "{site}");
            }
        }
    }
}

#[test]
fn a_source_file_of_another_version_is_refused() {
    let listing = listed("src/main/LineRecordReader.java").unwrap();
    let refusal =
        |lines: &[String]| RealSource::new(listing, lines.join("\n").as_bytes()).err().unwrap().id;
    let mut lines = stand_in(listing.path);
    assert_eq!(refusal(&lines[..100]), "editor.source-short");
    lines.insert(1, "import java.util.List;".into());
    assert_eq!(refusal(&lines), "editor.source-version");
    lines[0] = "package org.apache.hadoop.mapred;".into();
    assert_eq!(refusal(&lines), "editor.source-package");
    assert!(listed("MyRecordReader.java").is_none());
}
