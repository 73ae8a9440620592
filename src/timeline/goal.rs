//! The kinds of step that a move can look for.

use super::recorder::{Event, StackFrame, Step};
use serde::{Deserialize, Serialize};

/// The steps at which pairs have just been put in order. "Next record" never passes one.
const SORTS: [&str; 4] = [
    "MapOutputBuffer.sortAndSpill:sort",
    "MapOutputBuffer.spillSingleRecord:return",
    "step.fold-spills",
    "ReduceTask.run:merge",
];

const OTHER_STAGES: [&str; 9] = [
    "JobSubmitter.submitJobInternal:return",
    "MapOutputBuffer.sortAndSpill:call",
    "MapOutputBuffer.sortAndSpill:return",
    "MapOutputBuffer.mergeParts:return",
    "MapOutputBuffer.mergeParts:returnRenamed",
    "MapOutputBuffer.mergeParts:returnEmpty",
    "NewDirectOutputCollector.close:return",
    "Shuffle.run:copied",
    "ReduceTask.run:return",
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Goal {
    /// With no more frames than this, or else the nearest step of another phase.
    Depth(usize),
    /// In one of the program's own methods.
    Own,
    /// With this name.
    Named(String),
    /// At one of these sites, or at one of these lines of the program, such as `WordCount.java:12`.
    Breakpoints(Vec<String>),
    Sort,
    /// In a reducer's first round, the end of `reduce()` is a stage too.
    Stage {
        is_first_group: bool,
    },
}

impl Goal {
    pub fn holds_for(&self, step: &Step) -> bool {
        self.is_met(step.frame(), step.event, &step.message.id, step.via)
    }

    /// `id` counts only in one of Hadoop's frames.
    pub fn is_met(&self, frame: &StackFrame, event: Event, id: &str, via: Option<&str>) -> bool {
        let is_named = |name: &str| match frame.own {
            Some(_) => name.starts_with(frame.site) && frame.name(event, id) == name,
            None => name == id,
        };
        let is_on_line = |line: &str| {
            let (own, (file, number)) = frame.own.zip(line.rsplit_once(':'))?;
            Some(own.file == file && number.parse() == Ok(own.line))
        };
        match self {
            Self::Depth(deepest) => frame.depth <= *deepest,
            Self::Own => frame.own.is_some(),
            Self::Named(name) => is_named(name),
            Self::Breakpoints(names) => names
                .iter()
                .any(|name| is_named(name) || via == Some(name) || is_on_line(name) == Some(true)),
            Self::Sort => SORTS.into_iter().any(is_named),
            Self::Stage { is_first_group } => {
                let method = frame.site.split(':').next().unwrap_or_default();
                SORTS.into_iter().chain(OTHER_STAGES).any(is_named)
                    || *is_first_group && event == Event::Return && method.ends_with(".reduce")
            }
        }
    }
}
