//! The example programs of www/examples, and their broken twins.

use super::{ProgramSources, Scenario, SourceFile};

const LIST: &[u8] = include_bytes!("../../www/examples/programs.json");

macro_rules! classes {
    ($($class:literal),*) => {
        &[$(($class, include_str!(concat!("../../www/examples/", $class, ".java")))),*]
    };
}

const CLASSES: &[(&str, &str)] = classes![
    "PhoneTraffic",
    "ByPrefix",
    "SortByBean",
    "TopScores",
    "ReduceJoin",
    "MapJoin",
    "Average",
    "Dedup",
    "TwoJobs",
    "SmallFiles",
    "TwoLines",
    "XmlRecords"
];

/// An example with one mistake put in.
pub struct Twin {
    pub scenario: Scenario,
    /// The id of the finding that explains it.
    pub finding: String,
}

#[derive(serde::Deserialize)]
struct List<'a> {
    #[serde(borrow)]
    programs: Vec<Listed<'a>>,
    twins: Vec<Change>,
}

#[derive(serde::Deserialize)]
struct Listed<'a> {
    class: &'a str,
    opens: Option<&'a str>,
    scenario: &'a serde_json::value::RawValue,
}

#[derive(serde::Deserialize)]
struct Change {
    title: String,
    of: String,
    finding: String,
    /// The first occurrence of each text in the example's Java, and what takes its place.
    replace: Vec<[String; 2]>,
}

fn list() -> List<'static> {
    serde_json::from_slice(LIST).expect("programs.json lists programs and twins")
}

pub fn programs() -> Vec<Scenario> {
    let read = |listed: &Listed| {
        let (class, text) = CLASSES.iter().find(|(class, _)| *class == listed.class)?;
        let sources = vec![SourceFile { path: format!("{class}.java"), text: (*text).into() }];
        let program = Some(ProgramSources { sources, ..ProgramSources::default() });
        Some(Scenario { program, ..Scenario::parse(listed.scenario.get().as_bytes()).ok()? })
    };
    let programs: Option<_> = list().programs.iter().map(read).collect();
    programs.expect("each program has a class and a scenario")
}

/// The step of the first record at which an example opens, if its own code is not a mapper.
pub fn opening_site(example: &Scenario) -> Option<String> {
    let class = example.program.as_ref()?.sources.first()?.path.strip_suffix(".java")?;
    list().programs.iter().find(|listed| listed.class == class)?.opens.map(str::to_owned)
}

pub fn twins() -> Vec<Twin> {
    let programs = programs();
    let change = |Change { title, of, finding, replace }| {
        let mut scenario = Scenario { title, ..programs.iter().find(|it| it.title == of)?.clone() };
        let java = &mut scenario.program.as_mut()?.sources[0].text;
        for [old, new] in replace {
            let at = java.find(&old)?;
            java.replace_range(at..at + old.len(), &new);
        }
        Some(Twin { scenario, finding })
    };
    let twins: Option<_> = list().twins.into_iter().map(change).collect();
    twins.expect("each twin changes text that its example has")
}
