//! The line tables of the Hadoop classes that www/listings shows, as `javap -l` prints them.

use anyhow::{Context, Result, ensure};
use splitscope::view::listing;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::process::Command;

const RECORD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/line-tables.txt");

pub fn record() -> Result<()> {
    let jar =
        std::env::var("HADOOP_JARS").context("use ./dev conform")? + "/hadoop-client-api-3.5.0.jar";
    let sources: BTreeSet<&str> = listing::all()
        .iter()
        .filter(|listing| listing.is_hadoops())
        .map(|listing| listing.path)
        .collect();
    let entries = printed(Command::new("jar").args(["tf", &jar]))?;
    let mut record =
        "# Written by `./dev conform line-tables`: each method's lines that hold code.\n"
            .to_owned();
    for source in sources {
        let classes = entries.lines().filter_map(|entry| entry.strip_suffix(".class"));
        let classes =
            classes.filter(|class| class.split('$').next() == source.strip_suffix(".java"));
        let javap = printed(Command::new("javap").args(["-p", "-l", "-cp", &jar]).args(classes))?;
        writeln!(record, "== {source}")?;
        for (method, lines) in methods(&javap) {
            let lines: Vec<String> = lines.iter().map(u32::to_string).collect();
            writeln!(record, "{method} {}", lines.join(" "))?;
        }
    }
    std::fs::write(RECORD, record)?;
    eprintln!("wrote {RECORD}");
    Ok(())
}

/// By names such as `WrappedMapper.Context.write`. Overloads share one entry.
fn methods(javap: &str) -> BTreeMap<String, BTreeSet<u32>> {
    let mut methods = BTreeMap::<String, BTreeSet<u32>>::new();
    let (mut class, mut method) = ("", "");
    for line in javap.lines() {
        if let Some((number, _)) =
            line.trim().strip_prefix("line ").and_then(|line| line.split_once(':'))
        {
            let name =
                format!("{}.{method}", class.rsplit('.').next().unwrap_or(class).replace('$', "."));
            methods.entry(name).or_default().extend(number.parse::<u32>());
        } else if let Some(declared) =
            line.split(' ').find(|word| word.starts_with("org.")).filter(|_| line.ends_with('{'))
        {
            class = declared.split('<').next().unwrap_or(declared);
        } else if let Some((head, _)) = line.split_once('(').filter(|_| !line.starts_with("   ")) {
            method = head.rsplit(' ').next().filter(|name| *name != class).unwrap_or("<init>");
        } else if line.trim() == "static {};" {
            method = "<clinit>";
        }
    }
    methods
}

fn printed(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}
