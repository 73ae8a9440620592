//! Lessons, the small-files calculator and practice, without the page.

use splitscope::course::page::{Page, Role, typed_number};
use splitscope::course::practice::Series;
use splitscope::course::{Lesson, small_files};
use splitscope::i18n::Value;
use splitscope::i18n::{self, Lang};
use splitscope::scenario::keys::{Format, Key};
use splitscope::scenario::{Content, InputFile, Scenario};
use splitscope::timeline::Timeline;
use splitscope::timeline::navigation::Move;
use splitscope::timeline::position::Position;
use std::collections::BTreeSet;
use wasm_bindgen_test::wasm_bindgen_test;

wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

/// The prose of a lesson is true only of these answers. The browser test reads them too.
const ANSWERS: &str =
    concat!(include_str!("lesson-answers.txt"), include_str!("shuffle-lesson-answers.txt"));

fn pages(id: &str) -> Vec<Page> {
    Lesson::named(id).unwrap().pages(Lang::En).unwrap()
}

fn answer(page: &Page) -> Option<String> {
    page.question.as_ref().map(|question| i18n::show(&question.answer))
}

#[wasm_bindgen_test(unsupported = test)]
fn every_lesson_opens_in_every_language() {
    for (lesson, lang) in Lesson::all().flat_map(|lesson| Lang::ALL.map(|lang| (lesson, lang))) {
        let pages = lesson.pages(lang).unwrap_or_else(|error| panic!("{}", lang.text(&error)));
        assert!(pages.iter().any(|page| page.question.is_some()), "{} asks nothing", lesson.file);
        assert_eq!(Lesson::named(lesson.id()), Ok(lesson), "two files have this id");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_engine_gives_the_answers_that_the_prose_explains() {
    assert_eq!(ANSWERS.lines().count(), 17);
    for (id, expected) in ANSWERS.lines().filter_map(|line| line.split_once(": ")) {
        let answers: Vec<_> = pages(id).iter().filter_map(answer).collect();
        assert_eq!(answers.join(" | "), expected, "{id}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn every_text_belongs_to_a_page() {
    let mut ids = Vec::new();
    for lesson in Lesson::all() {
        ids.push(lesson.title().id);
        for page in pages(lesson.id()) {
            let endings = if page.question.is_some() { 4 } else { 1 };
            ids.extend(["", ".ask", ".hint", ".why"][..endings].iter().map(|it| page.part(it).id));
        }
    }
    for entry in Lang::ALL.iter().flat_map(|lang| lang.entries()) {
        assert!(!entry.id.starts_with("lesson.") || ids.contains(&entry.id.into()), "{}", entry.id);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_wrong_answer_is_marked_beside_the_right_one() {
    let pages = pages("cut-line");
    let graded = |page: usize, guess: i64| {
        let grade = pages[page].grade(Some(&Value::Int(guess)), Lang::En).unwrap();
        let marks = grade.marks.iter().map(|it| (it.role, it.bytes.start, it.bytes.length));
        (grade.is_right, grade.sentences.len(), marks.collect::<Vec<_>>())
    };
    assert_eq!(graded(0, 1), (false, 2, vec![(Role::Answer, 0, 24), (Role::Guess, 24, 24)]));
    assert_eq!(graded(1, 31), (true, 2, vec![(Role::Answer, 31, 1)]));
    // The boundary is the mistake that has a hint of its own.
    assert_eq!(graded(1, 24), (false, 3, vec![(Role::Answer, 31, 1), (Role::Guess, 24, 1)]));
    assert_eq!(graded(1, 9999), (false, 2, vec![(Role::Answer, 31, 1)]));
}

#[wasm_bindgen_test(unsupported = test)]
fn typed_numbers_are_whole() {
    assert_eq!([" 12 ", "1,000", "0"].map(typed_number), [Some(12), Some(1000), Some(0)]);
    assert_eq!(["３", "１，０００"].map(typed_number), [Some(3), Some(1000)]);
    assert_eq!(["3,4", "1,00", ",100", "1000,000", "1,000,"].map(typed_number), [None; 5]);
    assert_eq!(["", "-1", "1.5", "x", "99999999999999999999"].map(typed_number), [None; 5]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_broken_lesson_is_refused_with_its_file_and_line() {
    let start = "scenario {\"files\":\n  [{\"path\": \"a\", \"text\": \"x\\n\"}]}\n\npage try\n";
    let mistakes = [
        ("shwo bytes", 5, "Did you mean show?"),
        ("show byte", 5, "Did you mean bytes?"),
        ("show everything", 5, "Known are: bytes, chain"),
        ("at somewhere", 5, "somewhere"),
        ("at map-0/Mapper.run:nothing", 5, "Mapper.run:nothing"),
        ("mark x", 5, "double quotes"),
        ("mark \"y\"", 5, "No input file holds"),
        ("let a", 5, "let NAME = FACT"),
        ("let a = count Mapper.mop:call", 5, "Mapper.mop:call"),
        ("let a = output 9", 5, "no line 9"),
        ("ask number job.mapz", 5, "Did you mean job.maps?"),
        ("ask number job.outcome", 5, "no number"),
        ("ask offset job.maps", 5, "a file is open"),
        ("ask choice job.maps 2 | 3", 5, "answer, 1, is not among"),
        ("change {\"nodes\": 2}\nat end", 6, "A page line must follow"),
        ("change {\"fils\": 2}", 5, "fils"),
        (
            "change {\"files\": [{\"path\": \"a\", \"text\": \"x\", \"length\": 70000}]}",
            5,
            "at most",
        ),
        ("then end", 4, "no ask"),
        ("ask number job.maps", 4, "no text lesson.cut-line.try.ask"),
        ("page idle", 5, "uses length"),
    ];
    let cases = mistakes.map(|(lines, line, cause)| ([start, lines].concat(), line, cause));
    let bare = [("page a".to_owned(), 1, "must come first"), (String::new(), 1, "page line")];
    for (source, line, cause) in cases.into_iter().chain(bare) {
        let lesson = Lesson { file: "04-cut-line.txt", source: &source };
        let error = Lang::En.text(&lesson.pages(Lang::En).unwrap_err());
        let place = format!("www/lessons/04-cut-line.txt, line {line}: ");
        assert!(error.starts_with(&place) && error.contains(cause), "{source}\n{error}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_calculator_agrees_with_the_engine() {
    let run = |lengths: &[u64], block_size: u64, format: Format| {
        let mut scenario = Scenario::default();
        for (index, &length) in lengths.iter().enumerate() {
            scenario.files.push(InputFile { length, ..InputFile::new(index.to_string(), b"a\n") });
        }
        scenario.set(Key::BlockSize, Some(block_size.to_string()));
        scenario.set(Key::MaxSize, Some(block_size.to_string()));
        scenario.set(Key::InputFormat, Some(format.class_name()));
        let blocks: u64 = lengths.iter().map(|length| length.div_ceil(block_size)).sum();
        let maps = Timeline::complete(&scenario).unwrap().summary().maps as u64;
        small_files::Cost { maps, objects: lengths.len() as u64 + blocks }
    };
    for (block_size, files) in [10, 27].into_iter().flat_map(|it| (1..=12).map(move |n| (it, n))) {
        for size in 1..=block_size {
            let lengths = vec![size; files as usize];
            let engine = [
                run(&lengths, block_size, Format::Text),
                run(&lengths, block_size, Format::CombineText),
                run(&[files * size], block_size, Format::Text),
            ];
            assert_eq!(small_files::costs(files, size, block_size), engine, "{files} of {size}");
        }
    }
}

/// Works out each answer by the rules that the exercises teach, without the engine.
#[wasm_bindgen_test(unsupported = test)]
fn exercises_are_graded_by_the_rules() {
    let (mut on_boundary, mut long_tail) = (0, 0);
    for (seed, number) in (0..40).flat_map(|seed| (1..=8).map(move |number| (seed, number))) {
        let lang = Lang::ALL[seed as usize % 2];
        let page = Series::Input
            .exercise(seed, number, lang)
            .unwrap_or_else(|it| panic!("{}", lang.text(&it)));
        let Content::Inline(bytes) = &page.scenario.files[0].content else { unreachable!() };
        let size: usize = page.scenario.get(Key::BlockSize).unwrap().parse().unwrap();
        let (mut splits, mut at) = (Vec::new(), 0);
        while 10 * (bytes.len() - at) > 11 * size {
            splits.push((at, at + size));
            at += size;
        }
        splits.push((at, bytes.len()));
        splits.sort_by_key(|(start, end)| std::cmp::Reverse(end - start));
        let starts = || (0..bytes.len()).filter(|&at| at == 0 || bytes[at - 1] == b'\n');
        let owns = |(start, end): (usize, usize), line| (start == 0 || line > start) && line <= end;
        let given = |name| i18n::show(page.text.get(name).unwrap()).parse::<usize>().unwrap();
        let expected = match &*page.text.id {
            "practice.splits" => {
                long_tail += usize::from(bytes.len() - at > size);
                splits.len()
            }
            "practice.owner" => {
                let line = page.marks[0].bytes.start as usize;
                assert!(starts().any(|start| start == line));
                on_boundary += usize::from(splits.iter().any(|split| split.0 == line));
                splits.iter().position(|&split| owns(split, line)).unwrap()
            }
            "practice.key" => starts().find(|&start| start > given("previous")).unwrap(),
            _ => starts().filter(|&line| owns(splits[given("task")], line)).count(),
        };
        assert_eq!(answer(&page), Some(expected.to_string()), "set {seed}, exercise {number}");
    }
    assert!(on_boundary >= 10 && long_tail >= 10, "{on_boundary} {long_tail}");
}

/// A printed sheet must stay the same as the page's exercises.
#[wasm_bindgen_test(unsupported = test)]
fn a_set_of_exercises_is_the_same_everywhere() {
    let answers =
        (1..=8).filter_map(|number| answer(&Series::Input.exercise(7, number, Lang::En).unwrap()));
    assert_eq!(answers.collect::<Vec<_>>().join(" "), "3 0 13 1 2 0 14 0");
    let shuffle = |number| answer(&Series::Shuffle.exercise(7, number, Lang::En).unwrap());
    assert_eq!((1..=8).filter_map(shuffle).collect::<Vec<_>>().join(" "), "2 10 8 45 0 13 5 18");
}

#[wasm_bindgen_test(unsupported = test)]
fn no_exercise_opens_with_the_key_that_it_asks_for() {
    for seed in 0..40 {
        let page = Series::Input.exercise(seed, 3, Lang::En).unwrap();
        let timeline = Timeline::complete(&page.scenario).unwrap();
        let at = timeline.go(Position::default(), Move::To(page.opening.place.clone())).unwrap();
        let (view, asked) = (timeline.view(at).unwrap(), page.question.unwrap().answer);
        assert!(view.records.shown.iter().all(|row| row.key != asked), "set {seed}");
        assert!(view.reader.is_none_or(|reader| Value::Int(reader.pos) != asked), "set {seed}");
    }
}

/// Works out each answer by the rule that its text states, without the engine.
#[wasm_bindgen_test(unsupported = test)]
fn shuffle_exercises_are_graded_by_the_rules() {
    let mut merges = BTreeSet::new();
    for (seed, number) in (0..40).flat_map(|seed| (1..=4).map(move |number| (seed, number))) {
        let lang = Lang::ALL[seed as usize % 2];
        let page = Series::Shuffle
            .exercise(seed, number, lang)
            .unwrap_or_else(|it| panic!("{}", lang.text(&it)));
        let files: Vec<Vec<&str>> = Vec::from_iter(page.scenario.files.iter().map(|file| {
            let Content::Inline(bytes) = &file.content else { unreachable!() };
            str::from_utf8(bytes).unwrap().split_whitespace().collect()
        }));
        let given = |name| i18n::show(page.text.get(name).unwrap()).parse::<usize>().unwrap();
        let word = files[0][0];
        let expected = match number {
            1 => {
                word.bytes().fold(1, |hash, byte| 31 * hash + usize::from(byte))
                    % given("job.reduces")
            }
            2 => (given("limit") - 16).div_ceil(1 + word.len() + 4 + 16),
            3 => files.iter().map(|words| BTreeSet::from_iter(words).len()).sum(),
            _ => {
                merges.insert(given("spills") > 1);
                files[0].len() * if given("spills") > 1 { 3 } else { 2 }
            }
        };
        assert_eq!(answer(&page), Some(expected.to_string()), "set {seed}, exercise {number}");
    }
    assert_eq!(merges.len(), 2);
}

#[cfg(not(target_arch = "wasm32"))]
#[test]
fn the_sheet_keeps_its_answers_for_the_key() {
    let splitscope = |arguments: &[&str]| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_splitscope"));
        let output = command.args(arguments).output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    for lang in Lang::ALL {
        let (status, sheet) = splitscope(&["practice", "--seed", "7", "--lang", lang.code()]);
        let (questions, key) = sheet.split_once('\x0c').unwrap();
        assert_eq!((status, questions.matches("________").count()), (Some(0), 8));
        for number in 1..=8 {
            let page = Series::Input.exercise(7, number, lang).unwrap();
            let (question, why) = (page.question.as_ref().unwrap(), lang.text(&page.part(".why")));
            let answer = lang.text(&question.label(&question.answer));
            assert!(key.contains(&format!("{number}. {answer}\n   {why}")), "{key}");
            assert!(!questions.contains(&why));
        }
    }
    assert!(splitscope(&["lesson"]).1.contains(" 4  cut-line"));
    let (cut_line, compression) = (splitscope(&["lesson", "4"]).1, splitscope(&["lesson", "10"]).1);
    for needed in
        ["[ ] map 2", "marked: a.txt, bytes 20–29", "map 1: a.txt, 24 bytes from offset 24"]
    {
        assert!(cut_line.contains(needed), "{cut_line}");
    }
    let (before, _) = compression.split_once("How many map tasks").unwrap();
    assert!(before.contains("r  e  d  ·  f  o  x") && !before.contains("split 0"), "{before}");
    let (status, refusal) = splitscope(&["lesson", "nothing"]);
    assert!(status == Some(2) && refusal.contains("who-reads"), "{refusal}");
}
