//! Scenarios as people write them, rightly and wrongly, and runs that pass a limit.

use serde_json::{Value, json};
use splitscope::i18n::Lang;
use splitscope::i18n::Message;
use splitscope::scenario::keys::{Key, unmodelled};
use splitscope::scenario::source::{Repeated, SliceCache};
use splitscope::scenario::{InputFile, Scenario};
use splitscope::timeline::Timeline;
use splitscope::view::report::report;
use std::rc::Rc;

const CLEAN: &str = r#"{
  "version": 1,
  "files": [{"path": "a.txt", "text": "one two\nthree four\nfive\n"}],
  "conf": {"dfs.blocksize": "12", "mapreduce.job.reduces": 2},
  "job": "word-count"
}"#;
const FORMAT: &str = "mapreduce.job.inputformat.class";
const COMBINE: &str = "org.apache.hadoop.mapreduce.lib.input.CombineTextInputFormat";

fn run(scenario: &Scenario) -> Result<Value, Message> {
    Ok(serde_json::to_value(report(&Timeline::complete(scenario)?, Lang::En)?).unwrap())
}

fn run_text(text: impl AsRef<[u8]>) -> Result<Value, Message> {
    run(&Scenario::parse(text.as_ref())?)
}

fn with_conf(conf: Value) -> Value {
    json!({"files": [{"path": "a", "text": "a\n"}], "conf": conf})
}

fn repeated(text: &str, length: u64, conf: Value) -> Value {
    json!({"files": [{"path": "a", "text": text, "length": length}], "conf": conf})
}

/// The refusal has this id, and names `named` in both languages.
#[track_caller]
fn assert_refused(scenario: impl ToString, id: &str, named: &str) {
    let refusal = run_text(scenario.to_string()).unwrap_err();
    assert_eq!(refusal.id, id);
    for lang in Lang::ALL {
        assert!(lang.text(&refusal).contains(named), "{}", lang.text(&refusal));
    }
}

#[test]
fn a_bom_crlf_and_stray_spaces_change_nothing() {
    let spaced = CLEAN
        .replace("\"12\"", "\" 12 \"")
        .replace("\"dfs", "\" dfs")
        .replace("count\"", "count \"");
    for saved in
        [format!("\u{feff}{CLEAN}"), CLEAN.replace('\n', "\r\n"), format!("\n {spaced}\n\n")]
    {
        assert_eq!(run_text(&saved), run_text(CLEAN), "{saved}");
    }
}

#[test]
fn a_stray_space_in_a_name_is_kept_and_pointed_out() {
    let report = run_text(CLEAN.replace("a.txt", "a.txt ")).unwrap();
    assert_eq!(report["tasks"][0]["split"][0]["path"], "a.txt ");
    assert!(report["notices"][0].as_str().unwrap().contains("\"a.txt \""));
}

#[test]
fn a_saved_scenario_opens_as_it_was() {
    let text = json!({
        "title": "<b>", "job": "line-count", "combiner": true, "nodes": 3, "reader": {"seeks": true},
        "files": [{"path": "d/é", "base64": "/w0K", "length": 7}, {"path": "b", "text": "\u{feff}x\r"}],
        "conf": {"mapred.max.split.size": 4, "unknown": true},
    });
    let scenario = Scenario::parse(text.to_string().as_bytes()).unwrap();
    assert_eq!(Scenario::parse(scenario.to_json().unwrap().to_string().as_bytes()), Ok(scenario));
}

