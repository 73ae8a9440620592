//! The scenarios of www/examples.json. The message `example.TITLE` names each.

use splitscope::editor::work::Work;
use splitscope::i18n::{Lang, Message};
use splitscope::scenario::Scenario;
use splitscope::scenario::examples::opening_site;
use splitscope::scenario::json::Node;
use splitscope::scenario::keys::{Format, Key};
use splitscope::session::screen::Screen;
use splitscope::timeline::position::Place;

pub fn all() -> Vec<Scenario> {
    let read = || {
        Node::root(include_bytes!("../../../www/examples.json"))?
            .items()?
            .iter()
            .map(Scenario::read)
            .collect()
    };
    let examples: Result<_, Message> = read();
    examples.expect("www/examples.json holds scenarios")
}

pub fn first() -> Work {
    Work::of(all().into_iter().take(1).collect())
}

/// An example opens with its splits cut, where the first map asks for its first record.
pub fn opening_screen() -> Screen {
    Screen::at(Place { site: Some("Mapper.run:while".into()), ..Place::record(0, 0) })
}

/// A program opens in its own code, at the first record.
pub fn opening_screen_of(example: &Scenario) -> Screen {
    if example.program.is_none() {
        return opening_screen();
    }
    Screen::at(Place { site: opening_site(example), ..Place::record(0, 0) })
}

/// What a work is called: its title, in this language if it is an example's, or else its files.
pub fn title(work: &Work, lang: Lang) -> String {
    let title = work.runs.first().map_or("", |run| &run.title);
    match lang.template(&Message::new(format!("example.{title}"))) {
        Some(translated) => translated.to_owned(),
        None if !title.trim().is_empty() => title.to_owned(),
        None if work.names().is_empty() => lang.word("editor.no-names"),
        None => work.names(),
    }
}

/// What a comparison starts with: a copy of a program, the job without its combiner, or else line
/// reading beside whole-file reading.
pub fn counterpart(scenario: &Scenario) -> Scenario {
    if scenario.program.is_some() {
        return scenario.clone();
    }
    if scenario.combiner {
        return Scenario { combiner: false, ..scenario.clone() };
    }
    let reads_whole_files =
        scenario.get(Key::InputFormat).and_then(Format::named) == Some(Format::WholeFile);
    let mut other = scenario.clone();
    other.set(Key::InputFormat, (!reads_whole_files).then(|| Format::WholeFile.class_name()));
    other
}
