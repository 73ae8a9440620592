//! The project's Java, from www/java. The reference results come from the same files.

use super::driver::{JobClasses, driver_lines, format};
use crate::scenario::keys::{Format, Key};
use crate::scenario::{ProgramSources, ReaderSwitches, Scenario, SourceFile};

macro_rules! java {
    ($class:literal) => {
        ($class, include_str!(concat!("../../www/java/", $class, ".java")))
    };
}

const DRIVER: (&str, &str) = java!("Driver");
const JOBS: [(&str, &str); 6] = [
    java!("IdentityMapper"),
    java!("WordCountMapper"),
    java!("LineCountMapper"),
    java!("MergeFilesMapper"),
    java!("InvertedIndexMapper"),
    java!("PostingsReducer"),
];
const WHOLE_FILE: [(&str, &str); 2] = [java!("MyFileInputFormat"), java!("MyRecordReader")];

/// The same run with its job as the user's own Java.
pub fn as_program(scenario: &Scenario) -> Scenario {
    if scenario.program.is_some() {
        return scenario.clone();
    }
    let file = |(class, text)| SourceFile { path: format!("{class}.java"), text };
    let sources = classes(scenario).into_iter().map(file).collect();
    // The driver sets the other modelled keys.
    let stays = |name: &str| {
        Key::named(name).is_none_or(|key| matches!(key, Key::BlockSize | Key::Replication))
    };
    Scenario {
        title: scenario.title.clone(),
        files: scenario.files.clone(),
        conf: scenario.conf.iter().filter(|(name, _)| stays(name)).cloned().collect(),
        sort_buffer: scenario.sort_buffer,
        nodes: scenario.nodes,
        program: Some(ProgramSources { sources, ..ProgramSources::default() }),
        ..Scenario::default()
    }
}

/// Each class's name and text.
pub fn classes(scenario: &Scenario) -> Vec<(&'static str, String)> {
    let mut classes = vec![(DRIVER.0, driver(scenario))];
    let JobClasses { mapper, reducer, .. } = JobClasses::of(scenario);
    let used = JOBS.into_iter().filter(|(class, _)| [mapper, reducer].contains(class));
    classes.extend(used.map(|(class, text)| (class, text.to_owned())));
    if format(scenario) == Some(Format::WholeFile) {
        classes.extend(WHOLE_FILE.map(|(class, text)| (class, resolve(text, scenario.reader))));
    }
    classes
}

/// Puts the scenario's statements where the template makes its empty job.
fn driver(scenario: &Scenario) -> String {
    let mut java = String::new();
    for line in DRIVER.1.lines().filter(|line| !line.contains("new Configuration")) {
        if line.contains("Job.getInstance") {
            let statements =
                driver_lines(scenario).into_iter().filter(|line| !line.starts_with("//"));
            statements.for_each(|statement| java.extend(["    ", &statement, "\n"]));
        } else {
            java.extend([line, "\n"]);
        }
    }
    java
}

/// Leaves plain Java: `if (Switches.x) statement` becomes the statement or nothing, and
/// `isSplitable` is overridden only to say no.
fn resolve(text: &str, switches: ReaderSwitches) -> String {
    let mut lines: Vec<String> = Vec::new();
    let mut template = text.lines();
    while let Some(line) = template.next() {
        if let Some((indent, rest)) = line.split_once("if (Switches.") {
            let (name, statement) = rest.split_once(") ").unwrap_or_default();
            if ReaderSwitches::NAMES.into_iter().zip(switches.each()).any(|on| on == (name, true)) {
                lines.push(format!("{indent}{statement}\n"));
            }
        } else if line.contains("Switches.splittable") && switches.splittable {
            // The method's two lines above, and its brace and the blank line below.
            lines.truncate(lines.len() - 2);
            template.nth(1);
        } else {
            lines.push(line.replace("Switches.splittable", "false") + "\n");
        }
    }
    lines.concat()
}
