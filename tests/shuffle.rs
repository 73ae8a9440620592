//! The shuffle view and its picture, at every step of small and large jobs.

#[allow(dead_code)]
mod support;

use serde_json::json;
use splitscope::hadoop::counters::Counter;
use splitscope::i18n::Lang;
use splitscope::scenario::Scenario;
use splitscope::timeline::Timeline;
use splitscope::timeline::navigation::{Move, StepSize};
use splitscope::timeline::position::{Place, Position};
use splitscope::timeline::summary::Outcome;
use splitscope::view::picture::{self, Options};
use splitscope::view::shuffle::{Chip, Focused, Progress, Relation, ShuffleItem, ShuffleView};

fn word_count() -> Scenario {
    support::scenario(&json!({
        "files": [
            {"path": "a.txt", "text": "to be or not to be\nor to go\nnot to go\n"},
            {"path": "b.txt", "text": "let us be\n"},
        ],
        "conf": {"mapreduce.job.reduces": 2},
        "job": "word-count", "combiner": true, "sortBuffer": 256,
    }))
}

fn others() -> Vec<Scenario> {
    let file =
        |text: &str, length: u64| json!([{"path": "数据 <&>.txt", "text": text, "length": length}]);
    let scenarios = [
        json!({"files": file("数据 山 whether tis nobler in the mind\n", 400), "job": "inverted-index",
            "conf": {"mapreduce.job.reduces": 12, "dfs.blocksize": 60}, "sortBuffer": 300}),
        json!({"files": file("a a a b c the quick fox\n", 12_000), "job": "word-count", "combiner": true,
            "conf": {"mapreduce.job.reduces": 40, "dfs.blocksize": 5000}, "sortBuffer": 9000}),
        json!({"files": file(&("x".repeat(300) + "\n<b>\n\n"), 700), "job": "merge-files", "sortBuffer": 256}),
        json!({"files": file("a\n", 6), "job": "line-count"}),
        json!({"files": [], "job": "identity"}),
        json!({"files": file("a\n", 2), "conf": {"mapreduce.task.io.sort.mb": 0}}),
    ];
    scenarios.iter().map(support::scenario).collect()
}

fn at(timeline: &Timeline, place: &str) -> Position {
    timeline.go(Position::default(), Move::To(place.parse().unwrap())).unwrap()
}

fn walk(timeline: &Timeline, size: StepSize) -> impl Iterator<Item = Position> {
    std::iter::successors(Some(Position::default()), move |&at| {
        Some(timeline.go(at, Move::Step(size, 1)).unwrap()).filter(|&next| next != at)
    })
}

fn view(timeline: &Timeline, place: &str, item: Option<&str>) -> ShuffleView {
    let item = item.map(|item| item.parse().unwrap());
    timeline.shuffle_view(at(timeline, place), item).unwrap().unwrap()
}

fn labels(chips: &Focused<Chip>, wanted: impl Fn(&Chip) -> bool) -> String {
    let shown = chips.rows.shown.iter().filter(|chip| wanted(chip));
    shown.map(|chip| chip.label.as_str()).collect::<Vec<_>>().join("; ")
}

#[test]
fn a_spill_is_shown_as_written_then_sorted_then_combined() {
    let timeline = Timeline::complete(&word_count()).unwrap();
    let exists = |chip: &Chip| chip.progress != Progress::Ahead;
    let spill = |place: &str| {
        let view = view(&timeline, &format!("map-0/{place}"), None);
        let spill = &view.maps.rows.shown[0].spills.rows.shown[0];
        (labels(&spill.input, exists), labels(&spill.content, exists))
    };
    let sorted = "be 1; be 1; not 1; or 1; or 1; to 1; to 1; to 1; go 1";
    assert_eq!(spill("record-1"), ("".into(), "".into()));
    assert_eq!(
        spill("MapOutputBuffer.sortAndSpill:call").0,
        "to 1; be 1; or 1; not 1; to 1; be 1; or 1; to 1; go 1"
    );
    assert_eq!(spill("MapOutputBuffer.sortAndSpill:sort"), (sorted.into(), "".into()));
    assert_eq!(spill("IntSumReducer.reduce:return/2").1, "be 2; not 1");
    assert_eq!(spill("MapOutputBuffer.sortAndSpill:return").1, "be 2; not 1; or 2; to 3; go 1");
}

#[test]
fn the_view_agrees_with_the_counters_at_every_step() {
    let timeline = Timeline::complete(&word_count()).unwrap();
    let count = |chips: &Focused<Chip>| {
        chips.rows.shown.iter().filter(|chip| chip.progress != Progress::Ahead).count() as u64
    };
    for at in walk(&timeline, StepSize::Into) {
        let (step, view) =
            (timeline.view(at).unwrap(), timeline.shuffle_view(at, None).unwrap().unwrap());
        let spills = view.maps.rows.shown.iter().flat_map(|map| &map.spills.rows.shown);
        let combined: u64 = spills.map(|spill| count(&spill.content)).sum();
        assert_eq!(combined, step.job_counters[Counter::CombineOutputRecords], "{}", step.place);
        let lines: u64 = view.reducers.rows.shown.iter().map(|reducer| count(&reducer.lines)).sum();
        assert_eq!(lines, step.job_counters[Counter::ReduceOutputRecords], "{}", step.place);
        for ring in view.maps.rows.shown.iter().filter_map(|map| map.ring.as_ref()) {
            let bytes: i64 = ring.pairs.rows.shown.iter().map(|&(_, _, length)| length).sum();
            assert_eq!((ring.pairs.rows.total, bytes), (ring.state.pairs, ring.state.data_bytes));
        }
    }
}

