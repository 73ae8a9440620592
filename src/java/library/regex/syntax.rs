//! Turns Java's regex syntax into that of `fancy-regex`, with the JDK's complaints.

use super::class::Escape;

pub enum Problem {
    /// A PatternSyntaxException's description and index.
    Invalid(String, i32),
    Unsupported,
}

pub type Parsed<T> = Result<T, Problem>;

pub const UNIX_LINES: i32 = 1;
pub const CASE_INSENSITIVE: i32 = 2;
const MULTILINE: i32 = 8;
const LITERAL: i32 = 16;
const DOTALL: i32 = 32;
pub const UNICODE_CASE: i32 = 64;
const KNOWN_FLAGS: i32 =
    UNIX_LINES | CASE_INSENSITIVE | MULTILINE | LITERAL | DOTALL | UNICODE_CASE;
const DEEPEST: usize = 50;

const BREAK: &str = r"\n\r\x{85}\x{2028}\x{2029}";
const WORD: &str = r"[\p{L}\p{Nd}_]";

#[derive(Default)]
pub struct Translation {
    pub regex: String,
    pub names: Vec<String>,
    /// Whether something that can match the empty text may be repeated.
    pub repeats_empty: bool,
}

pub struct Parser {
    pub chars: Vec<char>,
    pub at: usize,
    pub flags: i32,
    depth: usize,
    /// Whether the text may hold a line break. Without one, anchors need no look-around.
    line_breaks: bool,
    out: Translation,
}

pub fn translate(source: &[char], flags: i32, line_breaks: bool) -> Parsed<Translation> {
    if flags & !KNOWN_FLAGS != 0 {
        return Err(Problem::Unsupported);
    }
    let chars = unquoted(source, flags & LITERAL != 0);
    let mut parser = Parser { chars, at: 0, flags, depth: 0, line_breaks, out: <_>::default() };
    parser.alternatives()?;
    if parser.peek().is_some() {
        return parser.invalid("Unmatched closing ')'", -1);
    }
    Ok(parser.out)
}

/// Replaces each `\Q…\E` by escapes.
fn unquoted(mut source: &[char], literal: bool) -> Vec<char> {
    let (mut chars, mut quoting) = (Vec::new(), literal);
    loop {
        let mut used = 2;
        match (quoting, source) {
            (_, []) => return chars,
            (false, ['\\', 'Q', ..]) => quoting = true,
            (true, ['\\', 'E', ..]) if !literal => quoting = false,
            (false, &['\\', c, ..]) => chars.extend(['\\', c]),
            (_, &[c, ..]) => {
                chars.extend(
                    (quoting && c.is_ascii() && !c.is_ascii_alphanumeric()).then_some('\\'),
                );
                chars.push(c);
                used = 1;
            }
        }
        source = &source[used..];
    }
}

impl Parser {
    pub fn peek(&self) -> Option<char> {
        self.chars.get(self.at).copied()
    }

    pub fn take(&mut self) -> Option<char> {
        self.peek().inspect(|_| self.at += 1)
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.chars[self.at..].iter().copied().take(text.len()).eq(text.chars());
        self.at += if found { text.len() } else { 0 };
        found
    }

    pub fn take_while(&mut self, test: impl Fn(char) -> bool) -> String {
        std::iter::from_fn(|| self.peek().filter(|&c| test(c)).and_then(|_| self.take())).collect()
    }

