//! Stepping forward, stepping back and jumping agree, however the checkpoints fall.

#[allow(dead_code)]
mod support;

use splitscope::hadoop::job::Job;
use splitscope::scenario::{InputFile, JobKind, Scenario, keys::Key};
use splitscope::timeline::navigation::{Move, StepSize};
use splitscope::timeline::position::{Phase, Place, Position};
use splitscope::timeline::recorder::Event;
use splitscope::timeline::survey::{Retention, Survey};
use splitscope::timeline::{Timeline, TimelineError};
use splitscope::view::bytes::Window;
use splitscope::view::step::StepView;
use splitscope::view::trace;

const SEED: u64 = 20_270_102;
const WINDOW: Window = Window { from: 0, cells: 300 };

/// Seeded picks among the recorded cases, which mix every feature.
fn scenarios(count: usize) -> Vec<Scenario> {
    let cases = support::cases(|name| name == "random.jsonl" || name == "named.jsonl");
    let mut scenarios: Vec<Scenario> =
        cases.iter().map(|case| support::scenario(&case["scenario"])).collect();
    scenarios.retain(|scenario| scenario.files.iter().map(|file| file.length).sum::<u64>() < 120);
    fastrand::Rng::with_seed(SEED).shuffle(&mut scenarios);
    scenarios.truncate(count);
    scenarios.extend(spilling(count / 6));
    scenarios
}

/// Small recorded cases in which a map spills more than once.
fn spilling(count: usize) -> impl Iterator<Item = Scenario> {
    let is_wanted = |case: &serde_json::Value| {
        let (expected, pairs) = (&case["expected"], "MAP_OUTPUT_RECORDS");
        expected["spills"][0].as_u64() > Some(1) && expected["counters"][pairs].as_u64() < Some(25)
    };
    let cases = support::cases(|name| name == "shuffle.jsonl").into_iter().filter(is_wanted);
    cases.take(count).map(|case| support::scenario(&case["scenario"]))
}

fn unsurveyed(scenario: &Scenario, keep: Retention) -> Timeline {
    Timeline::over(Survey::new(Job::new(scenario, &|_, _| None).unwrap(), keep))
}

/// With a checkpoint every record or two, thinned again and again, and no record kept.
fn crowded(scenario: &Scenario) -> Timeline {
    let mut timeline = unsurveyed(
        scenario,
        Retention { records: 0, interval: 40, checkpoint_bytes: 20_000, ..Retention::default() },
    );
    timeline.survey.finish();
    timeline
}

fn go(timeline: &Timeline, from: Position, wanted: Move) -> Position {
    timeline.go(from, wanted).unwrap()
}

/// Every position from `from` on, one move at a time.
fn walk(timeline: &Timeline, from: Position, wanted: &Move) -> Vec<Position> {
    std::iter::successors(Some(from), |&at| {
        Some(go(timeline, at, wanted.clone())).filter(|&next| next != at)
    })
    .collect()
}

fn every_view(timeline: &Timeline) -> Vec<StepView> {
    walk(timeline, Position::default(), &Move::Step(StepSize::Into, 1))
        .into_iter()
        .map(|at| timeline.view(at).unwrap())
        .collect()
}

#[test]
fn forward_back_and_jumps_give_the_same_views() {
    let mut random = fastrand::Rng::with_seed(SEED);
    for scenario in scenarios(25) {
        let (plain, other) = (Timeline::complete(&scenario).unwrap(), crowded(&scenario));
        let views = every_view(&plain);
        let end = views.last().unwrap().position;
        assert_eq!(end.phase, Phase::End);
        let back = walk(&other, end, &Move::Step(StepSize::Into, -1));
        assert_eq!(back.len(), views.len(), "{}", scenario.title);
        for (view, at) in views.iter().rev().zip(back) {
            assert_eq!(&other.view(at).unwrap(), view, "{}", scenario.title);
        }
        for _ in 0..25 {
            let (from, to) = (random.usize(..views.len()), random.usize(..views.len()));
            let place: Place = views[to].place.to_string().parse().unwrap();
            let at = go(&other, views[from].position, Move::To(place));
            assert_eq!(other.view(at).unwrap(), views[to], "{}", scenario.title);
            assert_eq!(
                other.byte_view(at, WINDOW),
                plain.byte_view(at, WINDOW),
                "{} at {}",
                scenario.title,
                views[to].place
            );
            assert_eq!(
                go(
                    &other,
                    views[from].position,
                    Move::Step(StepSize::Into, to as i64 - from as i64)
                ),
                at
            );
        }
    }
}

#[test]
fn replayed_steps_are_those_of_one_straight_run() {
    for scenario in scenarios(60) {
        let mut straight = Vec::new();
        trace::each_step(Job::new(&scenario, &|_, _| None).unwrap(), &mut |phase, step| {
            straight.push((
                phase,
                step.message,
                step.stack.len(),
                step.state.counters,
                step.state.reader.clone(),
            ));
        });
        let views = every_view(&crowded(&scenario));
        if views.iter().all(|view| view.event != Event::Fold) {
            let replayed = views.into_iter().map(|view| {
                (view.position.phase, view.message, view.depth, view.counters, view.reader)
            });
            assert_eq!(replayed.collect::<Vec<_>>(), straight, "{}", scenario.title);
        }
    }
}

