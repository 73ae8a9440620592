//! Source text to tokens.

use super::ast::Name;
use crate::java::diagnostic::{Checked, error};
use crate::java::{Prim, Value};
use std::borrow::Cow;
use std::rc::Rc;

#[derive(Clone)]
pub enum Token {
    Name(Name),
    /// A keyword or an operator.
    Symbol(&'static str),
    Literal(Prim, Value),
    /// 2147483648 or its `long` twin, which only a minus sign makes valid.
    Minimum(Prim, Value),
    String(Rc<[u16]>),
    /// The parser reports this when it gets here, as an earlier error of its own comes first.
    Invalid(Box<crate::java::diagnostic::Problem>),
    End,
}

pub const KEYWORDS: [&str; 51] = [
    "abstract",
    "assert",
    "boolean",
    "break",
    "byte",
    "case",
    "catch",
    "char",
    "class",
    "const",
    "continue",
    "default",
    "do",
    "double",
    "else",
    "enum",
    "extends",
    "final",
    "finally",
    "float",
    "for",
    "goto",
    "if",
    "implements",
    "import",
    "instanceof",
    "int",
    "interface",
    "long",
    "native",
    "new",
    "null",
    "package",
    "private",
    "protected",
    "public",
    "return",
    "short",
    "static",
    "strictfp",
    "super",
    "switch",
    "synchronized",
    "this",
    "throw",
    "throws",
    "transient",
    "try",
    "void",
    "volatile",
    "while",
];

/// An operator stands before those that it begins with.
const OPERATORS: [&str; 50] = [
    "(", ")", ";", ",", "{", "}", "[", "]", "...", ".", "==", "=", "++", "+=", "+", "--", "-=",
    "->", "-", "<<=", "<<", "<=", "<", ">>>=", ">>>", ">>=", ">>", ">=", ">", "!=", "!", "&&",
    "&=", "&", "||", "|=", "|", "*=", "*", "/=", "/", "%=", "%", "^=", "^", "::", ":", "?", "~",
    "@",
];

/// The tokens with their lines. The last one is `End` or `Invalid`.
pub fn tokens(text: &str, first_line: u32) -> Checked<Vec<(Token, u32)>> {
    let text = without_unicode_escapes(text, first_line)?;
    let mut lexer = Lexer { rest: &text, line: first_line };
    let mut tokens = Vec::with_capacity(text.len() / 5);
    loop {
        let skipped = lexer.skip_blanks();
        let line = lexer.line;
        let token = skipped.and_then(|()| lexer.token()).unwrap_or_else(Token::Invalid);
        let is_last = matches!(token, Token::End | Token::Invalid(_));
        tokens.push((token, line));
        if is_last {
            return Ok(tokens);
        }
    }
}

/// Java replaces `\uXXXX` before all else, even in a comment. A surrogate has no `char`, so its
/// escape stays for the literal that it is in.
fn without_unicode_escapes(text: &str, first_line: u32) -> Checked<Cow<'_, str>> {
    if !text.contains("\\u") {
        return Ok(text.into());
    }
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(at) = rest.find('\\') {
        plain.push_str(&rest[..at]);
        rest = &rest[at..];
        let mut kept = if rest.starts_with("\\\\") { 2 } else { 1 };
        if rest.starts_with("\\u") {
            let Some((unit, after)) = unicode_escape(&rest[1..]) else {
                let breaks = text[..text.len() - rest.len()].matches('\n').count();
                return Err(error(first_line + breaks as u32, message!("java.unicode-escape")));
            };
            if let Some(c) = char::from_u32(unit.into()) {
                plain.push(c);
                (rest, kept) = (after, 0);
            }
        }
        plain.push_str(&rest[..kept]);
        rest = &rest[kept..];
    }
    Ok((plain + rest).into())
}

fn unicode_escape(text: &str) -> Option<(u16, &str)> {
    let (digits, rest) = text.trim_start_matches('u').split_at_checked(4)?;
    Some((u16::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?, rest))
}

fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$' | '￥' | '£' | '€' | '¥' | '＿' | '\u{200b}')
}

struct Lexer<'a> {
    rest: &'a str,
    line: u32,
}

