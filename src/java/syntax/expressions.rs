//! The syntax of expressions.

use super::ast::*;
use super::lexer::Token;
use super::parser::Parser;
use crate::java::diagnostic::{Checked, error};
use std::mem;

const INSTANCEOF_PRECEDENCE: u8 = 7;

impl Parser {
    pub fn expression(&mut self) -> Checked<Expr> {
        self.nested(Self::assignment)
    }

    fn assignment(&mut self) -> Checked<Expr> {
        if self.is_at_lambda() {
            return self.lambda();
        }
        let left = self.binary(0)?;
        let line = self.line();
        if self.eat("?") {
            let then = self.expression_before(":")?;
            let otherwise = self.linked(Self::assignment)?;
            return Ok(Expr::new(ExprKind::Conditional(left, then, otherwise), line));
        }
        let Some(operator) = self.symbol().strip_suffix('=') else { return Ok(left) };
        let op = BinaryOp::ALL.iter().find(|entry| entry.1 == operator).map(|entry| entry.0);
        self.advance();
        Ok(Expr::new(ExprKind::Assign(op, left, self.expression()?), line))
    }

    /// Parses a chain that leans left. Each link puts all before it one deeper in the tree.
    fn chain(
        &mut self,
        first: fn(&mut Self) -> Checked<Expr>,
        has_link: impl Fn(&Self) -> bool,
        link: fn(&mut Self, Expr) -> Checked<Expr>,
    ) -> Checked<Expr> {
        let before = mem::replace(&mut self.deepest, self.depth);
        let mut expr = first(self)?;
        while has_link(self) {
            self.reach(self.deepest + 1)?;
            expr = link(self, expr)?;
        }
        self.deepest = self.deepest.max(before);
        Ok(expr)
    }

    fn operator(&self) -> Option<(Option<BinaryOp>, u8)> {
        match self.symbol() {
            "" | ";" | ")" | "," => None,
            "instanceof" => Some((None, INSTANCEOF_PRECEDENCE)),
            symbol => {
                let entry = BinaryOp::ALL.iter().find(|entry| entry.1 == symbol)?;
                Some((Some(entry.0), entry.2))
            }
        }
    }

    /// An expression whose operators all bind more tightly than `above`.
    pub fn binary(&mut self, above: u8) -> Checked<Expr> {
        let binds = |parser: &Self| parser.operator().is_some_and(|(_, level)| level > above);
        self.chain(Self::unary, binds, |parser, left| {
            let (line, operator) = (parser.line(), parser.operator());
            parser.advance();
            let kind = match operator {
                Some((Some(op), level)) => {
                    ExprKind::Binary(op, left, parser.linked(|parser| parser.binary(level))?)
                }
                _ => {
                    parser.eat("final");
                    ExprKind::InstanceOf(left, parser.ty()?, parser.name().ok())
                }
            };
            Ok(Expr::new(kind, line))
        })
    }

    fn unary(&mut self) -> Checked<Expr> {
        let op = match self.symbol() {
            "+" => UnaryOp::Plus,
            "-" => UnaryOp::Minus,
            "!" => UnaryOp::Not,
            "~" => UnaryOp::Complement,
            "++" | "--" => return self.increment(None),
            "(" if self.is_at_cast() => return self.cast(),
            _ => {
                let goes_on =
                    |parser: &Self| matches!(parser.symbol(), "." | "[" | "::" | "++" | "--");
                return self.chain(Self::primary, goes_on, Self::postfix);
            }
        };
        let line = self.line();
        self.advance();
        if let (UnaryOp::Minus, &Token::Minimum(prim, value)) = (op, self.token()) {
            self.advance();
            return Ok(Expr::new(ExprKind::Literal(prim, value), line));
        }
        Ok(Expr::new(ExprKind::Unary(op, self.nested(Self::unary)?), line))
    }

    fn increment(&mut self, before: Option<Expr>) -> Checked<Expr> {
        let (line, is_postfix) = (self.line(), before.is_some());
        let op = if self.symbol() == "++" { BinaryOp::Add } else { BinaryOp::Sub };
        self.advance();
        let place = before.map_or_else(|| self.nested(Self::unary), Ok)?;
        Ok(Expr::new(ExprKind::Increment { place, op, is_postfix }, line))
    }

