//! Keeps a student's place in a lesson across a reload, as the turns that led there.

use super::{Course, PRACTICE, Turn};
use crate::i18n::Lang;
use crate::i18n::Value;
use crate::scenario::json::Json;
use crate::view::trace::value_json;
use crate::web::dom::tab_store;

const KEY: &str = "splitscope.lesson";

impl Turn {
    /// None if it changes neither the page nor an answer.
    pub(super) fn to_json(&self) -> Option<Json> {
        Some(match self {
            Self::Forward => Json::Bool(true),
            Self::Back => Json::Bool(false),
            Self::Typed(text) => text.as_str().into(),
            Self::Guess(guess) => Json::List(vec![value_json(guess)]),
            _ => return None,
        })
    }

    fn from_json(json: &Json) -> Option<Self> {
        Some(match json {
            Json::Bool(true) => Self::Forward,
            Json::Bool(false) => Self::Back,
            Json::Text(text) => Self::Typed(text.clone()),
            Json::List(guess) => Self::Guess(match guess.first()? {
                Json::Int(number) => Value::Int(*number),
                Json::Bool(flag) => Value::Flag(*flag),
                Json::Text(text) => text.into(),
                _ => return None,
            }),
            _ => return None,
        })
    }
}

impl Course {
    /// Without a store, a reload begins the lesson again.
    pub(super) fn keep(&self) {
        let kept = Json::object([
            ("name", Json::Text(self.name())),
            ("turns", Json::List(self.turns.clone())),
        ]);
        tab_store().map(|store| store.set_item(KEY, &kept.to_text()));
    }

    /// The course that this tab had, if it is the one of this name.
    pub(super) fn resume(name: &str, lang: Lang) -> Option<Self> {
        let kept = Json::parse(tab_store()?.get_item(KEY).ok()??.as_bytes()).ok()?;
        let (Json::Text(kept_name), Json::List(turns)) = (kept.get("name")?, kept.get("turns")?)
        else {
            return None;
        };
        let is_same = kept_name == name || name == PRACTICE && kept_name.starts_with(PRACTICE);
        let mut course = Self::open(is_same.then_some(kept_name)?, lang).ok()?;
        for turn in turns {
            course.turn(Turn::from_json(turn)?, lang).ok()?;
        }
        Some(course)
    }
}
