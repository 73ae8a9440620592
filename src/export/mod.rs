//! A run as a small Java project for a real cluster; docs/export.md describes it.

mod driver;
mod java;
mod quote;
mod readme;
mod zip;

pub use driver::{d_options, driver_lines};
pub use zip::zip;

use crate::hadoop::counters::Counter;
use crate::hadoop::job::Job;
use crate::i18n::Lang;
use crate::i18n::Message;
use crate::scenario::{Content, Scenario, limits};
use crate::timeline::Timeline;
use crate::timeline::summary::Outcome;

pub struct ProjectFile {
    /// Below the project's directory, with `/` between names.
    pub path: String,
    pub bytes: Vec<u8>,
}

const SCRIPT: &str = "run.sh";

/// Of attached files, a project holds this much. The script asks for the others.
const ATTACHED_BYTES: u64 = 64 * limits::MIB;
/// Past this, the script does the repeating.
const REPEATED_BYTES: u64 = limits::MIB;

/// The project for `scenario`, whose run is `timeline`. The run must have ended.
pub fn project(
    scenario: &Scenario,
    timeline: &Timeline,
    lang: Lang,
) -> Result<Vec<ProjectFile>, Message> {
    let outcome = timeline.outcome().ok_or_else(|| message!("export.not-ended"))?;
    let log = match &outcome {
        Outcome::Refused(refusal) => return Err(refusal.clone()),
        Outcome::Failed(exception) => format!("{}\n", exception.class),
        Outcome::Succeeded => expected_log(timeline),
    };
    let mut files = Vec::new();
    let mut add = |path: String, bytes: Vec<u8>| files.push(ProjectFile { path, bytes });
    let more_input = input(scenario, timeline.job(), lang, &mut add)?;
    add("README.md".into(), readme::readme(scenario, timeline, &outcome, lang).into());
    add(SCRIPT.into(), script(scenario, &more_input, lang).into());
    for (class, text) in java::classes(scenario) {
        add(format!("src/{class}.java"), text.into());
    }
    add("expected/log.txt".into(), log.into());
    files.extend(parts(timeline, "expected/").filter(|_| outcome == Outcome::Succeeded));
    Ok(files)
}

/// The job's output files, with `prefix` before their names.
pub fn parts(timeline: &Timeline, prefix: &str) -> impl Iterator<Item = ProjectFile> {
    let parts = timeline.survey.runner.parts.iter();
    parts.map(move |part| ProjectFile {
        path: [prefix, &part.name].concat(),
        bytes: part.bytes().clone(),
    })
}

/// Adds the input files, and gives the script's lines for those that are too large to hold.
fn input(
    scenario: &Scenario,
    job: &Job,
    lang: Lang,
    add: &mut dyn FnMut(String, Vec<u8>),
) -> Result<String, Message> {
    let (mut attached, mut repeated, mut script) = (ATTACHED_BYTES, REPEATED_BYTES, String::new());
    for (number, file) in scenario.files.iter().enumerate() {
        // Unpacked on Windows, `..\x` would leave the project. Hadoop's client takes `.x.crc` on a
        // local disk for the checksums of `x`.
        let is_checksum = |name: &str| name.starts_with('.') && name.ends_with(".crc");
        if file.path.contains(['\\', '\0']) || file.path.split('/').any(is_checksum) {
            return Err(message!("export.name", path = file.path.as_bytes()));
        }
        let path = format!("input/{}", file.path);
        let (allowance, cost) = match &file.content {
            Content::Inline(bytes) => {
                (&mut repeated, file.length.saturating_sub(bytes.len() as u64))
            }
            Content::Attached(_) => (&mut attached, file.length),
        };
        if cost <= *allowance {
            *allowance -= cost;
            let entries = &job.fs.entries;
            let at =
                entries.partition_point(|at| at.path.encode_utf16().lt(file.path.encode_utf16()));
            let mut bytes = vec![0; file.length as usize];
            if let Some(source) = &entries[at].source {
                source.read_at(0, &mut bytes)?;
            }
            add(path, bytes);
        } else if let Content::Inline(bytes) = &file.content {
            if !script.contains(REPEAT) {
                script += REPEAT;
            }
            add(format!("patterns/{number}"), bytes.to_vec());
            script +=
                &format!("repeat patterns/{number} {} {}\n", file.length, quote::shell(&path));
        } else {
            let ask = quote::shell(&lang.text(&message!("export.copy-input", path = &path)));
            script +=
                &format!("[[ -f {} ]] || {{ echo {ask} >&2 && exit 1; }}\n", quote::shell(&path));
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
fn expected_log(timeline: &Timeline) -> String {
    let runner = &timeline.survey.runner;
    let mut log = format!("number of splits:{}\n", runner.splits.len());
    for counter in Counter::ALL.into_iter().filter(|&counter| runner.counters[counter] > 0) {
        let (first, rest) = counter.name().split_at(1);
        let name = match counter {
            Counter::BytesRead => "Bytes Read".to_owned(),
            Counter::BytesWritten => "Bytes Written".to_owned(),
            _ => [first, &rest.to_ascii_lowercase().replace('_', " ")].concat(),
        };
        log += &format!("{name}={}\n", runner.counters[counter]);
    }
    log
}

fn script(scenario: &Scenario, more_input: &str, lang: Lang) -> String {
    let put = format!("fs {}-put", driver::storage_options(scenario));
    let mut script = include_str!("../../www/java/run.sh").replace("fs -put", &put);
    for message in
        [message!("export.not-in-log"), message!("export.differs"), message!("export.same")]
    {
        script = script.replace(&*message.id, &quote::shell(&lang.text(&message)));
    }
    if driver::leaves_order_open(scenario) {
        let sorted = r#"diff <(LC_ALL=C sort "$part") <(LC_ALL=C sort "output/${part#*/}")"#;
        script = script.replace(r#"diff "$part" "output/${part#*/}""#, sorted);
    }
    // Java reads file names in the locale's encoding.
    let is_ascii = scenario.files.iter().all(|file| file.path.is_ascii());
    let locale =
        if is_ascii { "" } else { "[[ $(locale charmap) == UTF-8 ]] || export LC_ALL=C.UTF-8\n" };
    // Last, since it holds users' text.
    script.replace("# (more input)\n", &[locale, more_input].concat())
}
