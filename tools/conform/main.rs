//! `./dev conform`: holds splitscope against real Hadoop. docs/fidelity.md explains the method.

mod compare;
mod engine;
mod exports;
mod generate;
mod hadoop;
mod java;
mod jvm;
mod line_tables;
mod shrink;
#[path = "../../tests/support/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod support;

use anyhow::{Context, Result};
use base64::prelude::*;
use clap::{Parser, Subcommand};
use compare::Verdict;
use generate::Size;
use hadoop::Hadoop;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

/// Runs fresh random scenarios on splitscope and on real Hadoop 3.5.0, and compares the reports.
/// A mismatch is shrunk, and printed as a line for tests/cases/found.jsonl.
#[derive(Parser)]
#[command(name = "./dev conform", bin_name = "./dev conform")]
struct Arguments {
    #[command(subcommand)]
    task: Option<Task>,
    /// The first scenario's seed; the others count up from it [default: a random one]
    #[arg(long, global = true)]
    seed: Option<u32>,
    /// How many scenarios [default: 200 reports, 50 programs, 500 mutants, 5 traces or 5 exports]
    #[arg(long, global = true)]
    count: Option<u32>,
    /// Take the scenarios or cases in this file (JSON, or one a line) instead of random ones
    #[arg(long, global = true, value_name = "FILE", conflicts_with_all = ["seed", "count"])]
    from: Option<PathBuf>,
    /// Make only scenarios that fill a small sort buffer several times
    #[arg(long, global = true, conflicts_with = "from")]
    spills: bool,
    /// Give up after this many mismatches
    #[arg(long, global = true, default_value_t = 5, value_name = "COUNT")]
    stop_after: usize,
}

impl Arguments {
    /// The first seed and the count. They are printed, so that a run can be repeated.
    fn seeds(&self, usual: u32) -> (u32, u32) {
        let first = self.seed.unwrap_or_else(|| fastrand::u32(..));
        let count = self.count.unwrap_or(usual);
        eprintln!("--seed {first} --count {count}");
        (first, count)
    }
}

#[derive(Subcommand)]
enum Task {
    /// Compare the calls and returns of each map task with what the JVM's debugger sees
    Traces,
    /// Export each scenario, run the project's own script on Hadoop, and compare the result
    Exports,
    /// Print each scenario with Hadoop's result, as a line for tests/cases
    Record {
        /// Record the trace instead of the report
        #[arg(long)]
        trace: bool,
    },
    /// Run the recorded programs on fresh block sizes, sort buffers and reducers, with javac
    Programs,
    /// Compare the compiler's verdict and line with javac's, on programs with one random slip
    Java {
        /// Run the snippets of tests/java on both sides instead
        #[arg(long)]
        snippets: bool,
    },
    /// Compare the library's declarations with the real ones, and list what those have besides
    Declarations,
    /// Record the line tables of the classes that www/listings shows, in tests/line-tables.txt
    LineTables,
    /// Compare generated expressions and library calls with the JVM's; --count is the rounds
    Jvm {
        /// Record the JVM's output for tests/jdk.rs instead
        #[arg(long)]
        record: bool,
    },
}

/// The scenarios made here take Hadoop well under a second each.
const SECONDS_FOR_A_RANDOM_JOB: u64 = 20;
const SECONDS_FOR_A_GIVEN_JOB: u64 = 600;

