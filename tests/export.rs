//! Exported projects. `./dev conform exports` runs them on real Hadoop.

#[allow(dead_code)]
mod support;

use serde_json::{Value, json};
use splitscope::export::{
    ProjectFile, as_program, d_options, driver_lines, files_left_out, project,
};
use splitscope::i18n::Lang;
use splitscope::i18n::Message;
use splitscope::scenario::{Content, InputFile, Scenario};
use splitscope::timeline::Timeline;
use splitscope::view::report::report;

const FORMAT: &str = "mapreduce.job.inputformat.class";
const DELIMITER: &str = "textinputformat.record.delimiter";

fn scenario(json: Value) -> Scenario {
    Scenario::parse(json.to_string().as_bytes()).unwrap()
}

fn export(json: Value) -> Result<Vec<ProjectFile>, Message> {
    let scenario = scenario(json);
    project(&scenario, &Timeline::complete(&scenario).unwrap(), Lang::En)
}

fn text<'a>(files: &'a [ProjectFile], path: &str) -> &'a str {
    str::from_utf8(&files.iter().find(|file| file.path == path).expect(path).bytes).unwrap()
}

#[test]
fn the_driver_uses_the_usual_calls_and_the_last_value_of_a_key() {
    let scenario = scenario(json!({
        "files": [],
        "conf": {
            "dfs.blocksize": "12",
            "mapred.max.split.size": "99",
            "mapreduce.input.fileinputformat.split.maxsize": "20",
            "mapreduce.job.reduces": "two",
            "mapreduce.map.java.opts": "not modelled",
            FORMAT: "org.apache.hadoop.mapreduce.lib.input.CombineTextInputFormat",
        },
        "job": "word-count",
        "combiner": true,
    }));
    assert_eq!(
        driver_lines(&scenario).join("\n"),
        r#"// hadoop fs -D dfs.blocksize=12 -D dfs.bytes-per-checksum=4 -put ...
Configuration conf = new Configuration();
conf.set("mapreduce.job.reduces", "two");
Job job = Job.getInstance(conf, "word-count");
job.setInputFormatClass(CombineTextInputFormat.class);
CombineTextInputFormat.setMaxInputSplitSize(job, 20);
job.setMapperClass(WordCountMapper.class);
job.setCombinerClass(IntSumReducer.class);
job.setReducerClass(IntSumReducer.class);
job.setOutputKeyClass(Text.class);
job.setOutputValueClass(IntWritable.class);"#
    );
    assert_eq!(d_options(&scenario).len(), 4);
}

