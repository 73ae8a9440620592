//! Character classes and escapes. Java's `\w`, `\d`, `\s` and POSIX classes are ASCII only.

use super::pattern::to_char;
use super::syntax::{CASE_INSENSITIVE, Parsed, Parser, Problem, UNICODE_CASE};
use regex_syntax::hir::{Class, HirKind};

/// The chars that a class matches, as ranges in order.
pub struct CharSet(Vec<(char, char)>);

impl CharSet {
    /// Of a class in the syntax of `regex-syntax`, which has the Unicode tables and the set operations.
    pub fn of(class: &str) -> Parsed<Self> {
        Ok(Self(match regex_syntax::parse(class).map_err(|_| Problem::Unsupported)?.into_kind() {
            HirKind::Class(Class::Unicode(class)) => {
                class.iter().map(|range| (range.start(), range.end())).collect()
            }
            HirKind::Literal(only) => {
                String::from_utf8_lossy(&only.0).chars().map(|c| (c, c)).collect()
            }
            // An intersection can be empty.
            _ => Vec::new(),
        }))
    }

    pub fn contains(&self, code: u32) -> bool {
        let c = to_char(code);
        self.0.get(self.0.partition_point(|range| range.1 < c)).is_some_and(|range| range.0 <= c)
    }
}

pub enum Escape {
    Char(char),
    Class(String),
}

const PROPERTIES: &[(&str, &str)] = &[
    ("Lower", "a-z"),
    ("Upper", "A-Z"),
    ("ASCII", r"\x00-\x7f"),
    ("Alpha", "a-zA-Z"),
    ("Digit", "0-9"),
    ("Alnum", "a-zA-Z0-9"),
    ("Punct", r"\x21-\x2f\x3a-\x40\x5b-\x60\x7b-\x7e"),
    ("Graph", r"\x21-\x7e"),
    ("Print", r"\x20-\x7e"),
    ("Blank", r"\x20\t"),
    ("Cntrl", r"\x00-\x1f\x7f"),
    ("XDigit", "0-9a-fA-F"),
    ("Space", r"\x09-\x0d\x20"),
    ("javaDigit", r"\p{Nd}"),
    ("javaLetter", r"\p{L}"),
    ("IsLetter", r"\p{L}"),
    ("IsPunctuation", r"\p{P}"),
    ("javaLetterOrDigit", r"\p{L}\p{Nd}"),
    ("javaWhitespace", r"\x09-\x0d\x1c-\x1f[\p{Z}&&[^\x{a0}\x{2007}\x{202f}]]"),
    ("InCJKUnifiedIdeographs", r"\x{4e00}-\x{9fff}"),
    ("InCJK_UNIFIED_IDEOGRAPHS", r"\x{4e00}-\x{9fff}"),
];
const CATEGORIES: &str = "L Lu Ll Lt Lm Lo M Mn Me Mc N Nd Nl No Z Zs Zl Zp C Cc Cf Co Cn \
                          P Pd Ps Pe Pc Po Pi Pf S Sm Sc Sk So";
const SCRIPTS: &str = "Han Latin Greek Cyrillic Arabic Hiragana Katakana Hangul";

impl Parser {
    /// The inside of a class for these chars. Case is ASCII's unless a flag says otherwise.
    pub fn range(&self, first: char, last: char) -> String {
        let span = |a: u32, b: u32| format!(r"\x{{{a:x}}}-\x{{{b:x}}}");
        let mut class = span(first.into(), last.into());
        if self.flags & (CASE_INSENSITIVE | UNICODE_CASE) == CASE_INSENSITIVE {
            for (a, z) in [('a', 'z'), ('A', 'Z')] {
                if first.max(a) <= last.min(z) {
                    class += &span(u32::from(first.max(a)) ^ 32, u32::from(last.min(z)) ^ 32);
                }
            }
        }
        class
    }

    /// Begins after the `[`.
    pub fn class(&mut self) -> Parsed<String> {
        let mut class = String::from(if self.eat("^") { "[^" } else { "[" });
        let mut is_first = true;
        loop {
            if self.eat("&&") {
                if is_first || matches!(self.peek(), Some(']' | '&')) {
                    return Err(Problem::Unsupported);
                }
                class += "&&";
            }
            match self.take() {
                None => return self.invalid("Unclosed character class", -1),
                Some(']') if !is_first => return Ok(class + "]"),
                Some('[') => class += &self.nested(Self::class)?,
                Some(c) => class += &self.member(c)?,
            }
            is_first = false;
        }
    }

