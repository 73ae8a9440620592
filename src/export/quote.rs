//! Users' text as literals, so that it never becomes code.

use std::fmt::Write;

pub fn java(text: &str) -> String {
    let mut literal = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => literal.extend(['\\', c]),
            // javac reads \u000a as a line end even in a literal, so these need their own escapes.
            _ if c == '\n' || c == '\r' || c == '\t' => literal.extend(c.escape_default()),
            _ if is_invisible(c) => drop(write!(literal, "\\u{:04x}", c as u32)),
            _ => literal.push(c),
        }
    }
    literal + "\""
}

/// One word for bash or zsh.
pub fn shell(text: &str) -> String {
    if !text.is_empty() && text.bytes().all(|b| b.is_ascii_alphanumeric() || b"._-/=+".contains(&b))
    {
        return text.to_owned();
    }
    // `$'…'` keeps a line end or an invisible character on one line, where it survives copying.
    if !text.chars().any(is_invisible) {
        return format!("'{}'", text.replace('\'', r"'\''"));
    }
    format!("$'{}'", text.as_bytes().escape_ascii())
}

fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}
