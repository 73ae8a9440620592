//! The cases recorded from real Hadoop, natively and in the wasm build.

mod support;

use serde_json::{Value, json};
use splitscope::hadoop::job::Job;
use splitscope::i18n::Lang;
use splitscope::timeline::Timeline;
use splitscope::view::{report, trace};
use support::{cases, comparable, difference, is_traced, scenario, traced_methods};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

fn assert_all_match(cases: &[Value], compare: impl Fn(&Value) -> Option<String>) {
    let mismatch =
        |case: &Value| Some(format!("{}: {}", case["scenario"]["title"], compare(case)?));
    let mismatches: Vec<String> = cases.iter().filter_map(mismatch).collect();
    assert!(
        mismatches.is_empty(),
        "{} of {} differ:\n{}",
        mismatches.len(),
        cases.len(),
        mismatches.join("\n")
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn reports_are_hadoops() {
    let mut cases = cases(|_| true);
    cases.retain(|case| case.get("expected").is_some());
    assert!(cases.len() >= 996);
    assert_all_match(&cases, |case| {
        let timeline = Timeline::complete(&scenario(&case["scenario"]));
        let got = match timeline.and_then(|timeline| report::report(&timeline, Lang::En)) {
            Ok(report) => report,
            Err(refusal) => return Some(Lang::En.text(&refusal)),
        };
        let is_ordered = case["expected"].get("spills").is_some();
        difference(
            &comparable(case["expected"].clone(), &case["scenario"], is_ordered),
            &comparable(got, &case["scenario"], is_ordered),
            "",
        )
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn traces_are_hadoops() {
    let mut cases = cases(|_| true);
    cases.retain(|case| case.get("steps").is_some());
    assert!(cases.len() >= 14);
    let traced = traced_methods();
    assert_all_match(&cases, |case| {
        let mut steps = Vec::new();
        let job = Job::new(&scenario(&case["scenario"]), &|_, _| None).unwrap();
        trace::each_step(job, &mut |phase, step| {
            steps.push(serde_json::to_value(trace::step_json(phase, &step, Lang::En)).unwrap())
        });
        steps.retain(|step| is_traced(step, &traced));
        difference(&case["steps"], &json!(steps), "steps")
    });
}
