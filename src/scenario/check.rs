//! What must hold of a scenario, whether it was read from JSON or put together in the editor.

use super::{Content, JobKind, ReaderSwitches, Scenario, limits};
use crate::i18n::Message;

/// HDFS's own default for dfs.namenode.fs-limits.max-component-length.
const NAME_BYTES: usize = 255;

impl Scenario {
    /// Names that clash are found when the files are stored: see `FileSystem::new`.
    pub fn check(&self) -> Result<(), Message> {
        if self.files.len() > limits::FILES {
            return Err(message!("refusal.too-many-files", limit = limits::FILES));
        }
        let mut inline = 0;
        for file in &self.files {
            check_path(&file.path)?;
            if let Content::Inline(bytes) = &file.content {
                inline += bytes.len() as u64;
                if bytes.is_empty() && file.length > 0 {
                    return Err(message!("refusal.nothing-to-repeat", path = &file.path));
                }
            }
        }
        scenario_size(inline)?;
        if let Some(program) = &self.program {
            if program.sources.len() > limits::SOURCE_FILES {
                return Err(message!("code.too-many-files", limit = limits::SOURCE_FILES));
            }
            if let Some(source) =
                program.sources.iter().find(|it| it.path.len() > limits::PATH_CHARACTERS)
            {
                let (path, limit) = (source.path.as_bytes(), limits::PATH_CHARACTERS);
                return Err(message!("code.path-too-long", path = path, limit = limit));
            }
            let bytes: usize = program.sources.iter().map(|source| source.text.len()).sum();
            if bytes as u64 > limits::SOURCE_BYTES {
                return Err(message!(
                    "program.too-large",
                    mib = limits::SOURCE_BYTES / limits::MIB
                ));
            }
            let chosen = [
                ("job", self.job != JobKind::Identity),
                ("combiner", self.combiner),
                ("reader", self.reader != ReaderSwitches::default()),
            ];
            if let Some((field, _)) = chosen.into_iter().find(|(_, is_chosen)| *is_chosen) {
                return Err(message!("program.stray-field", field = field, sources = true));
            }
        }
        if self.combiner && !self.job.can_combine() {
            return Err(message!("refusal.combiner", job = self.job.name()));
        }
        Ok(())
    }
}

pub(super) fn scenario_size(bytes: u64) -> Result<(), Message> {
    if bytes > limits::SCENARIO_BYTES {
        return Err(message!(
            "refusal.scenario-too-large",
            mib = limits::SCENARIO_BYTES / limits::MIB
        ));
    }
    Ok(())
}

fn check_path(path: &str) -> Result<(), Message> {
    if path.is_empty() {
        return Err(message!("refusal.no-path"));
    }
    if path.split('/').count() > limits::PATH_DEPTH
        || path.encode_utf16().count() > limits::PATH_CHARACTERS
    {
        return Err(message!(
            "refusal.path-too-deep",
            path = path.as_bytes(),
            depth = limits::PATH_DEPTH,
            characters = limits::PATH_CHARACTERS
        ));
    }
    for name in path.split('/') {
        if matches!(name, "" | "." | "..") {
            return Err(message!("refusal.path-shape", path = path.as_bytes()));
        }
        if name.contains(':') {
            return Err(message!("refusal.path-colon", path = path.as_bytes()));
        }
        if name.len() > NAME_BYTES {
            return Err(message!(
                "refusal.path-too-long",
                path = path.as_bytes(),
                limit = NAME_BYTES
            ));
        }
    }
    Ok(())
}
