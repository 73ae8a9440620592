//! Inputs that Hadoop misreads get their finding, and inputs that only resemble them get none.

use splitscope::findings::{Depth, Review};
use splitscope::hadoop::io::compress::Codec;
use splitscope::i18n::Lang;
use splitscope::scenario::keys::{Format, Key};
use splitscope::scenario::{InputFile, JobKind, Scenario};
use splitscope::timeline::Timeline;
use splitscope::timeline::navigation::Move;
use splitscope::view::picture::{self, Options};
use splitscope::view::verdict::Verdict;
use splitscope::view::viewer::Viewer;

fn job(job: JobKind, files: &[(&str, &[u8])], conf: &[(Key, &str)]) -> Scenario {
    let files = files.iter().map(|(path, bytes)| InputFile::new(*path, bytes)).collect();
    let conf = conf.iter().map(|(key, value)| (key.name().into(), (*value).into())).collect();
    Scenario { files, conf, job, ..Scenario::default() }
}

fn words(path: &str, bytes: &[u8]) -> Scenario {
    job(JobKind::WordCount, &[(path, bytes)], &[])
}

/// Also checks that every sentence is complete in both languages, and that every place exists.
fn review(scenario: &Scenario, depth: Depth) -> Review {
    let timeline = Timeline::complete(scenario).unwrap();
    let review = Review::of(&timeline, depth).unwrap();
    for (lang, sentence) in review.sentences().flat_map(|it| Lang::ALL.map(|lang| (lang, it))) {
        let template = lang.template(sentence).unwrap_or_else(|| panic!("{sentence:?}"));
        for blank in template.split('{').skip(1) {
            let name = blank.split(['|', '}']).next().unwrap();
            assert!(sentence.get(name).is_some(), "{name} is missing in {sentence:?}");
        }
    }
    for finding in &review.findings {
        timeline.go(Default::default(), Move::To(finding.place.clone())).unwrap();
    }
    review
}

fn ids(scenario: &Scenario) -> Vec<&'static str> {
    review(scenario, Depth::Full).findings.iter().map(|finding| finding.id.name()).collect()
}

fn said(scenario: &Scenario) -> String {
    let review = review(scenario, Depth::Quick);
    review.sentences().map(|sentence| Lang::En.text(sentence)).collect::<Vec<_>>().join(" ")
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

const NONE: [&str; 0] = [];

#[test]
fn other_encodings_are_named_where_the_job_decodes_them() {
    let gbk = encoding_rs::GB18030.encode("ok\n北京 南京 𠀀\n").0;
    let finding = &review(&words("a", &gbk), Depth::Full).findings[0];
    assert_eq!((finding.id.name(), finding.at.as_deref()), ("not-utf-8", Some("a:2")));
    assert_eq!(finding.place.to_string(), "map-0/record-1");
    assert_eq!((finding.evidence[0].from, finding.evidence[0].to), (3, 7));
    assert!(said(&words("a", &gbk)).contains("GB18030 for \"北京 南京 𠀀\""));
    assert!(said(&words("a", b"na\xefve caf\xe9\n")).contains("windows-1252 for \"naïve café\""));
    assert_eq!(ids(&words("a", b"caf\xe9")), ["not-utf-8"]);
    assert_eq!(ids(&words("a.gz", &Codec::Gzip.compress(&gbk, None))), ["not-utf-8"]);
    let damaged = ["北京".as_bytes(), b"\xff\n"].concat();
    assert!(said(&words("a", &damaged)).contains("mend the bytes at offset 6"));
    let copied = job(JobKind::Identity, &[("a", &gbk)], &[]);
    assert_eq!(ids(&copied), NONE);
    assert!(said(&copied).contains("does no harm here"));
}

#[test]
fn utf16_is_found_with_and_without_its_mark() {
    for text in ["id,name\r\n1,fox\r\n", "你好\n", "北京 南京\n上海\n", "no line end"] {
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            for mark in ["", "\u{feff}"] {
                let bytes = utf16(&format!("{mark}{text}"), to_bytes);
                let scenario = job(JobKind::LineCount, &[("a", &bytes)], &[]);
                assert_eq!(ids(&scenario), ["not-utf-8"], "{bytes:x?}");
            }
        }
    }
}

#[test]
fn utf8_that_is_cut_is_still_utf8() {
    for length in 0..30 {
        let mut scenario = job(JobKind::WordCount, &[], &[(Key::BlockSize, "2")]);
        scenario
            .files
            .push(InputFile { length, ..InputFile::new("a", "a北京 😀\n".as_bytes()) });
        assert_eq!(ids(&scenario), NONE, "{length}");
    }
}

