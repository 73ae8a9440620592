//! The checks of programs: what they find, where they point, and how they run.

#[allow(dead_code)]
mod support;

use serde_json::{Value, json};
use splitscope::course::Lesson;
use splitscope::findings::{Checks, Depth, Finding, Review};
use splitscope::i18n::Lang;
use splitscope::scenario::Scenario;
use splitscope::scenario::examples::{programs, twins};
use splitscope::session::{Load, Reply, Request, Session, UNASKED};
use splitscope::timeline::Timeline;
use splitscope::timeline::navigation::Move;
use splitscope::timeline::position::Position;

/// Also holds each finding to what all must have: whole sentences, and a step of the run.
fn review(scenario: &Scenario) -> Review {
    let timeline = Timeline::complete(scenario).unwrap();
    let review = Review::of(&timeline, Depth::Full).expect(&scenario.title);
    let titles = review.findings.iter().flat_map(|finding| &finding.title);
    for (message, lang) in
        review.sentences().chain(titles).flat_map(|it| Lang::ALL.map(|lang| (it, lang)))
    {
        let template = lang.template(message).expect(&message.id);
        for blank in template.split('{').skip(1).filter_map(|it| it.split(['|', '}']).next()) {
            assert!(message.get(blank).is_some(), "{}: {blank} of {}", scenario.title, message.id);
        }
    }
    for finding in &review.findings {
        timeline.go(Position::default(), Move::To(finding.place.clone())).expect(&scenario.title);
    }
    review
}

fn ids(review: &Review) -> Vec<&'static str> {
    review.findings.iter().map(|finding| finding.id.name()).collect()
}

fn example(title: &str) -> Scenario {
    let mut all = programs().into_iter().chain(twins().into_iter().map(|twin| twin.scenario));
    all.find(|scenario| scenario.title == title).unwrap()
}

/// The text of the line that a finding names.
fn line_of(scenario: &Scenario, finding: &Finding) -> String {
    let (file, line) = finding.at.as_ref().unwrap().split_once(':').unwrap();
    let source = scenario.program.as_ref().unwrap().sources.iter().find(|it| it.path == file);
    source.unwrap().text.lines().nth(line.parse::<usize>().unwrap() - 1).unwrap().trim().to_owned()
}

#[test]
fn recorded_programs_get_their_mistake_and_right_ones_nothing() {
    let cases = support::cases(|name| name == "programs.jsonl");
    assert!(cases.iter().filter(|case| case.get("mistake").is_some()).count() >= 26);
    let is_wrong = |case: &Value| {
        let found = ids(&review(&support::scenario(&case["scenario"])));
        let is_right =
            case["mistake"].as_str().map_or(found.is_empty(), |it| found.first() == Some(&it));
        (!is_right).then(|| format!("{}: {found:?}", case["scenario"]["title"]))
    };
    assert_eq!(Vec::from_iter(cases.iter().filter_map(is_wrong)), [""; 0]);
}

