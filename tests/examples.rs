//! The example programs give what Hadoop gave, and only their twins get a finding.

#[allow(dead_code)]
mod support;

use serde_json::Value;
use splitscope::findings::{Depth, Review};
use splitscope::i18n::{Lang, Message};
use splitscope::scenario::Scenario;
use splitscope::scenario::examples::{opening_site, programs, twins};
use splitscope::timeline::Timeline;
use splitscope::timeline::navigation::Move;
use splitscope::timeline::position::{Place, Position};
use splitscope::view::report;
use support::{comparable, difference};

/// The `title` of each example and twin, and as `expected` what `tools/hadoop/hadoop run` gave.
const RECORDED: &str = include_str!("example-results.jsonl");

fn all() -> Vec<Scenario> {
    programs().into_iter().chain(twins().into_iter().map(|twin| twin.scenario)).collect()
}

fn found(scenario: &Scenario) -> Vec<&'static str> {
    let review = Review::of(&Timeline::complete(scenario).unwrap(), Depth::Full).unwrap();
    review.findings.iter().map(|finding| finding.id.name()).collect()
}

#[test]
fn each_gives_hadoops_result() {
    assert_eq!(all().len(), RECORDED.lines().count());
    for (scenario, line) in all().iter().zip(RECORDED.lines()) {
        let case: Value = serde_json::from_str(line).unwrap();
        assert_eq!(case["title"], scenario.title);
        assert_eq!(case["expected"]["status"], "succeeded", "{}", scenario.title);
        let got = report::report(&Timeline::complete(scenario).unwrap(), Lang::En).unwrap();
        let json = scenario.to_json().unwrap();
        let [want, got] = [case["expected"].clone(), got].map(|it| comparable(it, &json, true));
        assert_eq!(difference(&want, &got, &scenario.title), None);
    }
}

#[test]
fn the_right_ones_get_no_finding() {
    for scenario in programs() {
        assert_eq!(found(&scenario), [""; 0], "{}", scenario.title);
    }
}

#[test]
fn each_twin_gets_its_finding_and_no_other() {
    for twin in twins() {
        assert_eq!(found(&twin.scenario), [&twin.finding], "{}", twin.scenario.title);
    }
}

#[test]
fn each_has_a_title_in_each_language() {
    for (scenario, lang) in all().iter().flat_map(|it| Lang::ALL.map(|lang| (it, lang))) {
        let title = Message::new(format!("example.{}", scenario.title));
        assert!(lang.template(&title).is_some(), "{}", scenario.title);
    }
}

#[test]
fn each_opens_in_its_own_code() {
    for scenario in all() {
        let timeline = Timeline::complete(&scenario).unwrap();
        let place = Place { site: opening_site(&scenario), ..Place::record(0, 0) };
        let at = timeline.go(Position::default(), Move::To(place)).unwrap();
        let steps = timeline.steps_at(at).unwrap();
        assert!(steps[at.step].frame().own.is_some(), "{}", scenario.title);
    }
}
