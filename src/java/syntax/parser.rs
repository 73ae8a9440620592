//! The parser's position among the tokens, and the syntax of types.

use super::ast::{Name, Segment, TypeParam, TypeRef};
use super::lexer::Token;
use crate::i18n::Message;
use crate::java::Prim;
use crate::java::diagnostic::{Checked, Problem, error, refusal};

const MOST_NESTING: u32 = 200;

/// A link of a chain such as `a + b + c` or `else if` deepens the tree too, so it counts as this
/// fraction of a level of nesting.
const LINKS_PER_LEVEL: u32 = 3;

pub struct Parser {
    tokens: Vec<(Token, u32)>,
    pub at: usize,
    /// In links.
    pub depth: u32,
    /// The deepest that the tree has got since a chain began.
    pub deepest: u32,
    pub imports_lombok: bool,
    /// Whether the innermost lambda so far has a `return` with a value.
    pub returns_value: bool,
}

impl Parser {
    pub fn new(tokens: Vec<(Token, u32)>) -> Self {
        Self { tokens, at: 0, depth: 0, deepest: 0, imports_lombok: false, returns_value: false }
    }

    pub fn token_at(&self, ahead: usize) -> &Token {
        &self.tokens[(self.at + ahead).min(self.tokens.len() - 1)].0
    }

    pub fn token(&self) -> &Token {
        self.token_at(0)
    }

