//! What is known about each class: its declaration, type parameters, supertypes and nested classes.

use super::members::Members;
use super::{ClassId, File, Program, Type, VarId};
use crate::java::check::Constant;
use crate::java::diagnostic::{Checked, error, refusal};
use crate::java::syntax::ast::{ClassDecl, ClassKind, Member, Name, TypeRef, flag};
use crate::java::{Prim, syntax};
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

const MOST_ANCESTORS: usize = 200;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Shape {
    #[default]
    Declared,
    Array(ClassId),
    Prim(Prim),
    /// The class of one lambda's objects, whose fields are the captured values.
    Lambda(super::CodeId),
}

#[derive(Default)]
pub struct Class {
    /// The binary name, such as `a.Outer$1`.
    pub name: Name,
    pub simple: Name,
    pub file: Rc<File>,
    pub shape: Shape,
    /// Where the class is declared, unless it is top-level.
    pub enclosing: Option<Scope>,
    pub is_local: bool,
    /// How many local and anonymous classes have been declared in it.
    pub local_count: Cell<u32>,
    /// A library class's text and first line.
    pub(super) text: (&'static str, u32),
    pub(super) decl: OnceCell<Rc<ClassDecl>>,
    pub(super) members: OnceCell<Members>,
    pub(super) array: OnceCell<ClassId>,
    pub supertypes: OnceCell<Vec<Type>>,
    is_resolving: Cell<bool>,
    type_params: OnceCell<Vec<VarId>>,
    nested: OnceCell<Vec<ClassId>>,
    ancestors: OnceCell<Vec<ClassId>>,
}

/// The names that are visible at a point of a class, besides its members.
#[derive(Clone)]
pub struct Scope {
    pub class: ClassId,
    pub is_static: bool,
    pub type_vars: Vec<VarId>,
    pub local_classes: Vec<ClassId>,
    /// The local variables around a local class. Its objects hold a copy of each.
    pub captured: Vec<Captured>,
}

impl Scope {
    pub fn of(class: ClassId, is_static: bool) -> Self {
        Self {
            class,
            is_static,
            type_vars: Vec::new(),
            local_classes: Vec::new(),
            captured: Vec::new(),
        }
    }
}

#[derive(Clone)]
pub struct Captured {
    pub name: Name,
    pub ty: Type,
    pub key: u32,
    pub constant: Option<Constant>,
    /// Whether the variable is not effectively final, which is known once its method is checked.
    pub is_reassigned: Rc<Cell<bool>>,
}

impl Class {
    pub(super) fn top_level(file: Rc<File>, simple: Name) -> Self {
        let package = &file.package;
        let name =
            if package.is_empty() { simple.clone() } else { format!("{package}.{simple}").into() };
        Self { name, simple, file, ..Self::default() }
    }

    pub fn synthetic(name: &str, shape: Shape) -> Self {
        let (name, decl) = (Name::from(name), Rc::new(ClassDecl::default()).into());
        Self { simple: name.clone(), name, shape, decl, ..Self::default() }
    }

    /// Whether its supertypes are being resolved.
    pub(super) fn is_in_header(&self) -> bool {
        self.is_resolving.get() && self.supertypes.get().is_none()
    }

    pub fn outer(&self) -> Option<ClassId> {
        self.enclosing.as_ref().map(|scope| scope.class)
    }

    pub fn captured(&self) -> &[Captured] {
        self.enclosing.as_ref().map_or(&[], |scope| &scope.captured)
    }
}

impl Program {
    pub(in crate::java) fn add_class(&self, class: Class) -> ClassId {
        self.classes.push(Box::new(class));
        ClassId(self.class_count() - 1)
    }

