//! The syntax of files, classes and members.

use super::ast::*;
use super::lexer::Token;
use super::parser::Parser;
use super::{implicit, lombok};
use crate::java::diagnostic::{Checked, error, unsupported};
use std::rc::Rc;

const MODIFIERS: [(&str, u16); 12] = [
    ("public", flag::PUBLIC),
    ("protected", flag::PROTECTED),
    ("private", flag::PRIVATE),
    ("static", flag::STATIC),
    ("final", flag::FINAL),
    ("abstract", flag::ABSTRACT),
    ("native", flag::NATIVE),
    ("default", flag::DEFAULT),
    ("transient", flag::TRANSIENT),
    ("volatile", flag::VOLATILE),
    ("synchronized", flag::SYNCHRONIZED),
    ("strictfp", flag::STRICTFP),
];

/// The modifiers that no declaration can have together with this one.
fn contradicting(modifier: u16) -> u16 {
    match modifier {
        flag::PUBLIC | flag::PROTECTED | flag::PRIVATE => flag::ACCESS,
        flag::FINAL | flag::ABSTRACT => flag::FINAL | flag::ABSTRACT,
        _ => modifier,
    }
}

fn check_modifiers(modifiers: &Modifiers, forbidden: u16, line: u32) -> Checked<()> {
    match MODIFIERS.iter().find(|entry| modifiers.has(entry.1 & forbidden)) {
        Some(&(found, _)) => Err(error(line, message!("java.unexpected", found = found))),
        None => Ok(()),
    }
}

impl Parser {
    pub fn unit(mut self) -> Checked<Unit> {
        let mut unit = Unit::default();
        self.modifiers()?;
        if self.eat("package") {
            unit.package = self.dotted_name()?;
            self.expect(";")?;
        } else {
            self.at = 0;
        }
        while !matches!(self.token(), Token::End) {
            if self.eat(";") {
                continue;
            }
            if unit.classes.is_empty() && self.eat("import") {
                unit.imports.push(self.import()?);
                continue;
            }
            let modifiers = self.modifiers()?;
            if !self.is_at_class() {
                let message = message!("java.expected-class", found = self.spelling());
                return Err(self.fail(self.line(), message));
            }
            if modifiers.has(flag::STATIC | flag::PRIVATE | flag::PROTECTED) {
                unit.nested_only.get_or_insert(self.line());
            }
            unit.classes.push(Rc::new(self.class(modifiers)?));
        }
        Ok(unit)
    }

    fn import(&mut self) -> Checked<Import> {
        let (line, is_static) = (self.line(), self.eat("static"));
        let name = self.dotted_name()?;
        let is_wildcard = self.eat(".") && self.eat("*");
        if !is_wildcard && !name.contains('.') {
            return Err(self.missing("."));
        }
        self.expect(";")?;
        self.imports_lombok |= name.split('.').next() == Some("lombok");
        Ok(Import { name, is_static, is_wildcard, line })
    }

    pub fn modifiers(&mut self) -> Checked<Modifiers> {
        let mut modifiers = Modifiers::default();
        loop {
            let symbol = self.symbol();
            if symbol == "@" && self.symbol_at(1) != "interface" {
                modifiers.annotations.push(self.annotation()?);
            } else if let Some(&(_, flag)) = MODIFIERS.iter().find(|entry| entry.0 == symbol) {
                if modifiers.has(contradicting(flag)) {
                    return Err(error(self.line(), message!("java.modifier", found = symbol)));
                }
                modifiers.flags |= flag;
                self.advance();
            } else if self.is_word("sealed") && self.symbol_at(1).starts_with(char::is_alphabetic) {
                return Err(unsupported(self.line(), "sealed"));
            } else if self.is_word("non") && self.symbol_at(1) == "-" {
                return Err(unsupported(self.line(), "non-sealed"));
            } else {
                return Ok(modifiers);
            }
        }
    }

