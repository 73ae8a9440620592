//! Fills the blanks of a catalogue entry, and reads its markup.

use super::{Message, Value, show};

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
