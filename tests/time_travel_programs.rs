//! Stepping forward, stepping back and jumping agree on programs too, however the checkpoints fall.

#[allow(dead_code)]
mod support;

use splitscope::hadoop::job::Job;
use splitscope::scenario::Scenario;
use splitscope::timeline::Timeline;
use splitscope::timeline::navigation::{Move, StepSize};
use splitscope::timeline::position::{Place, Position};
use splitscope::timeline::recorder::Event;
use splitscope::timeline::survey::{Retention, Survey};
use splitscope::view::trace;
use splitscope::view::viewer::Viewer;

const SEED: u64 = 20_270_104;

/// Each kind of role, a failure in each phase, and programs without a job or with several.
const RECORDED: [&str; 13] = [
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
    "inverted-index-two-jobs",
];

/// Loops that are cut into legs wherever a program can have one: where its task can pause, and where not.
fn long_loops() -> Scenario {
    let members = "
        static int spin(int turns) {
          int sum = 0;
          for (int i = 0; i < turns; i++) sum += i;
          return sum;
        }
        static int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
        public static class Lines extends TextInputFormat {
          public RecordReader<LongWritable, Text> createRecordReader(InputSplit s, TaskAttemptContext c) {
            return new LineRecordReader() {
              public boolean nextKeyValue() throws IOException { spin(110); return super.nextKeyValue(); }
            };
          }
        }
        public static class M extends Mapper<Object, Text, Text, IntWritable> {
          protected void map(Object key, Text value, Context context) throws IOException, InterruptedException {
            context.write(value, new IntWritable(spin(value.getLength() > 3 ? 1900 : 0)));
            System.out.println(value);
          }
        }
        public static class R extends Reducer<Text, IntWritable, Text, IntWritable> {
          protected void reduce(Text key, Iterable<IntWritable> all, Context context) throws IOException, InterruptedException {
            for (IntWritable one : all) context.write(key, new IntWritable(spin(one.get() > 0 ? 1000 : 1)));
          }
        }";
    let driver = "
        System.out.println(spin(1000) + fib(12));
        job.setInputFormatClass(Lines.class); job.setMapperClass(M.class);
        job.setCombinerClass(R.class); job.setReducerClass(R.class);
        job.setOutputKeyClass(Text.class); job.setOutputValueClass(IntWritable.class);
        job.waitForCompletion(true);
        spin(1000);
        job = Job.getInstance();
        FileInputFormat.setInputPaths(job, new Path(args[1]));
        FileOutputFormat.setOutputPath(job, new Path(\"/next\"));";
    let mut scenario = support::program(members, driver);
    scenario["files"] = serde_json::json!([{"path": "a.txt", "text": "a\nlong\nb\n"}]);
    scenario["title"] = "long-loops".into();
    support::scenario(&scenario)
}

fn scenarios() -> Vec<Scenario> {
    let mut cases = support::cases(|name| name.contains("program"));
    let every = std::env::var_os("ALL_PROGRAMS").is_some();
    cases.retain(|case| every || RECORDED.iter().any(|title| case["scenario"]["title"] == *title));
    assert!(cases.len() >= RECORDED.len());
    cases.iter().map(|case| support::scenario(&case["scenario"])).chain([long_loops()]).collect()
}

fn surveyed(scenario: &Scenario, keep: Retention) -> Viewer {
    let mut timeline = Timeline::over(Survey::new(Job::new(scenario, &|_, _| None).unwrap(), keep));
    timeline.survey.finish();
    Viewer::new(timeline, 80)
}

/// With a checkpoint at nearly every round and leg, and no record kept.
fn crowded(scenario: &Scenario) -> Viewer {
    surveyed(scenario, Retention { records: 0, interval: 40, ..Retention::default() })
}

fn walk(timeline: &Timeline, from: Position, count: i64) -> Vec<Position> {
    let next = |&at: &Position| {
        Some(timeline.go(at, Move::Step(StepSize::Into, count)).unwrap()).filter(|&it| it != at)
    };
    std::iter::successors(Some(from), next).collect()
}

#[test]
fn forward_back_and_jumps_agree_with_one_straight_run() {
    let mut random = fastrand::Rng::with_seed(SEED);
    for scenario in scenarios() {
        let title = &scenario.title;
        let mut straight = Vec::new();
        trace::each_step(Job::new(&scenario, &|_, _| None).unwrap(), &mut |phase, step| {
            straight.push((phase, step.message, step.stack, step.state.counters));
        });
        let (mut plain, mut other) =
            (surveyed(&scenario, Retention::default()), crowded(&scenario));
        let forward = walk(&plain.timeline, Position::default(), 1);
        let mut back = walk(&other.timeline, *forward.last().unwrap(), -1);
        back.reverse();
        assert_eq!(forward, back, "{title}");
        assert!(plain.timeline.is_last(*forward.last().unwrap()), "{title}");

        let step = |at: Position| {
            let step = &other.timeline.steps_at(at).unwrap()[at.step];
            (step.event, (at.phase, step.message.clone(), step.stack.clone(), step.state.counters))
        };
        let (events, replayed): (Vec<_>, Vec<_>) = forward.iter().copied().map(step).unzip();
        if !events.contains(&Event::Fold) {
            for ((replayed, straight), at) in replayed.iter().zip(&straight).zip(&forward) {
                assert_eq!(replayed, straight, "{title} at {at:?}");
            }
            assert_eq!(replayed.len(), straight.len(), "{title}");
        }
        for to in (0..25).map(|_| forward[random.usize(..forward.len())]).chain(back.pop()) {
            let place: Place = plain.timeline.place(to).unwrap().to_string().parse().unwrap();
            assert_eq!(other.timeline.go(other.position, Move::To(place)), Ok(to), "{title}");
            plain.move_to(to);
            other.move_to(to);
            assert_eq!(plain.view().unwrap(), other.view().unwrap(), "{title} at {to:?}");
        }
    }
}

/// What the moves ask of a step.
struct Seen {
    at: Position,
    depth: usize,
    name: String,
    line: Option<String>,
}

#[test]
fn each_move_stops_where_a_search_of_all_steps_does() {
    let mut random = fastrand::Rng::with_seed(SEED);
    for scenario in scenarios() {
        let timeline = crowded(&scenario).timeline;
        let seen = |at: Position| {
            let step = &timeline.steps_at(at).unwrap()[at.step];
            let line = step.frame().own.map(|own| format!("{}:{}", own.file, own.line));
            Seen { at, depth: step.depth(), name: step.name().into(), line }
        };
        let all: Vec<Seen> =
            walk(&timeline, Position::default(), 1).into_iter().map(seen).collect();
        let lines: Vec<&String> = all.iter().flat_map(|step| &step.line).collect();
        for _ in 0..12 {
            let (from, forward) = (random.usize(..all.len()), random.bool());
            let (here, count) = (&all[from], if forward { 1 } else { -1 });
            let search = |stops: &dyn Fn(&Seen) -> bool| match forward {
                true => all[from + 1..].iter().find(|it| stops(it)).or(all.last()).unwrap().at,
                false => all[..from].iter().rfind(|it| stops(it)).unwrap_or(&all[0]).at,
            };
            let leaves = |it: &Seen| (it.at.job, it.at.phase) != (here.at.job, here.at.phase);
            let line = lines[random.usize(..lines.len())];
            let sort = "MapOutputBuffer.sortAndSpill:sort";
            let to = |site: &str| Move::Continue { sites: vec![site.into()], forward };
            let by = |size| Move::Step(size, count);
            for (wanted, expected) in [
                (by(StepSize::Over), search(&|it| leaves(it) || it.depth <= here.depth)),
                (by(StepSize::Out), search(&|it| leaves(it) || it.depth < here.depth)),
                (by(StepSize::Own), search(&|it| it.line.is_some())),
                (to(line), search(&|it| it.line.as_ref() == Some(line))),
                (to(sort), search(&|it| it.name == sort)),
            ] {
                let arrived = timeline.go(here.at, wanted.clone());
                assert_eq!(
                    arrived,
                    Ok(expected),
                    "{}: {wanted:?} from {:?}",
                    scenario.title,
                    here.at
                );
            }
            for size in [StepSize::Record, StepSize::RecordOrSort, StepSize::Stage] {
                let arrived = timeline.go(here.at, by(size)).unwrap();
                let is_at_edge = from == if forward { all.len() - 1 } else { 0 };
                assert!(
                    is_at_edge || arrived.cmp(&here.at) == count.cmp(&0),
                    "{size:?} {:?}",
                    here.at
                );
                let passed = search(&|it| it.name == sort);
                let passes_a_sort = arrived.cmp(&passed) == count.cmp(&0);
                assert!(size == StepSize::Record || !passes_a_sort, "{}: {size:?}", scenario.title);
            }
        }
    }
}
