//! Messages, and the languages that they are put into.

#[macro_use]
mod message;

mod catalogue;
pub mod encodings;
mod format;
pub mod glyphs;
mod template;

pub use catalogue::Entry;
pub use format::{grouped, show, size};
pub use message::{Excerpt, Message, Value};
pub use template::{Piece, Style, fill, plain};

use catalogue::Catalogue;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

macro_rules! languages {
    ($($(#[$default:meta])? $lang:ident: $code:literal, $tag:literal, $name:literal;)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Lang { $($(#[$default])? $lang),* }

        impl Lang {
            pub const ALL: [Self; [$($code),*].len()] = [$(Self::$lang),*];

            /// The folder in www/locales, and the value of `lang` in links and options.
            pub fn code(self) -> &'static str {
                match self { $(Self::$lang => $code),* }
            }

            /// The value of HTML's `lang` attribute.
            pub fn tag(self) -> &'static str {
                match self { $(Self::$lang => $tag),* }
            }

            /// What the language calls itself.
            pub fn name(self) -> &'static str {
                match self { $(Self::$lang => $name),* }
            }

            fn catalogue(self) -> &'static Catalogue {
                match self {
                    $(Self::$lang => {
                        static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
                            Catalogue::parse(include_str!(concat!(env!("OUT_DIR"), "/locales-", $code)))
                        });
                        &CATALOGUE
                    })*
                }
            }
        }
    };
}

// A language is a folder in www/locales and a line here.
languages! {
    #[default]
    En: "en", "en", "English";
    Zh: "zh", "zh-CN", "中文";
}

impl Lang {
    /// The language of a tag such as `zh-CN` or `en_US.UTF-8`. English stands in for all others.
    pub fn of_tag(tag: &str) -> Self {
        let code = tag.trim().split(['-', '_', '.']).next().unwrap_or_default();
        Self::ALL
            .into_iter()
            .find(|lang| lang.code().eq_ignore_ascii_case(code))
            .unwrap_or_default()
    }

    pub fn entries(self) -> impl Iterator<Item = &'static Entry> {
        self.catalogue().entries()
    }

    pub fn template(self, message: &Message) -> Option<&'static str> {
        self.catalogue().template(message)
    }

    /// A message that the catalogue lacks shows as its id. A test checks that there is none.
    pub fn say(self, message: &Message) -> Vec<Piece> {
        let mut pieces = fill(self.template(message).unwrap_or(&message.id), message);
        if let Some(line) = message.get(Message::SOURCE_LINE) {
            pieces.insert(0, Piece { style: Style::Plain, text: format!("{}: ", show(line)) });
        }
        pieces
    }

    pub fn text(self, message: &Message) -> String {
        plain(self.say(message))
    }

    /// The text of a message that has no values.
    pub fn word(self, id: &str) -> String {
        self.text(&Message::new(id.to_owned()))
    }
}
