//! Puts a message into a language. The catalogues are in www/locales; docs/translating.md gives
//! their syntax.

use super::glyphs;
use crate::message::{Message, Value};
use crate::order::sort_by_number;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};
use std::hash::BuildHasher;
use std::sync::{LazyLock, Mutex};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lang {
    #[default]
    En,
    Zh,
}

impl Lang {
    pub const ALL: [Self; 2] = [Self::En, Self::Zh];

    /// Of a tag such as `zh-CN` or `en_US.UTF-8`. English stands in for every other language.
    pub fn of_tag(tag: &str) -> Self {
        if tag.trim().get(..2).is_some_and(|code| code.eq_ignore_ascii_case("zh")) {
            Self::Zh
        } else {
            Self::En
        }
    }

    pub fn code(self) -> &'static str {
        ["en", "zh"][self as usize]
    }

    pub fn entries(self) -> &'static [Entry] {
        CATALOGUES[self as usize].lock().map_or(&[], |entries| *entries)
    }

    /// Adds to the catalogue. A page learns a few times at most, so the old list is let go.
    pub fn learn(self, catalogue: &'static str) {
        let entries = indexed(self.entries(), catalogue);
        if let Ok(mut known) = CATALOGUES[self as usize].lock() {
            *known = entries;
        }
    }

    /// The first entry of the message's id whose conditions hold.
    pub fn template(self, message: &Message) -> Option<&'static str> {
        let (entries, wanted) = (self.entries(), hash(&message.id));
        entries[entries.partition_point(|entry| entry.hash < wanted)..]
            .iter()
            .take_while(|entry| entry.hash == wanted)
            .find(|entry| entry.id == message.id && holds(entry.conditions, message))
            .map(|entry| entry.text)
    }

    /// A message that no catalogue has shows as its id; a test sees to it that there is none.
    pub fn say(self, message: &Message) -> Vec<Piece> {
        fill(self.template(message).unwrap_or(&message.id), message)
    }

    pub fn text(self, message: &Message) -> String {
        plain(self.say(message))
    }

    /// For a message without values.
    pub fn word(self, id: &str) -> String {
        self.text(&Message::new(id.to_owned()))
    }
}

static CATALOGUES: LazyLock<[Mutex<&[Entry]>; 2]> = LazyLock::new(|| {
    let built_in = [
        include_str!(concat!(env!("OUT_DIR"), "/locales-en")),
        include_str!(concat!(env!("OUT_DIR"), "/locales-zh")),
    ];
    let texts = if cfg!(feature = "parts") { [""; 2] } else { built_in };
    texts.map(|text| Mutex::new(indexed(&[], text)))
});

/// By the hashes of their ids, so that one is found quickly. Its variants keep their order.
fn indexed(known: &[Entry], catalogue: &'static str) -> &'static [Entry] {
    let mut entries = known.to_vec();
    entries.extend(catalogue.lines().filter_map(Entry::parse));
    sort_by_number(&mut entries, |entry| entry.hash);
    entries.leak()
}

fn hash(id: &str) -> u64 {
    FxBuildHasher.hash_one(id.as_bytes())
}

#[derive(Clone, Copy)]
pub struct Entry {
    hash: u64,
    pub id: &'static str,
    /// Separated by commas; empty for the variant that always holds.
    pub conditions: &'static str,
    pub text: &'static str,
}

impl Entry {
    pub fn parse(line: &'static str) -> Option<Self> {
        let (id, rest) = line.split_once(' ')?;
        let (conditions, rest) = rest
            .trim_start()
            .strip_prefix('[')
            .map_or(Some(("", rest)), |rest| rest.split_once(']'))?;
        Some(Self {
            hash: hash(id),
            id,
            conditions,
            text: rest.trim_start().strip_prefix('=')?.trim_start(),
        })
    }
}

fn holds(conditions: &str, message: &Message) -> bool {
    conditions.split(',').filter(|condition| !condition.is_empty()).all(|condition| {
        let mut words = condition.split_ascii_whitespace();
        let (Some(name), Some(operator), Some(other)) = (words.next(), words.next(), words.next())
        else {
            return false;
        };
        let literal = other.parse().map_or_else(|_| Value::from(other), Value::Int);
        let order = match (message.get(name), message.get(other).unwrap_or(&literal)) {
            (Some(Value::Int(left)), Value::Int(right)) => left.cmp(right),
            (Some(left), right) => show(left).cmp(&show(right)),
            (None, _) => return false,
        };
        match operator {
            "=" => order.is_eq(),
            "!=" => order.is_ne(),
            "<" => order.is_lt(),
            "<=" => order.is_le(),
            ">" => order.is_gt(),
            ">=" => order.is_ge(),
            _ => false,
        }
    })
}

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub style: Style,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Code,
    Bold,
}

