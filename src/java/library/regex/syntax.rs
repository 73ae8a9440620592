//! Parses Java's regex syntax, with the JDK's complaints.

pub use super::class::CharSet;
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

/// As in the JDK, `*` means at most this many times.
const UNBOUNDED: u32 = i32::MAX as u32;

pub enum Node {
    Char(CharSet),
    Anchor(Anchor),
    BackReference(usize),
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    Group(usize, Box<Node>),
    Atomic(Box<Node>),
    /// `behind` has the least and the most chars that a look-behind can match.
    Look {
        behind: Option<(usize, usize)>,
        wanted: bool,
        inner: Box<Node>,
    },
    Repeat(Box<Node>, Repeat),
}

#[derive(Clone, Copy)]
pub struct Repeat {
    pub least: u32,
    pub most: u32,
    pub is_greedy: bool,
}

pub enum Anchor {
    Start,
    End,
    LineStart {
        is_unix: bool,
    },
    LineEnd {
        is_unix: bool,
        is_last: bool,
    },
    /// With the chars of a word, and whether it is `\b` and not `\B`.
    Boundary(CharSet, bool),
}

impl Node {
    /// The least and the most chars that it can match.
    fn lengths(&self) -> (u32, u32) {
        match self {
            Self::Char(_) => (1, 2),
            Self::Anchor(_) | Self::Look { .. } => (0, 0),
            Self::BackReference(_) => (1, u32::MAX),
            Self::Group(_, inner) | Self::Atomic(inner) => inner.lengths(),
            Self::Sequence(nodes) => nodes
                .iter()
                .map(Self::lengths)
                .fold((0, 0), |a, b| (a.0.saturating_add(b.0), a.1.saturating_add(b.1))),
            Self::Choice(nodes) => nodes
                .iter()
                .map(Self::lengths)
                .fold((u32::MAX, 0), |a, b| (a.0.min(b.0), a.1.max(b.1))),
            Self::Repeat(inner, repeat) => {
                let (least, most) = inner.lengths();
                (least.saturating_mul(repeat.least), most.saturating_mul(repeat.most))
            }
        }
    }
}

#[derive(Default)]
pub struct Groups {
    /// One for each group, and empty where the group has none.
    pub names: Vec<String>,
    /// Whether something that can match the empty text may be repeated.
    pub repeats_empty: bool,
}

pub struct Parser {
    pub chars: Vec<char>,
    pub at: usize,
    pub flags: i32,
    depth: usize,
    out: Groups,
}

