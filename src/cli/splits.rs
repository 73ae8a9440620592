//! `splitscope splits`: the map tasks of a real directory, from its listing.

use super::Stop;
use super::input::{read_text, set_each};
use crate::forecast::Directory;
use crate::i18n::{Lang, grouped};
use crate::scenario::{Scenario, limits};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

const SHOWN: usize = 20;

#[derive(clap::Args)]
pub struct Listing {
    /// The output of hdfs dfs -ls, also with -R or -h (a file, or - for standard input)
    listing: PathBuf,
    /// Set one of Hadoop's keys, as in -D dfs.blocksize=256m
    #[arg(short = 'D', value_name = "KEY=VALUE")]
    settings: Vec<String>,
    /// The number of DataNodes
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=i64::from(limits::NODES)))]
    nodes: u8,
    /// Print every split
    #[arg(long)]
    all: bool,
}

pub fn print(input: &Listing, lang: Lang, out: &mut impl Write) -> Result<ExitCode, Stop> {
    let text = read_text(&input.listing)?;
    if text.len() as u64 > limits::SCENARIO_BYTES {
        let mib = limits::SCENARIO_BYTES / limits::MIB;
        return Err(message!("directory.too-large", mib = mib).into());
    }
    let mut settings = Scenario { nodes: input.nodes, ..Scenario::default() };
    set_each(&mut settings, &input.settings)?;
    let directory = Directory::from_bytes(&text)?;
    let forecast = directory.forecast(&settings, if input.all { usize::MAX } else { SHOWN })?;
    for note in &forecast.notes {
        writeln!(out, "{}", lang.text(note))?;
    }
    writeln!(out, "\n{:>34}", lang.word("directory.maps"))?;
    for plan in &forecast.plans {
        let maps = plan.maps.map_or("?".into(), |maps| grouped(maps as i64));
        writeln!(out, "{:<25}{maps:>9}  {}", plan.format.simple_name(), lang.text(&plan.remark))?;
    }
    let plan = &forecast.plans[forecast.chosen];
    if !plan.splits.is_empty() {
        writeln!(out, "\n{}", plan.format.simple_name())?;
    }
    for split in &plan.splits {
        writeln!(out, "  {}", lang.text(split))?;
    }
    if let Some(more @ 1..) = plan.maps.map(|maps| maps - plan.splits.len()) {
        writeln!(out, "  {}", lang.text(&message!("cli.more", more = more)))?;
    }
    Ok(ExitCode::SUCCESS)
}
