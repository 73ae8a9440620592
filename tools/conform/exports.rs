//! Runs an exported project as a user would, with tools/hadoop/hadoop as the `hadoop` command.

use crate::compare::{Verdict, our_report, verdict};
use crate::support::{comparable, difference};
use crate::{engine, hadoop};
use anyhow::{Context, Result};
use serde_json::{Map, Value, json};
use splitscope::scenario::json;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

pub fn run(scenario: &Value) -> Result<Verdict> {
    // No driver can give Hadoop a sort buffer that is a scale model.
    let mut scenario = scenario.clone();
    scenario.as_object_mut().context("not a scenario")?.remove("sortBuffer");
    let scenario = &scenario;
    let scratch = tempfile::tempdir()?;
    let project = scratch.path().join("project");
    let export = ["export", "-", project.to_str().context("the temporary directory's name")?];
    let report = match (our_report(scenario)?, engine::ask(&export, scenario)?) {
        (Ok(report), Ok(_)) => report,
        (Err(verdict), _) | (_, Err(verdict)) => return Ok(verdict),
    };
    let nodes = scenario["nodes"].as_u64().unwrap_or(1);
    let hdfs = format!("-Dblocks.nodes={nodes} -Dblocks.image={}/hdfs", scratch.path().display());
    let ran = Command::new("bash")
        .arg(project.join("run.sh"))
        .env("PATH", format!("{}:{}", hadoop::DIRECTORY, env::var("PATH")?))
        .env("HADOOP_OPTS", format!("{} {hdfs}", hadoop::JVM_OPTIONS))
        .output()?;
    if !ran.status.success() {
        let printed = String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()).into_owned();
        let last: Vec<&str> = printed.lines().rev().take(5).collect();
        return Ok(Verdict::Differs(format!(
            "run.sh failed; last lines first: {}",
            last.join(" | ")
        )));
    }
    // The script has checked the log. Its word on the output is not taken on trust.
    let output = |parts: Value| comparable(json!({"output": parts}), scenario, false);
    let ours = output(report.get("output").cloned().unwrap_or(json!({})));
    Ok(verdict(&report, difference(&output(parts(&project.join("output"))?), &ours, "")))
}

fn parts(directory: &Path) -> Result<Value> {
    let mut parts = Map::new();
    for entry in fs::read_dir(directory)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with("part-") {
            parts.insert(name, json::bytes(&fs::read(entry.path())?));
        }
    }
    Ok(parts.into())
}