#[test]
fn variants_get_exactly_their_findings() {
    let usual = "ann 100000\nbob 30\nann 2\nann 9\nbob 25\ncy 4\nann 31\nbob 1\n";
    let mut wrong = Vec::new();
    for variant in include_str!("mistakes.txt").split("\n== ").skip(1) {
        let (heading, rest) = variant.split_once('\n').unwrap();
        let (name, expected) = heading.split_once(':').unwrap();
        let parts = Vec::from_iter(rest.split("\n--\n"));
        let mut json = support::program(parts[0], parts[1]);
        let file = parts.get(2).map(|file| serde_json::from_str::<Value>(file).unwrap());
        json["files"] = json!([file.unwrap_or(json!({"path": "a.txt", "text": usual}))]);
        json["title"] = name.into();
        let review = review(&support::scenario(&json));
        if ids(&review).join(" ") != expected.trim() {
            let said = Vec::from_iter(review.sentences().map(|it| Lang::En.text(it)));
            wrong.push(format!("{name}: {:?} {said:?}", ids(&review)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_finding_names_the_line_at_fault_and_this_runs_values() {
    let all = [
        ("swapped-fields", "up = in.readLong();", "is 20 when it is written, and 300"),
        ("one-order", "else orders.add(row);", "orders while it holds \"Oorder"),
        ("average-infinite", "for (DoubleWritable score : scores) {", "gets none"),
        ("duplicates-stay", "protected void Reduce(", "Reduce(Text, Iterable, Context)"),
        ("stray-letters", "context.write(new Text(line.getBytes())", "\"n tea"),
        ("no-products", "context.write(", "p1"),
        ("top-one", "conf.setInt(", "top.count to \"2\""),
    ];
    for (title, line, words) in all {
        let scenario = example(title);
        let finding = review(&scenario).findings.remove(0);
        let (at, said) = (line_of(&scenario, &finding), Lang::En.text(&finding.message));
        assert!(at.starts_with(line) && said.contains(words), "{title}: {at}: {said}");
        assert!(finding.place.site.as_ref().is_some_and(|it| it.contains(':')), "{title}");
    }
}

#[test]
fn a_reader_that_is_right_in_this_run_leads_to_the_run_that_fails() {
    let mut scenario = Scenario { conf: Vec::new(), ..example("pairs-shift") };
    let comparison = review(&scenario).findings.remove(0).comparison.unwrap();
    let other = comparison.other_run.unwrap();
    assert_eq!(other.conf, [("mapreduce.input.fileinputformat.split.maxsize".into(), "1".into())]);
    scenario.conf = other.conf;
    let finding = review(&scenario).findings.remove(0);
    assert_eq!(
        (finding.place.phase, finding.place.record),
        (other.place.phase, other.place.record)
    );
    let shown = finding.comparison.unwrap();
    assert_eq!((&shown.columns[1].rows, shown.other_run), (&comparison.columns[1].rows, None));
}

#[test]
fn the_order_of_values_is_a_remark() {
    let is_remarked =
        |title| review(&example(title)).notes.iter().any(|it| it.id == "remark.value-order");
    assert_eq!(["phone-traffic", "top-n", "reduce-join"].map(is_remarked), [false; 3]);
    let mut scenario = example("phone-traffic");
    let java = &mut scenario.program.as_mut().unwrap().sources[0].text;
    *java = java.replace("total.up += flow.up", "total.up = flow.up");
    let review = review(&scenario);
    assert_eq!((ids(&review), &*review.notes[0].id), (vec![], "remark.value-order"));
}

#[test]
fn a_large_input_is_checked_on_a_sample() {
    let slices = |title, times: u64| {
        let mut scenario = Scenario { conf: Vec::new(), ..example(title) };
        scenario.files[0].length *= times;
        let timeline = Timeline::complete(&scenario).unwrap();
        let (mut checks, mut slices) = (Checks::new(Depth::Quick), 0);
        while !checks.have_ended() {
            checks.work(&timeline);
            slices += 1;
        }
        let review = checks.review(&timeline);
        assert!(review.notes.iter().any(|note| note.id == "check.sample"), "{title}");
        (ids(&review), slices)
    };
    let (large, larger) = (slices("swapped-fields", 1200), slices("swapped-fields", 2000));
    assert_eq!((&large.0[..], &large), (&["write-read-order"][..], &larger));
    assert!(large.1 > 30, "the checks are not made in slices");
    assert_eq!(slices("pairs-shift", 300).0[0], "reader-cuts-records");
}

#[test]
fn a_session_shows_the_run_first_and_the_findings_later() {
    let scenarios = vec![example("one-order")];
    let load = Load {
        scenarios,
        bookmarks: Vec::new(),
        reports_missing_place: false,
        is_edit: false,
        columns: 40,
    };
    let mut session = Session::default();
    session.receive(1, Request::Load(load), &|_, _| None);
    while session.has_work() {
        session.work();
    }
    let verdicts = Vec::from_iter(session.replies.iter().map(|(id, reply)| {
        let Reply::Shown(views) = reply else { panic!("{reply:?}") };
        let verdict = views[0].verdict.as_ref().unwrap();
        (*id, verdict.is_pending, verdict.findings.len())
    }));
    assert_eq!(verdicts, [(1, true, 0), (UNASKED, true, 1), (UNASKED, false, 1)]);
}

#[test]
fn the_lessons_reader_can_be_repaired_as_its_last_page_says() {
    let mut scenario =
        Lesson::named("repair").unwrap().pages(Lang::En).unwrap().pop().unwrap().scenario;
    assert_eq!(ids(&review(&scenario)), ["reader-cuts-records"]);
    let sources = &mut scenario.program.as_mut().unwrap().sources;
    let java = &mut sources.iter_mut().find(|it| it.path == "MyFileInputFormat.java").unwrap().text;
    let repair = "protected boolean isSplitable(JobContext context, Path file) { return false; }";
    *java = java.replacen("@Override", &format!("{repair} @Override"), 1);
    assert_eq!(ids(&review(&scenario)), [""; 0]);
}