    fn member(&mut self, c: char) -> Parsed<String> {
        let first = match if c == '\\' { self.escape()? } else { Escape::Char(c) } {
            Escape::Class(class) => return Ok(class),
            Escape::Char(c) => c,
        };
        if !matches!(self.chars[self.at..], ['-', end, ..] if end != ']' && end != '[') {
            return Ok(self.range(first, first));
        }
        self.at += 1;
        let last = match self.take() {
            Some('\\') => self.escape()?,
            other => Escape::Char(other.unwrap_or_default()),
        };
        match last {
            Escape::Char(last) if last >= first => Ok(self.range(first, last)),
            _ => self.invalid("Illegal character range", -1),
        }
    }

    /// Begins after the backslash.
    pub fn escape(&mut self) -> Parsed<Escape> {
        let letter = self.take().ok_or(Problem::Unsupported)?;
        let class = match letter.to_ascii_lowercase() {
            'd' => "0-9".into(),
            'w' => "a-zA-Z0-9_".into(),
            's' => r"\x09-\x0d\x20".into(),
            'h' => r"\t\x{180e}\p{Zs}".into(),
            'v' => r"\x0a-\x0d\x{85}\x{2028}\x{2029}".into(),
            'p' => self.property()?,
            _ => return self.escaped_char(letter).map(Escape::Char),
        };
        let not = if letter.is_ascii_uppercase() { "^" } else { "" };
        Ok(Escape::Class(format!("[{not}{class}]")))
    }

    fn escaped_char(&mut self, letter: char) -> Parsed<char> {
        let code = match letter {
            't' => 9,
            'n' => 10,
            'f' => 12,
            'r' => 13,
            'a' => 7,
            'e' => 27,
            'c' => u32::from(self.take().ok_or(Problem::Unsupported)?) ^ 64,
            '0' => {
                let most = if matches!(self.peek(), Some('0'..='3')) { 3 } else { 2 };
                self.digits(8, 1, most)?
            }
            'x' if self.eat("{") => {
                let code = self.digits(16, 1, 6)?;
                (self.eat("}") && code <= 0x10ffff).then_some(code).ok_or(Problem::Unsupported)?
            }
            'x' => self.digits(16, 2, 2)?,
            'u' => self.unicode_escape()?,
            'G' | 'X' | 'N' | 'k' => return Err(Problem::Unsupported),
            c if c.is_ascii_alphanumeric() => {
                return self.invalid("Illegal/unsupported escape sequence", -1);
            }
            c => c.into(),
        };
        // A range of surrogates would take in other chars here than in the JDK.
        if code >> 11 == 0x1b { Err(Problem::Unsupported) } else { Ok(to_char(code)) }
    }

    fn unicode_escape(&mut self) -> Parsed<u32> {
        let high = self.digits(16, 4, 4)?;
        if high >> 10 != 0x36 || !self.eat("\\u") {
            return Ok(high);
        }
        let pair = [high as u16, self.digits(16, 4, 4)? as u16];
        Ok(char::decode_utf16(pair).next().and_then(Result::ok).map_or(high, u32::from))
    }

    fn digits(&mut self, radix: u32, least: usize, most: usize) -> Parsed<u32> {
        let digits = self.chars[self.at..].iter().take(most).map_while(|c| c.to_digit(radix));
        let (count, value) =
            digits.fold((0, 0), |(n, value), digit| (n + 1, value * radix + digit));
        self.at += count;
        if count < least { Err(Problem::Unsupported) } else { Ok(value) }
    }

    fn property(&mut self) -> Parsed<String> {
        let braced = self.eat("{");
        let name =
            if braced { self.take_while(|c| c != '}') } else { self.take().into_iter().collect() };
        let is_cased =
            matches!(name.trim_start_matches("Is"), "Lower" | "Upper" | "Lu" | "Ll" | "Lt");
        if braced && !self.eat("}") || is_cased && self.flags & CASE_INSENSITIVE != 0 {
            return Err(Problem::Unsupported);
        }
        if let Some((_, class)) = PROPERTIES.iter().find(|row| row.0 == name) {
            return Ok(class.to_string());
        }
        let bare = ["Is", "script=", "sc="].iter().find_map(|prefix| name.strip_prefix(prefix));
        let category = CATEGORIES.split(' ').find(|&own| own == name.trim_start_matches("Is"));
        let known = category.or_else(|| SCRIPTS.split(' ').find(|&own| Some(own) == bare));
        known.map(|name| format!(r"\p{{{name}}}")).ok_or(Problem::Unsupported)
    }
}