    pub fn annotation(&mut self) -> Checked<Annotation> {
        let line = self.line();
        self.expect("@")?;
        let name = self.dotted_name()?;
        self.imports_lombok |= name.starts_with("lombok.");
        let mut arguments = String::new();
        let mut open = usize::from(self.eat("("));
        while open > 0 {
            match self.symbol() {
                _ if self.is_last_at(0) => return Err(self.missing(")")),
                "(" => open += 1,
                ")" => open -= 1,
                _ => arguments += &self.spelling(),
            }
            self.advance();
        }
        Ok(Annotation { name, arguments, line })
    }

    pub fn is_at_class(&self) -> bool {
        matches!(self.symbol(), "class" | "interface" | "enum" | "@")
            || self.is_word("record")
                && self.is_name_at(1)
                && matches!(self.symbol_at(2), "(" | "<")
    }

    pub fn class(&mut self, modifiers: Modifiers) -> Checked<ClassDecl> {
        let mut class = ClassDecl { modifiers, line: self.line(), ..ClassDecl::default() };
        self.eat("@");
        class.kind = match self.symbol() {
            "class" => ClassKind::Class,
            "interface" => ClassKind::Interface,
            "enum" => ClassKind::Enum,
            _ => ClassKind::Record,
        };
        self.advance();
        class.name = self.name()?;
        class.type_params = self.type_params()?;
        if class.kind == ClassKind::Record {
            (class.components, class.is_varargs) = self.params()?;
        }
        if class.kind == ClassKind::Class && self.eat("extends") {
            class.extends = Some(self.ty()?);
        }
        if self.eat(if class.kind == ClassKind::Interface { "extends" } else { "implements" }) {
            class.implements = self.separated(",", Self::ty)?;
        }
        self.nested(|parser| parser.class_body(&mut class))?;
        if self.imports_lombok {
            lombok::expand(&mut class)?;
        }
        implicit::add_members(&mut class)?;
        Ok(class)
    }

    pub fn anonymous_class(&mut self) -> Checked<Option<Rc<ClassDecl>>> {
        if self.symbol() != "{" {
            return Ok(None);
        }
        let mut class = ClassDecl { line: self.line(), ..ClassDecl::default() };
        self.nested(|parser| parser.class_body(&mut class))?;
        Ok(Some(Rc::new(class)))
    }

    pub fn class_body(&mut self, class: &mut ClassDecl) -> Checked<()> {
        self.expect("{")?;
        let returns_value = self.returns_value;
        if class.kind == ClassKind::Enum {
            self.enum_constants(class)?;
        }
        while !self.eat("}") {
            if !self.eat(";") {
                self.member(class)?;
            }
        }
        self.returns_value = returns_value;
        Ok(())
    }

    fn enum_constants(&mut self, class: &mut ClassDecl) -> Checked<()> {
        while !matches!(self.symbol(), ";" | "}") {
            let mut modifiers = self.modifiers()?;
            modifiers.flags = flag::PUBLIC | flag::STATIC | flag::FINAL;
            let (line, name) = (self.line(), self.name()?);
            let args = if self.symbol() == "(" { self.arguments()? } else { Vec::new() };
            let ty = TypeRef::simple(class.name.clone(), line);
            let constant = Some((name.clone(), class.members.len() as i32));
            let new =
                New { outer: None, ty: ty.clone(), args, body: self.anonymous_class()?, constant };
            let init = Some(Expr::new(ExprKind::New(new), line));
            class.members.push(Member::Field(Rc::new(FieldDecl {
                modifiers,
                ty,
                name,
                init,
                line,
            })));
            if !self.eat(",") {
                break;
            }
        }
        if self.symbol() == "}" { Ok(()) } else { self.expect(";") }
    }

