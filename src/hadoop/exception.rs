//! The ways in which the engine stops short.

use crate::i18n::Message;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

pub const IO: &str = "java.io.IOException";
pub const EOF: &str = "java.io.EOFException";
/// Stands for the class of an exception where a program does not compile.
pub const COMPILE_ERROR: &str = "javac";
pub const FILE_NOT_FOUND: &str = "java.io.FileNotFoundException";

/// The root cause of a failure: wrappers such as `RuntimeException` are left off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JavaException {
    pub class: Cow<'static, str>,
    /// `getMessage()`, in Hadoop's own English.
    pub message: String,
    /// Why it happened, for a student.
    pub cause: Message,
    /// `File.java:line`: the program's innermost frame, or javac's first error.
    pub at: Option<String>,
    /// If a program's JVM has thrown it, its number there.
    pub object: Option<u32>,
}

impl JavaException {
    pub fn is_compile_error(&self) -> bool {
        self.class == COMPILE_ERROR
    }

    pub fn simple_name(&self) -> &str {
        self.class.rsplit('.').next().unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    /// Hadoop would throw this. It unwinds through `finally` blocks.
    Thrown(Box<JavaException>),
    /// We cannot go on truthfully. Nothing more runs.
    Refused(Box<Message>),
    /// The tracer stopped the task between two rounds or legs; running it again goes on from there.
    Paused,
    /// The tracer has seen enough, at a place from which the task cannot go on.
    Abandoned,
}

impl Halt {
    #[cold]
    pub fn thrown(class: &'static str, message: impl Into<String>, cause: Message) -> Self {
        Self::Thrown(Box::new(JavaException {
            class: class.into(),
            message: message.into(),
            cause,
            at: None,
            object: None,
        }))
    }
}

impl From<Message> for Halt {
    #[cold]
    fn from(refusal: Message) -> Self {
        Self::Refused(Box::new(refusal))
    }
}