pub fn plain(pieces: Vec<Piece>) -> String {
    pieces.into_iter().map(|piece| piece.text).collect()
}

/// Markup is read from the template alone, so that a value is always just text.
pub fn fill(mut template: &str, message: &Message) -> Vec<Piece> {
    let mut pieces = vec![Piece { style: Style::Plain, text: String::new() }];
    let mut is_bold = false;
    while let (Some(next), Some(piece)) = (template.chars().next(), pieces.last_mut()) {
        let blank = template.strip_prefix('{').and_then(|rest| rest.split_once('}'));
        let filled = blank.and_then(|(blank, rest)| Some((fill_blank(blank, message)?, rest)));
        let in_code = piece.style == Style::Code;
        let mark = template.strip_prefix(if next == '`' || in_code { "`" } else { "**" });
        template = if let Some((text, rest)) = filled {
            piece.text += &text;
            rest
        } else if let Some(rest) = mark {
            is_bold ^= next == '*';
            let around = if is_bold { Style::Bold } else { Style::Plain };
            let style = if next == '`' && !in_code { Style::Code } else { around };
            pieces.push(Piece { style, text: String::new() });
            rest
        } else {
            piece.text.push(next);
            &template[next.len_utf8()..]
        };
    }
    pieces.retain(|piece| !piece.text.is_empty());
    pieces
}

/// `name`, or `name|one|many`.
fn fill_blank(blank: &str, message: &Message) -> Option<String> {
    let mut parts = blank.split('|');
    let value = message.get(parts.next()?)?;
    let (Some(one), Some(many)) = (parts.next(), parts.next()) else { return Some(show(value)) };
    Some(if *value == Value::Int(1) { one } else { many }.to_owned())
}

/// The characters of data that a sentence quotes.
const QUOTED: usize = 40;

pub fn show(value: &Value) -> String {
    match value {
        Value::Int(number) => grouped(*number),
        Value::Flag(flag) => flag.to_string(),
        Value::Text(text) => glyphs::visible(text.as_bytes(), usize::MAX),
        Value::Bytes(bytes) => ["\"", &glyphs::excerpt(bytes, QUOTED), "\""].concat(),
    }
}

/// With commas from six digits on.
pub fn grouped(number: i64) -> String {
    let mut text = number.to_string();
    if number.unsigned_abs() >= 100_000 {
        let first_digit = usize::from(number < 0);
        for at in (first_digit + 1..=text.len() - 3).rev().step_by(3) {
            text.insert(at, ',');
        }
    }
    text
}

/// `71 B`, `1.5 KiB`, `128 MiB`.
pub fn size(bytes: u64) -> String {
    let power = (bytes.max(1).ilog2() / 10).min(5);
    let tenths = ((bytes >> (10 * power).saturating_sub(10)) * 10 + 512 * u64::from(power > 0))
        >> (10 * power.min(1));
    let unit = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"][power as usize];
    if tenths.is_multiple_of(10) {
        format!("{} {unit}", tenths / 10)
    } else {
        format!("{}.{} {unit}", tenths / 10, tenths % 10)
    }
}