fn main() -> Result<ExitCode> {
    let arguments = Arguments::parse();
    let given = arguments.from.is_some();
    let hadoop =
        &mut Hadoop::new(if given { SECONDS_FOR_A_GIVEN_JOB } else { SECONDS_FOR_A_RANDOM_JOB });
    match arguments.task {
        None => tally(&arguments, scenarios(&arguments, 200, None)?, |scenario| {
            let verdict = compare::reports(hadoop, scenario)?;
            // The shrinker knows only the built-in jobs.
            if matches!(verdict, Verdict::Differs(_)) && scenario.get("sources").is_none() {
                let small = shrink::shrink(scenario.clone(), |smaller| {
                    matches!(compare::reports(hadoop, smaller), Ok(Verdict::Differs(_)))
                });
                if let Verdict::Differs(how) = compare::reports(hadoop, &small)? {
                    println!("{}", record(hadoop, &small, false)?);
                    return Ok(Verdict::Differs(how));
                }
            }
            Ok(verdict)
        }),
        Some(Task::Traces) => {
            tally(&arguments, scenarios(&arguments, 5, Some(Size::Tiny))?, |scenario| {
                compare::traces(hadoop, scenario)
            })
        }
        Some(Task::Exports) => tally(&arguments, scenarios(&arguments, 5, None)?, exports::run),
        Some(Task::Programs) => {
            let (first, count) = arguments.seeds(50);
            let varied = generate::programs::varied(first.into(), count as usize);
            tally(&arguments, varied, |scenario| compare::reports(hadoop, scenario))
        }
        Some(Task::Java { snippets: true }) => {
            tally(&arguments, java::all_snippets(), |scenario| compare::reports(hadoop, scenario))
        }
        Some(Task::Java { snippets: false }) => {
            let programs = if given {
                scenarios(&arguments, 0, None)?
            } else {
                let (first, count) = arguments.seeds(500);
                java::mutants(first.into(), count as usize)
            };
            tally(&arguments, programs, |scenario| java::verdicts(hadoop, scenario))
        }
        Some(Task::Declarations) => java::declarations(),
        Some(Task::Jvm { record: true }) => jvm::record(),
        Some(Task::Jvm { record: false }) => {
            let seed = arguments.seed.unwrap_or_else(|| fastrand::u32(..));
            jvm::compare(seed, arguments.count.unwrap_or(200), arguments.stop_after)
        }
        Some(Task::LineTables) => line_tables::record().map(|()| ExitCode::SUCCESS),
        Some(Task::Record { trace }) => {
            for (scenario, _) in scenarios(&arguments, 1, trace.then_some(Size::Tiny))? {
                println!("{}", record(hadoop, &scenario, trace)?);
            }
            Ok(ExitCode::SUCCESS)
        }
    }
}

/// Each with whether splitscope may refuse it.
fn scenarios(arguments: &Arguments, usual: u32, size: Option<Size>) -> Result<Vec<(Value, bool)>> {
    if let Some(path) = &arguments.from {
        let text =
            std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let scenario = |case: Value| (case.get("scenario").unwrap_or(&case).clone(), true);
        return Ok(json_values(&text)?.into_iter().map(scenario).collect());
    }
    let (first, count) = arguments.seeds(usual);
    let make = |seed| {
        if arguments.spills { generate::spilling(seed) } else { generate::scenario(seed, size) }
    };
    Ok((0..count).map(|next| make(u64::from(first) + u64::from(next))).collect())
}

fn tally(
    arguments: &Arguments,
    scenarios: Vec<(Value, bool)>,
    mut compare: impl FnMut(&Value) -> Result<Verdict>,
) -> Result<ExitCode> {
    let mut outcomes = BTreeMap::<String, usize>::new();
    let (mut passed, mut failed, mut refused) = (0, 0, 0);
    for (done, (scenario, may_refuse)) in (1..).zip(&scenarios) {
        match compare(scenario)? {
            Verdict::Same(outcome) => {
                passed += 1;
                *outcomes.entry(outcome).or_default() += 1;
            }
            // Any small ring can run into Hadoop's own hang.
            Verdict::Refused(why) if *may_refuse || why.contains("would hang") => refused += 1,
            Verdict::Refused(how) | Verdict::Differs(how) => {
                failed += 1;
                eprintln!("{}: {how:.400}", scenario["title"]);
            }
        }
        if failed >= arguments.stop_after {
            break;
        } else if done % 500 == 0 {
            eprintln!("{done} of {}", scenarios.len());
        }
    }
    for (outcome, count) in outcomes {
        eprintln!("{count:6} {outcome}");
    }
    eprintln!("{refused:6} refused by splitscope, and skipped");
    eprintln!("{passed} passed, {failed} failed, {refused} skipped");
    Ok(u8::from(failed > 0 || passed == 0).into())
}

/// With its fields in the order of the other cases, and without the wording of an exception, which
/// may name this machine's directories.
fn record(hadoop: &mut Hadoop, scenario: &Value, trace: bool) -> Result<String> {
    let (field, result) = if trace {
        ("steps", hadoop.trace(scenario)?.into())
    } else {
        let mut report = hadoop.run(scenario)?;
        report.as_object_mut().context("not a report")?.remove("message");
        ("expected", report)
    };
    Ok(format!("{{\"scenario\":{scenario},\"{field}\":{result}}}"))
}

fn json_values(text: &[u8]) -> Result<Vec<Value>> {
    Ok(serde_json::Deserializer::from_slice(text).into_iter().collect::<Result<_, _>>()?)
}

fn file_entry(path: &str, bytes: &[u8]) -> Value {
    match str::from_utf8(bytes) {
        Ok(text) => json!({"path": path, "text": text}),
        Err(_) => json!({"path": path, "base64": BASE64_STANDARD.encode(bytes)}),
    }
}

fn file_bytes(file: &Value) -> Vec<u8> {
    let decoded = file["base64"].as_str().and_then(|digits| BASE64_STANDARD.decode(digits).ok());
    decoded.unwrap_or_else(|| file["text"].as_str().unwrap_or_default().into())
}