impl<'a> Lexer<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()))
    }

    fn take_lines(&mut self, length: usize) -> &'a str {
        let taken = self.take(length);
        let bytes = taken.as_bytes();
        let ends_line = |&at: &usize| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n');
        self.line += memchr::memchr2_iter(b'\n', b'\r', bytes).filter(ends_line).count() as u32;
        taken
    }

    fn skip_blanks(&mut self) -> Checked<()> {
        loop {
            let blanks = self.rest.len() - self.rest.trim_ascii_start().len();
            if blanks > 0 {
                self.take_lines(blanks);
            }
            if self.rest.starts_with("//") {
                self.take_while(|c| c != '\n' && c != '\r');
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                let Some(end) = comment.find("*/") else {
                    return Err(error(self.line, message!("java.unclosed", what = "/*")));
                };
                self.take_lines(end + 4);
            } else {
                return Ok(());
            }
        }
    }

    fn token(&mut self) -> Checked<Token> {
        let first = match self.rest.as_bytes() {
            [] | [0x1a] => return Ok(Token::End),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => return self.number(),
            [b'"', b'"', b'"', ..] => return self.text_block(),
            [b'"', ..] => return Ok(Token::String(self.quoted("\"")?.into())),
            [b'\'', ..] => {
                return match self.quoted("'")?[..] {
                    [unit] => Ok(Token::Literal(Prim::Char, unit.into())),
                    _ => Err(error(self.line, message!("java.char-literal"))),
                };
            }
            _ => self.rest.chars().next().unwrap_or_default(),
        };
        if is_name_part(first) {
            return Ok(match self.take_while(is_name_part) {
                word @ ("true" | "false") => Token::Literal(Prim::Boolean, (word == "true").into()),
                word => match KEYWORDS.binary_search(&word) {
                    Ok(index) => Token::Symbol(KEYWORDS[index]),
                    Err(_) => Token::Name(word.into()),
                },
            });
        }
        let begins = |op: &&str| op.starts_with(first) && self.rest.starts_with(*op);
        if let Some(operator) = OPERATORS.into_iter().find(begins) {
            self.take(operator.len());
            return Ok(Token::Symbol(operator));
        }
        let plain = match first {
            '！'..='～' => char::from_u32(first as u32 - 0xfee0),
            '“' | '”' => Some('"'),
            '‘' | '’' => Some('\''),
            '。' => Some('.'),
            '【' => Some('['),
            '】' => Some(']'),
            _ => None,
        };
        let (found, code) = (first.to_string(), format!("U+{:04X}", first as u32));
        let message = match plain {
            Some(plain) => message!("java.full-width", found = found, plain = plain.to_string()),
            None if first.is_whitespace() => message!("java.odd-blank", code = code),
            None => message!("java.illegal-character", found = found, code = code),
        };
        Err(error(self.line, message))
    }

    fn number(&mut self) -> Checked<Token> {
        let prefix = self.rest.get(..2).map(str::to_ascii_lowercase);
        let is_hex = prefix.as_deref() == Some("0x");
        let exponent = if is_hex { b'p' } else { b'e' };
        let bytes = self.rest.as_bytes();
        let goes_on = |at: usize| match bytes[at] {
            b'+' | b'-' => bytes[at - 1].to_ascii_lowercase() == exponent,
            byte => byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.'),
        };
        let written = self.take((1..bytes.len()).find(|&at| !goes_on(at)).unwrap_or(bytes.len()));
        let text = written.replace('_', "").to_ascii_lowercase();
        let malformed = || error(self.line, message!("java.bad-number", number = written));
        let too_large = || error(self.line, message!("java.number-too-large", number = written));
        if is_hex && text.contains('p') {
            return Err(crate::java::diagnostic::unsupported(self.line, written));
        }
        if !is_hex && text.contains(['.', 'e', 'f', 'd']) {
            let (prim, value) = match text.strip_suffix('f') {
                Some(digits) => (Prim::Float, digits.parse::<f32>().map(Value::from)),
                None => {
                    let digits = text.strip_suffix('d').unwrap_or(&text);
                    (Prim::Double, digits.parse::<f64>().map(Value::from))
                }
            };
            let value = value.map_err(|_| malformed())?;
            let is_finite = prim.convert(Prim::Double, value).double().is_finite();
            return if is_finite { Ok(Token::Literal(prim, value)) } else { Err(too_large()) };
        }
        let (prim, bits, digits) = match text.strip_suffix('l') {
            Some(digits) => (Prim::Long, 64, digits),
            None => (Prim::Int, 32, &text[..]),
        };
        let (radix, digits) = match digits.as_bytes() {
            [b'0', b'x', ..] => (16, &digits[2..]),
            [b'0', b'b', ..] => (2, &digits[2..]),
            [b'0', _, ..] => (8, digits),
            _ => (10, digits),
        };
        let number = u128::from_str_radix(digits, radix).map_err(|_| malformed())?;
        let value = Prim::Long.convert(prim, (number as i64).into());
        match number {
            _ if number >> (if radix == 10 { bits - 1 } else { bits }) == 0 => {
                Ok(Token::Literal(prim, value))
            }
            _ if number == 1 << (bits - 1) => Ok(Token::Minimum(prim, value)),
            _ => Err(too_large()),
        }
    }

    /// The offset of the closing `quote`, which must not be escaped.
    fn closing(&self, quote: &str) -> Checked<usize> {
        let (bytes, mut at) = (self.rest.as_bytes(), 0);
        while at < bytes.len() && (quote.len() > 1 || !matches!(bytes[at], b'\n' | b'\r')) {
            if bytes[at..].starts_with(quote.as_bytes()) {
                return Ok(at);
            }
            at += if bytes[at] == b'\\' { 2 } else { 1 };
        }
        Err(error(self.line, message!("java.unclosed", what = quote)))
    }

    fn quoted(&mut self, quote: &str) -> Checked<Vec<u16>> {
        self.take(1);
        let text = self.take(self.closing(quote)?);
        self.take(1);
        self.unescape(text)
    }

    fn text_block(&mut self) -> Checked<Token> {
        self.take(3);
        let line = self.line;
        let text = self.take_lines(self.closing("\"\"\"")?).replace("\r\n", "\n");
        self.take(3);
        let Some((_, text)) = text.split_once('\n').filter(|(first, _)| first.trim().is_empty())
        else {
            return Err(error(line, message!("java.text-block")));
        };
        let lines: Vec<_> = text.split('\n').collect();
        let counted = lines.iter().filter(|line| !line.trim().is_empty()).chain(lines.last());
        let indent = counted.map(|line| line.len() - line.trim_ascii_start().len()).min();
        let stripped = |line: &&str| {
            line.get(indent.unwrap_or(0)..).unwrap_or_default().trim_ascii_end().to_owned()
        };
        let text = lines.iter().map(stripped).collect::<Vec<_>>().join("\n");
        Ok(Token::String(self.unescape(&text)?.into()))
    }

    fn unescape(&self, mut text: &str) -> Checked<Vec<u16>> {
        let mut units = Vec::with_capacity(text.len());
        while let Some((plain, escaped)) = text.split_once('\\') {
            units.extend(plain.encode_utf16());
            let mut rest = escaped.chars();
            let first = rest.next().unwrap_or(' ');
            text = rest.as_str();
            let invalid = || error(self.line, message!("java.escape", found = first.to_string()));
            units.push(match first {
                '\n' => continue,
                'n' => 10,
                't' => 9,
                'r' => 13,
                'b' => 8,
                'f' => 12,
                's' => 32,
                '"' | '\'' | '\\' => first as u16,
                'u' => {
                    let (unit, rest) = unicode_escape(escaped).ok_or_else(invalid)?;
                    text = rest;
                    unit
                }
                '0'..='7' => {
                    let digits = escaped.bytes().take(if first < '4' { 3 } else { 2 });
                    let count = digits.take_while(|byte| matches!(byte, b'0'..=b'7')).count();
                    text = &escaped[count..];
                    u16::from_str_radix(&escaped[..count], 8).map_err(|_| invalid())?
                }
                _ => return Err(invalid()),
            });
        }
        units.extend(text.encode_utf16());
        Ok(units)
    }
}
