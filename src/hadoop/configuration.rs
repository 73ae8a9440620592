//! `Configuration`: the settings, parsed as Hadoop parses them and only when it does.

use super::exception::Halt;
use crate::i18n::Message;
use crate::scenario::Scenario;
use crate::scenario::keys::{Key, unmodelled};
use crate::scenario::limits;
use std::cell::Cell;

pub struct Configuration {
    /// In the order of [`Key::ALL`].
    values: Vec<Option<String>>,
    asked: Vec<Cell<bool>>,
    /// Every setting, modelled or not.
    settings: Vec<(String, String)>,
}

/// The client sees the settings as they were made. A task reads them from job.xml, which has
/// lost those with an empty value.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Client,
    Task,
}

impl Configuration {
    pub fn new(scenario: &Scenario) -> Result<Self, Message> {
        unmodelled::check(&scenario.conf)?;
        if scenario.get(Key::Delimiter).is_some_and(|text| text.len() > limits::DELIMITER_BYTES) {
            return Err(message!("refusal.delimiter-too-long", limit = limits::DELIMITER_BYTES));
        }
        let mut values = vec![None; Key::ALL.len()];
        for (name, value) in &scenario.conf {
            let Some(key) = Key::named(name) else { continue };
            // Hadoop would fill this in from the JVM that it happens to run in.
            if value.split_once("${").is_some_and(|(_, rest)| rest.contains('}')) {
                return Err(message!("refusal.variable", key = name));
            }
            values[key as usize] = Some(value.clone());
        }
        Ok(Self {
            values,
            asked: vec![Cell::new(false); Key::ALL.len()],
            settings: scenario.conf.clone(),
        })
    }

    pub fn get(&self, key: Key, side: Side) -> Option<&str> {
        self.asked[key as usize].set(true);
        self.values[key as usize]
            .as_deref()
            .filter(|value| side == Side::Client || !value.is_empty())
    }

    pub fn get_trimmed(&self, key: Key, side: Side) -> Option<&str> {
        self.get(key, side).map(|value| value.trim_matches(|c| c <= ' '))
    }

    pub fn get_long(&self, key: Key, side: Side, default: i64) -> Result<i64, Halt> {
        self.get_trimmed(key, side)
            .map_or(Ok(default), |text| parse_long(text).ok_or_else(|| not_a_number(key, text)))
    }

    pub fn get_int(&self, key: Key, side: Side, default: i32) -> Result<i32, Halt> {
        let long = self.get_long(key, side, default.into())?;
        long.try_into().map_err(|_| not_a_number(key, &long.to_string()))
    }

    /// Anything but `true`, in any letter case, leaves the default, which is false for our keys.
    pub fn get_boolean(&self, key: Key) -> bool {
        self.get_trimmed(key, Side::Client).is_some_and(|text| text.eq_ignore_ascii_case("true"))
    }

    /// Fails as the job does when job.xml is written and read back.
    pub fn write_xml(&self) -> Result<(), Halt> {
        let find = |illegal: fn(&char) -> bool| {
            self.settings.iter().find_map(|(key, value)| {
                let found = key.trim().chars().chain(value.chars()).find(illegal)?;
                let code = format!("{:x}", u32::from(found));
                Some((message!("exception.job-xml", key = key, code = &code), code))
            })
        };
        // The decoder reads ahead of the parser, and so objects first.
        if let Some((cause, code)) = find(|c| matches!(c, '\u{fffe}' | '\u{ffff}')) {
            let message = format!("Invalid UTF-8 character 0x{code}");
            return Err(Halt::thrown("java.io.CharConversionException", message, cause));
        }
        let Some((cause, code)) = find(|c| matches!(c, '\0'..'\t' | '\x0b' | '\x0c' | '\x0e'..' '))
        else {
            return Ok(());
        };
        let message = match &*code {
            "0" => "Invalid character reference: null character not allowed in XML content.".into(),
            _ => format!("Illegal character entity: expansion character (code 0x{code}"),
        };
        Err(Halt::thrown(
            "org.apache.hadoop.shaded.com.ctc.wstx.exc.WstxParsingException",
            message,
            cause,
        ))
    }

    /// A notice for each setting that nothing has asked for. Complete once the job has ended.
    pub fn notices(&self, ended: bool) -> Vec<Message> {
        const MOST: usize = 50;
        let notice = |(index, (name, value)): (usize, &(String, String))| {
            let Some(key) = Key::named(name) else { return Some(unmodelled::notice(name)) };
            if self.settings[index + 1..].iter().any(|(later, _)| Key::named(later) == Some(key)) {
                Some(message!("notice.overridden", key = name))
            } else if value.is_empty() && ended {
                Some(message!("notice.empty-value", key = name))
            } else if matches!(key, Key::Recursive | Key::IgnoreSubdirs) && !is_boolean(value) {
                Some(message!("notice.not-a-boolean", key = name, value = value))
            } else {
                (ended && !self.asked[key as usize].get())
                    .then(|| message!("notice.never-read", key = name))
            }
        };
        self.settings.iter().enumerate().filter_map(notice).take(MOST).collect()
    }
}

fn is_boolean(text: &str) -> bool {
    ["true", "false"].iter().any(|word| text.trim().eq_ignore_ascii_case(word))
}

fn parse_long(text: &str) -> Option<i64> {
    let (sign, digits) = text.strip_prefix('-').map_or(("", text), |digits| ("-", digits));
    match digits.strip_prefix("0x").or_else(|| digits.strip_prefix("0X")) {
        Some(hex) => i64::from_str_radix(&format!("{sign}{}", ascii_digits(hex)), 16).ok(),
        None => ascii_digits(text).parse().ok(),
    }
}

/// Java reads the digits of any script, such as the full-width ones that a Chinese keyboard types.
pub fn ascii_digits(text: &str) -> String {
    const ZEROS: [u16; 36] = [
        0x0660, 0x06f0, 0x07c0, 0x0966, 0x09e6, 0x0a66, 0x0ae6, 0x0b66, 0x0be6, 0x0c66, 0x0ce6,
        0x0d66, 0x0de6, 0x0e50, 0x0ed0, 0x0f20, 0x1040, 0x1090, 0x17e0, 0x1810, 0x1946, 0x19d0,
        0x1a80, 0x1a90, 0x1b50, 0x1bb0, 0x1c40, 0x1c50, 0xa620, 0xa8d0, 0xa900, 0xa9d0, 0xa9f0,
        0xaa50, 0xabf0, 0xff10,
    ];
    let digit = |c: char| {
        let from_zero = |&zero: &u16| char::from_digit(u32::from(c).wrapping_sub(zero.into()), 10);
        ZEROS.iter().find_map(from_zero).unwrap_or(c)
    };
    text.chars().map(digit).collect()
}

/// `getLongBytes`: a number that may end in k, m, g, t, p or e.
pub fn parse_long_bytes(text: &str) -> Option<i64> {
    let text = ascii_digits(text.trim());
    let Some(power) = "kmgtpe".find(text.chars().last()?.to_ascii_lowercase()) else {
        return text.parse().ok();
    };
    text[..text.len() - 1].parse::<i64>().ok()?.checked_mul(1 << (10 * (power + 1)))
}

fn not_a_number(key: Key, text: &str) -> Halt {
    Halt::thrown(
        "java.lang.NumberFormatException",
        format!("For input string: \"{text}\""),
        message!("exception.not-a-number", key = key.name(), value = text),
    )
}
