//! Real Hadoop, through tools/hadoop/hadoop.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

pub const DIRECTORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tools/hadoop");

/// Short jobs gain nothing from the optimising compiler or from threads that collect garbage.
pub const JVM_OPTIONS: &str = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx1g";

/// LocalJobRunner keeps every job that it has run.
const JOBS_PER_JVM: usize = 400;

/// Runs jobs one after another, in one JVM at a time.
pub struct Hadoop {
    /// After this long a job counts as endless.
    seconds: u64,
    jvm: Option<(Child, BufReader<ChildStdout>)>,
    jobs: usize,
}

impl Hadoop {
    pub fn new(seconds: u64) -> Self {
        Self { seconds, jvm: None, jobs: 0 }
    }

    /// The report; tools/hadoop/src/Oracle.java lists the statuses.
    pub fn run(&mut self, scenario: &Value) -> Result<Value> {
        let (jvm, reports) = match &mut self.jvm {
            Some(running) => running,
            none => {
                let mut jvm = start("run", &format!("-Doracle.patience={}", self.seconds))?;
                let reports = BufReader::new(jvm.stdout.take().context("no pipe")?);
                none.insert((jvm, reports))
            }
        };
        writeln!(jvm.stdin.as_ref().context("no pipe")?, "{scenario}")?;
        let mut line = String::new();
        reports.read_line(&mut line)?;
        let report: Value = serde_json::from_str(&line)
            .with_context(|| format!("Hadoop gave no report for {scenario}"))?;
        self.jobs += 1;
        if report["status"] == "endless" || self.jobs.is_multiple_of(JOBS_PER_JVM) {
            self.stop();
        }
        Ok(report)
    }

    pub fn trace(&mut self, scenario: &Value) -> Result<Vec<Value>> {
        self.stop();
        let jvm = start("trace", "")?;
        writeln!(jvm.stdin.as_ref().context("no pipe")?, "{scenario}")?;
        let output = jvm.wait_with_output()?;
        ensure!(output.status.success(), "Hadoop could not be traced on {scenario}");
        crate::json_values(&output.stdout)
    }

    /// Waiting closes its input, at which it ends.
    pub fn stop(&mut self) {
        if let Some((mut jvm, _)) = self.jvm.take() {
            jvm.wait().ok();
        }
    }
}

impl Drop for Hadoop {
    fn drop(&mut self) {
        self.stop();
    }
}

fn start(mode: &str, option: &str) -> Result<Child> {
    Command::new(format!("{DIRECTORY}/hadoop"))
        .arg(mode)
        .env("HADOOP_OPTS", format!("{JVM_OPTIONS} {option}"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .context("cannot start tools/hadoop/hadoop")
}