#[test]
fn a_mistake_is_refused_with_its_place() {
    assert_refused(CLEAN.replace("2},", "2},,"), "refusal.json", "4");
    assert_refused(CLEAN.replace("\"job\"", "\"jobs\""), "refusal.unknown-field", "jobs");
    assert_refused(CLEAN.replace("\"version\"", "\"job\""), "refusal.repeated-field", "job");
    assert_refused(json!({"version": 7, "inputs": []}), "refusal.newer-version", "7");
    assert_refused(json!({"files": [{"text": ""}]}), "refusal.missing", "files[0].path");
    assert_refused(
        json!({"files": [{"path": "a", "base64": "?"}]}),
        "refusal.base64",
        "files[0].base64",
    );
    assert_refused(json!({"files": [], "nodes": 10}), "refusal.not-a-number", "nodes");
    assert_refused(json!({"files": [], "job": "grep"}), "refusal.unknown-job", "grep");
    assert_refused(json!({"files": [], "combiner": true}), "refusal.combiner", "identity");
    assert_refused(
        with_conf(json!({"dfs.blocksize": 1.5})),
        "refusal.not-a-setting",
        "dfs.blocksize",
    );
    assert_refused(repeated("", 5, json!({})), "refusal.nothing-to-repeat", "a");
    let files = |paths: &[&str]| json!({"files": paths.iter().map(|path| json!({"path": path, "text": "x"})).collect::<Value>()});
    assert_refused(files(&["../a"]), "refusal.path-shape", "../a");
    assert_refused(files(&["d", "d/a"]), "refusal.same-path", "d");
    assert_refused(files(&["a.snappy"]), "compress.unknown-codec", "a.snappy");
    let sequence = COMBINE.replace("CombineText", "SequenceFile");
    assert_refused(
        with_conf(json!({FORMAT: sequence})),
        "refusal.format",
        "SequenceFileInputFormat",
    );
    let utf16: Vec<u8> =
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run_text(utf16).unwrap_err().id, "refusal.not-utf8");
}

#[test]
fn a_key_without_effect_gets_a_notice() {
    let notices = |conf| run_text(with_conf(conf).to_string()).unwrap()["notices"].to_string();
    assert!(notices(json!({"dfs.blocksise": 4})).contains("dfs.blocksize"));
    assert!(
        notices(json!({FORMAT: COMBINE, "mapred.min.split.size": 4}))
            .contains("mapred.min.split.size")
    );
    assert!(notices(json!({"dfs.block.size": 4, "dfs.blocksize": 8})).contains("dfs.block.size"));
    assert_eq!(notices(json!({"mapred.min.split.size": 4, "dfs.replication": 1})), "[]");
}

#[test]
fn a_key_that_would_change_the_result_is_refused_under_any_name() {
    for (key, value) in [
        ("mapreduce.output.fileoutputformat.compress", "TRUE"),
        ("mapred.output.compress", "true"),
        ("mapreduce.job.partitioner.class", "MyPartitioner"),
        ("mapred.output.key.comparator.class", "Descending"),
        ("mapreduce.job.output.group.comparator.class", "ByYear"),
        (" mapreduce.combine.class ", "Sum"),
        ("mapreduce.job.max.map", "1"),
        ("mapreduce.input.fileinputformat.inputdir", "/other"),
        ("mapreduce.output.basename", "Part"),
        ("mapred.mapper.class", "Old"),
    ] {
        assert_refused(with_conf(json!({key: value})), "refusal.unmodelled-key", key);
    }
    for conf in [
        json!({"mapred.output.compress": true, "mapreduce.output.fileoutputformat.compress": "False"}),
        json!({"mapreduce.job.max.map": -1, "mapreduce.reduce.shuffle.input.buffer.percent": "0.70"}),
    ] {
        assert_eq!(run_text(with_conf(conf).to_string()).unwrap()["status"], "succeeded");
    }
}

#[test]
fn a_name_is_suggested_only_when_it_is_near() {
    let notice = |key| Lang::En.text(&unmodelled::notice(key));
    for (typed, meant) in [
        ("mapperduce.input.fileinputformat.split.maxsize", Key::MaxSize.name()),
        ("split.maxsize", Key::MaxSize.name()),
        ("DFS.BlockSize", Key::BlockSize.name()),
        ("mapred.reduce.task", Key::Reduces.name()),
        ("mapreduce.job.queue.name", "mapreduce.job.queuename"),
    ] {
        assert!(notice(typed).ends_with(&format!("Did you mean {meant}?")), "{}", notice(typed));
    }
    for key in ["my.stop.words", "x", "", "mapreduce.job.colour", "mapreduce.map.memory.mb"] {
        assert!(!notice(key).contains("Did you mean"), "{}", notice(key));
    }
    assert!(notice("mapreduce.map.memory.mb").contains("one of Hadoop's settings"));
    assert!(notice("mapred.map.tasks").contains("number of splits"));
}

