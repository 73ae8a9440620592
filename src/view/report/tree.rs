//! A JSON document that refers to the output files in it, so that they are never copied whole.

use crate::hadoop::output::text_output_format::PartFile;
use base64::prelude::*;
use serde::{Serialize, Serializer};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};
use std::fmt;
use std::rc::Rc;

/// A multiple of 3, so that the pieces' base64 can be joined.
const PIECE_BYTES: usize = 3 << 18;

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Report {
    /// Text takes a tenth of the memory of a `Value`, which counts where there are many tasks.
    Json(Box<RawValue>),
    Array(Vec<Report>),
    Object(#[serde(with = "tuple_vec_map")] Vec<(String, Report)>),
    /// A string.
    File(FileText),
}

impl Report {
    pub(super) fn object<K: Into<String>>(fields: impl IntoIterator<Item = (K, Self)>) -> Self {
        Self::Object(fields.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }

    /// A string if the file is UTF-8, or else `{"base64": …}`.
    pub(super) fn file(file: &Rc<PartFile>) -> Self {
        let is_base64 = file.chunks().iter().any(|lines| str::from_utf8(lines).is_err());
        let text = Self::File(FileText { file: file.clone(), is_base64 });
        if is_base64 { Self::object([("base64", text)]) } else { text }
    }

    pub fn to_value(&self) -> Value {
        serde_json::to_value(self).expect("a report is JSON")
    }
}

impl<T: Into<Value>> From<T> for Report {
    fn from(value: T) -> Self {
        Self::Json(to_raw_value(&value.into()).expect("a value is JSON"))
    }
}

impl Default for Report {
    fn default() -> Self {
        Value::Null.into()
    }
}

impl PartialEq for Report {
    fn eq(&self, other: &Self) -> bool {
        self.to_value() == other.to_value()
    }
}

#[derive(Clone)]
pub struct FileText {
    file: Rc<PartFile>,
    is_base64: bool,
}

impl FileText {
    /// The text, in pieces of at most 1 MiB.
    pub fn pieces(self) -> impl Iterator<Item = String> {
        let mut at = 0;
        std::iter::from_fn(move || {
            let mut bytes = self.file.read(at..at + PIECE_BYTES);
            if !self.is_base64 {
                // A character that the end of the piece cuts goes to the next.
                bytes.truncate(str::from_utf8(&bytes).map_or_else(|it| it.valid_up_to(), str::len));
            }
            at += bytes.len();
            (!bytes.is_empty()).then(|| match self.is_base64 {
                true => BASE64_STANDARD.encode(bytes),
                false => String::from_utf8(bytes).expect("it ends with a whole character"),
            })
        })
    }
}

impl fmt::Display for FileText {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.clone().pieces().try_for_each(|piece| formatter.write_str(&piece))
    }
}

impl fmt::Debug for FileText {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.file.name)
    }
}

impl Serialize for FileText {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::json;

    #[test]
    fn a_file_of_several_pieces_reads_as_a_whole_one() {
        let text = format!("a{}", "字".repeat(PIECE_BYTES / 2)).into_bytes();
        for bytes in [Vec::new(), [&text[..], b"\xff"].concat(), text] {
            let file = PartFile::written("a".into(), bytes.clone()).into();
            assert!(Report::file(&file).to_value() == json::bytes(&bytes));
        }
    }
}
