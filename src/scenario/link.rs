//! The fragment of a URL: `lang=zh&at=map-1/record-0&v1=…`. docs/embedding.md gives the format.

use super::json::Node;
use super::{Content, Scenario, check, limits};
use crate::i18n::Message;
use base64::prelude::*;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// The settings that stand for the element's attribute of the same name.
pub const ATTRIBUTES: [&str; 7] = ["lesson", "src", "at", "lang", "theme", "view", "panes"];
/// The settings that only a link has.
const SCREEN: [&str; 19] = [
    "byte", "from", "pan", "zoom", "at2", "byte2", "from2", "pan2", "zoom2", "show", "frame",
    "break", "hide", "stage", "item", "item2", "page", "answer", "guess",
];
/// Comes first and announces the packed runs, so that a link that ends before them is noticed.
const RUNS: &str = "runs";
/// The name of the packed runs. Another way of packing them must take another name.
const PACKED: &str = "v1";
/// Of a link that is handed out. Browsers take more, but mail and course systems may not.
pub const MOST_CHARACTERS: usize = 16_000;
/// No more than this is compressed to see whether it fits in a link.
const MOST_BYTES: usize = 256 << 10;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'/').remove(b':').remove(b',');

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    pub settings: Vec<(&'static str, String)>,
    /// None, one, or two that are compared.
    pub runs: Vec<Scenario>,
}

impl Link {
    /// Takes a whole URL, or its fragment.
    pub fn parse(text: &str) -> Result<Self, Message> {
        let fragment = text.split_once('#').map_or(text, |(_, fragment)| fragment);
        let mut parts = fragment.trim().split('&').filter(|part| !part.is_empty()).peekable();
        let (mut link, mut announces_runs) = (Self::default(), false);
        while let Some(part) = parts.next() {
            let damaged = || message!("link.damaged", part = part.as_bytes());
            let (name, value) = part.split_once('=').ok_or_else(damaged)?;
            let value = percent_decode_str(value).decode_utf8().map_err(|_| damaged())?;
            let value =
                if parts.peek().is_none() { without_sentence_end(name, &value) } else { &value };
            let version = name.strip_prefix('v').and_then(|number| number.parse::<u64>().ok());
            match ATTRIBUTES.into_iter().chain(SCREEN).find(|&known| known == name) {
                Some(name) if link.get(name).is_none() => link.settings.push((name, value.into())),
                None if name == RUNS => announces_runs = true,
                None if name == PACKED && link.runs.is_empty() => link.runs = unpack(value)?,
                None if version > Some(1) => return Err(message!("link.newer", name = name)),
                _ => return Err(damaged()),
            }
        }
        if announces_runs && link.runs.is_empty() {
            return Err(message!("link.cut"));
        }
        Ok(link)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.settings.iter().find(|setting| setting.0 == name).map(|setting| setting.1.as_str())
    }

    /// Replaces a setting; None removes it.
    pub fn set(&mut self, name: &'static str, value: Option<impl ToString>) {
        self.settings.retain(|setting| setting.0 != name);
        self.settings.extend(value.map(|value| (name, value.to_string())));
    }

    pub fn names_scenario(&self) -> bool {
        !self.runs.is_empty() || self.get("lesson").is_some() || self.get("src").is_some()
    }

    /// Whether this is how a link of the first release looks when it is cut before its runs.
    pub fn may_be_cut(&self) -> bool {
        let names = self.settings.iter().map(|setting| setting.0);
        self.runs.is_empty() && names.eq(["lang", "at"])
    }

    /// What an element opens, given its attributes, its `link` attribute and the page's address.
    /// Each wins over those before it.
    pub fn resolve(attributes: Self, link: Self, address: Self) -> Self {
        // What `link` says of its own scenario does not hold for the address's.
        let link = if address.names_scenario() { Self::default() } else { link };
        address.over(link.over(attributes))
    }

    fn over(self, mut base: Self) -> Self {
        if self.names_scenario() {
            base.settings.retain(|(name, _)| !["lesson", "src"].contains(name));
            base.runs = self.runs;
        }
        for (name, value) in self.settings {
            base.set(name, Some(value));
        }
        base
    }

    /// Without `#`. The runs come last, so that a link that was cut short fails their checksum.
    pub fn fragment(&self) -> Result<String, Message> {
        let setting =
            |(name, value): &(_, String)| format!("{name}={}", utf8_percent_encode(value, ESCAPED));
        let mut parts: Vec<String> = self.settings.iter().map(setting).collect();
        if !self.runs.is_empty() {
            parts.insert(0, format!("{RUNS}={}", self.runs.len()));
            parts.push(format!("{PACKED}={}", pack(&self.runs)?));
        }
        Ok(parts.join("&"))
    }

    /// The fragment, if it is short enough to hand out.
    pub fn short_fragment(&self) -> Result<String, Message> {
        let files = self.runs.first().map_or(&[][..], |run| &run.files);
        let bytes = files.iter().map(|file| match &file.content {
            Content::Inline(bytes) => bytes.len(),
            Content::Attached(_) => 0,
        });
        let fragment = (bytes.sum::<usize>() <= MOST_BYTES).then(|| self.fragment()).transpose()?;
        fragment
            .filter(|fragment| fragment.len() <= MOST_CHARACTERS)
            .ok_or_else(|| message!("link.too-long", limit = MOST_CHARACTERS))
    }
}

/// Mail and chat programs take the punctuation after a link for a part of it, and in Chinese, which
/// has no spaces, also the words that follow.
fn without_sentence_end<'a>(name: &str, value: &'a str) -> &'a str {
    const CHINESE: [char; 8] = ['。', '，', '、', '；', '：', '！', '？', '）'];
    let holds_path = name == "src" || name.starts_with("byte") || name.starts_with("from");
    let value = if holds_path { value } else { value.split(CHINESE).next().unwrap_or_default() };
    value.trim_end_matches(|c| CHINESE.contains(&c) || ".,;!?)".contains(c))
}

/// A JSON list of the runs, as zlib, as base64url. The second run has the files of the first.
fn pack(runs: &[Scenario]) -> Result<String, Message> {
    let mut list = vec![runs[0].to_json()?];
    if let Some(second) = runs.get(1) {
        list.push(Scenario { files: Vec::new(), ..second.clone() }.to_json()?);
    }
    let text = serde_json::Value::from(list).to_string();
    check::scenario_size(text.len() as u64)?;
    Ok(BASE64_URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(text.as_bytes(), 6)))
}

fn unpack(packed: &str) -> Result<Vec<Scenario>, Message> {
    let cut = || message!("link.cut");
    let deflated = BASE64_URL_SAFE_NO_PAD.decode(packed).map_err(|_| cut())?;
    let text = decompress_to_vec_zlib_with_limit(&deflated, limits::SCENARIO_BYTES as usize)
        .map_err(|error| match error.status {
            TINFLStatus::HasMoreOutput => {
                message!("link.enormous", mib = limits::SCENARIO_BYTES / limits::MIB)
            }
            _ => cut(),
        })?;
    let list = Node::root(&text)?.items().map_err(|_| cut())?;
    match &list[..] {
        [only] => Ok(vec![Scenario::read(only)?]),
        [first, second] => {
            let (first, mut second) = (Scenario::read(first)?, Scenario::read(second)?);
            if !second.files.is_empty() {
                return Err(cut());
            }
            second.files.clone_from(&first.files);
            Ok(vec![first, second])
        }
        _ => Err(cut()),
    }
}