#[test]
fn each_size_of_step_stops_where_a_search_of_all_steps_does() {
    let mut random = fastrand::Rng::with_seed(SEED);
    for scenario in scenarios(30) {
        let timeline = crowded(&scenario);
        let views = every_view(&timeline);
        for _ in 0..40 {
            let (from, forward) = (random.usize(..views.len()), random.bool());
            let (here, site) =
                (&views[from], views[random.usize(..views.len())].message.id.to_string());
            let search = |stops: &dyn Fn(&StepView) -> bool| match forward {
                true => {
                    views[from + 1..]
                        .iter()
                        .find(|view| stops(view))
                        .or(views.last())
                        .unwrap()
                        .position
                }
                false => {
                    views[..from].iter().rfind(|view| stops(view)).unwrap_or(&views[0]).position
                }
            };
            let leaves = |view: &StepView| view.position.phase != here.position.phase;
            let is_handover = |view: &StepView| match view.position.phase {
                Phase::Map(_) => view.message.id.ends_with(".map:call"),
                _ => view.message.id.ends_with(".reduce:call"),
            };
            let is_sort = |view: &StepView| {
                let sorts =
                    ["sortAndSpill:sort", "spillSingleRecord:return", "ReduceTask.run:merge"];
                sorts.iter().any(|site| view.message.id.ends_with(site))
            };
            let is_stage = |view: &StepView| {
                let (id, at) = (&view.message.id, view.position);
                let ends = [
                    "submitJobInternal:return",
                    "sortAndSpill:call",
                    "sortAndSpill:return",
                    "NewDirectOutputCollector.close:return",
                    "Shuffle.run:copied",
                    "ReduceTask.run:return",
                ];
                let is_first_key = matches!(at.phase, Phase::Reduce(_)) && at.round == 1;
                is_sort(view)
                    || id.contains("mergeParts:return")
                    || ends.iter().any(|site| id.ends_with(site))
                    || is_first_key && id.ends_with(".reduce:return")
            };
            let count = if forward { 1 } else { -1 };
            let sites = vec![site];
            for (wanted, expected) in [
                (
                    Move::Step(StepSize::Over, count),
                    search(&|view| leaves(view) || view.depth <= here.depth),
                ),
                (
                    Move::Step(StepSize::Out, count),
                    search(&|view| leaves(view) || view.depth < here.depth),
                ),
                (Move::Step(StepSize::Record, count), search(&is_handover)),
                (
                    Move::Step(StepSize::RecordOrSort, count),
                    search(&|view| is_handover(view) || is_sort(view)),
                ),
                (Move::Step(StepSize::Stage, count), search(&is_stage)),
                (
                    Move::Continue { sites: sites.clone(), forward },
                    search(&|view| view.is_at(&sites)),
                ),
            ] {
                assert_eq!(
                    go(&timeline, here.position, wanted.clone()),
                    expected,
                    "{}: {wanted:?} from {}",
                    scenario.title,
                    here.place
                );
            }
        }
    }
}

fn one_file(pattern: &str, length: u64, job: JobKind) -> Scenario {
    Scenario {
        files: vec![InputFile { length, ..InputFile::new("a", pattern.as_bytes()) }],
        job,
        ..Scenario::default()
    }
}

#[test]
fn the_user_can_step_before_the_survey_has_ended() {
    let mut timeline =
        unsurveyed(&one_file("0123456789\n", 1 << 40, JobKind::LineCount), Retention::default());
    assert_eq!(
        timeline.go(Position::default(), Move::Step(StepSize::Record, 1)),
        Err(TimelineError::NotYet)
    );
    timeline.survey.work();
    timeline.survey.work();
    let at = go(&timeline, Position::default(), Move::Record(5000));
    assert_eq!(timeline.view(at).unwrap().current_record().unwrap().key, 55_000.into());
    assert_eq!(timeline.go(at, Move::Record(1 << 30)), Err(TimelineError::NotYet));
}

#[test]
fn a_huge_record_or_many_skipped_lines_are_few_steps() {
    let mut skipping = one_file("too long\n", 900_000, JobKind::Identity);
    skipping.set(Key::MaxLineLength, Some("4".into()));
    for scenario in [one_file("word ", 900_000, JobKind::WordCount), skipping] {
        let timeline = Timeline::complete(&scenario).unwrap();
        let steps = timeline.steps(Phase::Map(0), 1).unwrap();
        assert!(steps.len() < 500, "{} steps", steps.len());
        assert!(steps.iter().any(|step| step.event == Event::Fold));
    }
}

#[test]
fn over_and_out_of_the_mapper_lead_to_the_closes() {
    let timeline = Timeline::complete(&one_file("b a\n", 40, JobKind::WordCount)).unwrap();
    let at = |place: &str| go(&timeline, Position::default(), Move::To(place.parse().unwrap()));
    for (from, size, to) in [
        ("map-0/MapTask.runNewMapper:run", StepSize::Over, "closeInput"),
        ("map-0/record-3/Mapper.run:while", StepSize::Out, "closeInput"),
        ("map-0/MapTask.runNewMapper:closeInput", StepSize::Over, "closeOutput"),
    ] {
        let arrived = go(&timeline, at(from), Move::Step(size, 1));
        assert_eq!(arrived, at(&format!("map-0/MapTask.runNewMapper:{to}")), "from {from}");
    }
}

