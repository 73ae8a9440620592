//! From JSON to a scenario, with a refusal that names the place of any mistake.

use super::json::Json;
use super::{Content, InputFile, JobKind, ReaderSwitches, Scenario, VERSION, limits, nearest};
use crate::message::Message;
use base64::prelude::*;

impl Scenario {
    pub fn parse(bytes: &[u8]) -> Result<Self, Message> {
        super::check::scenario_size(bytes.len() as u64)?;
        Self::from_json(&Json::parse(bytes)?)
    }

    pub fn from_json(json: &Json) -> Result<Self, Message> {
        let root = Place { name: String::new(), json };
        // First, because a newer version may well have fields that this one does not know.
        if let Some(version) = root.field("version") {
            let version = version.number(1, u64::MAX >> 1)?;
            if version > VERSION {
                return Err(message!("refusal.newer-version", version = version, known = VERSION));
            }
        }
        root.only(&["version", "title", "files", "conf", "job", "combiner", "nodes", "reader"])?;
        let mut scenario = Self::default();
        if let Some(title) = root.field("title") {
            scenario.title = title.text()?.to_owned();
        }
        for file in root.required("files")?.items()? {
            scenario.files.push(read_file(&file)?);
        }
        if let Some(conf) = root.field("conf") {
            for (key, json) in conf.fields()? {
                scenario.conf.push((key.clone(), conf.child(key, json).setting()?));
            }
        }
        if let Some(job) = root.field("job") {
            scenario.job = JobKind::named(job.text()?)?;
        }
        if let Some(combiner) = root.field("combiner") {
            scenario.combiner = combiner.flag()?;
        }
        if let Some(nodes) = root.field("nodes") {
            scenario.nodes = nodes.number(1, limits::NODES.into())? as u8;
        }
        if let Some(reader) = root.field("reader") {
            reader.only(&ReaderSwitches::NAMES)?;
            for (name, switch) in ReaderSwitches::NAMES.into_iter().zip(scenario.reader.each_mut())
            {
                *switch = reader.field(name).map_or(Ok(*switch), |on| on.flag())?;
            }
        }
        scenario.check()?;
        Ok(scenario)
    }
}

fn read_file(file: &Place) -> Result<InputFile, Message> {
    file.only(&["path", "text", "base64", "length"])?;
    let path = file.required("path")?.text()?.to_owned();
    let bytes = match (file.field("text"), file.field("base64")) {
        (Some(text), None) => text.text()?.as_bytes().to_vec(),
        (None, Some(base64)) => {
            // Tools such as `base64` wrap their output.
            let digits: String = base64.text()?.split_ascii_whitespace().collect();
            BASE64_STANDARD
                .decode(digits)
                .map_err(|_| message!("refusal.base64", place = &base64.name))?
        }
        _ => return Err(message!("refusal.text-or-base64", place = &file.name)),
    };
    let length =
        file.field("length").map_or(Ok(bytes.len() as u64), |n| n.number(0, limits::FILE_BYTES))?;
    Ok(InputFile { path, content: Content::Inline(bytes.into()), length })
}

/// A value, and how a message names it: `files[2].path`.
pub struct Place<'a> {
    pub name: String,
    pub json: &'a Json,
}

impl<'a> Place<'a> {
    pub fn child(&self, field: &str, json: &'a Json) -> Self {
        let dot = if self.name.is_empty() { "" } else { "." };
        Self { name: [&self.name, dot, field].concat(), json }
    }

    pub fn field(&self, field: &str) -> Option<Self> {
        self.json.get(field).map(|json| self.child(field, json))
    }

    pub fn required(&self, field: &str) -> Result<Self, Message> {
        self.field(field)
            .ok_or_else(|| message!("refusal.missing", place = self.child(field, self.json).name))
    }

    pub fn fields(&self) -> Result<&'a [(String, Json)], Message> {
        match self.json {
            Json::Object(fields) => Ok(fields),
            _ if self.name.is_empty() => Err(message!("refusal.not-a-scenario")),
            _ => Err(message!("refusal.not-an-object", place = &self.name)),
        }
    }

    /// Refuses other fields than `known`, and any field that is given twice.
    pub fn only(&self, known: &[&str]) -> Result<(), Message> {
        let fields = self.fields()?;
        for (index, (field, json)) in fields.iter().enumerate() {
            let place = self.child(field, json).name;
            if !known.contains(&field.as_str()) {
                let nearest = nearest(field, known.iter().copied());
                return Err(message!("refusal.unknown-field", place = place, nearest = nearest));
            }
            if fields[..index].iter().any(|(earlier, _)| earlier == field) {
                return Err(message!("refusal.repeated-field", place = place));
            }
        }
        Ok(())
    }

    pub fn items(&self) -> Result<impl Iterator<Item = Self>, Message> {
        let Json::List(items) = self.json else {
            return Err(message!("refusal.not-a-list", place = &self.name));
        };
        Ok(items
            .iter()
            .enumerate()
            .map(|(index, json)| Self { name: format!("{}[{index}]", self.name), json }))
    }

    pub fn text(&self) -> Result<&'a str, Message> {
        match self.json {
            Json::Text(text) => Ok(text),
            _ => Err(message!("refusal.not-text", place = &self.name)),
        }
    }

    pub fn flag(&self) -> Result<bool, Message> {
        match self.json {
            Json::Bool(flag) => Ok(*flag),
            _ => Err(message!("refusal.not-a-flag", place = &self.name)),
        }
    }

    pub fn number(&self, least: u64, most: u64) -> Result<u64, Message> {
        match *self.json {
            Json::Int(number) if number >= least as i64 && number as u64 <= most => {
                Ok(number as u64)
            }
            _ => Err(message!(
                "refusal.not-a-number",
                place = &self.name,
                least = least,
                most = most
            )),
        }
    }

    fn setting(&self) -> Result<String, Message> {
        match self.json {
            Json::Text(text) => Ok(text.clone()),
            Json::Int(number) => Ok(number.to_string()),
            Json::Bool(flag) => Ok(flag.to_string()),
            _ => Err(message!("refusal.not-a-setting", place = &self.name)),
        }
    }
}
