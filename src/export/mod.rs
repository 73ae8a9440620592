//! A run as a small Java project for a real cluster; docs/export.md describes it.

mod driver;
mod java;
mod program;
mod quote;
mod readme;
mod zip;

pub use driver::{d_options, driver_lines};
pub use java::as_program;
pub use zip::zip;

use crate::hadoop::counters::{Counter, Counters};
use crate::hadoop::job::Job;
use crate::i18n::Lang;
use crate::i18n::Message;
use crate::scenario::{Content, InputFile, Scenario, limits};
use crate::timeline::Timeline;
use crate::timeline::summary::Outcome;
use crate::timeline::survey::{Retention, Survey};
use program::Exported;

pub struct ProjectFile {
    /// Below the project's directory, with `/` between names.
    pub path: String,
    pub bytes: Vec<u8>,
}

const SCRIPT: &str = "run.sh";

/// A project holds this many bytes of attached files. The script asks for the others.
const ATTACHED_BYTES: u64 = 64 * limits::MIB;
/// A project holds this many bytes that `length` has added. The script makes the others.
const REPEATED_BYTES: u64 = limits::MIB;

/// The project for `scenario`, whose run is `timeline`. The run must have ended.
pub fn project(
    scenario: &Scenario,
    timeline: &Timeline,
    lang: Lang,
) -> Result<Vec<ProjectFile>, Message> {
    let is_scaled = scenario.sort_buffer.is_some() && timeline.survey.has_ended();
    let full_size = is_scaled.then(|| run_at_full_size(scenario, timeline.job())).transpose()?;
    let timeline = full_size.as_ref().unwrap_or(timeline);
    let outcome = timeline.outcome().ok_or_else(|| message!("export.not-ended"))?;
    let program = Exported::of(scenario, timeline)?;
    let (maps, counters) = (timeline.survey.runner.splits.len(), &timeline.survey.runner.counters);
    let log = match &outcome {
        Outcome::Refused(refusal) => return Err(refusal.clone()),
        Outcome::Failed(exception) => format!("{}\n", exception.class),
        Outcome::Succeeded => {
            program.as_ref().map_or_else(|| counter_lines(maps, counters), Exported::expected_log)
        }
    };
    let mut files = Vec::new();
    let mut add = |path: String, bytes: Vec<u8>| files.push(ProjectFile { path, bytes });
    let more_input = input(scenario, timeline.job(), lang, &mut add)?;
    add(
        "README.md".into(),
        readme::readme(scenario, timeline, program.as_ref(), &outcome, lang).into(),
    );
    add(SCRIPT.into(), script(scenario, program.as_ref(), &more_input, lang).into());
    add("expected/log.txt".into(), log.into());
    let has_succeeded = |_: &ProjectFile| outcome == Outcome::Succeeded;
    if let Some(program) = program {
        files.extend(program.sources().chain(program.expected().filter(has_succeeded)));
    } else {
        let source = |(class, text): (_, String)| ProjectFile {
            path: format!("src/{class}.java"),
            bytes: text.into(),
        };
        files.extend(java::classes(scenario).into_iter().map(source));
        files.extend(parts(timeline, "expected/").filter(has_succeeded));
    }
    Ok(files)
}

/// A cluster cannot be given `sortBuffer`, so its result is that of a run without it.
fn run_at_full_size(scenario: &Scenario, job: &Job) -> Result<Timeline, Message> {
    let scenario = Scenario { sort_buffer: None, ..scenario.clone() };
    let job = job.again(&scenario)?;
    let mut timeline = Timeline::over(Survey::new(job, Retention::default().without_checkpoints()));
    timeline.survey.finish();
    Ok(timeline)
}

/// The job's output files, with `prefix` before their names.
pub fn parts(timeline: &Timeline, prefix: &str) -> impl Iterator<Item = ProjectFile> {
    let parts = timeline.survey.runner.parts.iter();
    parts.map(move |part| ProjectFile {
        path: format!("{prefix}{}", part.name),
        bytes: part.to_vec(),
    })
}

/// How an input file gets into the project.
#[derive(Clone, Copy, PartialEq)]
enum Transfer {
    Copied,
    /// The script repeats its pattern.
    Repeated,
    /// It is too large to hold in memory, so the user has to copy it.
    LeftOut,
    /// It has the name of a checksum file, `.x.crc`. `hadoop fs -put` would check `x` against it
    /// and not store it, and the job would skip it as hidden anyway.
    Dropped,
}

fn transfers(scenario: &Scenario) -> impl Iterator<Item = (&InputFile, Transfer)> {
    let (mut attached, mut repeated) = (ATTACHED_BYTES, REPEATED_BYTES);
    scenario.files.iter().map(move |file| {
        if file.path.split('/').any(|name| name.starts_with('.') && name.ends_with(".crc")) {
            return (file, Transfer::Dropped);
        }
        let (allowance, cost, otherwise) = match &file.content {
            Content::Inline(bytes) => {
                (&mut repeated, file.length.saturating_sub(bytes.len() as u64), Transfer::Repeated)
            }
            Content::Attached(_) => (&mut attached, file.length, Transfer::LeftOut),
        };
        let Some(rest) = allowance.checked_sub(cost) else { return (file, otherwise) };
        *allowance = rest;
        (file, Transfer::Copied)
    })
}

