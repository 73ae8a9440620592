//! Holds the engine against cases recorded from real Hadoop.

use base64::prelude::*;
use include_dir::{Dir, include_dir};
use serde_json::{Value, json};
use splitscope::scenario::Scenario;
use std::collections::{BTreeMap, HashSet};

static CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/tests/cases");

/// Every line of the files in tests/cases whose names `wanted` accepts.
pub fn cases(wanted: impl Fn(&str) -> bool) -> Vec<Value> {
    let files = CASES.files().filter(|file| wanted(file.path().to_str().unwrap()));
    files
        .flat_map(|file| file.contents_utf8().unwrap().lines())
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Whether a file in tests/cases has no programs.
#[allow(dead_code)]
pub fn is_of_built_in_jobs(name: &str) -> bool {
    !name.contains("program") && !name.contains("java")
}

pub fn scenario(json: &Value) -> Scenario {
    Scenario::parse(json.to_string().as_bytes()).unwrap()
}

/// A program whose class `Main` has these members, and whose `main` has set up `job`.
#[allow(dead_code)]
pub fn program(members: &str, driver: &str) -> Value {
    let text = format!(
        "import java.io.*; import java.util.*; import org.apache.hadoop.conf.*;
         import org.apache.hadoop.fs.Path; import org.apache.hadoop.io.*;
         import org.apache.hadoop.mapreduce.*; import org.apache.hadoop.mapreduce.lib.input.*;
         import org.apache.hadoop.mapreduce.lib.output.*;
         public class Main {{ {members}
           public static void main(String[] args) throws Exception {{
             Job job = Job.getInstance();
             FileInputFormat.setInputPaths(job, new Path(args[0]));
             FileOutputFormat.setOutputPath(job, new Path(args[1]));
             {driver}
             job.waitForCompletion(true);
           }}
         }}"
    );
    json!({
        "files": [{"path": "a.txt", "text": "one\ntwo\n"}, {"path": "b.txt", "text": "two\n"}],
        "sources": [{"path": "Main.java", "text": text}],
    })
}

/// The first place where `got` departs from `want`. Objects may have further keys.
pub fn difference(want: &Value, got: &Value, path: &str) -> Option<String> {
    match (want, got) {
        (Value::Object(fields), Value::Object(_)) => fields
            .iter()
            .find_map(|(name, want)| difference(want, &got[name], &format!("{path}.{name}"))),
        (Value::Array(wanted), Value::Array(given)) => {
            let mut pairs = wanted.iter().zip(given).enumerate();
            pairs
                .find_map(|(index, (want, got))| difference(want, got, &format!("{path}[{index}]")))
                .or_else(|| {
                    difference(&json!(wanted.len()), &json!(given.len()), &format!("{path}.length"))
                })
        }
        _ => (want != got).then(|| format!("{path}: Hadoop {want}, splitscope {got}")),
    }
}

/// A report without what Hadoop leaves open: an exception's wording, and, unless `is_ordered`,
/// the order of one key's values, which only the identity reducer shows. A case that has no `spills`
/// was recorded without the fixed schedule, so its order is not repeatable.
pub fn comparable(mut report: Value, scenario: &Value, is_ordered: bool) -> Value {
    report.as_object_mut().unwrap().remove("message");
    let is_identity = scenario.get("job").is_none_or(|job| job == "identity");
    for job in report.get_mut("jobs").and_then(Value::as_array_mut).into_iter().flatten() {
        // As a list, so that a further counter is a difference too.
        job["ownCounters"] =
            json!(Vec::from_iter(BTreeMap::from_iter(job["ownCounters"].as_object().unwrap())));
        *job = comparable(job.take(), scenario, true);
    }
    if let Some(Value::Object(parts)) = report.get("output") {
        let part = |(name, content): (&String, &Value)| {
            let bytes = match content {
                Value::String(text) => text.clone().into_bytes(),
                _ => BASE64_STANDARD.decode(content["base64"].as_str().unwrap()).unwrap(),
            };
            let mut lines: Vec<String> = without_sync_marker(bytes)
                .split(|&byte| byte == b'\n')
                .map(|line| line.escape_ascii().to_string())
                .collect();
            if is_identity && !is_ordered && name.contains("-r-") {
                lines.sort();
            }
            json!([name, lines])
        };
        let by_name = BTreeMap::from_iter(parts);
        report["output"] = by_name.into_iter().map(part).collect();
    }
    report
}

/// A SequenceFile's sync marker is random, so it is blanked.
fn without_sync_marker(mut file: Vec<u8>) -> Vec<u8> {
    if file.starts_with(b"SEQ\x06") {
        let after_text = |at: usize| at + 1 + usize::from(file[at]);
        let flags = after_text(after_text(4));
        let at = if file[flags] == 1 { after_text(flags + 2) } else { flags + 2 } + 4;
        let places: Vec<usize> = memchr::memmem::find_iter(&file, &file[at..at + 16]).collect();
        places.into_iter().for_each(|at| file[at..at + 16].fill(0));
    }
    file
}

/// The methods that the recorded traces hold.
pub fn traced_methods() -> HashSet<Value> {
    let cases = cases(|_| true);
    let steps = cases.iter().filter_map(|case| case["steps"].as_array()).flatten();
    steps.map(|step| step["method"].clone()).collect()
}

/// Whether Hadoop's debugger trace would have this step of ours.
pub fn is_traced(step: &Value, methods: &HashSet<Value>) -> bool {
    step.get("task").is_some()
        && methods.contains(&step["method"])
        && (step["event"] == "call" || step["event"] == "return")
}
