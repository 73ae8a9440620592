//! The command line; docs/command-line.md is its manual.

mod check;
mod export;
mod input;
mod java;
mod picture;
mod sheet;
mod splits;
mod summary;

use crate::course::practice::Series;
use crate::hadoop::exception::Halt;
use crate::i18n::Lang;
use crate::i18n::Message;
use crate::timeline::Timeline;
use crate::timeline::summary::Outcome;
use crate::timeline::survey::{Retention, Survey};
use crate::view::{report, trace};
use clap::{Parser, Subcommand};
use input::Input;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

/// Shows how Hadoop MapReduce turns files into map() calls.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 the job succeeded, 1 Hadoop would fail it, 2 refused."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// The language of narration and messages
    #[arg(long, global = true, value_parser = ["en", "zh"], default_value = "en")]
    lang: String,
}

#[derive(Subcommand)]
enum Command {
    /// Run a job, and print its splits, records, counters and output
    Run {
        #[command(flatten)]
        input: Input,
        /// Print the report as JSON
        #[arg(long)]
        json: bool,
        /// Print every record whole, and all the output
        #[arg(long)]
        all: bool,
    },
    /// Run a job, and say what is wrong with it or its input although Hadoop does not
    #[command(after_help = "Exit status: 0 nothing was found, 1 something was, 2 refused.")]
    Check {
        #[command(flatten)]
        input: Input,
        /// Print the findings as JSON
        #[arg(long)]
        json: bool,
    },
    /// Show how a real directory would be split, from the output of hdfs dfs -ls
    Splits(splits::Listing),
    /// Print a sheet of exercises, and its answer key
    Practice {
        /// The set of exercises; the page has the same ones [default: a random set]
        #[arg(long)]
        seed: Option<u32>,
        /// How many exercises
        #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..=1000))]
        count: u32,
        /// Ask about partitions, spills and counters
        #[arg(long)]
        shuffle: bool,
    },
    /// Print a lesson with its answer key, or check and list all lessons
    Lesson {
        /// Its id or number
        name: Option<String>,
    },
    /// Print every step of a job, one JSON object a line
    Trace {
        #[command(flatten)]
        input: Input,
    },
    /// Print the byte view at one step as SVG, as the page exports it
    Picture {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        framing: picture::Framing,
    },
    /// Write a job as a Java project for a real cluster, with the result to expect
    #[command(
        override_usage = "splitscope export [OPTIONS] <SCENARIO | FILE>... <DIR>",
        after_help = "DIR is a new or empty directory, or a new .zip."
    )]
    Export {
        #[command(flatten)]
        input: Input,
    },
}

/// Why a command has not done its work.
enum Stop {
    Refused(Message),
    Output(io::Error),
}

impl From<Message> for Stop {
    fn from(refusal: Message) -> Self {
        Self::Refused(refusal)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let lang = Lang::of_tag(&arguments.lang);
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let done = match arguments.command {
        Command::Run { input, json, all } => run(&input, json, all, lang, &mut out),
        Command::Check { input, json } => complete(&input, Retention::default())
            .and_then(|timeline| check::print(&timeline, json, lang, &mut out)),
        Command::Practice { seed, count, shuffle } => {
            let series = if shuffle { Series::Shuffle } else { Series::Input };
            let seed = seed.unwrap_or_else(|| fastrand::u32(1..10_000));
            sheet::practice(series, seed, count, lang, &mut out)
        }
        Command::Lesson { name } => sheet::lesson(name.as_deref(), lang, &mut out),
        Command::Splits(listing) => splits::print(&listing, lang, &mut out),
        Command::Trace { input } => trace(&input, lang, &mut out),
        Command::Picture { input, framing } => picture(&input, &framing, lang, &mut out),
        Command::Export { input } => export(input, lang, &mut out),
    };
    let flushed = out.flush().map_err(Stop::from);
    done.and_then(|code| flushed.map(|()| code)).unwrap_or_else(|stop| stop.explain(lang).into())
}

impl Stop {
    /// Gives the exit status.
    fn explain(self, lang: Lang) -> u8 {
        let refusal = match self {
            // `| head` has seen enough.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return 0,
            Self::Output(error) => message!("cli.cannot-write", reason = error.to_string()),
            Self::Refused(refusal) => refusal,
        };
        eprintln!("splitscope: {}", lang.text(&refusal));
        if refusal.get(input::MAY_BE_DATA) == Some(&true.into()) {
            eprintln!("{}", lang.word("cli.may-be-data"));
        }
        2
    }
}

/// Runs the job until it succeeds or fails.
fn complete(input: &Input, keep: Retention) -> Result<Timeline, Stop> {
    let mut timeline =
        Timeline::over(Survey::new(input.open()?.job()?, keep.without_checkpoints()));
    timeline.survey.finish();
    match timeline.outcome() {
        Some(Outcome::Refused(refusal)) => Err(refusal.into()),
        _ => Ok(timeline),
    }
}

fn run(
    input: &Input,
    json: bool,
    all: bool,
    lang: Lang,
    out: &mut impl Write,
) -> Result<ExitCode, Stop> {
    let keep = if all {
        Retention { records: usize::MAX, record_bytes: usize::MAX, ..Retention::default() }
    } else {
        Retention::default()
    };
    let timeline = complete(input, keep)?;
    if json {
        serde_json::to_writer(&mut *out, &report::Report::of(&timeline, lang)?)
            .map_err(io::Error::from)?;
        writeln!(out)?;
    } else {
        summary::print(&timeline, all, lang, out)?;
    }
    Ok(u8::from(timeline.outcome() != Some(Outcome::Succeeded)).into())
}

fn picture(
    input: &Input,
    framing: &picture::Framing,
    lang: Lang,
    out: &mut impl Write,
) -> Result<ExitCode, Stop> {
    out.write_all(picture::picture(input, framing, lang)?.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

fn export(mut input: Input, lang: Lang, out: &mut impl Write) -> Result<ExitCode, Stop> {
    let to = input.take_last().ok_or_else(|| message!("export.no-directory"))?;
    writeln!(out, "{}", lang.text(&export::export(&input, &to, lang)?))?;
    Ok(ExitCode::SUCCESS)
}

fn trace(input: &Input, lang: Lang, out: &mut impl Write) -> Result<ExitCode, Stop> {
    let failure = trace::each_step_of_each_job(input.open()?.job()?, &mut |job, phase, step| {
        let mut json = trace::step_json(phase, &step, lang);
        if job > 0 {
            json["job"] = job.into();
        }
        // A tracer cannot stop a run within a round, and nobody is left to read the rest.
        if let Err(error) = writeln!(out, "{json}") {
            std::process::exit(Stop::from(error).explain(lang).into());
        }
    });
    match failure {
        Some(Halt::Refused(refusal)) => Err((*refusal).into()),
        failure => Ok(u8::from(failure.is_some()).into()),
    }
}
