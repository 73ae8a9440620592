//! The syntax of statements.

use super::ast::*;
use super::parser::Parser;
use crate::java::diagnostic::{Checked, error};
use std::rc::Rc;

impl Parser {
    pub fn block(&mut self) -> Checked<Block> {
        self.expect("{")?;
        let mut stmts = Vec::new();
        while !self.eat("}") {
            stmts.push(self.nested(Self::block_statement)?);
        }
        Ok(Block { stmts, end_line: self.previous_line() })
    }

    fn is_at_variable(&self) -> bool {
        matches!(self.symbol(), "final" | "@")
            || !self.is_at_yield() && self.skip_type(0).is_some_and(|end| self.is_name_at(end))
            || self.prim_at(0).is_some() && !matches!(self.symbol_at(1), "." | "[")
    }

    fn is_at_yield(&self) -> bool {
        self.is_word("yield") && !matches!(self.symbol_at(1), "=" | "." | "[" | "+=" | "-=")
    }

    /// The type of a local variable, or None for `var`.
    fn local_type(&mut self) -> Checked<Option<TypeRef>> {
        if (self.is_word("var") || self.is_word("val") && self.imports_lombok) && self.is_name_at(1)
        {
            self.advance();
            return Ok(None);
        }
        self.ty().map(Some)
    }

    fn locals(&mut self) -> Checked<Vec<Declarator>> {
        let is_final = self.modifiers()?.has(flag::FINAL);
        let ty = self.local_type()?;
        self.declarators(ty.as_ref(), is_final)
    }

    fn block_statement(&mut self) -> Checked<Stmt> {
        let (start, line) = (self.at, self.line());
        if matches!(self.symbol(), "final" | "abstract" | "@") || self.is_at_class() {
            let modifiers = self.modifiers()?;
            if self.is_at_class() {
                return Ok(Stmt { kind: StmtKind::Class(Rc::new(self.class(modifiers)?)), line });
            }
            self.at = start;
        }
        if !self.is_at_variable() {
            return self.statement();
        }
        let locals = self.locals()?;
        self.expect(";")?;
        Ok(Stmt { kind: StmtKind::Locals(locals), line })
    }

    fn body(&mut self) -> Checked<Box<Stmt>> {
        if self.is_at_variable() {
            return Err(error(self.line(), message!("java.declaration-needs-braces")));
        }
        self.linked(Self::statement).map(Box::new)
    }

    fn condition(&mut self) -> Checked<Expr> {
        self.expect("(")?;
        self.expression_before(")")
    }

    pub fn expression_before(&mut self, symbol: &str) -> Checked<Expr> {
        let expr = self.expression()?;
        self.expect(symbol)?;
        Ok(expr)
    }

    pub fn statement(&mut self) -> Checked<Stmt> {
        let line = self.line();
        let parse: fn(&mut Self) -> Checked<StmtKind> = match self.symbol() {
            "{" => |parser| parser.block().map(StmtKind::Block),
            "if" => Self::if_statement,
            "for" => Self::for_statement,
            "while" | "do" => Self::while_statement,
            "try" => Self::try_statement,
            "switch" => |parser| Ok(StmtKind::Switch(Box::new(parser.switch(false)?))),
            "break" | "continue" | "return" | "throw" => Self::jump,
            "public" | "private" | "protected" | "static" => {
                return Err(error(line, message!("java.member-in-method", found = self.symbol())));
            }
            _ => Self::other_statement,
        };
        Ok(Stmt { kind: parse(self)?, line })
    }

    fn if_statement(&mut self) -> Checked<StmtKind> {
        self.advance();
        let (condition, then) = (self.condition()?, self.body()?);
        let otherwise = if self.eat("else") { Some(self.body()?) } else { None };
        Ok(StmtKind::If(condition, then, otherwise))
    }

    fn while_statement(&mut self) -> Checked<StmtKind> {
        if self.eat("while") {
            let (condition, body) = (Some(self.condition()?), self.body()?);
            return Ok(StmtKind::For { init: Vec::new(), condition, update: Vec::new(), body });
        }
        self.advance();
        let body = self.body()?;
        self.expect("while")?;
        let condition = self.condition()?;
        self.expect(";")?;
        Ok(StmtKind::Do(body, condition))
    }

    fn jump(&mut self) -> Checked<StmtKind> {
        let keyword = self.symbol();
        self.advance();
        let kind = match keyword {
            "throw" => StmtKind::Throw(self.expression()?),
            "return" if self.symbol() == ";" => StmtKind::Return(None),
            "return" => {
                self.returns_value = true;
                StmtKind::Return(Some(self.expression()?))
            }
            "break" => StmtKind::Break(self.name().ok()),
            _ => StmtKind::Continue(self.name().ok()),
        };
        self.expect(";")?;
        Ok(kind)
    }

