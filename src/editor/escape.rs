//! Backslash escapes, so that a one-line field can hold a line end or a tab.

const ESCAPES: [(char, &str); 4] = [('\n', "\\n"), ('\r', "\\r"), ('\t', "\\t"), ('\\', "\\\\")];

pub fn escape(value: &str) -> String {
    let mut typed = String::new();
    for c in value.chars() {
        match ESCAPES.iter().find(|escape| escape.0 == c) {
            Some((_, escape)) => typed += escape,
            None if c.is_control() => typed += &format!("\\u{:04x}", u32::from(c)),
            None => typed.push(c),
        }
    }
    typed
}

/// A backslash that begins no escape stands for itself.
pub fn unescape(mut typed: &str) -> String {
    let mut value = String::new();
    while let Some(first) = typed.chars().next() {
        let by_letter = ESCAPES.iter().find(|escape| typed.starts_with(escape.1));
        let by_number = || {
            let digits = typed.strip_prefix("\\u")?.get(..4)?;
            let code = digits.chars().try_fold(0, |code, c| Some(code * 16 + c.to_digit(16)?))?;
            Some((char::from_u32(code)?, 6))
        };
        let escaped = by_letter.map(|escape| (escape.0, 2)).or_else(by_number);
        let (c, length) = escaped.unwrap_or((first, first.len_utf8()));
        value.push(c);
        typed = &typed[length..];
    }
    value
}