pub fn parse(source: &[char], flags: i32) -> Parsed<(Node, Groups)> {
    if flags & !KNOWN_FLAGS != 0 {
        return Err(Problem::Unsupported);
    }
    let chars = unquoted(source, flags & LITERAL != 0);
    let mut parser = Parser { chars, at: 0, flags, depth: 0, out: Groups::default() };
    let node = parser.alternatives()?;
    if parser.peek().is_some() {
        return parser.invalid("Unmatched closing ')'", -1);
    }
    Ok((node, parser.out))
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

    fn alternatives(&mut self) -> Parsed<Node> {
        let (mut choices, mut terms) = (Vec::new(), Vec::new());
        while let Some(c) = self.peek().filter(|&c| c != ')') {
            if self.eat("|") {
                choices.push(Node::Sequence(std::mem::take(&mut terms)));
            } else {
                terms.extend(self.term(c)?);
            }
        }
        choices.push(Node::Sequence(terms));
        Ok(Node::Choice(choices))
    }

    /// None for flags such as `(?i)`.
    fn term(&mut self, first: char) -> Parsed<Option<Node>> {
        if first == '{' {
            self.repetitions()?;
            return Err(Problem::Unsupported);
        }
        self.at += 1;
        let atom = if first == '(' { self.nested(Self::group)? } else { Some(self.atom(first)?) };
        let Some((least, most)) = self.repetitions()? else { return Ok(atom) };
        let (atom, most) = (atom.ok_or(Problem::Unsupported)?, most.unwrap_or(UNBOUNDED));
        if least.max(most) > UNBOUNDED {
            return Err(Problem::Unsupported);
        }
        self.out.repeats_empty |= atom.lengths().0 == 0 && most != 1;
        let is_greedy = !self.eat("?");
        let repeated = Node::Repeat(Box::new(atom), Repeat { least, most, is_greedy });
        Ok(Some(if is_greedy && self.eat("+") {
            Node::Atomic(Box::new(repeated))
        } else {
            repeated
        }))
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

    fn atom(&mut self, first: char) -> Parsed<Node> {
        let (is_unix, is_multiline) = (self.flags & UNIX_LINES != 0, self.flags & MULTILINE != 0);
        let class = match first {
            '*' | '+' | '?' => {
                return self.invalid(&format!("Dangling meta character '{first}'"), -1);
            }
            '^' if is_multiline => return Ok(Node::Anchor(Anchor::LineStart { is_unix })),
            '^' => return Ok(Node::Anchor(Anchor::Start)),
            '$' => return Ok(Node::Anchor(Anchor::LineEnd { is_unix, is_last: !is_multiline })),
            '\\' => return self.escaped_atom(),
            '[' => self.class().map(|class| self.folded(&class))?,
            '.' if self.flags & DOTALL != 0 => "(?s:.)".into(),
            '.' if is_unix => r"[^\n]".into(),
            '.' => format!("[^{BREAK}]"),
            c => self.literal(c),
        };
        CharSet::of(&class).map(Node::Char)
    }

    fn literal(&self, c: char) -> String {
        self.folded(&format!("[{}]", self.range(c, c)))
    }

    fn folded(&self, class: &str) -> String {
        let both = CASE_INSENSITIVE | UNICODE_CASE;
        if self.flags & both == both { format!("(?i:{class})") } else { class.into() }
    }

    fn escaped_atom(&mut self) -> Parsed<Node> {
        let char_of = |class: &str| CharSet::of(class).map(Node::Char);
        let anchor = match self.take() {
            Some('A') => Anchor::Start,
            Some('z') => Anchor::End,
            Some('Z') => Anchor::LineEnd { is_unix: self.flags & UNIX_LINES != 0, is_last: true },
            Some(letter @ ('b' | 'B')) => Anchor::Boundary(CharSet::of(WORD)?, letter == 'b'),
            Some('R') => {
                let crlf = Node::Sequence(vec![char_of(r"\r")?, char_of(r"\n")?]);
                return Ok(Node::Choice(vec![crlf, char_of(&format!(r"[\x0b\x0c{BREAK}]"))?]));
            }
            Some(digit @ '1'..='9') => return self.back_reference(digit as usize - '0' as usize),
            Some('k') if self.eat("<") => {
                let name = self.name()?;
                let group = self.out.names.iter().position(|own| *own == name);
                return self.back_reference(group.ok_or(Problem::Unsupported)? + 1);
            }
            None => return self.invalid("Unexpected internal error", 0),
            Some(_) => {
                self.at -= 1;
                return match self.escape()? {
                    Escape::Char(c) => char_of(&self.literal(c)),
                    Escape::Class(class) => char_of(&class),
                };
            }
        };
        Ok(Node::Anchor(anchor))
    }

    fn back_reference(&self, group: usize) -> Parsed<Node> {
        let groups = self.out.names.len();
        if group > groups || groups > 9 || self.flags & CASE_INSENSITIVE != 0 {
            return Err(Problem::Unsupported);
        }
        Ok(Node::BackReference(group))
    }

    fn name(&mut self) -> Parsed<String> {
        let name = self.take_while(|c| c.is_ascii_alphanumeric());
        let sound = name.starts_with(char::is_alphabetic) && self.eat(">");
        if sound { Ok(name) } else { Err(Problem::Unsupported) }
    }

    fn group(&mut self) -> Parsed<Option<Node>> {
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
                    return Ok(None);
                }
                "?:"
            }
            None => {
                self.out.names.push(String::new());
                ""
            }
        };
        let (number, inner) = (self.out.names.len(), Box::new(self.alternatives()?));
        if !self.eat(")") {
            return self.invalid("Unclosed group", 0);
        }
        self.flags = outer_flags;
        let (wanted, (least, most)) = (open.ends_with('='), inner.lengths());
        Ok(Some(match open {
            "" => Node::Group(number, inner),
            "?:" => *inner,
            "?>" => Node::Atomic(inner),
            "?=" | "?!" => Node::Look { behind: None, wanted, inner },
            _ if most >= UNBOUNDED => return Err(Problem::Unsupported),
            _ => Node::Look { behind: Some((least as usize, most as usize)), wanted, inner },
        }))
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