    pub(in crate::java) fn add_inner(
        &self,
        decl: Rc<ClassDecl>,
        scope: Scope,
        is_local: bool,
    ) -> ClassId {
        let outer = self.class_info(scope.class);
        let number = match (is_local, decl.name.is_empty()) {
            (true, true) => {
                (outer.local_count.replace(outer.local_count.get() + 1) + 1).to_string()
            }
            (true, false) => "1".into(),
            _ => String::new(),
        };
        self.add_class(Class {
            name: format!("{}${number}{}", outer.name, decl.name).into(),
            simple: decl.name.clone(),
            file: outer.file.clone(),
            enclosing: Some(scope),
            is_local,
            decl: decl.into(),
            ..Class::default()
        })
    }

    pub(in crate::java) fn decl(&self, class: ClassId) -> &ClassDecl {
        let info = self.class_info(class);
        info.decl.get_or_init(|| {
            let unit = syntax::parse(info.text.0, info.text.1);
            let unit = unit.map_err(|problem| self.report(class, *problem)).unwrap_or_default();
            unit.classes.into_iter().next().unwrap_or_default()
        })
    }

    pub(in crate::java) fn is_interface(&self, class: ClassId) -> bool {
        self.decl(class).kind == ClassKind::Interface
    }

    pub(in crate::java) fn outermost(&self, class: ClassId) -> ClassId {
        self.class_and_outers(class).last().unwrap_or(class)
    }