/// The paths of the attached files that the job needs and that [`project`] does not hold.
pub fn files_left_out(scenario: &Scenario) -> Vec<String> {
    let left_out = transfers(scenario).filter(|&(_, transfer)| transfer == Transfer::LeftOut);
    left_out.map(|(file, _)| file.path.clone()).collect()
}

/// Adds the input files, and returns the script's lines for those that are too large to hold.
fn input(
    scenario: &Scenario,
    job: &Job,
    lang: Lang,
    add: &mut dyn FnMut(String, Vec<u8>),
) -> Result<String, Message> {
    let mut script = String::new();
    for (number, (file, transfer)) in transfers(scenario).enumerate() {
        // Unpacked on Windows, `..\x` would leave the project.
        if file.path.contains(['\\', '\0']) {
            return Err(message!("export.name", path = file.path.as_bytes()));
        }
        let path = format!("input/{}", file.path);
        let quoted = quote::shell(&path);
        match (transfer, &file.content) {
            (Transfer::Dropped, _) => {}
            (Transfer::Copied, _) => {
                let status = job.input().find(&file.path).expect("the job is the scenario's");
                add(path, status.read(0, file.length as usize)?);
            }
            (_, Content::Inline(bytes)) => {
                if !script.contains(REPEAT) {
                    script += REPEAT;
                }
                add(format!("patterns/{number}"), bytes.to_vec());
                script += &format!("repeat patterns/{number} {} {quoted}\n", file.length);
            }
            (_, Content::Attached(_)) => {
                let ask = quote::shell(&lang.text(&message!("export.copy-input", path = &path)));
                script += &format!("[[ -f {quoted} ]] || {{ echo {ask} >&2 && exit 1; }}\n");
            }
        }
    }
    Ok(script)
}

const REPEAT: &str = r#"repeat() { # PATTERN LENGTH FILE
  mkdir -p "${3%/*}"
  cp "$1" "$3"
  while (($(wc -c <"$3") < $2)); do
    head -c "$2" < <(cat "$3" "$3") >doubled
    mv doubled "$3"
  done
}
"#;

/// What the job's client prints. It leaves out some counters that are 0.
fn counter_lines(maps: usize, counters: &Counters) -> String {
    let mut log = format!("number of splits:{maps}\n");
    for counter in Counter::ALL.into_iter().filter(|&counter| counters[counter] > 0) {
        let (first, rest) = counter.name().split_at(1);
        let name = match counter {
            Counter::SpilledRecords => "Spilled Records".to_owned(),
            Counter::BytesRead => "Bytes Read".to_owned(),
            Counter::BytesWritten => "Bytes Written".to_owned(),
            _ => format!("{first}{}", rest.to_ascii_lowercase().replace('_', " ")),
        };
        log += &format!("{name}={}\n", counters[counter]);
    }
    log
}

fn script(scenario: &Scenario, program: Option<&Exported>, more_input: &str, lang: Lang) -> String {
    let put = format!("fs {}-put", driver::storage_options(scenario));
    let mut script = include_str!("../../www/java/run.sh").replace("fs -put", &put);
    for message in
        [message!("export.not-in-log"), message!("export.differs"), message!("export.same")]
    {
        script = script.replace(&*message.id, &quote::shell(&lang.text(&message)));
    }
    if program.is_none() && driver::leaves_order_open(scenario) {
        let sorted = r#"diff <(LC_ALL=C sort "$part") <(LC_ALL=C sort "output/${part#*/}")"#;
        script = script.replace(r#"diff "$part" "output/${part#*/}""#, sorted);
    }
    // Java reads file names in the locale's encoding.
    let is_ascii = scenario.files.iter().all(|file| file.path.is_ascii());
    let locale =
        if is_ascii { "" } else { "[[ $(locale charmap) == UTF-8 ]] || export LC_ALL=C.UTF-8\n" };
    let parts = [
        "# (more input)\n",
        "src/*.java",
        r#"Driver "$hdfs/in" "$hdfs/out""#,
        r#"hadoop fs -get "$hdfs/out/*" output"#,
    ];
    let words = [format!("{locale}{more_input}")]
        .into_iter()
        .chain(program.into_iter().flat_map(Exported::script_words));
    // Last and in one pass, since they hold users' text.
    let (mut done, mut rest) = (String::new(), script.as_str());
    for (part, words) in parts.into_iter().zip(words) {
        let (before, after) = rest.split_once(part).expect("run.sh has these parts in this order");
        done.extend([before, &words]);
        rest = after;
    }
    done + rest
}