#[test]
fn binary_formats_are_named_with_their_cure() {
    let [gzip, zlib, bzip2] = Codec::ALL.map(|codec| codec.compress(b"one\ntwo\n", None));
    let mut random = fastrand::Rng::with_seed(1);
    let noise: Vec<u8> = (0..500).map(|_| random.u8(..)).collect();
    let cases: [(&str, &[u8], &str); 11] = [
        ("a.gzip", &gzip, "end in .gz"),
        ("a.bzip2", &bzip2, "end in .bz2"),
        ("a.z", &zlib, "end in .deflate"),
        ("a.gz", &Codec::Gzip.compress(&gzip, None), "once decompressed"),
        ("a.zip", b"PK\x03\x04\x14\0\0\0", "no codec for zip"),
        ("part-r-00000", b"SEQ\x06\x19org.apache.hadoop.io.Text", "SequenceFileInputFormat"),
        ("a", b"PAR1\x15\x04\x15\x10", "ParquetInputFormat"),
        ("a", b"Obj\x01\x02\x16avro.schema", "AvroKeyInputFormat"),
        ("a", b"ORC\x11\0\0\n\x06", "OrcInputFormat"),
        ("a", b"\0\0\0\x01\0\0\0\x02", "binary data"),
        ("a", &noise, "binary data"),
    ];
    for (path, bytes, expected) in cases {
        let scenario = job(JobKind::LineCount, &[(path, bytes)], &[]);
        assert_eq!(ids(&scenario), ["binary-as-text"], "{expected}");
        assert!(said(&scenario).contains(expected), "{}", said(&scenario));
    }
    let whole = [(Key::InputFormat, "MyFileInputFormat")];
    assert_eq!(ids(&job(JobKind::MergeFiles, &[("a", &noise), ("b.gz", &gzip)], &whole)), NONE);
}

#[test]
fn text_that_resembles_a_fault_gets_no_finding() {
    let texts = [
        "",
        "\n\n",
        "\u{feff}",
        "ORCHARD\nORC\n",
        "PAR1,PAR2\n",
        "SEQ\x01NAME\n1\x01fox\n",
        "BZh9 is a header\n",
        "x^2\n",
        "a\0b\nc\0d\n",
        "\x1b[31mred\x1b[0m\n",
        "\u{fffd} was in the source\n",
        "1,\"a, b\",\"say \"\"hi\"\"\"\n2,\"\",\"c\"\r\n",
        "a 5\" pipe\nand a 6\" one\n",
        "1,5\",x\n2,6\",y\n",
        "He said, \"come\nhere\", and left.\n",
        "\"Come\nhere\", he said.\n",
        "\"Come\nhere.\"\n",
        "\t\"Come\nhere.\"\n",
        "1,\"never closed\n2,b\n",
        "1,\"stray\n2,\"b\"\n",
        "{\"a\":\"x,\"}\n{\"a\":\",y\"}\n",
        "[\n\"a\",\n\"b\"\n]\n",
    ];
    for text in texts {
        assert_eq!(ids(&words("a.txt", text.as_bytes())), NONE, "{text:?}");
    }
}

#[test]
fn a_quoted_line_break_is_found_in_any_dialect() {
    let texts = [
        ("a", "1,\"top\nbottom\"\n"),
        ("a", "\u{feff}\"top\r\nbottom\";2\r\n"),
        ("a", "1\t\"ok\"\t\"say \"\"a\"\"\nb\""),
        ("a.CSV", "note\n\"top\nbottom\"\n"),
    ];
    for (path, text) in texts {
        assert_eq!(ids(&words(path, text.as_bytes())), ["quoted-line-break"], "{text:?}");
    }
    let rows: &[(&str, &[u8])] = &[("a.csv", b"1,\"top\nbottom\"\r\n2,\"flat\"\r\n")];
    let with = |key, value| job(JobKind::Identity, rows, &[(key, value)]);
    assert!(said(&with(Key::BlockSize, "6")).contains("different map tasks"));
    assert!(!said(&with(Key::BlockSize, "64")).contains("different map tasks"));
    assert_eq!(ids(&with(Key::Delimiter, "\r\n")), NONE);
    assert_eq!(ids(&with(Key::InputFormat, "MyFileInputFormat")), NONE);
}