    fn other_statement(&mut self) -> Checked<StmtKind> {
        let kind = if self.symbol() == ";" {
            StmtKind::Block(Block { stmts: Vec::new(), end_line: self.line() })
        } else if self.eat("synchronized") {
            return Ok(StmtKind::Synchronized(self.condition()?, self.block()?));
        } else if self.eat("assert") {
            let condition = self.expression()?;
            if self.eat(":") {
                self.expression()?;
            }
            StmtKind::Assert(condition)
        } else if self.is_name_at(0) && self.symbol_at(1) == ":" {
            let label = self.name()?;
            self.advance();
            return Ok(StmtKind::Labeled(label, self.body()?));
        } else if self.is_at_yield() {
            self.advance();
            StmtKind::Yield(self.expression()?)
        } else {
            self.expression_statement()?.kind
        };
        self.expect(";")?;
        Ok(kind)
    }

    fn expression_statement(&mut self) -> Checked<Stmt> {
        let (line, expr) = (self.line(), self.expression()?);
        if !expr.is_statement() {
            return Err(self.fail(expr.line, message!("java.not-a-statement")));
        }
        Ok(Stmt { kind: StmtKind::Expr(expr), line })
    }

    fn expression_statements(&mut self, end: &str) -> Checked<Vec<Stmt>> {
        if self.eat(end) {
            return Ok(Vec::new());
        }
        let stmts = self.separated(",", Self::expression_statement)?;
        self.expect(end)?;
        Ok(stmts)
    }

    fn for_statement(&mut self) -> Checked<StmtKind> {
        self.advance();
        self.expect("(")?;
        let line = self.line();
        let init = if self.is_at_variable() {
            let mut locals = self.locals()?;
            if matches!(locals[..], [Declarator { init: None, .. }]) && self.eat(":") {
                let variable = Box::new(locals.remove(0).variable);
                return Ok(StmtKind::ForEach(variable, self.expression_before(")")?, self.body()?));
            }
            self.expect(";")?;
            vec![Stmt { kind: StmtKind::Locals(locals), line }]
        } else {
            self.expression_statements(";")?
        };
        let condition = if self.eat(";") { None } else { Some(self.expression_before(";")?) };
        let update = self.expression_statements(")")?;
        Ok(StmtKind::For { init, condition, update, body: self.body()? })
    }

    fn try_statement(&mut self) -> Checked<StmtKind> {
        let line = self.line();
        self.advance();
        let mut resources = Vec::new();
        if self.eat("(") {
            while !self.eat(")") {
                if self.is_at_variable() {
                    resources.extend(self.locals()?);
                } else {
                    let name = format!("${}", self.at).into();
                    let variable = Param { is_final: true, ty: None, name, line };
                    resources.push(Declarator { variable, init: Some(self.expression()?) });
                }
                self.reach(self.depth + 3 * resources.len() as u32)?;
                if self.symbol() != ")" {
                    self.expect(";")?;
                }
            }
        }
        let body = self.block()?;
        let mut catches = Vec::new();
        while self.eat("catch") {
            let line = self.previous_line();
            self.expect("(")?;
            self.modifiers()?;
            let (types, name) = (self.separated("|", Self::ty)?, self.name()?);
            self.expect(")")?;
            catches.push(Catch { types, name, body: self.block()?, line });
        }
        let finally = if self.eat("finally") { Some(self.block()?) } else { None };
        if resources.is_empty() && catches.is_empty() && finally.is_none() {
            return Err(error(line, message!("java.lonely-try")));
        }
        Ok(StmtKind::Try(Box::new(Try { resources, body, catches, finally })))
    }

    pub fn switch(&mut self, is_expression: bool) -> Checked<Switch> {
        self.advance();
        let selector = self.condition()?;
        self.expect("{")?;
        let mut cases = Vec::new();
        while !self.eat("}") {
            cases.push(self.nested(|parser| parser.case(is_expression))?);
        }
        Ok(Switch { selector, cases, end_line: self.previous_line() })
    }

    fn case(&mut self, is_expression: bool) -> Checked<Case> {
        let line = self.line();
        let labels = if self.eat("default") {
            Vec::new()
        } else if self.eat("case") {
            self.separated(",", Self::case_label)?
        } else {
            return Err(self.unexpected());
        };
        let (is_arrow, mut body) = (self.eat("->"), Vec::new());
        if !is_arrow {
            self.expect(":")?;
            while !matches!(self.symbol(), "case" | "default" | "}") {
                body.push(self.block_statement()?);
            }
        } else if is_expression && !matches!(self.symbol(), "{" | "throw") {
            let line = self.line();
            body.push(Stmt { kind: StmtKind::Yield(self.expression_before(";")?), line });
        } else {
            body.push(self.statement()?);
        }
        Ok(Case { labels, is_arrow, body, line })
    }

    /// In `case A -> …`, the name does not begin a lambda.
    fn case_label(&mut self) -> Checked<Expr> {
        self.binary(0)
    }
}
