//! Tokens and declarations of source text that is being typed.
//!
//! Unlike the compiler's lexer and parser, nothing here fails, and each token knows its offset.

use super::syntax::KEYWORDS;

/// Classes that are nested deeper are not looked into.
const MOST_NESTING: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Keyword,
    Name,
    Number,
    /// A string, a text block or a character.
    Quoted,
    Comment,
    /// Any other single character.
    Symbol,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

pub fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

/// Every token, with the comments.
pub fn scan(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let (kind, length) = first_token(rest)?;
        let token = Token { kind, text: &rest[..length], start: text.len() - rest.len() };
        rest = &rest[length..];
        Some(token)
    })
}

/// The tokens without the comments.
pub fn code_tokens(text: &str) -> Vec<Token<'_>> {
    scan(text).filter(|token| token.kind != TokenKind::Comment).collect()
}

fn first_token(text: &str) -> Option<(TokenKind, usize)> {
    let first = text.chars().next()?;
    let until = |ends: fn(char) -> bool| text.find(ends).unwrap_or(text.len());
    Some(match text.as_bytes() {
        [b'/', b'/', ..] => (TokenKind::Comment, until(|c| c == '\n')),
        [b'/', b'*', ..] => {
            (TokenKind::Comment, text[2..].find("*/").map_or(text.len(), |end| end + 4))
        }
        [b'"', b'"', b'"', ..] => (TokenKind::Quoted, quoted_length(text.as_bytes(), 3)),
        [b'"' | b'\'', ..] => (TokenKind::Quoted, quoted_length(text.as_bytes(), 1)),
        [b'0'..=b'9', ..] => (TokenKind::Number, until(|c| !is_name_part(c) && c != '.')),
        _ if is_name_part(first) => {
            let word = &text[..until(|c| !is_name_part(c))];
            let is_keyword = KEYWORDS.contains(&word) || matches!(word, "true" | "false");
            (if is_keyword { TokenKind::Keyword } else { TokenKind::Name }, word.len())
        }
        _ => (TokenKind::Symbol, first.len_utf8()),
    })
}

/// A string that is not closed ends with its line.
fn quoted_length(text: &[u8], quote_length: usize) -> usize {
    let (quote, mut at) = (&text[..quote_length], quote_length);
    while at < text.len() && (quote_length > 1 || text[at] != b'\n') {
        if text[at..].starts_with(quote) {
            return at + quote_length;
        }
        at += if text[at] == b'\\' && text.get(at + 1) != Some(&b'\n') { 2 } else { 1 };
    }
    at.min(text.len())
}

/// The index of the bracket that pairs with the first of these tokens, in either direction.
pub fn matching<'a>(
    tokens: impl IntoIterator<Item = &'a Token<'a>>,
    this: &str,
    other: &str,
) -> Option<usize> {
    let mut depth = 0;
    tokens.into_iter().position(|token| {
        depth += i32::from(token.text == this) - i32::from(token.text == other);
        depth == 0
    })
}

/// The text of tokens, with one space wherever they had anything between them.
pub fn joined(tokens: &[Token]) -> String {
    let runs = tokens.chunk_by(|one, next| one.end() == next.start);
    let words: Vec<String> = runs.map(|run| run.iter().map(|token| token.text).collect()).collect();
    words.join(" ")
}

/// A package line, an import, a class, or a member of a class.
#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    /// Never empty.
    pub tokens: &'a [Token<'a>],
    /// What stands before the body, the initializer or the semicolon.
    pub header: &'a [Token<'a>],
    /// What stands between its braces.
    pub body: Option<&'a [Token<'a>]>,
}

/// The declarations of a file, or of a class's body.
pub fn declarations<'a>(mut tokens: &'a [Token<'a>]) -> impl Iterator<Item = Declaration<'a>> {
    std::iter::from_fn(move || {
        let first = (!tokens.is_empty()).then(|| Declaration::first_of(tokens))?;
        tokens = &tokens[first.tokens.len()..];
        Some(first)
    })
}

/// Every class of a file, each before its nested ones, with names such as `Outer.Inner`.
pub fn classes<'a>(tokens: &'a [Token<'a>]) -> Vec<(String, Declaration<'a>)> {
    let mut found = Vec::new();
    add_classes(tokens, "", &mut found);
    found
}

fn add_classes<'a>(tokens: &'a [Token], prefix: &str, found: &mut Vec<(String, Declaration<'a>)>) {
    for declaration in declarations(tokens) {
        let Some(name) = declaration.class_name() else { continue };
        found.push((format!("{prefix}{name}"), declaration));
        if prefix.matches('.').count() < MOST_NESTING {
            add_classes(declaration.body.unwrap_or_default(), &format!("{prefix}{name}."), found);
        }
    }
}

/// The file's package with a dot after it, or nothing.
pub fn package_prefix(tokens: &[Token]) -> String {
    let name = declarations(tokens).next().and_then(|first| first.after("package"));
    name.map_or_else(String::new, |name| joined(name) + ".")
}

impl<'a> Declaration<'a> {
    fn first_of(tokens: &'a [Token<'a>]) -> Self {
        // An annotation's arguments may hold braces and `=`.
        let mut parentheses = 0;
        let ends_header = |token: &Token| {
            parentheses += i32::from(token.text == "(") - i32::from(token.text == ")");
            token.text == ";" || parentheses <= 0 && matches!(token.text, "{" | "}" | "=")
        };
        let (header, rest) =
            tokens.split_at(tokens.iter().position(ends_header).unwrap_or(tokens.len()));
        let (length, body) = match rest.first().map(|token| token.text) {
            Some("{") => {
                let close = matching(rest, "{", "}").unwrap_or(rest.len());
                (close + 1, Some(&rest[1..close]))
            }
            Some("=") => {
                let mut braces = 0;
                let ends = |token: &Token| {
                    braces += i32::from(token.text == "{") - i32::from(token.text == "}");
                    braces <= 0 && token.text == ";"
                };
                (rest.iter().position(ends).unwrap_or(rest.len()) + 1, None)
            }
            _ => (1, None),
        };
        Self { tokens: &tokens[..tokens.len().min(header.len() + length)], header, body }
    }

    pub fn start(&self) -> usize {
        self.tokens[0].start
    }

    pub fn end(&self) -> usize {
        self.tokens[self.tokens.len() - 1].end()
    }

    /// The header's tokens after this word, unless that stands between angle brackets.
    pub fn after(&self, word: &str) -> Option<&'a [Token<'a>]> {
        let mut depth = 0;
        let at = self.header.iter().position(|token| {
            depth += i32::from(token.text == "<") - i32::from(token.text == ">");
            depth <= 0 && token.text == word
        })?;
        Some(&self.header[at + 1..])
    }

    pub fn has(&self, word: &str) -> bool {
        self.after(word).is_some()
    }

    pub fn class_name(&self) -> Option<&'a str> {
        let names_class = |pair: &&[Token]| {
            matches!(pair[0].text, "class" | "interface" | "enum" | "record")
                && pair[1].kind == TokenKind::Name
        };
        self.body?;
        Some(self.header.windows(2).find(names_class)?[1].text)
    }

    pub fn members(&self) -> impl Iterator<Item = Declaration<'a>> + use<'a> {
        declarations(self.body.unwrap_or_default())
    }

    pub fn has_main(&self) -> bool {
        self.members().any(|it| it.has("static") && it.has("void") && it.has("main"))
    }
}