#[test]
fn a_delimiter_or_separator_must_occur_in_some_file() {
    let delimited = |files, text| job(JobKind::Identity, files, &[(Key::Delimiter, text)]);
    assert_eq!(ids(&delimited(&[("a", b"x\ny\n")], "\\n")), ["delimiter-not-found"]);
    assert_eq!(ids(&delimited(&[("a", b"x\ny\n")], "\r\n")), ["delimiter-not-found"]);
    assert_eq!(ids(&delimited(&[("a", b"x"), ("b", b"y;")], ";")), NONE);
    assert_eq!(ids(&delimited(&[("a", b"")], ";")), NONE);
    let class = Format::KeyValueText.class_name();
    let separated = |text: &str, separator| {
        let conf =
            [(Key::InputFormat, &*class), (Key::Separator, separator), (Key::Delimiter, "#")];
        ids(&job(JobKind::Identity, &[("a", text.as_bytes())], &conf))
    };
    for (text, separator) in [("a,1\n", ""), ("a，1\n", "，"), ("a\t1\n", "\\t"), ("a\nb\n", "\n")]
    {
        assert_eq!(separated(text, separator), ["separator-not-found"], "{separator:?}");
    }
    assert_eq!(separated("heading\na,1\n", ","), NONE);
    assert_eq!(separated("\n\n", ","), NONE);
}

#[test]
fn the_quick_check_says_what_it_has_not_read_and_the_full_one_reads_it() {
    let line = format!("{}\n", "北京".repeat(1000));
    let mut text = line.repeat(1500).into_bytes();
    text.extend(b"1,\"a\nb\"\n");
    let scenario = job(JobKind::LineCount, &[("a", &text)], &[]);
    assert!(said(&scenario).contains("checked in 4 MiB of the 8.6 MiB"));
    let full = review(&scenario, Depth::Full);
    let [finding] = &full.findings[..] else { panic!("{full:?}") };
    assert_eq!(finding.at.as_deref(), Some("a:1501"));
    assert_eq!((finding.place.to_string(), full.notes.len()), ("map-0/record-1500".into(), 0));
    let late = job(JobKind::LineCount, &[("a", &text)], &[(Key::Delimiter, ",")]);
    assert_eq!(review(&late, Depth::Quick).findings, []);
}

#[test]
fn faults_of_the_audit_and_failures_are_findings_too() {
    let conf = [(Key::InputFormat, "MyFileInputFormat"), (Key::BlockSize, "4")];
    let whole = job(JobKind::MergeFiles, &[("a", b"one\ntwo\n")], &conf);
    assert_eq!(ids(&whole), ["reader-repeats-records", "reader-loses-records"]);
    let mut seeking = whole;
    seeking.reader.seeks = true;
    assert_eq!(ids(&seeking), ["reader-cuts-records"]);
    let headline = review(&seeking, Depth::Quick).headline;
    assert!(Lang::Zh.text(&headline).contains("完整的记录"), "nothing is lost or repeated");
    assert_eq!(ids(&words("_a", b"data\n")), ["records-lost"]);
    assert_eq!(ids(&words("d/a", b"data\n")), ["job-fails"]);
}

#[test]
fn files_that_tools_keep_beside_the_data_are_not_lost_data() {
    let hidden = [".a.crc", "._SUCCESS.crc", ".DS_Store", "._a", "_logs/history", ".git/HEAD"];
    let mut files = hidden.map(|path| (path, &b"\0\0bytes"[..])).to_vec();
    assert!(said(&job(JobKind::Identity, &files, &[])).contains("no bytes"));
    files.push(("a", b"data\n"));
    assert_eq!(ids(&job(JobKind::Identity, &files, &[])), NONE);
}

#[test]
fn a_finding_reaches_the_verdict_and_the_picture() {
    let timeline = Timeline::complete(&words("a", b"ok\ncaf\xe9\n")).unwrap();
    let verdict = Verdict::of(&timeline).unwrap();
    assert_eq!((verdict.is_all_clear(), verdict.first_mark()), (false, Some(6)));
    assert_eq!(verdict.sentences[0].id, "finding.misread");
    let end = timeline.go(Default::default(), Move::To("end".parse().unwrap())).unwrap();
    let mut viewer = Viewer::new(timeline, 40);
    viewer.move_to(end);
    let options = Options { width: 600, ..Options::default() };
    let (svg, _) = picture::bytes(&viewer.view().unwrap(), &options);
    assert!(svg.contains("fault misread") && svg.contains("! not UTF-8"), "{svg}");
}
