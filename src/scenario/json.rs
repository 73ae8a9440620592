//! Reads JSON that users have written, with a refusal that names the place of any mistake.

use super::keys::spelling::nearest;
use crate::i18n::Message;
use base64::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_json::{Value, json};

/// Takes a file as people save it: with or without a BOM.
pub fn parse(bytes: &[u8]) -> Result<Value, Message> {
    serde_json::from_str(text(bytes)?).map_err(syntax_error)
}

fn text(bytes: &[u8]) -> Result<&str, Message> {
    let text = str::from_utf8(bytes)
        .map_err(|bad| message!("refusal.not-utf8", offset = bad.valid_up_to()))?;
    Ok(text.trim_start_matches('\u{feff}'))
}

fn syntax_error(error: serde_json::Error) -> Message {
    let detail = error.to_string();
    let detail = detail.split(" at line ").next().unwrap_or_default();
    message!("refusal.json", line = error.line(), column = error.column(), detail = detail)
}

/// A string where the bytes are UTF-8, else `{"base64": …}`.
pub fn bytes(bytes: &[u8]) -> Value {
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => json!({"base64": BASE64_STANDARD.encode(bytes)}),
    }
}

/// A value, and how a message names it: `files[2].path`.
///
/// It stays unparsed until it is asked for, because a `Value` would hide a repeated field.
#[derive(Clone)]
pub struct Node<'a> {
    pub name: String,
    raw: &'a RawValue,
}

/// The fields of an object in the order in which they were written, repeated ones too.
pub struct Object<'a> {
    name: String,
    pub fields: Vec<(String, Node<'a>)>,
}

impl<'a> Node<'a> {
    pub fn root(bytes: &'a [u8]) -> Result<Self, Message> {
        // A raw value is not checked for bad escapes or for deep nesting.
        parse(bytes)?;
        let raw = serde_json::from_str(text(bytes)?).map_err(syntax_error)?;
        Ok(Self { name: String::new(), raw })
    }

    /// The same value, with messages that name its fields from here on.
    pub fn as_root(&self) -> Self {
        Self { name: String::new(), raw: self.raw }
    }

    /// The value as `T`, if it has that form.
    pub fn get<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_str(self.raw.get()).ok()
    }

    pub fn object(&self) -> Result<Object<'a>, Message> {
        let mut reader = serde_json::Deserializer::from_str(self.raw.get());
        let fields: Vec<(String, &RawValue)> = match tuple_vec_map::deserialize(&mut reader) {
            Ok(fields) if self.raw.get().starts_with('{') => fields,
            _ if self.name.is_empty() => return Err(message!("refusal.not-a-scenario")),
            _ => return Err(message!("refusal.not-an-object", place = &self.name)),
        };
        let field = |(field, raw): (String, _)| {
            let node = Node { name: path(&self.name, &field), raw };
            (field, node)
        };
        Ok(Object { name: self.name.clone(), fields: fields.into_iter().map(field).collect() })
    }

    pub fn items(&self) -> Result<Vec<Self>, Message> {
        let items: Vec<&RawValue> = serde_json::from_str(self.raw.get())
            .map_err(|_| message!("refusal.not-a-list", place = &self.name))?;
        let item = |(index, raw)| Self { name: format!("{}[{index}]", self.name), raw };
        Ok(items.into_iter().enumerate().map(item).collect())
    }

    pub fn text(&self) -> Result<String, Message> {
        self.get().ok_or_else(|| message!("refusal.not-text", place = &self.name))
    }

    pub fn flag(&self) -> Result<bool, Message> {
        self.get().ok_or_else(|| message!("refusal.not-a-flag", place = &self.name))
    }

    pub fn number(&self, least: u64, most: u64) -> Result<u64, Message> {
        self.get().filter(|number| (least..=most).contains(number)).ok_or_else(|| {
            message!("refusal.not-a-number", place = &self.name, least = least, most = most)
        })
    }

    /// A string, a whole number or a boolean, as the text that Hadoop's configuration holds.
    pub fn setting(&self) -> Result<String, Message> {
        match self.get() {
            Some(Value::String(text)) => Ok(text),
            Some(Value::Number(number)) if number.is_i64() => Ok(number.to_string()),
            Some(Value::Bool(flag)) => Ok(flag.to_string()),
            _ => Err(message!("refusal.not-a-setting", place = &self.name)),
        }
    }
}

impl<'a> Object<'a> {
    pub fn get(&self, field: &str) -> Option<&Node<'a>> {
        self.fields.iter().rfind(|(name, _)| name == field).map(|(_, node)| node)
    }

    pub fn required(&self, field: &str) -> Result<&Node<'a>, Message> {
        self.get(field).ok_or_else(|| message!("refusal.missing", place = path(&self.name, field)))
    }

    /// Refuses other fields than `known`, and any field that is given twice.
    pub fn only(&self, known: &[&str]) -> Result<(), Message> {
        for (index, (field, Node { name: place, .. })) in self.fields.iter().enumerate() {
            if !known.contains(&field.as_str()) {
                let nearest = nearest(field, known.iter().copied());
                return Err(message!(
                    "refusal.unknown-field",
                    place = place,
                    nearest = nearest.unwrap_or_default(),
                    near = nearest.is_some(),
                    known = known.join(", ")
                ));
            }
            if self.fields[..index].iter().any(|(earlier, _)| earlier == field) {
                return Err(message!("refusal.repeated-field", place = place));
            }
        }
        Ok(())
    }
}

fn path(parent: &str, field: &str) -> String {
    if parent.is_empty() { field.to_owned() } else { format!("{parent}.{field}") }
}