#[test]
fn a_setting_stays_text_in_java_and_in_the_shell() {
    for (value, java, shell) in [
        ("\");//", r#""\");//""#, r#"'");//'"#),
        (r"\u0022", r#""\\u0022""#, r"'\u0022'"),
        ("'$(id)`", r#""'$(id)`""#, r"''\''$(id)`'"),
        ("\r\n'\u{1}", r#""\r\n'\u0001""#, r"$'\r\n\'\x01'"),
        ("。", "\"。\"", "'。'"),
        ("", "\"\"", "''"),
    ] {
        let scenario = scenario(json!({"files": [], "conf": {DELIMITER: value}}));
        assert_eq!(driver_lines(&scenario)[1], format!("conf.set(\"{DELIMITER}\", {java});"));
        assert_eq!(d_options(&scenario), [format!("-D {DELIMITER}={shell}")]);
    }
}

#[test]
fn the_reader_is_plain_java_as_the_switches_have_it() {
    for bits in 0..16 {
        let [splittable, seeks, twice, done] = [1, 2, 4, 8].map(|bit| bits & bit != 0);
        let files = export(json!({
            "files": [{"path": "a", "text": "one\n"}],
            "conf": {FORMAT: "MyFileInputFormat"},
            "reader": {"splittable": splittable, "seeks": seeks, "initializesTwice": twice, "marksDone": done},
        }))
        .unwrap();
        let java = ["src/MyFileInputFormat.java", "src/MyRecordReader.java"]
            .map(|path| text(&files, path))
            .concat();
        assert!(!java.contains("Switches"));
        assert_eq!(java.matches('{').count(), java.matches('}').count());
        let parts = ["isSplitable", "stream.seek(", "reader.initialize(", "done = true"];
        assert_eq!(parts.map(|part| java.contains(part)), [!splittable, seeks, twice, done]);
    }
}

#[test]
fn the_project_holds_the_input_and_what_to_expect() {
    let files = export(json!({
        "title": "<b>[x](y)\n# z",
        "files": [{"path": "d/it's", "text": "ab\n", "length": 3_000_000}, {"path": "c", "text": "x\n", "length": 5}],
        "conf": {"dfs.blocksize": "1m", "mapred.input.dir.recursive": true},
        "job": "line-count",
    }))
    .unwrap();
    assert_eq!(text(&files, "input/c"), "x\nx\nx");
    assert_eq!(text(&files, "patterns/0"), "ab\n");
    assert!(text(&files, "run.sh").contains(r"repeat patterns/0 3000000 'input/d/it'\''s'"));
    assert_eq!(text(&files, "expected/part-r-00000"), "lines\t1000003\n");
    assert!(
        text(&files, "expected/log.txt")
            .starts_with("number of splits:4\nMap input records=1000003\n")
    );
    let readme = text(&files, "README.md");
    assert!(readme.starts_with(r"# \<b\>\[x\](y)") && !readme.contains("\n# z"), "{readme}");
    assert!(!readme.contains("min-block-size"));
}

#[test]
fn the_readme_says_what_tiny_blocks_need() {
    let files = json!([{"path": "a", "text": "x", "length": 20_002}]);
    let conf = json!({"dfs.blocksize": 2, "mapred.min.split.size": 99_999});
    let files = export(json!({"files": files, "conf": conf})).unwrap();
    let readme: String = text(&files, "README.md").split_whitespace().collect();
    assert!(readme.contains("min-block-size</name><value>2<"));
    assert!(readme.contains("max-blocks-per-file</name><value>10001<"));
}

#[test]
fn a_name_that_a_disk_would_misread_is_refused() {
    let refusal = export(json!({"files": [{"path": r"..\x", "text": ""}]})).err().unwrap();
    assert_eq!(refusal.id, "export.name");
}

#[test]
fn a_scaled_sort_buffer_is_left_out_of_the_result_to_expect() {
    let conf = json!({"mapreduce.output.textoutputformat.separator": ",", "io.sort.factor": 2});
    let files = json!([{"path": "a", "text": "to be or not to be\n", "length": 190}]);
    let mut scenario = json!({"files": files, "conf": conf, "job": "word-count", "combiner": true});
    let real = export(scenario.clone()).unwrap();
    (scenario["version"], scenario["sortBuffer"]) = (2.into(), 256.into());
    let scaled = export(scenario).unwrap();
    assert_eq!(text(&scaled, "expected/log.txt"), text(&real, "expected/log.txt"));
    assert!(text(&scaled, "expected/log.txt").contains("\nSpilled Records=8\n"));
    assert!(text(&scaled, "expected/part-r-00000").starts_with("be,20\n"));
    assert!(text(&scaled, "README.md").contains("scale model"));
    assert!(
        text(&scaled, "src/Driver.java").contains(r#"set("mapreduce.task.io.sort.factor", "2")"#)
    );
}

#[test]
fn checksum_files_are_left_out() {
    let input = ["a", ".a.crc", "_SUCCESS"].map(|path| json!({"path": path, "text": "x"}));
    let files = export(json!({"files": input})).unwrap();
    let held = files.iter().filter_map(|file| file.path.strip_prefix("input/"));
    assert_eq!(held.collect::<Vec<_>>(), ["a", "_SUCCESS"]);
    assert!(text(&files, "README.md").contains("Checksum files"));
}

#[test]
fn attached_files_that_do_not_fit_are_named() {
    let file = |path: &str, mib: u64| InputFile {
        path: path.into(),
        content: Content::Attached(0),
        length: mib << 20,
    };
    let files = vec![file("a", 40), file("b", 40), file(".b.crc", 99), file("c", 24)];
    assert_eq!(files_left_out(&Scenario { files, ..Scenario::default() }), ["b"]);
}

#[cfg(not(target_arch = "wasm32"))]
#[test]
fn the_command_writes_the_same_files_to_a_directory_and_a_zip_and_overwrites_nothing() {
    use std::fs;
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("切片.txt"), "one two\n").unwrap();
    let export = |to| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_splitscope"));
        command.current_dir(&scratch).args(["export", "切片.txt", "--job", "word-count", to]);
        command.output().unwrap().status.code().unwrap()
    };
    assert_eq!(["job", "job", "job.zip", "job.zip"].map(export), [0, 2, 0, 2]);

    let mut zip =
        zip::ZipArchive::new(fs::File::open(scratch.path().join("job.zip")).unwrap()).unwrap();
    assert_eq!(zip.len(), 7);
    for index in 0..zip.len() {
        let entry = zip.by_index(index).unwrap();
        let on_disk =
            fs::read_to_string(scratch.path().join(entry.enclosed_name().unwrap())).unwrap();
        assert_eq!(std::io::read_to_string(entry).unwrap(), on_disk);
    }
    let expected = fs::read_to_string(scratch.path().join("job/expected/part-r-00000")).unwrap();
    assert_eq!(expected, "one\t1\ntwo\t1\n");
}

#[cfg(not(target_arch = "wasm32"))]
#[test]
fn a_zip_holds_as_many_files_as_it_can_count_and_refuses_more() {
    let zipped = |count: usize| {
        let file = |number: usize| ProjectFile { path: number.to_string(), bytes: Vec::new() };
        splitscope::export::zip("job", &(0..count).map(file).collect::<Vec<_>>())
    };
    let full = std::io::Cursor::new(zipped(65_534).unwrap());
    assert_eq!(zip::ZipArchive::new(full).unwrap().len(), 65_534);
    assert_eq!(zipped(65_535).unwrap_err().id, "export.too-many-files");
}

/// "Edit this code" must not change what a job does.
#[test]
fn a_built_in_job_and_its_java_give_the_same_result() {
    let mut cases =
        support::cases(|name| ["named.jsonl", "random.jsonl", "shuffle.jsonl"].contains(&name));
    let every = std::env::var_os("ALL_PROGRAMS").is_some();
    fastrand::Rng::with_seed(7).shuffle(&mut cases);
    for case in cases.iter().take(if every { usize::MAX } else { 60 }) {
        let built_in = support::scenario(&case["scenario"]);
        let [ours, javas] = [&built_in, &as_program(&built_in)].map(|scenario| {
            let report = Timeline::complete(scenario).and_then(|it| report(&it, Lang::En));
            report.unwrap_or_else(|refusal| serde_json::json!({"status": Lang::En.text(&refusal)}))
        });
        for field in ["status", "exception"] {
            assert_eq!(ours[field], javas[field], "{}", built_in.title);
        }
        for field in ["spills", "counters", "output"] {
            assert_eq!(ours[field], javas["jobs"][0][field], "{}", built_in.title);
        }
    }
}

#[test]
fn a_program_is_exported_with_its_sources_as_they_are() {
    let mut json = support::program("", "");
    json["sources"][0]["path"] = "../my code/Main.java".into();
    json["args"] = serde_json::json!(["/in", "/out", "$(x) src/*.java"]);
    json["conf"] = serde_json::json!({"mapreduce.job.reduces": "2"});
    let files = export(json.clone()).unwrap();
    let text = |path| text(&files, path);
    assert_eq!(text("src/my code/Main.java"), json["sources"][0]["text"]);
    assert_eq!(text("expected/part-r-00000").lines().count(), 3);
    assert!(text("expected/log.txt").contains("number of splits:2\nMap input records=3\n"));
    assert!(text("README.md").contains("`mapreduce.job.reduces` to `2`"));
    let call = r#"hadoop jar job.jar Main "$hdfs"/in "$hdfs"/out '$(x) src/*.java' 2>&1"#;
    assert!(text("run.sh").contains(call), "{}", text("run.sh"));
}
