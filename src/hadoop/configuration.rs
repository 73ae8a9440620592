//! `Configuration`: the settings, parsed as Hadoop parses them and only when it does.

use super::exception::Halt;
use crate::message::Message;
use crate::scenario::Scenario;
use crate::scenario::keys::Key;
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
        for (key, value) in &self.settings {
            let illegal = |c: &char| matches!(c, '\0'..'\t' | '\x0b' | '\x0c' | '\x0e'..' ' | '\u{fffe}' | '\u{ffff}');
            let Some(code) = key.trim().chars().chain(value.chars()).find(illegal).map(u32::from)
            else {
                continue;
            };
            let code = format!("{code:x}");
            return Err(Halt::thrown(
                "org.apache.hadoop.shaded.com.ctc.wstx.exc.WstxParsingException",
                format!("Illegal character entity: expansion character (code 0x{code}"),
                message!("exception.job-xml", key = key, code = code),
            ));
        }
        Ok(())
    }

    /// A notice for each setting that nothing has asked for. Complete once the job has ended.
    pub fn notices(&self, ended: bool) -> Vec<Message> {
        const MOST: usize = 50;
        let notice = |(index, (name, value)): (usize, &(String, String))| {
            let Some(key) = Key::named(name) else {
                return Some(message!(
                    "notice.unknown-key",
                    key = name,
                    nearest = Key::nearest(name.trim())
                ));
            };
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
        Some(hex) => i64::from_str_radix(&[sign, hex].concat(), 16).ok(),
        None => ascii_digits(text).parse().ok(),
    }
}

/// Java also reads the full-width digits that a Chinese keyboard types.
fn ascii_digits(text: &str) -> String {
    let narrow = |c| {
        if ('０'..='９').contains(&c) {
            char::from(b'0' + (c as u32 - '０' as u32) as u8)
        } else {
            c
        }
    };
    text.chars().map(narrow).collect()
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