    /// The keyword or operator that lies `ahead`, or else the empty string.
    pub fn symbol_at(&self, ahead: usize) -> &'static str {
        if let Token::Symbol(symbol) = self.token_at(ahead) { symbol } else { "" }
    }

    pub fn symbol(&self) -> &'static str {
        self.symbol_at(0)
    }

    pub fn is_name_at(&self, ahead: usize) -> bool {
        matches!(self.token_at(ahead), Token::Name(_))
    }

    pub fn is_word(&self, word: &str) -> bool {
        matches!(self.token(), Token::Name(name) if &**name == word)
    }

    pub fn is_last_at(&self, ahead: usize) -> bool {
        self.at + ahead >= self.tokens.len() - 1
    }

    pub fn line(&self) -> u32 {
        self.tokens[self.at].1
    }

    pub fn previous_line(&self) -> u32 {
        self.tokens[self.at.saturating_sub(1)].1
    }

    pub fn advance(&mut self) {
        self.at = (self.at + 1).min(self.tokens.len() - 1);
    }

    pub fn eat(&mut self, symbol: &str) -> bool {
        let is_there = self.symbol() == symbol;
        if is_there {
            self.advance();
        }
        is_there
    }

    /// A syntax error, unless the lexer has a better one or the file has ended.
    pub fn fail(&self, line: u32, message: Message) -> Box<Problem> {
        match self.token() {
            Token::Invalid(problem) => problem.clone(),
            Token::End => error(self.previous_line(), message!("java.end-of-file")),
            _ => error(line, message),
        }
    }

    /// javac reports a missing token at the end of the one before.
    pub fn missing(&self, symbol: &str) -> Box<Problem> {
        self.fail(self.previous_line(), message!("java.expected", what = symbol))
    }

    pub fn unexpected(&self) -> Box<Problem> {
        self.fail(self.line(), message!("java.unexpected", found = self.spelling()))
    }

    pub fn spelling(&self) -> String {
        match self.token() {
            Token::Name(name) => name.to_string(),
            Token::Symbol(symbol) => symbol.to_string(),
            Token::String(text) => String::from_utf16_lossy(text),
            Token::Literal(Prim::Boolean, value) => value.bool().to_string(),
            Token::Literal(Prim::Int | Prim::Long, value) => value.long().to_string(),
            _ => "…".into(),
        }
    }

    pub fn expect(&mut self, symbol: &str) -> Checked<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.missing(symbol)) }
    }

    pub fn name(&mut self) -> Checked<Name> {
        let Token::Name(name) = self.token().clone() else {
            let message = message!("java.expected-name", found = self.spelling());
            return Err(self.fail(self.previous_line(), message));
        };
        self.advance();
        Ok(name)
    }

    pub fn dotted_name(&mut self) -> Checked<String> {
        let mut name = self.name()?.to_string();
        while self.symbol() == "." && self.symbol_at(1) != "*" {
            self.advance();
            name = name + "." + &self.name()?;
        }
        Ok(name)
    }

    /// Notes that the tree reaches `depth`. Every later stage recurses on the tree.
    pub fn reach(&mut self, depth: u32) -> Checked<()> {
        self.deepest = self.deepest.max(depth);
        if depth > MOST_NESTING * LINKS_PER_LEVEL {
            return Err(refusal(self.line(), message!("java.too-deep", limit = MOST_NESTING)));
        }
        Ok(())
    }

    fn deeper<T>(&mut self, by: u32, parse: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        self.reach(self.depth + by)?;
        self.depth += by;
        let parsed = parse(self);
        self.depth -= by;
        parsed
    }

    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        self.deeper(LINKS_PER_LEVEL, parse)
    }

    pub fn linked<T>(&mut self, parse: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        self.deeper(1, parse)
    }

    pub fn separated<T>(
        &mut self,
        separator: &str,
        mut parse: impl FnMut(&mut Self) -> Checked<T>,
    ) -> Checked<Vec<T>> {
        let mut items = vec![parse(self)?];
        while self.eat(separator) {
            items.push(parse(self)?);
        }
        Ok(items)
    }

    pub fn parenthesized<T>(
        &mut self,
        parse: impl FnMut(&mut Self) -> Checked<T>,
    ) -> Checked<Vec<T>> {
        self.expect("(")?;
        let items = if self.symbol() == ")" { Vec::new() } else { self.separated(",", parse)? };
        self.expect(")")?;
        Ok(items)
    }

    pub fn prim_at(&self, ahead: usize) -> Option<Prim> {
        let symbol = self.symbol_at(ahead);
        Prim::ALL.into_iter().find(|prim| prim.name() == symbol)
    }

    /// If a type can begin `ahead`, how far ahead it ends.
    pub fn skip_type(&self, mut ahead: usize) -> Option<usize> {
        loop {
            if !self.is_name_at(ahead) && self.prim_at(ahead).is_none() {
                return None;
            }
            ahead += 1;
            if self.symbol_at(ahead) == "<" {
                ahead = self.skip_type_args(ahead)?;
            }
            if self.symbol_at(ahead) != "." || !self.is_name_at(ahead + 1) {
                break;
            }
            ahead += 1;
        }
        while self.symbol_at(ahead) == "[" && self.symbol_at(ahead + 1) == "]" {
            ahead += 2;
        }
        Some(ahead)
    }

    fn skip_type_args(&self, start: usize) -> Option<usize> {
        let mut open = 0_usize;
        // The bound keeps a long list of comparisons from taking quadratic time.
        for ahead in start..start + 1000 {
            match self.symbol_at(ahead) {
                "<" => open += 1,
                closing @ (">" | ">>" | ">>>") => open = open.checked_sub(closing.len())?,
                "," | "." | "?" | "extends" | "super" | "[" | "]" | "@" => {}
                _ if self.is_name_at(ahead) || self.prim_at(ahead).is_some() => {}
                _ => return None,
            }
            if open == 0 {
                return Some(ahead + 1);
            }
        }
        None
    }

    pub fn ty(&mut self) -> Checked<TypeRef> {
        let element = self.element_type()?;
        if matches!(&element, TypeRef::Named(segments, _) if segments.iter().any(|it| it.args.as_ref().is_some_and(Vec::is_empty)))
        {
            return Err(error(self.previous_line(), message!("java.unexpected", found = "<>")));
        }
        self.dimensions(element)
    }

    pub fn dimensions(&mut self, mut ty: TypeRef) -> Checked<TypeRef> {
        let mut depth = self.depth;
        while self.symbol() == "[" && self.symbol_at(1) == "]" {
            self.at += 2;
            depth += LINKS_PER_LEVEL;
            self.reach(depth)?;
            ty = TypeRef::Array(Box::new(ty));
        }
        Ok(ty)
    }

    pub fn element_type(&mut self) -> Checked<TypeRef> {
        while self.symbol() == "@" {
            self.annotation()?;
        }
        if let Some(prim) = self.prim_at(0) {
            self.advance();
            return Ok(TypeRef::Prim(prim));
        }
        if !self.is_name_at(0) {
            return Err(self.unexpected());
        }
        let (line, mut segments) = (self.line(), Vec::new());
        loop {
            let name = self.name()?;
            let args = if self.symbol() == "<" { Some(self.type_args()?) } else { None };
            segments.push(Segment { name, args });
            if self.symbol() != "." || !self.is_name_at(1) {
                return Ok(TypeRef::Named(segments, line));
            }
            self.reach(self.depth + segments.len() as u32)?;
            self.advance();
        }
    }

    pub fn type_args(&mut self) -> Checked<Vec<TypeRef>> {
        self.expect("<")?;
        if self.eat(">") {
            return Ok(Vec::new());
        }
        let args = self.separated(",", |parser| parser.nested(Self::type_arg))?;
        self.close_angle()?;
        Ok(args)
    }

    fn type_arg(&mut self) -> Checked<TypeRef> {
        Ok(if !self.eat("?") {
            self.ty()?
        } else if self.eat("extends") {
            TypeRef::Extends(Box::new(self.ty()?))
        } else if self.eat("super") {
            TypeRef::Super(Box::new(self.ty()?))
        } else {
            TypeRef::Wildcard
        })
    }

    /// Takes one `>`, which may be the start of a token such as `>>`.
    fn close_angle(&mut self) -> Checked<()> {
        match self.symbol().strip_prefix('>') {
            Some("") => self.advance(),
            Some(rest) => self.tokens[self.at].0 = Token::Symbol(rest),
            None => return Err(self.missing(">")),
        }
        Ok(())
    }

    pub fn type_params(&mut self) -> Checked<Vec<TypeParam>> {
        if !self.eat("<") {
            return Ok(Vec::new());
        }
        let params = self.separated(",", |parser| {
            let name = parser.name()?;
            let has_bounds = parser.eat("extends");
            let bounds = if has_bounds { parser.separated("&", Self::ty)? } else { Vec::new() };
            Ok(TypeParam { name, bounds })
        })?;
        self.close_angle()?;
        Ok(params)
    }
}