#[test]
fn an_output_line_leads_back_to_its_input_bytes() {
    let timeline = Timeline::complete(&word_count()).unwrap();
    let view = view(&timeline, "end", Some("line-0-0"));
    let records = view.selection.as_ref().unwrap().records.iter();
    let records: Vec<_> = records
        .map(|it| (it.place.clone(), it.bytes.file, it.bytes.start, it.bytes.length))
        .collect();
    assert_eq!(records, [(Place::record(0, 0), 0, 0, 19), (Place::record(1, 0), 1, 0, 10)]);
    let is_related = |chip: &Chip| chip.relation != Relation::None;
    let (map, reducer) = (&view.maps.rows.shown[0], &view.reducers.rows.shown[0]);
    assert_eq!(labels(&map.spills.rows.shown[0].input, is_related), "be 1; be 1");
    assert_eq!(labels(&map.merged.as_ref().unwrap().content, is_related), "be 2");
    assert_eq!(labels(&reducer.groups, is_related), "be → [1, 2]");
}

#[test]
fn a_pair_leads_on_to_its_output_line() {
    let timeline = Timeline::complete(&word_count()).unwrap();
    let sentences = view(&timeline, "map-0", Some("pair-0")).selection.unwrap().sentences;
    assert_eq!(
        sentences.iter().map(|sentence| Lang::En.text(sentence)).collect::<Vec<_>>(),
        [
            r#"Map 0 writes ("to", 1) in map()."#,
            "It comes from record 0 of map 0.",
            r#"A combiner takes it into ("to", 3)."#,
            "Reducer 0 fetches it, into a group of 2 values.",
            "The result is output record 5 of part-r-00000.",
        ]
    );
    for missing in ["pair-900", "group-7-0", "line-0-99"] {
        assert_eq!(view(&timeline, "end", Some(missing)).selection, None);
    }
    assert!("pair-0-1".parse::<ShuffleItem>().is_err());
}

/// The attributes and the content of each element of this name.
fn elements<'a>(svg: &'a str, name: &str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let rests =
        svg.split('<').filter_map(move |element| element.strip_prefix(name)?.strip_prefix(' '));
    rests.filter_map(|rest| rest.split_once('>'))
}

fn attribute<'a>(attributes: &'a str, name: &str) -> Option<&'a str> {
    Some(attributes.split_once(&format!("{name}=\""))?.1.split_once('"')?.0)
}

/// The left, right, top and bottom of each text, in a font of ordinary width.
fn text_boxes(svg: &str) -> Vec<([f64; 4], &str)> {
    let boxes = elements(svg, "text").map(|(attributes, text)| {
        let [x, y] =
            [" x", " y"].map(|name| attribute(attributes, name).unwrap().parse::<f64>().unwrap());
        let class = attribute(attributes, "class").unwrap();
        let size = if class.contains("sh-figure") { 18.0 } else { 11.0 };
        let letter = if class.contains("sh-data") { 0.6 } else { 0.5 };
        let plain = ["&amp;", "&lt;", "&gt;", "&quot;"]
            .iter()
            .fold(text.to_owned(), |it, entity| it.replace(entity, "x"));
        let width =
            size * plain.chars().map(|c| if c > '\u{2e80}' { 1.0 } else { letter }).sum::<f64>();
        let left = match () {
            _ if class.contains("sh-end") => x - width,
            _ if class.contains("sh-middle") => x - width / 2.0,
            _ => x,
        };
        ([left, left + width, y - 0.8 * size, y + 0.15 * size], text)
    });
    boxes.collect()
}

#[test]
fn no_text_overlaps_or_leaves_the_picture_at_any_width() {
    let mut random = fastrand::Rng::with_seed(12);
    for scenario in [word_count()].into_iter().chain(others()) {
        let timeline = Timeline::complete(&scenario).unwrap();
        for stage in walk(&timeline, StepSize::Stage) {
            let at = timeline.go(stage, Move::Step(StepSize::Into, random.i64(-30..5))).unwrap();
            let selected = random.bool().then(|| ShuffleItem::Pair(random.u32(..30)));
            let view = timeline.shuffle_view(at, selected).unwrap().unwrap();
            for width in [280, random.u32(280..720), 720, random.u32(720..2000)] {
                let lang = Lang::ALL[random.usize(..2)];
                let options =
                    Options { width, lang, shows_ahead: random.u8(..4) > 0, ..Options::default() };
                let (svg, height) = picture::shuffle::draw(&view, &options);
                assert_eq!(height, if width < 720 { 496 } else { 300 });
                let (boxes, place) = (text_boxes(&svg), timeline.place(at).unwrap());
                for (number, &([left, right, top, bottom], text)) in boxes.iter().enumerate() {
                    let is_inside = left >= 0.0
                        && right <= width.into()
                        && top >= 0.0
                        && bottom <= height.into();
                    assert!(
                        is_inside && !text.contains(['{', '}']),
                        "{text} at {place}, {width} wide"
                    );
                    for &([l, r, t, b], other) in &boxes[..number] {
                        let is_apart = right <= l || r <= left || bottom <= t || b <= top;
                        assert!(is_apart, "{text} and {other} at {place}, {width} wide");
                    }
                }
            }
        }
    }
}