/// Replays skip what is folded: many partitions, maps, keys and values, and spills within one line.
#[test]
fn a_replay_that_skips_to_checkpoints_counts_as_the_first_run_did() {
    let many_keys: String = (0..90).map(|key| format!("k{key} the ")).collect::<String>() + "\n";
    let cases = [
        (&*many_keys, 40_000, JobKind::WordCount, Some(30_000), 1, 1 << 20),
        (&*many_keys, 3000, JobKind::WordCount, Some(2000), 40, 1 << 20),
        ("a a a b\n", 60_000, JobKind::WordCount, None, 2, 1 << 20),
        ("a a a b\n", 30_000, JobKind::InvertedIndex, None, 1, 700),
        ("\n\nb\n", 12_000, JobKind::MergeFiles, Some(50_000), 1, 1 << 20),
    ];
    for (text, length, job, sort_buffer, reduces, block) in cases {
        let combiner = job.can_combine();
        let mut scenario = Scenario { combiner, sort_buffer, ..one_file(text, length, job) };
        scenario.set(Key::Reduces, Some(reduces.to_string()));
        scenario.set(Key::BlockSize, Some(block.to_string()));
        let timeline = Timeline::complete(&scenario).unwrap();
        let mut folds = 0;
        for log in &timeline.survey.logs[1..] {
            let rounds = (0..log.rounds).filter(|round| *round < 70 || round + 2 >= log.rounds);
            let mut counters = None;
            for round in rounds {
                let steps = timeline.steps(log.phase, round).unwrap();
                assert!(steps.len() < 3500, "{} steps", steps.len());
                folds += steps.iter().filter(|step| step.event == Event::Fold).count();
                if let Some((_, before)) = counters.filter(|&(last, _)| last + 1 == round) {
                    assert_eq!(steps[0].state.counters, before, "{job:?} {:?} {round}", log.phase);
                }
                counters = steps.last().map(|step| (round, step.state.counters));
            }
            assert_eq!(counters.unwrap().1, log.counters, "{job:?} {:?}", log.phase);
        }
        assert!(folds > 0);
    }
}

#[test]
fn checkpoints_stay_under_their_cap() {
    let keep = Retention { interval: 1000, checkpoint_bytes: 100_000, ..Retention::default() };
    let mut timeline = unsurveyed(&one_file("0123456789\n", 2_000_000, JobKind::LineCount), keep);
    timeline.survey.finish();
    let weight: usize = timeline
        .survey
        .logs
        .iter()
        .flat_map(|log| &log.checkpoints)
        .map(|checkpoint| checkpoint.task.weight())
        .sum();
    assert!((25_000..=100_000).contains(&weight), "{weight}");
    let at = go(&timeline, Position::default(), Move::To(Place::record(0, 123_456)));
    assert_eq!(timeline.view(at).unwrap().current_record().unwrap().key, (123_456 * 11).into());
}

#[test]
fn a_view_is_the_same_whatever_was_looked_at_before() {
    let mut scenario = one_file("a\nbcd\r\n\nefghij\n", 20_000, JobKind::LineCount);
    scenario.set(Key::BlockSize, Some("7000".to_owned()));
    let (used, mut random) =
        (Timeline::complete(&scenario).unwrap(), fastrand::Rng::with_seed(SEED));
    for _ in 0..20 {
        let place = Place::record(random.usize(..3), random.u64(..1500));
        let start = go(&used, Position::default(), Move::To(place));
        for records in [0, 1, -30, -70, 200] {
            let at = go(&used, start, Move::Step(StepSize::Record, records));
            let window = used.follow(at, WINDOW).unwrap();
            let fresh = || Timeline::complete(&scenario).unwrap();
            assert_eq!(used.view(at), fresh().view(at));
            assert_eq!(used.byte_view(at, window), fresh().byte_view(at, window));
        }
    }
}

#[test]
fn long_records_get_fewer_rows_and_none_is_left_out_between_them() {
    let mut scenario = one_file(&("x".repeat(199_999) + "\n"), 60_000_000, JobKind::LineCount);
    scenario.set(Key::BlockSize, Some("30000000".to_owned()));
    let timeline = Timeline::complete(&scenario).unwrap();
    for (task, record, rows) in [(0, 50, 40), (0, 120, 6), (1, 2, 8), (1, 120, 6)] {
        let at = go(&timeline, Position::default(), Move::To(Place::record(task, record)));
        let records = timeline.view(at).unwrap().records;
        let keys: Vec<_> = records.shown.into_iter().map(|row| row.key).collect();
        let expected = (records.total - rows..records.total).map(|line| (line * 200_000).into());
        assert_eq!(keys, expected.collect::<Vec<_>>(), "record {record} of map {task}");
    }
}
