//! What is particular to the project of a program: its sources, its arguments and what it should leave.

use super::readme::Readme;
use super::{ProjectFile, counter_lines, quote};
use crate::hadoop::program::{JobReport, ProgramRun};
use crate::i18n::Message;
use crate::scenario::keys::Key;
use crate::scenario::{ProgramSources, Scenario};
use crate::timeline::Timeline;
use crate::timeline::summary::Outcome;

pub struct Exported<'a> {
    scenario: &'a Scenario,
    sources: &'a ProgramSources,
    run: &'a ProgramRun,
    pub main: &'a str,
    args: &'a [String],
}

impl<'a> Exported<'a> {
    /// None for a built-in job. A program that does not compile is refused.
    pub fn of(scenario: &'a Scenario, timeline: &'a Timeline) -> Result<Option<Self>, Message> {
        let (Some(sources), Some(run), Some(launch)) =
            (&scenario.program, timeline.program(), &timeline.job().launch)
        else {
            return Ok(None);
        };
        let main = launch.main_class().map_err(|error| error.cause.clone())?;
        Ok(Some(Self { scenario, sources, run, main, args: &launch.args }))
    }

    /// A path keeps only the names that stay below `src`.
    pub fn sources(&self) -> impl Iterator<Item = ProjectFile> {
        self.sources.sources.iter().map(|file| {
            let names = file
                .path
                .split(['/', '\\', ':', '\0'])
                .filter(|name| !matches!(*name, "" | "." | ".."));
            let path = format!("src/{}", names.collect::<Vec<_>>().join("/"));
            ProjectFile { path, bytes: file.text.clone().into() }
        })
    }

    /// The last job and its output directory, if that was named by an argument.
    fn fetched(&self) -> Option<(&JobReport, &str)> {
        let job = self.run.jobs.last()?;
        let directory = job.directory.as_deref()?;
        let names_it = |arg: &String| arg.starts_with('/') && directory.starts_with(arg);
        self.args.iter().any(names_it).then_some((job, directory))
    }

    /// The last job's part files that are plain text. Hadoop leaves the bytes of the others open.
    pub fn expected(&self) -> impl Iterator<Item = ProjectFile> {
        let parts = self.fetched().into_iter().flat_map(|(job, _)| &job.output);
        let parts = parts
            .filter(|part| part.name.starts_with("part-") && !part.name.contains(['.', '/', '\\']));
        let files = parts.map(|part| ProjectFile {
            path: format!("expected/{}", part.name),
            bytes: part.to_vec(),
        });
        files.filter(|file| !file.bytes.starts_with(b"SEQ\x06"))
    }

    pub fn expected_log(&self) -> String {
        self.run.jobs.iter().map(|job| counter_lines(job.maps, &job.counters)).collect()
    }

    /// The words of the script that name the sources, the class with its arguments, and the output.
    /// An absolute path among the arguments goes below the script's directory in HDFS.
    pub fn script_words(&self) -> [String; 3] {
        let in_hdfs = |path: &str| format!("\"$hdfs\"{}", quote::shell(path));
        let arg =
            |arg: &String| if arg.starts_with('/') { in_hdfs(arg) } else { quote::shell(arg) };
        let call = [quote::shell(self.main)].into_iter().chain(self.args.iter().map(arg));
        [
            self.sources().map(|file| quote::shell(&file.path)).collect::<Vec<_>>().join(" "),
            call.collect::<Vec<_>>().join(" "),
            self.fetched().map_or(": nothing".into(), |(_, directory)| {
                format!("hadoop fs -get {} output", in_hdfs(&format!("{directory}/*")))
            }),
        ]
    }

    pub fn write_expectation(&self, outcome: &Outcome, readme: &mut Readme) {
        if *outcome == Outcome::Succeeded {
            let (jobs, fetched) = (self.run.jobs.len(), self.fetched().is_some());
            readme.write("", message!("export.program", jobs = jobs, fetched = fetched));
        }
        readme.write("", message!("export.program-paths"));
    }

    /// A program's `conf` is its cluster's, which the script does not change.
    pub fn write_settings(&self, readme: &mut Readme) {
        let is_for_storing =
            |name: &str| matches!(Key::named(name), Some(Key::BlockSize | Key::Replication));
        for (key, value) in self.scenario.conf.iter().filter(|(name, _)| !is_for_storing(name)) {
            readme.write("", message!("export.program-setting", key = key, value = value));
        }
    }
}
