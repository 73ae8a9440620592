//! splitscope's side. It runs as the command line, so that a panic or a hang is only a finding.

use crate::compare::Verdict;
use anyhow::{Context, Result};
use serde_json::Value;
use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(60);

/// What it printed, or the verdict if it refused, crashed or hung.
pub fn ask(arguments: &[&str], scenario: &Value) -> Result<Result<Vec<u8>, Verdict>> {
    // Cargo puts examples one directory below the binaries.
    let binary = std::env::current_exe()?.with_file_name("../splitscope");
    let mut child = Command::new(&binary)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .with_context(|| format!("cannot start {}; use ./dev conform", binary.display()))?;
    write!(child.stdin.take().context("no pipe")?, "{scenario}")?;
    let mut stdout = child.stdout.take().context("no pipe")?;
    let (send, receive) = mpsc::channel();
    std::thread::spawn(move || {
        let mut printed = Vec::new();
        send.send(stdout.read_to_end(&mut printed).map(|_| printed))
    });
    let Ok(printed) = receive.recv_timeout(PATIENCE) else {
        child.kill()?;
        child.wait()?;
        return Ok(Err(Verdict::Differs(format!("splitscope gave no answer in {PATIENCE:?}"))));
    };
    let output = child.wait_with_output()?;
    let complaint = String::from_utf8_lossy(&output.stderr).trim().to_owned();
    Ok(match output.status.code() {
        Some(0 | 1) => Ok(printed?),
        Some(2) => Err(Verdict::Refused(complaint)),
        _ => Err(Verdict::Differs(format!("splitscope crashed, {}: {complaint}", output.status))),
    })
}