#[test]
fn every_deprecated_name_of_a_modelled_key_is_modelled() {
    let lines = include_str!("../src/scenario/keys/hadoop-keys.txt").lines();
    for (old, current) in lines.filter_map(|line| line.split_once(' ')) {
        assert_eq!(Key::named(old), Key::named(current), "{old}");
    }
}

#[test]
fn no_setting_makes_it_panic_or_hang() {
    let odd = [
        "0",
        "-1",
        "1",
        "2147483647",
        "-2147483648",
        "9223372036854775807",
        "-9223372036854775808",
        "8e",
        "",
        "x",
    ];
    let formats = splitscope::scenario::keys::Format::ALL;
    let (mut ran, mut refused) = (0, 0);
    for (key, format) in Key::ALL.iter().flat_map(|&key| formats.map(|format| (key, format))) {
        for value in odd {
            let files =
                vec![InputFile::new("a", b"one\n\ntwo three\n"), InputFile::new("empty", b"")];
            let mut scenario = Scenario { files, nodes: 2, ..Scenario::default() };
            scenario.set(Key::BlockSize, Some("4".into()));
            scenario.set(Key::InputFormat, Some(format.class_name()));
            scenario.set(key, Some(value.into()));
            *(if run(&scenario).is_ok() { &mut ran } else { &mut refused }) += 1;
        }
    }
    assert!(ran > 500 && refused > 50, "{ran} ran, {refused} refused");
}

#[test]
fn each_limit_refuses_by_its_name() {
    assert_refused(format!("{CLEAN}{}", " ".repeat(32 << 20)), "refusal.scenario-too-large", "32");
    let files = |count: usize| {
        (0..count).map(|name| json!({"path": name.to_string(), "text": ""})).collect::<Value>()
    };
    assert_refused(json!({"files": files(10_001)}), "refusal.too-many-files", "10000");
    let deep = |top, depth| json!({"path": format!("{top}/{}a", "d/".repeat(depth)), "text": ""});
    assert_refused(json!({"files": [deep(0, 10_000)]}), "refusal.path-too-deep", "998");
    let wide: Vec<Value> = (0..11).map(|top| deep(top, 990)).collect();
    assert_refused(json!({"files": wide}), "refusal.too-many-directories", "10000");
    let delimiter = json!({"textinputformat.record.delimiter": "x".repeat(257)});
    assert_refused(with_conf(delimiter), "refusal.delimiter-too-long", "256");
    let endless = repeated("x", 4 << 20, json!({"dfs.blocksize": 1024}));
    assert_refused(endless, "refusal.line-spans-splits", "2000");
    assert_refused(repeated("a\n", 1 << 50, json!({})), "refusal.too-many-splits", "100,000");
    assert_refused(
        repeated("a\n", 1 << 50, json!({FORMAT: COMBINE})),
        "refusal.too-many-chunks",
        "1,000,000",
    );
    assert_refused(
        with_conf(json!({"mapreduce.job.reduces": 10_001})),
        "refusal.too-many-reduces",
        "10000",
    );
    assert_refused(
        with_conf(json!({"io.file.buffer.size": 1 << 30})),
        "refusal.buffer-size",
        "io.file.buffer.size",
    );
    let one_block = json!({FORMAT: "MyFileInputFormat", "dfs.blocksize": "1g"});
    assert_refused(repeated("a", 257 << 20, one_block), "refusal.record-too-large", "256");
}

#[test]
fn a_file_read_in_slices_gives_the_same_bytes_in_any_order() {
    let mut random = fastrand::Rng::with_seed(7);
    let whole: Rc<[u8]> = (0..3_000_001).map(|_| random.u8(..)).collect();
    let length = whole.len() as u64;
    let sliced =
        Rc::<SliceCache>::default().wrap(0, length, 1 << 20, Repeated::new(whole.clone(), length));
    let mut offset = 0;
    for _ in 0..500 {
        offset = if offset == whole.len() || random.u8(..20) == 0 {
            random.usize(..whole.len())
        } else {
            offset
        };
        let mut read = vec![0; random.usize(..200_000).min(whole.len() - offset)];
        sliced.read_at(offset as u64, &mut read).unwrap();
        assert!(read == whole[offset..][..read.len()], "at {offset}");
        offset += read.len();
    }
}
