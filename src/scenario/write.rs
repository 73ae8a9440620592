//! From a scenario to the JSON that users store. Defaults are left out.

use super::json::Json;
use super::{Content, InputFile, ReaderSwitches, Scenario, VERSION};
use crate::message::Message;
use base64::prelude::*;

impl Scenario {
    /// Refuses a scenario with an attached file, whose bytes it does not hold.
    pub fn to_json(&self) -> Result<Json, Message> {
        let files = self.files.iter().map(file_json).collect::<Result<_, _>>()?;
        let conf = self.conf.iter().map(|(key, value)| (key.as_str(), value.as_str().into()));
        let reader = ReaderSwitches::NAMES.into_iter().zip(self.reader.each().map(Json::Bool));
        let fields = [
            (true, "version", VERSION.into()),
            (!self.title.is_empty(), "title", self.title.as_str().into()),
            (true, "files", Json::List(files)),
            (!self.conf.is_empty(), "conf", Json::object(conf)),
            (true, "job", self.job.name().into()),
            (self.combiner, "combiner", Json::Bool(true)),
            (self.nodes != 1, "nodes", u64::from(self.nodes).into()),
            (self.reader != ReaderSwitches::default(), "reader", Json::object(reader)),
        ];
        Ok(Json::object(
            fields.into_iter().filter(|field| field.0).map(|(_, name, value)| (name, value)),
        ))
    }
}

fn file_json(file: &InputFile) -> Result<Json, Message> {
    let Content::Inline(bytes) = &file.content else {
        return Err(message!("refusal.attached-file", path = &file.path));
    };
    let content = match str::from_utf8(bytes) {
        Ok(text) => ("text", text.into()),
        Err(_) => ("base64", Json::Text(BASE64_STANDARD.encode(bytes))),
    };
    let length = (file.length != bytes.len() as u64).then(|| ("length", file.length.into()));
    Ok(Json::object([("path", file.path.as_str().into()), content].into_iter().chain(length)))
}
