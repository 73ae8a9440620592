//! What Hadoop can have no record of in a program: fixed paths, notices and limits.

#[allow(dead_code)]
mod support;

use serde_json::{Value, json};
use splitscope::hadoop::program::HADOOP;
use splitscope::i18n::Lang;
use splitscope::java::{Program, Source};
use splitscope::scenario::Scenario;
use splitscope::timeline::Timeline;
use splitscope::view::report;
use support::program;

/// The report, or else the refusal.
fn run(scenario: &Value) -> Result<Value, String> {
    let scenario = Scenario::parse(scenario.to_string().as_bytes());
    let timeline = scenario.and_then(|scenario| Timeline::complete(&scenario));
    timeline.and_then(|it| report::report(&it, Lang::En)).map_err(|it| Lang::En.text(&it))
}

#[track_caller]
fn assert_refused(scenario: &Value, words: &[&str]) {
    let refusal = run(scenario).expect_err("it must be refused");
    assert!(words.iter().all(|word| refusal.contains(word)), "{refusal}");
}

#[test]
fn hadoops_java_text_compiles() {
    let empty = Source { path: "A.java".into(), text: "class A {}".into() };
    let errors = Program::compile(&[empty], &[&HADOOP]).unwrap().check_library();
    assert!(errors.is_empty(), "{errors:#?}");
}

#[test]
fn a_program_is_written_as_it_was_read() {
    let mut json = program("", "");
    (json["main"], json["args"]) = (json!("Main"), json!(["/in/a.txt", "/x"]));
    let scenario = support::scenario(&json);
    let written = scenario.to_json().unwrap();
    assert_eq!((&written["version"], written.get("job")), (&json!(2), None));
    assert_eq!(support::scenario(&written), scenario);
    json["combiner"] = json!(false);
    assert_refused(&json, &["combiner", "sources"]);
    assert_refused(&json!({"files": [], "args": []}), &["args", "sources"]);
}

#[test]
fn fixed_paths_stand_for_the_input() {
    for (input, output, records) in [
        (r"D:\data\input", r"D:\data\output", 3),
        (r"E:\b.txt", "file:///E:/out", 1),
        ("hdfs://master:9000/user/me/*.txt", "hdfs://master:9000/user/me/out", 3),
        ("data/a.txt", "data/out", 2),
    ] {
        let mut scenario = program("", "");
        scenario["args"] = json!([input, output]);
        let report = run(&scenario).unwrap();
        let job = &report["jobs"][0];
        assert_eq!(job["counters"]["MAP_INPUT_RECORDS"], records, "{input}: {report}");
        assert!(job["output"]["part-r-00000"].is_string(), "{output}: {report}");
        assert!(report["notices"][0].as_str().unwrap().contains("in its place"), "{report}");
    }
}

#[test]
fn a_cache_file_is_in_the_working_directory() {
    let mapper = r#"public static class M extends Mapper<Object, Text, Object, Text> {
        protected void setup(Context context) throws IOException {
          System.out.print(new BufferedReader(new FileReader("words")).readLine());
        } }"#;
    let driver = r#"job.setMapperClass(M.class);
        job.addCacheFile(new java.net.URI("file:///D:/cache/b.txt#words"));"#;
    assert_eq!(run(&program(mapper, driver)).unwrap()["stdout"], "twotwo");
}

#[test]
fn java_io_shares_the_models_files() {
    let driver = r#"File folder = new File("D:\\out\\notes"), note = new File(folder, "n.txt");
        System.out.print(folder.exists() + " " + folder.mkdirs() + " " + folder.isDirectory());
        try (PrintWriter out = new PrintWriter(note)) { out.print("one "); }
        try (FileWriter out = new FileWriter(note, true)) { out.write("two"); }
        Path copy = new Path("hdfs://master:9000/copy");
        copy.getFileSystem(new Configuration()).copyFromLocalFile(new Path(note.getPath()), copy);
        System.out.print(" " + new Scanner(new File("/copy")).nextLine() + " " + folder.delete());
        System.out.print(" " + note.delete() + Arrays.toString(new File("E:/data").list()));"#;
    let printed = run(&program("", driver)).unwrap()["stdout"].take();
    assert_eq!(printed, "false true true one two false true[a.txt, b.txt]");
}

#[test]
fn only_a_key_that_nobody_reads_gets_a_notice() {
    let mut scenario = program("", r#"job.getConfiguration().get("my.key");"#);
    scenario["conf"] = json!({"my.key": 1, "mapreduce.job.reduce": 2});
    let notices = run(&scenario).unwrap()["notices"].to_string();
    assert!(notices.contains("mapreduce.job.reduce") && !notices.contains("my.key"), "{notices}");
}

#[test]
fn what_is_not_modelled_is_refused_with_its_line() {
    let key = "mapreduce.map.output.compress";
    let driver =
        format!(r#"Configuration conf = job.getConfiguration(); conf.setBoolean("{key}", true);"#)
            + &format!(r#"conf.set("{key}.codec", "org.apache.hadoop.io.compress.SnappyCodec");"#);
    assert_refused(&program("", &driver), &["Main.java:11", key]);
    let mut passes = program("", &format!(r#"job.getConfiguration().set("{key}", "true");"#));
    passes["files"][0]["text"] = "a line\n".repeat(200).into();
    passes["sortBuffer"] = 256.into();
    assert_refused(&passes, &["spills", key]);
    assert_refused(&program("", "job.killJob();"), &["Main.java:10", "killJob"]);
    let reads = r#"job.getConfiguration().get("hadoop.tmp.dir");"#;
    assert_refused(&program("", reads), &["Main.java:10", "hadoop.tmp.dir"]);
    let second = "static class B { public static void main(String[] args) {} }";
    assert_refused(&program(second, ""), &["Main", "Main$B"]);
}

#[test]
fn a_driver_may_submit_only_so_many_jobs() {
    let driver = r#"for (int i = 0; ; i++) {
        Job next = Job.getInstance();
        next.setNumReduceTasks(0);
        next.setInputFormatClass(None.class);
        next.setOutputFormatClass(NullOutputFormat.class);
        if (!next.waitForCompletion(false)) break; }"#;
    let format = "public static class None extends TextInputFormat {
        public List<InputSplit> getSplits(JobContext job) { return new ArrayList<>(); } }";
    assert_refused(&program(format, driver), &["1000 jobs"]);
}
