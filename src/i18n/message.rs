//! Something to tell the user, before it is put into a language.

use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// Builds a [`Message`]: `message!("refusal.too-many-files", limit = 10_000)`.
#[macro_export]
macro_rules! message {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::i18n::Message::new($id)$(.with(stringify!($name), $value))*
    };
}

/// An entry of the catalogues in www/locales, and the values for its blanks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub id: Cow<'static, str>,
    pub values: Vec<(Cow<'static, str>, Value)>,
}

impl Message {
    /// The value that names the line of a program which a message is about. It is said first.
    pub const SOURCE_LINE: &str = "sourceLine";

    pub fn new(id: impl Into<Cow<'static, str>>) -> Self {
        Self { id: id.into(), values: Vec::new() }
    }

    pub fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.add(name, value);
        self
    }

    pub fn add(&mut self, name: &'static str, value: impl Into<Value>) {
        self.values.push((name.into(), value.into()));
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.values.iter().find(|(known, _)| known == name).map(|(_, value)| value)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Value {
    Int(i64),
    Flag(bool),
    /// A name or other text that is shown as it is.
    Text(String),
    /// Data, which may hold line ends and need not be UTF-8.
    Bytes(Excerpt),
}

/// The beginning of a byte string that may be huge.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Excerpt {
    #[serde(with = "serde_bytes")]
    pub head: Vec<u8>,
    /// Of the whole string.
    pub length: u64,
}

impl Excerpt {
    /// As much as a pane can show.
    pub const HEAD: usize = 200;
    /// As much of a record as the report and the element give.
    pub const REPORTED: usize = 1000;

    pub fn of(bytes: &[u8]) -> Self {
        Self::cut(bytes, Self::HEAD)
    }

    pub fn cut(bytes: &[u8], most: usize) -> Self {
        Self { head: bytes[..bytes.len().min(most)].to_vec(), length: bytes.len() as u64 }
    }

    pub fn is_cut(&self) -> bool {
        self.length > self.head.len() as u64
    }
}

macro_rules! value_from {
    ($($type:ty => $convert:expr),* $(,)?) => {
        $(impl From<$type> for Value {
            fn from(value: $type) -> Self {
                $convert(value)
            }
        })*
    };
}

value_from! {
    i64 => Value::Int,
    i32 => |n| Value::Int(i64::from(n)),
    u32 => |n| Value::Int(i64::from(n)),
    u64 => |n| Value::Int(n as i64),
    usize => |n| Value::Int(n as i64),
    bool => Value::Flag,
    String => Value::Text,
    &str => |text: &str| Value::Text(text.to_owned()),
    &String => |text: &String| Value::Text(text.clone()),
    Excerpt => Value::Bytes,
    &[u8] => |bytes| Value::Bytes(Excerpt::of(bytes)),
}
