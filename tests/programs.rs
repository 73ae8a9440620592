//! Programs as timelines, and what Hadoop can have no record of: fixed paths, notices and limits.

#[allow(dead_code)]
mod support;

use serde_json::{Value, json};
use splitscope::hadoop::job::Job;
use splitscope::hadoop::program::HADOOP;
use splitscope::i18n::Lang;
use splitscope::java::{Program, Source};
use splitscope::scenario::Scenario;
use splitscope::timeline::Timeline;
use splitscope::timeline::navigation::{Move, StepSize};
use splitscope::timeline::position::{Phase, Place, Position};
use splitscope::timeline::recorder::Event;
use splitscope::timeline::survey::{Retention, Survey};
use splitscope::view::viewer::Viewer;
use splitscope::view::{report, trace};

const SEED: u64 = 20_270_104;

/// A program whose class `Main` has these members, and whose `main` has set up `job`.
fn program(members: &str, driver: &str) -> Value {
    let text = format!(
        "import java.io.*; import java.util.*; import org.apache.hadoop.conf.*;
         import org.apache.hadoop.fs.Path; import org.apache.hadoop.io.*;
         import org.apache.hadoop.mapreduce.*; import org.apache.hadoop.mapreduce.lib.input.*;
         import org.apache.hadoop.mapreduce.lib.output.*;
         public class Main {{ {members}
           public static void main(String[] args) throws Exception {{
             Job job = Job.getInstance();
             FileInputFormat.setInputPaths(job, new Path(args[0]));
             FileOutputFormat.setOutputPath(job, new Path(args[1]));
             {driver}
             job.waitForCompletion(true);
           }}
         }}"
    );
    json!({
        "files": [{"path": "a.txt", "text": "one\ntwo\n"}, {"path": "b.txt", "text": "two\n"}],
        "sources": [{"path": "Main.java", "text": text}],
    })
}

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
fn only_a_key_that_nobody_reads_gets_a_notice() {
    let mut scenario = program("", r#"job.getConfiguration().get("my.key");"#);
    scenario["conf"] = json!({"my.key": 1, "mapreduce.job.reduce": 2});
    let notices = run(&scenario).unwrap()["notices"].to_string();
    assert!(notices.contains("mapreduce.job.reduce") && !notices.contains("my.key"), "{notices}");
}

#[test]
fn what_is_not_modelled_is_refused_with_its_line() {
    let key = "mapreduce.map.output.compress";
    let driver = format!(r#"job.getConfiguration().setBoolean("{key}", true);"#);
    assert_refused(&program("", &driver), &["Main.java:11", key]);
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
    assert_refused(&program(format, driver), &["1,000 jobs"]);
}

fn surveyed(scenario: &Scenario, keep: Retention) -> Viewer {
    let mut timeline = Timeline::over(Survey::new(Job::new(scenario, &|_, _| None).unwrap(), keep));
    timeline.survey.finish();
    Viewer::new(timeline, 80)
}

fn walk(timeline: &Timeline, from: Position, size: StepSize, count: i64) -> Vec<Position> {
    let next = |&at: &Position| {
        Some(timeline.go(at, Move::Step(size, count)).unwrap()).filter(|&it| it != at)
    };
    std::iter::successors(Some(from), next).collect()
}

/// Each kind of role, a failure in each phase, and programs without a job or with several.
const STEPPED: [&str; 12] = [
    "combiner-sum-and-count",
    "mapper-overrides-run",
    "secondary-sort",
    "generated-number-splits",
    "reduce-join-multiple-inputs",
    "combine-text-input",
    "two-lines-unsplit",
    "parse-csv-header",
    "combiner-other-types",
    "api-reducer-throws",
    "api-gzip-output",
    "api-paths",
];

#[test]
fn forward_back_and_jumps_agree() {
    let mut random = fastrand::Rng::with_seed(SEED);
    let mut cases = support::cases(|name| name.contains("program"));
    let every = std::env::var_os("ALL_PROGRAMS").is_some();
    cases.retain(|case| every || STEPPED.iter().any(|title| case["scenario"]["title"] == *title));
    assert!(cases.len() >= STEPPED.len());
    for case in cases {
        let scenario = support::scenario(&case["scenario"]);
        let title = &scenario.title;
        let mut straight = Vec::new();
        trace::each_step(Job::new(&scenario, &|_, _| None).unwrap(), &mut |phase, step| {
            straight.push((phase, step.message, step.stack, step.state.counters));
        });
        let mut plain = surveyed(&scenario, Retention::default());
        let crowded = Retention { records: 0, interval: 40, ..Retention::default() };
        let mut other = surveyed(&scenario, crowded);
        let forward = walk(&plain.timeline, Position::default(), StepSize::Into, 1);
        let mut back = walk(&other.timeline, *forward.last().unwrap(), StepSize::Into, -1);
        back.reverse();
        assert_eq!((&forward, forward.last().unwrap().phase), (&back, Phase::End), "{title}");

        let step = |at: Position| {
            let step = &other.timeline.steps(at.phase, at.round).unwrap()[at.step];
            (step.event, (at.phase, step.message.clone(), step.stack.clone(), step.state.counters))
        };
        let (events, replayed): (Vec<_>, Vec<_>) = forward.iter().copied().map(step).unzip();
        if !events.contains(&Event::Fold) {
            replayed.iter().zip(&straight).for_each(|(a, b)| assert_eq!(a, b, "{title}"));
            assert_eq!(replayed.len(), straight.len(), "{title}");
        }
        assert!(replayed.iter().any(|step| step.1.id == "program.line"), "{title}");
        for size in [StepSize::Record, StepSize::Stage, StepSize::Over] {
            let stops = walk(&other.timeline, Position::default(), size, 1);
            assert!(stops.is_sorted() && stops.last().unwrap().phase == Phase::End, "{title}");
        }
        for to in (0..20).map(|_| forward[random.usize(..forward.len())]).chain(back.pop()) {
            let place: Place = plain.timeline.place(to).unwrap().to_string().parse().unwrap();
            assert_eq!(other.timeline.go(other.position, Move::To(place)), Ok(to), "{title}");
            plain.move_to(to);
            other.move_to(to);
            assert_eq!(plain.view().unwrap(), other.view().unwrap(), "{title} at {to:?}");
        }
    }
}
