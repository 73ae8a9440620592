//! Messages and names as HTML.

use splitscope::i18n::{Lang, Message, Piece, Style};
use yew::prelude::*;

pub trait Rich {
    /// The message with its code and bold parts marked up.
    fn html(self, message: &Message) -> Html;
}

impl Rich for Lang {
    fn html(self, message: &Message) -> Html {
        let piece = |Piece { style, text }| match style {
            Style::Plain => text.into(),
            Style::Code => html! { <code>{text}</code> },
            Style::Bold => html! { <b>{text}</b> },
        };
        self.say(message).into_iter().map(piece).collect()
    }
}

/// A Java name or a key, which may wrap after a dot and before a capital.
pub fn breakable(name: &str) -> Html {
    let characters: Vec<char> = name.chars().collect();
    let stays_together =
        |&one: &char, &next: &char| one != '.' && !(one.is_lowercase() && next.is_uppercase());
    let word = |word: &[char]| html! { <>{word.iter().collect::<String>()}<wbr /></> };
    characters.chunk_by(stays_together).map(word).collect()
}

#[derive(PartialEq, Properties)]
pub struct ShortenedProps {
    pub text: AttrValue,
}

/// A long text's beginning, with a button that shows the rest.
#[component]
pub fn Shortened(ShortenedProps { text }: &ShortenedProps) -> Html {
    const CHARACTERS: usize = 100;
    let (lang, is_whole) = (crate::state::use_lang(), use_state(|| false));
    let Some((cut, _)) = text.char_indices().nth(CHARACTERS).filter(|_| !*is_whole) else {
        return html! { {text} };
    };
    let onclick = Callback::from(move |_| is_whole.set(true));
    html! { <>{&text[..cut]}<super::IconButton class="rest" icon="…" title={lang.word("ui.show-rest")} {onclick} /></> }
}
