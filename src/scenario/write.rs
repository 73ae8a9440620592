//! From a scenario to the JSON that users store. Defaults are left out.

use super::{Content, InputFile, ReaderSwitches, Scenario};
use crate::i18n::Message;
use base64::prelude::*;
use serde_json::{Map, Value, json};

impl Scenario {
    /// Refuses a scenario with an attached file, whose bytes it does not hold.
    pub fn to_json(&self) -> Result<Value, Message> {
        let is_new = self.sort_buffer.is_some() || self.program.is_some();
        let mut json = json!({"version": if is_new { 2 } else { 1 }});
        if !self.title.is_empty() {
            json["title"] = json!(self.title);
        }
        json["files"] = self.files.iter().map(file_json).collect::<Result<_, _>>()?;
        if !self.conf.is_empty() {
            json["conf"] = self.conf_json().into();
        }
        match &self.program {
            None => json["job"] = json!(self.job.name()),
            Some(program) => {
                json["sources"] = json!(program.sources);
                if let Some(main) = &program.main {
                    json["main"] = json!(main);
                }
                if let Some(args) = &program.args {
                    json["args"] = json!(args);
                }
            }
        }
        if self.combiner {
            json["combiner"] = json!(true);
        }
        if let Some(bytes) = self.sort_buffer {
            json["sortBuffer"] = json!(bytes);
        }
        if self.nodes != 1 {
            json["nodes"] = json!(self.nodes);
        }
        if self.reader != ReaderSwitches::default() {
            json["reader"] = ReaderSwitches::NAMES.into_iter().zip(self.reader.each()).collect();
        }
        Ok(json)
    }

    fn conf_json(&self) -> Map<String, Value> {
        let mut conf = Map::new();
        for (key, value) in &self.conf {
            // A repeated key moves to the end, so that it still wins over its deprecated name.
            conf.shift_remove(key);
            conf.insert(key.clone(), json!(value));
        }
        conf
    }
}

fn file_json(file: &InputFile) -> Result<Value, Message> {
    let Content::Inline(bytes) = &file.content else {
        return Err(message!("refusal.attached-file", path = &file.path));
    };
    let mut json = match str::from_utf8(bytes) {
        Ok(text) => json!({"path": file.path, "text": text}),
        Err(_) => json!({"path": file.path, "base64": BASE64_STANDARD.encode(bytes)}),
    };
    if file.length != bytes.len() as u64 {
        json["length"] = json!(file.length);
    }
    Ok(json)
}
