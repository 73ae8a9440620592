//! The texts of one language. docs/translating.md gives the syntax of www/locales.

use super::{Message, Value, show};
use rustc_hash::FxHashMap;

pub struct Catalogue {
    /// The variants of each id, in the order in which they are tried.
    variants: FxHashMap<&'static str, Vec<Entry>>,
}

impl Catalogue {
    pub fn parse(text: &'static str) -> Self {
        let mut variants = FxHashMap::<_, Vec<_>>::default();
        for entry in text.lines().filter_map(Entry::parse) {
            variants.entry(entry.id).or_default().push(entry);
        }
        Self { variants }
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.variants.values().flatten()
    }

    /// The first variant of the message's id whose conditions hold.
    pub fn template(&self, message: &Message) -> Option<&'static str> {
        let variants = self.variants.get(&*message.id)?;
        variants.iter().find(|entry| holds(entry.conditions, message)).map(|entry| entry.text)
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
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
        Some(Self { id, conditions, text: rest.trim_start().strip_prefix('=')?.trim_start() })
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
