//! Links, and `splitscope picture`. The pinned links have been handed out: they must open for good.
#![cfg(not(target_arch = "wasm32"))]

use base64::prelude::*;
use miniz_oxide::deflate::compress_to_vec_zlib;
use splitscope::scenario::link::Link;
use splitscope::scenario::{Content, InputFile, JobKind, ReaderSwitches, Scenario, limits};
use splitscope::timeline::Timeline;
use splitscope::timeline::navigation::Move;
use splitscope::view::viewer::Viewer;
use std::process::Command;

const ONE_RUN: &str = "\
    https://example.edu/#lang=en&at=map-1/record-0/Mapper.map:call&v1=eJxFj70OwjAMhF8lurlU_GzZmH\
    gIYGgTFwzFQYmLgKrvjgsD053us-zzfsSDcuEk8KsKytoTPMKgi56FUKHjngr8fsS90bOxVa1PNaBk4rF1XWaS6FicEJ\
    kW1_yzaNFBdil9wWnWdlDXkiplF5psg8WxHgTTsUJI0sGPiF2p2z6Fa-H3XGiztou35p4pDoHqS2rrn7VqWGKqYJFZji\
    T2xMuWfQBsQEmR";
const COMPARISON: &str = "\
    #view=compact&lang=zh&at=end&v1=eJxNkD1OxDAQha-CpjZZLSCE3CHR0dLtpvDPBIY4dmQ7G0QUiW7hRhwIxDUY\
    wwa2sj3vk-e9t5lghzFR8CDXAjJlhyDh83X_9bYHAT5YTCDPBTwGzcIYoj01YfCZRRM6TR4jyBwHFNCQK_Bmgl7lB6ZV\
    lZ8KmJEPCR_vLyd6G7eeRw79fWHO1rP44-1Ks6RVwssLfq7G61uY67LINyAnsE2qtAumTfTMNq8EdKqPaAeDFfl-yFWx\
    8HNrQuxUPkwtxSqiGTjoDn_dzgIiKlvMT5B6RzkrXbI3yiXOkhDbtAQjT5mU46XpbiTzT3Uqtukm-OXTkuW4z6WReunP\
    cV-H_ub6G-i7hHA";

/// Every field of version 1.
const SCENARIO: &str = r#"{"version": 1, "title": "切片", "nodes": 3, "job": "word-count", "combiner": true,
    "files": [{"path": "a.txt", "text": "一 b\r\n", "length": 21}, {"path": "d/b", "base64": "/wAK"}],
    "conf": {"dfs.blocksize": 8, "mapreduce.input.fileinputformat.input.dir.recursive": true},
    "reader": {"splittable": false, "seeks": true, "initializesTwice": false, "marksDone": true}}"#;

fn pinned() -> Scenario {
    let setting = |key: &str, value: &str| (key.to_owned(), value.to_owned());
    Scenario {
        title: "切片".into(),
        files: vec![
            InputFile { length: 21, ..InputFile::new("a.txt", "一 b\r\n".as_bytes()) },
            InputFile::new("d/b", b"\xff\0\n"),
        ],
        conf: vec![
            setting("dfs.blocksize", "8"),
            setting("mapreduce.input.fileinputformat.input.dir.recursive", "true"),
        ],
        job: JobKind::WordCount,
        combiner: true,
        nodes: 3,
        sort_buffer: None,
        program: None,
        reader: ReaderSwitches {
            splittable: false,
            seeks: true,
            initializes_twice: false,
            marks_done: true,
        },
    }
}

fn packed(text: &[u8]) -> String {
    format!("v1={}", BASE64_URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(text, 1)))
}

fn refusal(link: &str) -> String {
    Link::parse(link).expect_err(link).id.into()
}

