//! `--java`: a program from the files on disk.

use super::input::{cannot_read, read_text};
use crate::i18n::Message;
use crate::scenario::{Scenario, SourceFile, limits};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Program {
    /// Run your own program: a .java file, or a folder of them. It can be given several times
    #[arg(long, value_name = "PATH", conflicts_with_all = ["job", "combiner"])]
    java: Vec<PathBuf>,
    /// The class whose main() runs [default: the only one that has a main()]
    #[arg(long, value_name = "CLASS")]
    main: Option<String>,
    /// The arguments of main() [default: /in /out]
    #[arg(last = true)]
    args: Vec<String>,
}

impl Program {
    /// The sources take the place of the scenario's own job.
    pub fn apply(&self, scenario: &mut Scenario) -> Result<(), Message> {
        if !self.java.is_empty() {
            let Scenario { job, combiner, reader, .. } = Scenario::default();
            (scenario.job, scenario.combiner, scenario.reader) = (job, combiner, reader);
            scenario.program.get_or_insert_default().sources = self.sources()?;
        }
        match &mut scenario.program {
            Some(program) => {
                program.main = self.main.clone().or(program.main.take());
                if !self.args.is_empty() {
                    program.args = Some(self.args.clone());
                }
                Ok(())
            }
            None if self.main.is_some() || !self.args.is_empty() => Err(message!("program.none")),
            None => Ok(()),
        }
    }

    fn sources(&self) -> Result<Vec<SourceFile>, Message> {
        let (mut sources, mut bytes) = (Vec::new(), 0);
        for argument in &self.java {
            let before = sources.len();
            for entry in walkdir::WalkDir::new(argument).follow_links(true).sort_by_file_name() {
                let entry = entry.map_err(|error| {
                    let reason = error.io_error().map_or(error.to_string(), ToString::to_string);
                    cannot_read(error.path().unwrap_or(argument), reason)
                })?;
                let is_java = entry.path().extension().is_some_and(|suffix| suffix == "java");
                // macOS leaves such files beside the real ones.
                let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b"._");
                if is_java && !is_hidden && entry.file_type().is_file() {
                    let source = read_source(entry.path())?;
                    bytes += source.text.len() as u64;
                    sources.push(source);
                }
                if bytes > limits::SOURCE_BYTES {
                    let mib = limits::SOURCE_BYTES / limits::MIB;
                    return Err(message!("program.too-large", mib = mib));
                }
            }
            if sources.len() == before {
                return Err(message!("program.no-sources", path = argument.display().to_string()));
            }
        }
        Ok(sources)
    }
}

fn read_source(path: &Path) -> Result<SourceFile, Message> {
    SourceFile::decode(&path.display().to_string(), read_text(path)?)
}
