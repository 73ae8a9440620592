//! `./dev conform java`: compares the compiler's verdicts with javac's, and `./dev conform
//! declarations` the library's declarations with the real ones.

#[path = "../../tests/java/snippets.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod snippets;

use crate::compare::Verdict;
use crate::hadoop::Hadoop;
use crate::support::cases;
use anyhow::{Context, Result};
use serde_json::{Value, json};
use snippets::{VALID, WRONG, snippets};
use splitscope::hadoop::program::HADOOP;
use splitscope::i18n::Lang;
use splitscope::java::{DiagnosticKind, Program, Source};
use std::process::{Command, ExitCode};

fn scenarios(file: &'static str) -> impl Iterator<Item = Value> {
    snippets(file).into_iter().map(|snippet| snippets::scenario(snippet.title, &snippet.source))
}

pub fn all_snippets() -> Vec<(Value, bool)> {
    scenarios(VALID).chain(scenarios(WRONG)).map(|scenario| (scenario, false)).collect()
}

pub fn mutants(first_seed: u64, count: usize) -> Vec<(Value, bool)> {
    let mut cases = cases(|name| name.contains("programs") || name.contains("java"));
    cases.retain(|case| case["expected"]["status"] != "not-compiled");
    let programs = cases.into_iter().map(|mut case| case["scenario"].take());
    let programs = Vec::from_iter(programs.chain(scenarios(VALID)));
    (first_seed..).take(count).map(|seed| (snippets::mutant(&programs, seed), true)).collect()
}

/// Nothing is run, since a mutant may never end.
pub fn verdicts(hadoop: &mut Hadoop, given: &Value) -> Result<Verdict> {
    let source = |source: &Value| {
        let [path, text] = ["path", "text"].map(|it| source[it].as_str().unwrap_or("").to_owned());
        Source { path, text }
    };
    let sources = Vec::from_iter(given["sources"].as_array().into_iter().flatten().map(source));
    let (at, message) = match Program::compile(&sources, &[&HADOOP]) {
        Ok(_) => (None, String::new()),
        Err(found) if found.kind == DiagnosticKind::Error => {
            (found.at, Lang::En.text(&found.message))
        }
        Err(found) => return Ok(Verdict::Refused(Lang::En.text(&found.message))),
    };
    let theirs = hadoop.run(&json!({"compileOnly": true, "sources": given["sources"]}))?;
    if theirs["at"] == json!(at.as_ref().map(ToString::to_string)) {
        return Ok(Verdict::Same(if at.is_some() { "rejected" } else { "compiled" }.into()));
    }
    println!("{given}");
    let at = at.map_or("compiles".into(), |at| at.to_string());
    Ok(Verdict::Differs(format!(
        "splitscope {at} {message:.150}; javac {} {}",
        theirs["at"], theirs["message"]
    )))
}

pub fn declarations() -> Result<ExitCode> {
    let jars = std::env::var("HADOOP_JARS").context("./dev conform sets HADOOP_JARS")?;
    let mut java = Command::new("java");
    java.args(["-cp", &format!("{jars}/*"), "tools/conform/Declarations.java"]);
    let status =
        java.current_dir(env!("CARGO_MANIFEST_DIR")).status().context("cannot start java")?;
    Ok(u8::from(!status.success()).into())
}