    fn is_at_cast(&self) -> bool {
        let mut end = self.skip_type(1);
        while let Some(ahead) = end.filter(|&ahead| self.symbol_at(ahead) == "&") {
            end = self.skip_type(ahead + 1);
        }
        let Some(end) = end.filter(|&end| self.symbol_at(end) == ")") else { return false };
        self.prim_at(1).is_some()
            || self.prim_at(end + 1).is_some()
            || matches!(
                self.symbol_at(end + 1),
                "" | "(" | "!" | "~" | "this" | "super" | "new" | "null" | "switch"
            )
    }

    fn cast(&mut self) -> Checked<Expr> {
        let line = self.line();
        self.advance();
        let types = self.separated("&", Self::ty)?;
        self.expect(")")?;
        let operand = self.nested(if self.is_at_lambda() { Self::lambda } else { Self::unary })?;
        Ok(Expr::new(ExprKind::Cast(types, operand), line))
    }

    fn is_at_lambda(&self) -> bool {
        if self.symbol() != "(" {
            return self.is_name_at(0) && self.symbol_at(1) == "->";
        }
        let ends = |&ahead: &usize| {
            matches!(self.symbol_at(ahead), "(" | ")" | ";") || self.is_last_at(ahead)
        };
        (1..)
            .find(ends)
            .is_some_and(|end| self.symbol_at(end) == ")" && self.symbol_at(end + 1) == "->")
    }

    fn lambda(&mut self) -> Checked<Expr> {
        let params = if self.symbol() != "(" {
            vec![self.variable(None, false)?]
        } else if matches!(self.symbol_at(2), "," | ")") {
            self.parenthesized(|parser| parser.variable(None, false))?
        } else {
            let mut params = self.params()?.0;
            for param in &mut params {
                param.ty.take_if(|ty| ty.to_string() == "var");
            }
            params
        };
        let line = self.line();
        self.expect("->")?;
        let body = if self.symbol() == "{" {
            let outside = mem::take(&mut self.returns_value);
            let block = self.block()?;
            LambdaBody::Block {
                block,
                returns_value: mem::replace(&mut self.returns_value, outside),
            }
        } else {
            LambdaBody::Expr(self.expression()?)
        };
        Ok(Expr::new(ExprKind::Lambda(Lambda { params, body }), line))
    }

    pub fn arguments(&mut self) -> Checked<Vec<Expr>> {
        self.parenthesized(Self::expression)
    }

    pub fn initializer(&mut self) -> Checked<Expr> {
        if self.symbol() == "{" { self.array_literal(None) } else { self.expression() }
    }

    fn array_literal(&mut self, ty: Option<TypeRef>) -> Checked<Expr> {
        let (line, mut elements) = (self.line(), Vec::new());
        self.expect("{")?;
        if self.symbol_at(1) == "}" {
            self.eat(",");
        }
        while self.symbol() != "}" {
            elements.push(self.linked(Self::initializer)?);
            if !self.eat(",") {
                break;
            }
        }
        self.expect("}")?;
        Ok(Expr::new(ExprKind::ArrayLiteral(ty, elements), line))
    }

    fn primary(&mut self) -> Checked<Expr> {
        let line = self.line();
        let kind = match self.token().clone() {
            Token::Literal(prim, value) => ExprKind::Literal(prim, value),
            Token::String(text) => ExprKind::String(text),
            Token::Minimum(_, value) => {
                let number = value.long().unsigned_abs().to_string();
                return Err(error(line, message!("java.number-too-large", number = number)));
            }
            Token::Symbol("null") => ExprKind::Null,
            Token::Symbol("(") => {
                self.advance();
                return Ok(Expr::new(ExprKind::Parens(self.expression_before(")")?), line));
            }
            Token::Symbol("this" | "super") if self.symbol_at(1) == "(" => {
                return self.delegate(None);
            }
            Token::Symbol("<") if self.is_name_at(1) => {
                self.skip_constructor_type_args()?;
                return if matches!(self.symbol(), "this" | "super") {
                    self.delegate(None)
                } else {
                    Err(self.unexpected())
                };
            }
            Token::Symbol("this") => ExprKind::This(None),
            Token::Symbol("super") => ExprKind::Super(None),
            Token::Symbol("new") => return self.creation(None),
            Token::Symbol("switch") => {
                return Ok(Expr::new(ExprKind::Switch(self.switch(true)?), line));
            }
            Token::Symbol("void") if self.symbol_at(1) == "." && self.symbol_at(2) == "class" => {
                self.at += 2;
                ExprKind::ClassLiteral(None)
            }
            Token::Name(_) if self.symbol_at(1) == "(" => return self.call(None, line),
            _ if self.is_at_type_operand() => return self.type_operand(),
            Token::Name(name) => ExprKind::Name(name),
            _ => return Err(self.unexpected()),
        };
        self.advance();
        Ok(Expr::new(kind, line))
    }