    pub(in crate::java) fn class_and_outers(
        &self,
        class: ClassId,
    ) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |&class| self.class_info(class).outer())
    }

    pub(in crate::java) fn nested(&self, class: ClassId) -> &[ClassId] {
        self.class_info(class).nested.get_or_init(|| {
            let decls = self.decl(class).members.iter().filter_map(|member| match member {
                Member::Class(decl) => Some(decl),
                _ => None,
            });
            decls.map(|decl| self.add_inner(decl.clone(), Scope::of(class, false), false)).collect()
        })
    }

    pub(in crate::java) fn type_params(&self, class: ClassId) -> &[VarId] {
        self.class_info(class).type_params.get_or_init(|| {
            self.add_type_vars(&self.decl(class).type_params, &Scope::of(class, false))
        })
    }

    /// The class whose type arguments a member class's type carries after its own.
    pub(in crate::java) fn generic_outer(&self, class: ClassId) -> Option<ClassId> {
        let info = self.class_info(class);
        info.outer().filter(|_| !info.is_local && self.is_inner(class))
    }

    pub(in crate::java) fn all_type_params(&self, class: ClassId) -> impl Iterator<Item = VarId> {
        let classes = std::iter::successors(Some(class), |&class| self.generic_outer(class));
        classes.flat_map(|class| self.type_params(class).iter().copied())
    }

    pub(in crate::java) fn this_type(&self, class: ClassId) -> Type {
        Type::Class(class, self.all_type_params(class).map(Type::Var).collect())
    }

    /// The superclass, which is Object for an interface, and then the interfaces.
    pub(in crate::java) fn supertypes(&self, class: ClassId) -> &[Type] {
        let info = self.class_info(class);
        if let Some(supertypes) = info.supertypes.get() {
            return supertypes;
        }
        // A name in the `extends` clause may be looked for among the class's inherited members.
        if info.is_resolving.replace(true) {
            return &[];
        }
        let too_deep = || refusal(self.decl(class).line, message!("java.too-many-supertypes"));
        let resolved =
            self.guarded(|| self.resolve_supertypes(class)).unwrap_or_else(|| Err(too_deep()));
        let resolved = resolved.and_then(|supertypes| {
            let count = |ty: &Type| self.count_ancestors(self.erase(ty));
            let count: usize = supertypes.iter().map(count).sum();
            if self.is_own(class) && count > MOST_ANCESTORS {
                Err(too_deep())
            } else {
                Ok(supertypes)
            }
        });
        let supertypes = resolved.unwrap_or_else(|problem| {
            self.report(class, *problem);
            vec![Type::raw(self.known().object)]
        });
        info.supertypes.get_or_init(|| supertypes)
    }

    /// Counts a class once for each path to it, as the walks over supertypes meet it.
    fn count_ancestors(&self, class: ClassId) -> usize {
        let supertypes = self.supertypes(class).iter();
        1 + supertypes.map(|ty| self.count_ancestors(self.erase(ty))).sum::<usize>()
    }

    fn resolve_supertypes(&self, class: ClassId) -> Checked<Vec<Type>> {
        let (decl, known) = (self.decl(class), self.known());
        let named = |name: &str| Type::raw(self.class(name).unwrap_or(known.object));
        match self.class_info(class).shape {
            Shape::Array(_) => {
                return Ok(["java.lang.Object", "java.lang.Cloneable", "java.io.Serializable"]
                    .map(named)
                    .into());
            }
            Shape::Prim(_) => return Ok(Vec::new()),
            _ if class == known.object => return Ok(Vec::new()),
            _ => {}
        }
        let resolve = |written: &TypeRef, wants_interface: bool| {
            let ty = self.resolve_type(&Scope::of(class, false), written)?;
            let (line, name) = (written.line().unwrap_or(decl.line), written.to_string());
            let Type::Class(parent, _) = ty else {
                return Err(error(line, message!("java.cannot-extend", name = name)));
            };
            self.supertypes(parent);
            let parent_decl = self.decl(parent);
            if self.class_info(parent).supertypes.get().is_none() {
                let is_same_file =
                    Rc::ptr_eq(&self.class_info(class).file, &self.class_info(parent).file);
                let first = if is_same_file { parent_decl } else { decl };
                Err(error(first.line, message!("java.cyclic", name = &*first.name)))
            } else if self.is_interface(parent) != wants_interface {
                Err(error(
                    line,
                    message!(
                        "java.extends-or-implements",
                        name = name,
                        interface = !wants_interface
                    ),
                ))
            } else if parent_decl.modifiers.has(flag::FINAL) || parent_decl.kind == ClassKind::Enum
            {
                Err(error(line, message!("java.cannot-extend", name = name)))
            } else {
                Ok(ty)
            }
        };
        let superclass = match (&decl.extends, decl.kind) {
            (Some(written), _) => resolve(written, false)?,
            (_, ClassKind::Enum) => Type::Class(known.enumeration, [Type::raw(class)].into()),
            (_, ClassKind::Record) => named("java.lang.Record"),
            _ => Type::raw(known.object),
        };
        let interfaces = decl.implements.iter().map(|written| resolve(written, true));
        [Ok(superclass)].into_iter().chain(interfaces).collect()
    }

    /// The class, its superclasses from the nearest on, and then all its interfaces.
    pub(in crate::java) fn ancestors(&self, class: ClassId) -> &[ClassId] {
        self.class_info(class).ancestors.get_or_init(|| {
            let mut ancestors = vec![class];
            for supertype in self.supertypes(class) {
                for ancestor in self.ancestors(self.erase(supertype)) {
                    if !ancestors.contains(ancestor) {
                        ancestors.push(*ancestor);
                    }
                }
            }
            ancestors
        })
    }

    /// The class with this name that `class` declares or inherits.
    pub(in crate::java) fn member_class(&self, class: ClassId, name: &str) -> Option<ClassId> {
        let declared =
            self.nested(class).iter().find(|&&nested| *self.class_info(nested).simple == *name);
        declared.copied().or_else(|| {
            let inherited = |ty| self.member_class(self.erase(ty), name);
            let is_visible = |&found: &ClassId| {
                !self.is_own(class)
                    || !self.is_hidden(found) && !self.decl(found).modifiers.has(flag::PRIVATE)
            };
            self.supertypes(class).iter().filter_map(inherited).find(is_visible)
        })
    }

    /// Whether a class is one of the library's helpers, which a program must not see.
    pub(in crate::java) fn is_hidden(&self, class: ClassId) -> bool {
        !self.is_own(class) && !self.decl(class).modifiers.has(flag::PUBLIC | flag::PROTECTED)
    }
}

impl TypeRef {
    pub fn line(&self) -> Option<u32> {
        if let Self::Named(_, line) = self { Some(*line) } else { None }
    }
}