#[test]
fn version_1_opens_for_good() {
    assert_eq!(Scenario::parse(SCENARIO.as_bytes()), Ok(pinned()));

    let link = Link::parse(COMPARISON).unwrap();
    let second = Scenario { files: pinned().files, job: JobKind::LineCount, ..Scenario::default() };
    assert_eq!(link.runs, [pinned(), second]);
    assert_eq!((link.get("lang"), link.get("view")), (Some("zh"), Some("compact")));

    let link = Link::parse(ONE_RUN).unwrap();
    let mut timeline = Timeline::new(&link.runs[0], &|_, _| None).unwrap();
    timeline.survey.finish();
    let mut viewer = Viewer::new(timeline, 80);
    let place = link.get("at").unwrap().parse().unwrap();
    viewer.move_to(viewer.timeline.go(viewer.position, Move::To(place)).unwrap());
    let view = viewer.view().unwrap().step;
    assert_eq!(view.current_record().unwrap().value.head, b"Good is good but better carries it");
}

#[test]
fn what_is_packed_comes_back() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..200 {
        let mut text = || {
            (0..random.usize(..20))
                .map(|_| random.choice("a #&=%+<\"\0切😀".chars().collect::<Vec<_>>()).unwrap())
                .collect()
        };
        let (settings, title) = (vec![("at", text()), ("panes", text())], text());
        let bytes: Vec<u8> = (0..random.usize(..300)).map(|_| random.u8(..)).collect();
        let first = Scenario { title, files: vec![InputFile::new("a", &bytes)], ..pinned() };
        let runs = [first.clone(), Scenario { nodes: 9, ..first }][..random.usize(..=2)].to_vec();
        let link = Link { settings, runs };
        assert_eq!(Link::parse(&link.short_fragment().unwrap()), Ok(link));
    }
}

#[test]
fn each_kind_of_bad_link_has_its_refusal() {
    let run = r#"{"files": [{"path": "a", "text": ""}]}"#;
    let json = |text: &str| packed(text.replace("RUN", run).as_bytes());
    let links = [
        ("top".into(), "link.damaged"),
        ("lessn=splits".into(), "link.damaged"),
        ("lang=en&lang=zh".into(), "link.damaged"),
        ("at=%ff".into(), "link.damaged"),
        ([json("[RUN]"), json("[RUN]")].join("&"), "link.damaged"),
        ("v2=abc".into(), "link.newer"),
        ("v1=".into(), "link.cut"),
        ("runs=1&lang=en&at=end".into(), "link.cut"),
        (json("[]"), "link.cut"),
        (json("RUN"), "link.cut"),
        (json("[RUN, RUN]"), "link.cut"),
        (json(r#"[{"version": 3}]"#), "refusal.newer-version"),
        (json(&"[".repeat(1_000_000)), "refusal.json"),
        (packed(&vec![b' '; limits::SCENARIO_BYTES as usize + 1]), "link.enormous"),
    ];
    for (link, id) in links {
        assert_eq!(refusal(&link), id, "{link:.80}");
    }
}

#[test]
fn a_link_that_is_cut_anywhere_in_its_runs_is_refused() {
    for end in COMPARISON.find("v1=").unwrap() + 1..COMPARISON.len() {
        assert!(refusal(&COMPARISON[..end]).starts_with("link."));
    }
}

#[test]
fn damage_never_opens_other_runs_or_panics() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut damage = |text: &str| {
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..bytes.len());
            match random.u8(..3) {
                0 => drop(bytes.remove(at)),
                1 => bytes[at] = random.alphanumeric() as u8,
                _ => bytes.insert(at, *random.choice(b"#&=%-_ \"[{,09\xe5").unwrap()),
            }
        }
        bytes
    };
    let runs = Link::parse(COMPARISON).unwrap().runs;
    let (mut refused, mut opened) = (0, 0);
    for _ in 0..3000 {
        match Link::parse(&String::from_utf8_lossy(&damage(COMPARISON))) {
            Ok(link) => assert!(link.runs.is_empty() || link.runs == runs),
            Err(_) => refused += 1,
        }
        // Past the checksum: whatever opens can be shared again.
        if let Ok(link) = Link::parse(&packed(&damage(&format!("[{SCENARIO}]")))) {
            assert_eq!(
                Link::parse(&link.fragment().unwrap()).unwrap().runs[0].files,
                link.runs[0].files
            );
            opened += 1;
        }
    }
    assert!(refused > 2000 && opened > 50, "{refused} {opened}");
}

