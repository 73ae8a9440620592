//! The scenarios of www/examples.json. Each is named by the message `example.TITLE`.

use crate::scenario::Scenario;
use crate::scenario::json::Json;
use crate::scenario::keys::{Format, Key};
use crate::timeline::position::Place;

/// The first few have buttons of their own.
pub const FEATURED: usize = 3;

pub fn all() -> Vec<Scenario> {
    let Ok(Json::List(examples)) = Json::parse(include_bytes!("../../www/examples.json")) else {
        return Vec::new();
    };
    examples.iter().filter_map(|json| Scenario::from_json(json).ok()).collect()
}

/// An example opens with its splits cut, where the first map asks for its first record.
pub fn opening() -> Place {
    Place { site: Some("Mapper.run:while".into()), ..Place::record(0, 0) }
}

/// What a comparison starts with: line reading beside whole-file reading.
pub fn counterpart(scenario: &Scenario) -> Scenario {
    let reads_whole_files =
        scenario.get(Key::InputFormat).and_then(Format::named) == Some(Format::WholeFile);
    let mut other = scenario.clone();
    other.set(Key::InputFormat, (!reads_whole_files).then(|| Format::WholeFile.class_name()));
    other
}
