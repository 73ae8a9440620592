//! `./dev conform jvm`: compares generated expressions and library calls with the real JVM's.

#[path = "../../tests/jdk/programs.rs"]
mod programs;

use anyhow::{Context, Result, ensure};
use programs::{PROGRAMS, RECORDED_ROUNDS, RECORDED_SEED};
use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, ExitCode};

const JVM_OPTIONS: [&str; 5] = [
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.timezone=UTC",
    "-XX:-OmitStackTraceInFastThrow",
];

fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

fn on_jvm(program: &str, seed: u32, rounds: u32) -> Result<String> {
    let folder = tempfile::tempdir()?;
    let mut javac = Command::new("javac");
    javac.current_dir(&folder).args(["-encoding", "UTF-8", "-nowarn"]);
    for source in programs::sources(program, seed, rounds) {
        std::fs::write(folder.path().join(&source.path), source.text)?;
        javac.arg(source.path);
    }
    output(&mut javac)?;
    let arguments = ["-cp", ".", program, &seed.to_string(), &rounds.to_string()];
    output(Command::new("java").current_dir(&folder).args(JVM_OPTIONS).args(arguments))
}

/// The lines of `Functions` are counted but may differ; docs/java.md says why.
pub fn compare(seed: u32, rounds: u32, shown: usize) -> Result<ExitCode> {
    eprintln!("--seed {seed} --count {rounds}");
    let mut agrees = true;
    for program in PROGRAMS.into_iter().chain(["Functions"]) {
        let (real, ours) = (on_jvm(program, seed, rounds)?, programs::run(program, seed, rounds));
        let mut kinds = BTreeMap::<&str, usize>::new();
        for (real, ours) in real.lines().zip(ours.lines()).filter(|(real, ours)| real != ours) {
            let count = kinds.entry(real.split(' ').next().unwrap_or_default()).or_default();
            *count += 1;
            if *count <= shown && program != "Functions" {
                println!("JVM:        {real}\nsplitscope: {ours}");
            }
        }
        let (lines, own_lines) = (real.lines().count(), ours.lines().count());
        eprintln!("{program}: {own_lines} of {lines} calls made; differences: {kinds:?}");
        agrees &= lines == own_lines && (kinds.is_empty() || program == "Functions");
    }
    Ok(u8::from(!agrees).into())
}

/// Writes the JVM's output for tests/jdk.rs.
pub fn record() -> Result<ExitCode> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/jdk");
    for program in PROGRAMS {
        let output = on_jvm(program, RECORDED_SEED, RECORDED_ROUNDS)?;
        std::fs::write(folder.join(format!("{program}.txt")), output)?;
    }
    Ok(ExitCode::SUCCESS)
}