#[test]
fn whatever_can_be_clicked_can_be_explained() {
    for scenario in [word_count()].into_iter().chain(others()) {
        let timeline = Timeline::complete(&scenario).unwrap();
        let end = at(&timeline, "end");
        let options = Options { width: 1300, shows_ahead: true, ..Options::default() };
        let (svg, _) = picture::shuffle::draw(&view(&timeline, "end", None), &options);
        for name in
            elements(&svg, "rect").filter_map(|(attributes, _)| attribute(attributes, "data-item"))
        {
            let item: ShuffleItem = name.parse().unwrap();
            let selection =
                timeline.shuffle_view(end, Some(item)).unwrap().unwrap().selection.unwrap();
            assert_eq!(selection.item.to_string(), name);
            for (lang, sentence) in Lang::ALL
                .iter()
                .flat_map(|lang| selection.sentences.iter().map(move |it| (lang, it)))
            {
                assert!(!lang.text(sentence).contains('{'), "{}", lang.text(sentence));
            }
        }
    }
}

#[test]
fn an_open_question_is_shown_nothing_that_is_ahead() {
    // These two differ only in what comes after the place.
    let mut longer = word_count();
    longer.files[0] = splitscope::scenario::InputFile::new(
        "a.txt",
        b"to be or not to be\nor to go\nx y z a b c d e f g h i\n",
    );
    for width in [300, 1300] {
        let [one, other] = [&word_count(), &longer].map(|scenario| {
            let view = view(&Timeline::complete(scenario).unwrap(), "map-0/record-1", None);
            [false, true].map(|shows_ahead| {
                picture::shuffle::draw(&view, &Options { width, shows_ahead, ..Options::default() })
            })
        });
        assert_eq!(one[0], other[0]);
        assert_ne!(one[1], other[1]);
    }
}

#[test]
fn a_large_job_has_sizes_and_skew_in_place_of_pairs() {
    let scenario = json!({"files": [{"path": "a", "text": "a a a b\n", "length": 8000}],
        "conf": {"mapreduce.job.reduces": 2}, "job": "word-count"});
    let view =
        view(&Timeline::complete(&support::scenario(&scenario)).unwrap(), "end", Some("pair-0"));
    assert!(!view.has_pairs && view.selection.is_none());
    let skew = view.skew.unwrap();
    assert_eq!((skew.busiest, skew.most, skew.total), (0, 3000, 4000));
}

#[test]
fn settings_on_which_hadoop_goes_wrong_are_refused() {
    let refusal = |text: &str, sort_buffer: Option<u32>, conf| {
        let files = json!([{"path": "a", "text": text}]);
        let scenario =
            support::scenario(&json!({"files": files, "conf": conf, "job": "merge-files"}));
        match Timeline::complete(&Scenario { sort_buffer, ..scenario })
            .map(|timeline| timeline.outcome())
        {
            Err(refusal) | Ok(Some(Outcome::Refused(refusal))) => refusal.id.into_owned(),
            Ok(outcome) => format!("{outcome:?}"),
        }
    };
    let (percent, many) = ("mapreduce.map.sort.spill.percent", "a\n".repeat(70_000));
    assert_eq!(refusal("a", Some(255), json!({})), "refusal.sort-buffer");
    assert_eq!(refusal("a", Some(256), json!({percent: "0.82"})), "refusal.spill-margin");
    assert_eq!(
        refusal(&many, None, json!({percent: 1, "mapreduce.task.io.sort.mb": 1})),
        "refusal.spill-margin"
    );
    assert_eq!(
        refusal(&many[..60], Some(256), json!({"mapreduce.task.io.sort.factor": 1})),
        "refusal.sort-factor"
    );
    // Each of these pairs fills the ring, so the equator moves on by 128 bytes with each.
    let lines = ("x".repeat(127) + "\n").repeat(5);
    assert_eq!(refusal(&lines, Some(256), json!({})), "refusal.ring-endless");
}

#[test]
fn only_a_sort_buffer_needs_version_2() {
    let scaled = word_count();
    assert_eq!(support::scenario(&scaled.to_json().unwrap()), scaled);
    assert_eq!(scaled.to_json().unwrap()["version"], 2);
    assert_eq!(Scenario { sort_buffer: None, ..scaled }.to_json().unwrap()["version"], 1);
}