    /// Whether a type that no variable could be mistaken for comes before `.class` or `::`.
    fn is_at_type_operand(&self) -> bool {
        self.skip_type(0).is_some_and(|end| {
            self.symbol_at(end) == "." && self.symbol_at(end + 1) == "class"
                || self.symbol_at(end) == "::" && !self.is_name_at(end - 1)
        })
    }

    fn type_operand(&mut self) -> Checked<Expr> {
        let (line, ty) = (self.line(), self.ty()?);
        let is_literal = self.eat(".") && self.eat("class");
        Ok(Expr::new(
            if is_literal { ExprKind::ClassLiteral(Some(ty)) } else { ExprKind::Type(ty) },
            line,
        ))
    }

    /// Inference finds a constructor's own type arguments again.
    fn skip_constructor_type_args(&mut self) -> Checked<()> {
        if self.symbol() == "<" {
            self.type_args()?;
        }
        Ok(())
    }

    fn delegate(&mut self, outer: Option<Expr>) -> Checked<Expr> {
        let (line, to_super) = (self.line(), self.symbol() == "super");
        self.advance();
        Ok(Expr::new(ExprKind::Delegate { to_super, outer, args: self.arguments()? }, line))
    }

    fn call(&mut self, receiver: Option<Expr>, line: u32) -> Checked<Expr> {
        let type_args = if self.symbol() == "<" { self.type_args()? } else { Vec::new() };
        let (name, args) = (self.name()?, self.arguments()?);
        Ok(Expr::new(ExprKind::Call(Call { receiver, type_args, name, args }), line))
    }

    fn postfix(&mut self, left: Expr) -> Checked<Expr> {
        let (line, operator) = (self.line(), self.symbol());
        if matches!(operator, "++" | "--") {
            return self.increment(Some(left));
        }
        self.advance();
        let kind = match (operator, self.symbol()) {
            ("[", _) => ExprKind::Index(left, self.expression_before("]")?),
            ("::", _) => {
                if self.symbol() == "<" {
                    self.type_args()?;
                }
                ExprKind::MethodRef(
                    left,
                    if self.eat("new") { CONSTRUCTOR.into() } else { self.name()? },
                )
            }
            (_, "new") => return self.creation(Some(left)),
            (_, "super") if self.symbol_at(1) == "(" => return self.delegate(Some(left)),
            (_, keyword @ ("this" | "super")) => {
                let ty = Some(left.as_type().ok_or_else(|| self.unexpected())?);
                self.advance();
                if keyword == "this" { ExprKind::This(ty) } else { ExprKind::Super(ty) }
            }
            (_, next) if next == "<" || self.symbol_at(1) == "(" => {
                return self.call(Some(left), line);
            }
            _ => ExprKind::Select(left, self.name()?),
        };
        Ok(Expr::new(kind, line))
    }

    fn creation(&mut self, outer: Option<Expr>) -> Checked<Expr> {
        let line = self.line();
        self.advance();
        self.skip_constructor_type_args()?;
        let mut ty = self.element_type()?;
        if self.symbol() != "[" {
            let (args, body) = (self.arguments()?, self.anonymous_class()?);
            return Ok(Expr::new(
                ExprKind::New(New { outer, ty, args, body, constant: None }),
                line,
            ));
        }
        let mut lengths = Vec::new();
        while self.symbol_at(1) != "]" && self.eat("[") {
            lengths.push(self.expression_before("]")?);
            self.reach(self.depth + 3 * lengths.len() as u32)?;
            ty = TypeRef::Array(Box::new(ty));
        }
        let ty = self.dimensions(ty)?;
        if lengths.is_empty() {
            return self.array_literal(Some(ty));
        }
        Ok(Expr::new(ExprKind::NewArray(ty, lengths), line))
    }
}