    /// The index is counted from the current position.
    pub fn invalid<T>(&self, description: &str, offset: i32) -> Parsed<T> {
        Err(Problem::Invalid(description.into(), self.at as i32 + offset))
    }

    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.depth += 1;
        let result = if self.depth > DEEPEST { Err(Problem::Unsupported) } else { parse(self) };
        self.depth -= 1;
        result
    }

    // Each of the next methods returns whether its part can match the empty text.

    fn alternatives(&mut self) -> Parsed<bool> {
        let (mut any_empty, mut empty) = (false, true);
        loop {
            match self.peek() {
                None | Some(')') => return Ok(any_empty || empty),
                Some('|') => {
                    self.at += 1;
                    self.out.regex.push('|');
                    any_empty |= std::mem::replace(&mut empty, true);
                }
                Some(c) => empty &= self.term(c)?,
            }
        }
    }

    fn term(&mut self, first: char) -> Parsed<bool> {
        let start = self.out.regex.len();
        if first == '{' {
            self.repetitions()?;
            return Err(Problem::Unsupported);
        }
        let empty = self.atom(first)?;
        let Some((least, most)) = self.repetitions()? else { return Ok(empty) };
        if self.out.regex.len() == start {
            return Err(Problem::Unsupported);
        }
        self.out.repeats_empty |= empty && most != Some(1);
        let most = most.map_or(String::new(), |most| most.to_string());
        self.out.regex += &format!("{{{least},{most}}}");
        if self.eat("?") {
            self.out.regex.push('?');
        } else if self.eat("+") {
            self.out.regex.insert_str(start, "(?>");
            self.out.regex.push(')');
        }
        Ok(empty || least == 0)
    }

    fn repetitions(&mut self) -> Parsed<Option<(u32, Option<u32>)>> {
        for (sign, range) in [("?", (0, Some(1))), ("*", (0, None)), ("+", (1, None))] {
            if self.eat(sign) {
                return Ok(Some(range));
            }
        }
        if !self.eat("{") {
            return Ok(None);
        }
        let least = self.take_while(|c| c.is_ascii_digit());
        if least.is_empty() {
            return self.invalid("Illegal repetition", 0);
        }
        let most =
            if self.eat(",") { self.take_while(|c| c.is_ascii_digit()) } else { least.clone() };
        if !self.eat("}") {
            return self.invalid("Unclosed counted closure", 0);
        }
        let count = |text: &str| text.parse().map_err(|_| Problem::Unsupported);
        let (least, most) = (count(&least)?, (!most.is_empty()).then(|| count(&most)).transpose()?);
        if most.is_some_and(|most| most < least) {
            return self.invalid("Illegal repetition range", -1);
        }
        Ok(Some((least, most)))
    }

    fn atom(&mut self, first: char) -> Parsed<bool> {
        self.at += 1;
        let multiline = self.flags & MULTILINE != 0;
        let (regex, empty) = match first {
            '(' => return self.nested(Self::group),
            '*' | '+' | '?' => {
                return self.invalid(&format!("Dangling meta character '{first}'"), -1);
            }
            '[' => (self.class().map(|class| self.folded(&class))?, false),
            '.' if self.flags & DOTALL != 0 => ("(?s:.)".into(), false),
            '.' => (format!("[^{}]", self.breaks()), false),
            '^' if multiline && self.line_breaks => {
                (format!(r"(?:(?<![^{}]){}(?!\z))", self.breaks(), self.outside_crlf()), true)
            }
            '^' if multiline => (r"(?:\A(?!\z))".into(), true),
            '^' => (r"(?:\A)".into(), true),
            '$' => (self.end_of_line(multiline), true),
            '\\' => self.escaped_atom()?,
            c => (self.literal(c), false),
        };
        self.out.regex += &regex;
        Ok(empty)
    }

    fn breaks(&self) -> &'static str {
        if self.flags & UNIX_LINES != 0 { r"\n" } else { BREAK }
    }

    fn outside_crlf(&self) -> &'static str {
        if self.flags & UNIX_LINES != 0 { "" } else { r"(?!(?<=\r)\n)" }
    }

    fn end_of_line(&self, multiline: bool) -> String {
        let (breaks, outside) = (self.breaks(), self.outside_crlf());
        match (self.line_breaks, multiline) {
            (false, _) => r"(?:\z)".into(),
            (true, true) => format!("(?:(?![^{breaks}]){outside})"),
            (true, false) if outside.is_empty() => r"(?=\n?\z)".into(),
            (true, false) => format!(r"(?:(?=(?:\r\n|[{breaks}])?\z){outside})"),
        }
    }

    fn literal(&self, c: char) -> String {
        self.folded(&format!("[{}]", self.range(c, c)))
    }

    fn folded(&self, class: &str) -> String {
        let both = CASE_INSENSITIVE | UNICODE_CASE;
        if self.flags & both == both { format!("(?i:{class})") } else { class.into() }
    }

    fn escaped_atom(&mut self) -> Parsed<(String, bool)> {
        let zero_width = match self.take() {
            Some('A') => r"(?:\A)".into(),
            Some('z') => r"(?:\z)".into(),
            Some('Z') => self.end_of_line(false),
            Some('b') => format!("(?:(?<={WORD})(?!{WORD})|(?<!{WORD})(?={WORD}))"),
            Some('B') => format!("(?:(?<={WORD})(?={WORD})|(?<!{WORD})(?!{WORD}))"),
            Some('R') => return Ok((format!(r"(?:\r\n|[\x0b\x0c{BREAK}])"), false)),
            Some(digit @ '1'..='9') => return self.back_reference(digit as usize - '0' as usize),
            Some('k') if self.eat("<") => {
                let name = self.name()?;
                let group = self.out.names.iter().position(|own| *own == name);
                return self.back_reference(group.ok_or(Problem::Unsupported)? + 1);
            }
            None => return self.invalid("Unexpected internal error", 0),
            Some(_) => {
                self.at -= 1;
                return Ok(match self.escape()? {
                    Escape::Char(c) => (self.literal(c), false),
                    Escape::Class(class) => (class, false),
                });
            }
        };
        Ok((zero_width, true))
    }

    fn back_reference(&self, group: usize) -> Parsed<(String, bool)> {
        let groups = self.out.names.len();
        if group > groups || groups > 9 || self.flags & CASE_INSENSITIVE != 0 {
            return Err(Problem::Unsupported);
        }
        Ok((format!(r"(?:\{group})"), false))
    }

    fn name(&mut self) -> Parsed<String> {
        let name = self.take_while(|c| c.is_ascii_alphanumeric());
        let sound = name.starts_with(char::is_alphabetic) && self.eat(">");
        if sound { Ok(name) } else { Err(Problem::Unsupported) }
    }

    fn group(&mut self) -> Parsed<bool> {
        let outer_flags = self.flags;
        let special =
            ["?:", "?=", "?!", "?>", "?<=", "?<!"].into_iter().find(|open| self.eat(open));
        let open = match special {
            Some(open) => open,
            None if self.eat("?<") => {
                let name = self.name()?;
                if self.out.names.contains(&name) {
                    return self.invalid(
                        &format!("Named capturing group <{name}> is already defined"),
                        -1,
                    );
                }
                self.out.names.push(name);
                ""
            }
            None if self.eat("?") => {
                if self.inline_flags()? == ')' {
                    return Ok(true);
                }
                "?:"
            }
            None => {
                self.out.names.push(String::new());
                ""
            }
        };
        self.out.regex.extend(["(", open]);
        let empty = self.alternatives()?;
        if !self.eat(")") {
            return self.invalid("Unclosed group", 0);
        }
        self.out.regex.push(')');
        self.flags = outer_flags;
        Ok(empty || open.ends_with(['=', '!']))
    }

    /// Returns the `)` or `:` that ends them.
    fn inline_flags(&mut self) -> Parsed<char> {
        let mut on = true;
        loop {
            let flag = match self.take() {
                Some(end @ (')' | ':')) => return Ok(end),
                Some('-') if on => {
                    on = false;
                    0
                }
                Some('i') => CASE_INSENSITIVE,
                Some('m') => MULTILINE,
                Some('s') => DOTALL,
                Some('d') => UNIX_LINES,
                Some('u') => UNICODE_CASE,
                None | Some('x' | 'U' | 'c' | '$' | '@') => return Err(Problem::Unsupported),
                Some(_) => return self.invalid("Unknown inline modifier", -1),
            };
            self.flags = if on { self.flags | flag } else { self.flags & !flag };
        }
    }
}