#[test]
fn what_cannot_go_in_a_link_is_refused() {
    let refusal = |file| {
        let runs = vec![Scenario { files: vec![file], ..Scenario::default() }];
        Link { settings: Vec::new(), runs }.short_fragment().unwrap_err().id
    };
    let mut random = fastrand::Rng::with_seed(1);
    let noise: Vec<u8> = (0..13_000).map(|_| random.u8(..)).collect();
    assert_eq!(refusal(InputFile::new("a", &noise)), "link.too-long");
    let attached = InputFile { content: Content::Attached(0), ..InputFile::new("a", b"a") };
    assert_eq!(refusal(attached), "refusal.attached-file");
}

#[test]
fn the_command_line_takes_a_link() {
    let splitscope = |arguments: &[&str]| {
        let output =
            Command::new(env!("CARGO_BIN_EXE_splitscope")).args(arguments).output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    };
    let cases: [(&[&str], i32, &str); 6] = [
        (&["run", "--json", ONE_RUN], 0, r#"[36,"Good is good but better carries it"]"#),
        (&["picture", ONE_RUN, "--step"], 0, "Mapper.run › Mapper.map</text>"),
        (&["picture", COMPARISON], 0, "TextInputFormat · job: count lines · job ended"),
        (&["picture", ONE_RUN, "--at", "map-9"], 2, "task"),
        (&["run", &ONE_RUN[..ONE_RUN.len() - 4]], 2, "cut short"),
        (&["run", "#lesson=splits"], 2, "holds no scenario"),
    ];
    for (arguments, status, text) in cases {
        let (got, output) = splitscope(arguments);
        assert!(got == status && output.contains(text), "{arguments:?}: {output}");
    }
}

#[test]
fn punctuation_after_a_link_is_no_part_of_it() {
    for link in [ONE_RUN, "#lesson=splits", "#src=a.json"] {
        for ending in [".", ").", "%E3%80%82", "！"] {
            assert_eq!(Link::parse(&format!("{link}{ending}")), Link::parse(link));
        }
    }
    assert_eq!(Link::parse(&format!("{ONE_RUN}，请打开")), Link::parse(ONE_RUN));
}

#[test]
fn the_address_wins_over_the_link_attribute_and_that_over_the_others() {
    let resolve = |texts: [&str; 3]| {
        let [attributes, link, address] = texts.map(|text| Link::parse(text).unwrap());
        let Link { mut settings, runs } = Link::resolve(attributes, link, address);
        settings.sort();
        (Link { settings, runs: Vec::new() }.fragment().unwrap(), runs.len())
    };
    let attributes = "lesson=splits&at=submit&theme=dark";
    assert_eq!(
        resolve([attributes, "page=2", "lang=zh"]),
        ("at=submit&lang=zh&lesson=splits&page=2&theme=dark".into(), 0)
    );
    assert_eq!(
        resolve([attributes, COMPARISON, "lang=en"]),
        ("at=end&lang=en&theme=dark&view=compact".into(), 2)
    );
    assert_eq!(
        resolve([attributes, COMPARISON, "src=a.json"]),
        ("at=submit&src=a.json&theme=dark".into(), 0)
    );
}

#[test]
fn a_picture_has_its_colours_on_its_shapes() {
    let svg = Command::new(env!("CARGO_BIN_EXE_splitscope")).args(["picture", ONE_RUN]).output();
    let svg = String::from_utf8(svg.unwrap().stdout).unwrap();
    let shapes = svg.split('<').filter(|tag| tag.starts_with("rect"));
    assert!(shapes.clone().count() > 10 && shapes.clone().all(|tag| tag.contains(" fill=")));
    assert!(shapes.clone().any(|tag| tag.contains(r##"fill="#1766a8""##)));
}