    fn member(&mut self, class: &mut ClassDecl) -> Checked<()> {
        let mut modifiers = self.modifiers()?;
        let in_interface = class.kind == ClassKind::Interface;
        if in_interface && !modifiers.has(flag::PRIVATE) {
            modifiers.flags |= flag::PUBLIC;
        }
        if self.symbol() == "{" {
            let is_static = modifiers.has(flag::STATIC);
            class.members.push(Member::Initializer { is_static, body: self.statement()? });
            return Ok(());
        }
        if self.is_at_class() {
            modifiers.flags |= if in_interface { flag::STATIC } else { 0 };
            class.members.push(Member::Class(Rc::new(self.class(modifiers)?)));
            return Ok(());
        }
        let type_params = self.type_params()?;
        let is_compact = class.kind == ClassKind::Record && self.symbol_at(1) == "{";
        let is_constructor = self.is_name_at(0) && (self.symbol_at(1) == "(" || is_compact);
        let result = if is_constructor || self.eat("void") { None } else { Some(self.ty()?) };
        let (line, mut name) = (self.line(), self.name()?);
        if is_constructor {
            if name != class.name {
                return Err(error(line, message!("java.no-return-type", name = &*name)));
            }
            check_modifiers(&modifiers, !flag::ACCESS, line)?;
            name = CONSTRUCTOR.into();
        }
        if let Some(ty) = result.as_ref().filter(|_| self.symbol() != "(") {
            modifiers.flags |= if in_interface { flag::STATIC | flag::FINAL } else { 0 };
            check_modifiers(&modifiers, flag::ABSTRACT | flag::NATIVE | flag::DEFAULT, line)?;
            self.at -= 1;
            for Declarator { variable, init } in self.declarators(Some(ty), false)? {
                let (modifiers, Param { ty, name, line, .. }) = (modifiers.clone(), variable);
                let field = ty.map(|ty| FieldDecl { modifiers, ty, name, init, line });
                class.members.extend(field.map(|field| Member::Field(Rc::new(field))));
            }
            return self.expect(";");
        }
        if in_interface
            && !modifiers.has(flag::DEFAULT | flag::STATIC | flag::PRIVATE | flag::NATIVE)
        {
            modifiers.flags |= flag::ABSTRACT;
        }
        let mut method =
            MethodDecl { modifiers, type_params, result, name, line, ..MethodDecl::default() };
        if is_compact {
            (method.params, method.is_varargs) = (class.components.clone(), class.is_varargs);
            let mut body = self.block()?;
            body.stmts.extend(implicit::component_assignments(class, line)?);
            method.body = Some(body);
        } else {
            self.method_rest(&mut method)?;
        }
        class.members.push(Member::Method(Rc::new(method)));
        Ok(())
    }

    fn method_rest(&mut self, method: &mut MethodDecl) -> Checked<()> {
        (method.params, method.is_varargs) = self.params()?;
        method.result = method.result.take().map(|ty| self.dimensions(ty)).transpose()?;
        if self.eat("throws") {
            method.throws = self.separated(",", Self::ty)?;
        }
        if self.eat("default") {
            self.initializer()?;
        }
        if !self.eat(";") {
            method.body = Some(self.block()?);
        }
        Ok(())
    }

    /// The parameters, and whether the last one takes any number of arguments.
    pub fn params(&mut self) -> Checked<(Vec<Param>, bool)> {
        let mut is_varargs = false;
        let params = self.parenthesized(|parser| {
            if is_varargs {
                return Err(parser.missing(")"));
            }
            let modifiers = parser.modifiers()?;
            check_modifiers(&modifiers, !flag::FINAL, parser.line())?;
            let is_final = modifiers.has(flag::FINAL);
            let mut ty = parser.ty()?;
            is_varargs = parser.eat("...");
            if is_varargs {
                ty = TypeRef::Array(Box::new(ty));
            }
            // A parameter named `this` only gives the receiver a place for annotations.
            if parser.eat("this") {
                return Ok(None);
            }
            parser.variable(Some(&ty), is_final).map(Some)
        })?;
        Ok((params.into_iter().flatten().collect(), is_varargs))
    }

    pub fn variable(&mut self, ty: Option<&TypeRef>, is_final: bool) -> Checked<Param> {
        let (line, name) = (self.line(), self.name()?);
        let ty = ty.map(|ty| self.dimensions(ty.clone())).transpose()?;
        Ok(Param { is_final, ty, name, line })
    }

    pub fn declarators(
        &mut self,
        ty: Option<&TypeRef>,
        is_final: bool,
    ) -> Checked<Vec<Declarator>> {
        self.separated(",", |parser| {
            let variable = parser.variable(ty, is_final)?;
            let init = if parser.eat("=") { Some(parser.initializer()?) } else { None };
            Ok(Declarator { variable, init })
        })
    }
}
