//! One step, with its call stack.

use super::state::TaskState;
use crate::hadoop::tracer::{Event, OwnLine};
use crate::i18n::Message;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::rc::Rc;

impl Event {
    /// Of one of Hadoop's sites.
    pub(super) fn of(site: &str) -> Self {
        let name = site.bytes().rposition(|byte| byte == b':').map_or(0, |colon| colon + 1);
        match &site[name..] {
            "call" => Self::Call,
            name if name.starts_with("return") => Self::Return,
            _ => Self::Line,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Call => "call",
            Self::Line => "line",
            Self::Return => "return",
            Self::Throw => "throw",
            Self::Unwind => "unwind",
            Self::Fold => "fold",
        }
    }
}

/// `Mapper.run` of `Mapper.run:while`.
pub fn method_of(site: &str) -> &str {
    site.split(':').next().unwrap_or_default()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StackFrame {
    /// The site at which it stands. One of the program's own frames has only its method here.
    pub site: &'static str,
    pub own: Option<OwnLine>,
    /// From 1 for the outermost.
    pub depth: usize,
}

impl StackFrame {
    /// Whether it is one of Hadoop's, in this method.
    pub fn is_in(&self, method: &str) -> bool {
        self.own.is_none() && method_of(self.site) == method
    }

    /// The name of a step that it makes with this event and message, for places and breakpoints.
    pub fn name<'a>(&self, event: Event, id: &'a str) -> Cow<'a, str> {
        let Some(own) = self.own else { return id.into() };
        match event {
            Event::Call | Event::Return => format!("{}:{}", self.site, event.name()).into(),
            _ => format!("{}:line{}", self.site, own.line).into(),
        }
    }
}

pub struct Step {
    pub event: Event,
    /// In one of Hadoop's frames its id is the site, except for the events that the recorder makes up.
    pub message: Message,
    /// Innermost last. A frame that returns is still there. A very deep stack lacks its middle.
    pub stack: Vec<StackFrame>,
    /// A line that was reached since the last step without being a step itself.
    pub via: Option<&'static str>,
    /// Shared with its neighbours until something changes.
    pub state: Rc<TaskState>,
}

impl Step {
    pub fn frame(&self) -> &StackFrame {
        self.stack.last().expect("a step is made in a frame")
    }

    pub fn site(&self) -> &'static str {
        self.frame().site
    }

    pub fn depth(&self) -> usize {
        self.frame().depth
    }

    /// `Mapper.run:while`, or in the program's own code `WordCount.main:line12`.
    pub fn name(&self) -> Cow<'_, str> {
        self.frame().name(self.event, &self.message.id)
    }

    /// Whether this method of Hadoop's is running.
    pub fn is_within(&self, method: &str) -> bool {
        self.stack.iter().any(|frame| frame.is_in(method))
    }

    /// The thread that the task has started for this step, and the frame at which its stack begins.
    pub fn thread(&self) -> Option<(Thread, usize)> {
        self.stack.iter().enumerate().find_map(|(index, frame)| match frame {
            _ if frame.is_in("MapOutputBuffer.SpillThread.work") => Some((Thread::Spill, index)),
            _ if frame.is_in("LocalFetcher.copyMapOutput") => Some((Thread::Fetcher, index)),
            _ => None,
        })
    }
}

/// A helper thread of a task. Its steps are nested in the call that starts it or waits for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Thread {
    Spill,
    Fetcher,
}

impl Thread {
    pub fn name(self) -> &'static str {
        match self {
            Self::Spill => "spill",
            Self::Fetcher => "fetcher",
        }
    }
}
