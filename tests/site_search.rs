//! A search for a site leaves out the rounds that cannot reach it. It must find what a walk finds.

#[allow(dead_code)]
mod support;

use serde_json::json;
use splitscope::timeline::Timeline;
use splitscope::timeline::navigation::Move;
use splitscope::timeline::position::Position;
use std::collections::{BTreeMap, BTreeSet};

#[test]
fn continuing_stops_at_every_step_of_each_site() {
    let text = format!("{}{}\nto be\n", "to\nbe or\n\nnot\n".repeat(8), "x".repeat(300));
    let scenario = support::scenario(&json!({
        "files": [{"path": "a.txt", "text": text}],
        "conf": {"mapreduce.job.reduces": 2, "mapreduce.task.io.sort.factor": 2},
        "job": "word-count", "combiner": true, "sortBuffer": 256,
    }));
    let timeline = Timeline::complete(&scenario).unwrap();
    let mut walked = BTreeMap::<String, Vec<Position>>::new();
    for log in &timeline.survey.logs {
        for round in 0..log.rounds {
            for (step, shown) in timeline.steps(log.phase, round).unwrap().iter().enumerate() {
                let at = Position { phase: log.phase, round, step, ..Position::default() };
                for site in BTreeSet::from_iter(shown.via.into_iter().chain([&*shown.message.id])) {
                    walked.entry(site.to_owned()).or_default().push(at);
                }
            }
        }
    }
    let end = *walked.values().flatten().max().unwrap();
    walked.retain(|site, _| {
        ["Task.", "Buffer.", "Merge", "Combiner", "Shuffle"].iter().any(|part| site.contains(part))
    });
    assert!(walked.contains_key("MapOutputBuffer.spillSingleRecord:call"));
    assert!(walked.contains_key("MergeQueue.merge:pass"));
    for (site, positions) in walked {
        let stops = [&[Position::default()][..], &positions, &[end]].concat();
        for pair in stops.windows(2) {
            for (from, to, forward) in [(pair[0], pair[1], true), (pair[1], pair[0], false)] {
                let search = Move::Continue { sites: vec![site.clone()], forward };
                assert_eq!(timeline.go(from, search), Ok(to), "{site} from {from:?}");
            }
        }
    }
}
