//! Fields and methods: their layout, their signatures, and which overrides which.

use super::{Bindings, ClassId, CodeId, MethodId, Program, Scope, Type, VarId};
use crate::java::Slot;
use crate::java::check::Constant;
use crate::java::diagnostic::refusal;
use crate::java::syntax::ast::{CONSTRUCTOR, FieldDecl, Member, MethodDecl, flag};
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

pub struct Members {
    pub fields: Vec<Field>,
    pub methods: Vec<MethodId>,
    pub static_initializer: Option<MethodId>,
    /// Runs in each constructor, after the superclass's constructor.
    pub instance_initializer: Option<MethodId>,
    /// Where an inner class keeps its outer instance. Its captured variables follow.
    pub outer_slot: Slot,
    /// The number of slots in an object.
    pub size: usize,
}

pub struct Field {
    pub class: ClassId,
    pub decl: Rc<FieldDecl>,
    /// A slot of the object, or an index among all static fields.
    pub index: u32,
    ty: OnceCell<Type>,
    pub constant: OnceCell<Option<Constant>>,
    pub is_evaluating: Cell<bool>,
}

impl Field {
    pub fn is_static(&self) -> bool {
        self.decl.modifiers.has(flag::STATIC)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MethodBody {
    Declared,
    /// The class's field initializers and initializer blocks, either static or not.
    Initializers,
}

pub struct Method {
    pub class: ClassId,
    pub decl: Rc<MethodDecl>,
    pub body: MethodBody,
    pub code: OnceCell<CodeId>,
    signature: OnceCell<Signature>,
}

impl Method {
    pub fn has(&self, flags: u16) -> bool {
        self.decl.modifiers.has(flags)
    }

    pub fn is_constructor(&self) -> bool {
        &*self.decl.name == CONSTRUCTOR
    }
}

pub struct Signature {
    pub type_vars: Vec<VarId>,
    pub params: Vec<Type>,
    pub result: Type,
    pub throws: Vec<Type>,
}

impl Program {
    fn add_method(&self, class: ClassId, decl: Rc<MethodDecl>, body: MethodBody) -> MethodId {
        self.methods.push(Box::new(Method {
            class,
            decl,
            body,
            code: OnceCell::new(),
            signature: OnceCell::new(),
        }));
        MethodId(self.methods.len() as u32 - 1)
    }

    pub(in crate::java) fn members(&self, class: ClassId) -> &Members {
        self.class_info(class).members.get_or_init(|| self.lay_out(class))
    }

    fn lay_out(&self, class: ClassId) -> Members {
        let decl = self.decl(class);
        let size =
            Cell::new(self.superclass(class).map_or(0, |parent| self.members(parent).size as u32));
        let fields = decl.fields().map(|field| {
            let count = if field.modifiers.has(flag::STATIC) { &self.static_count } else { &size };
            let (decl, index) = (field.clone(), count.replace(count.get() + 1));
            Field {
                class,
                decl,
                index,
                ty: OnceCell::new(),
                constant: OnceCell::new(),
                is_evaluating: false.into(),
            }
        });
        let fields = fields.collect();
        let initializer = |name: &str, flags: u16| {
            let is_needed = decl.members.iter().any(|member| match member {
                Member::Field(field) => {
                    field.init.is_some() && field.modifiers.flags & flag::STATIC == flags
                }
                Member::Initializer { is_static, .. } => *is_static == (flags != 0),
                _ => false,
            });
            let mut method =
                MethodDecl { name: name.into(), line: decl.line, ..MethodDecl::default() };
            method.modifiers.flags = flags;
            is_needed.then(|| self.add_method(class, method.into(), MethodBody::Initializers))
        };
        let captured = self.class_info(class).captured().len();
        let hidden = usize::from(self.is_inner(class) || captured > 0) + captured;
        if size.get() as usize + hidden > usize::from(u16::MAX) {
            self.report(class, *refusal(decl.line, message!("java.too-large")));
        }
        Members {
            fields,
            methods: decl
                .methods()
                .map(|method| self.add_method(class, method.clone(), MethodBody::Declared))
                .collect(),
            static_initializer: initializer("<clinit>", flag::STATIC),
            instance_initializer: initializer(CONSTRUCTOR, 0),
            outer_slot: Slot(size.get() as u16),
            size: size.get() as usize + hidden,
        }
    }

    pub(in crate::java) fn field_type<'a>(&self, field: &'a Field) -> &'a Type {
        field.ty.get_or_init(|| {
            self.resolve_or_report(&Scope::of(field.class, field.is_static()), &field.decl.ty)
        })
    }

    /// The fields with this name in a class and its ancestors, the nearest first.
    pub(in crate::java) fn fields_named(
        &self,
        class: ClassId,
        name: &str,
    ) -> impl Iterator<Item = &Field> {
        let fields = self.ancestors(class).iter().flat_map(|&class| &self.members(class).fields);
        fields.filter(move |field| *field.decl.name == *name)
    }

    pub(in crate::java) fn declared_methods(
        &self,
        class: ClassId,
        name: &str,
    ) -> impl Iterator<Item = MethodId> {
        let methods = self.members(class).methods.iter().zip(self.decl(class).methods());
        methods.filter(move |(_, decl)| *decl.name == *name).map(|(&method, _)| method)
    }

    pub(in crate::java) fn methods_named(
        &self,
        class: ClassId,
        name: &str,
    ) -> impl Iterator<Item = MethodId> {
        self.ancestors(class).iter().flat_map(move |&class| self.declared_methods(class, name))
    }

    pub(in crate::java) fn signature(&self, method: MethodId) -> &Signature {
        let info = self.method_info(method);
        info.signature.get_or_init(|| {
            let mut scope = Scope::of(info.class, info.has(flag::STATIC));
            scope.type_vars = self.add_type_vars(&info.decl.type_params, &scope);
            let resolve = |written| self.resolve_or_report(&scope, written);
            Signature {
                result: info.decl.result.as_ref().map_or(Type::Void, resolve),
                params: info
                    .decl
                    .params
                    .iter()
                    .filter_map(|param| param.ty.as_ref())
                    .map(resolve)
                    .collect(),
                throws: info.decl.throws.iter().map(resolve).collect(),
                type_vars: scope.type_vars,
            }
        })
    }

    /// What the type parameters of `owner` stand for in a value of type `ty`. None if it is raw.
    pub(in crate::java) fn member_bindings(&self, ty: &Type, owner: ClassId) -> Option<Bindings> {
        let Some(owner) = self.as_super(ty, owner) else { return Some(Vec::new()) };
        (!self.is_raw(&owner)).then(|| self.bindings(&owner))
    }

    /// The parameters of a method, as a member of `class`.
    fn params_in(&self, class: ClassId, method: MethodId) -> Vec<Type> {
        let bindings = self.member_bindings(&self.this_type(class), self.method_class(method));
        let seen = |param: &Type| match &bindings {
            Some(bindings) => param.substitute(bindings),
            None => self.erasure(param),
        };
        self.signature(method).params.iter().map(seen).collect()
    }

    pub(in crate::java) fn erased_params(&self, method: MethodId) -> Vec<ClassId> {
        self.signature(method).params.iter().map(|param| self.erase(param)).collect()
    }

    /// Whether, in `class`, a method has the signature of another with the same name.
    pub(in crate::java) fn overrides(
        &self,
        class: ClassId,
        method: MethodId,
        other: MethodId,
    ) -> bool {
        let (info, other_info) = (self.method_info(method), self.method_info(other));
        if info.decl.params.len() != other_info.decl.params.len() {
            return false;
        }
        let class = if self.is_subclass(info.class, other_info.class) { info.class } else { class };
        let is_generic =
            !info.decl.type_params.is_empty() || !other_info.decl.type_params.is_empty();
        let is_exact = !is_generic && (self.is_own(info.class) || self.is_own(other_info.class));
        if !is_exact && self.erased_params(method) == self.erased_params(other) {
            return true;
        }
        let (own, others) = (self.params_in(class, method), self.params_in(class, other));
        let pairs = || own.iter().zip(&others);
        if !is_exact {
            return pairs().all(|(a, b)| self.erase(a) == self.erase(b));
        }
        // Either all type arguments agree, or one of the two has none at all. So `reduce` with an
        // `Iterable<Text>` and a raw `Reducer.Context` overrides nothing.
        pairs().all(|(a, b)| a.may_equal(b))
            || pairs().all(|(a, b)| a.may_equal(&self.erasure(b)))
            || pairs().all(|(a, b)| b.may_equal(&self.erasure(a)))
    }

    /// What a virtual call of `method` runs for an object of `class`. None if that is abstract.
    pub fn implementation(&self, class: ClassId, method: MethodId) -> Option<MethodId> {
        let info = self.method_info(method);
        if info.has(flag::PRIVATE | flag::STATIC) || info.is_constructor() {
            return Some(method);
        }
        // A program's method must not override a helper that only our library has.
        let is_helper = !self.is_own(info.class) && !info.has(flag::PUBLIC | flag::PROTECTED);
        let mut best: Option<MethodId> = None;
        for candidate in self.methods_named(class, &info.decl.name) {
            let owner = self.method_class(candidate);
            if self.method_info(candidate).has(flag::PRIVATE | flag::STATIC)
                || is_helper && self.is_own(owner)
                || !self.overrides(class, candidate, method)
            {
                continue;
            }
            let is_abstract = |method| self.method_info(method).has(flag::ABSTRACT);
            let is_better = best.is_none_or(|best| {
                let rival = self.method_class(best);
                self.is_subclass(owner, rival)
                    || is_abstract(best) && !self.is_subclass(rival, owner)
            });
            if is_better {
                best = Some(candidate);
            }
            if !self.is_interface(owner) {
                break;
            }
        }
        best.filter(|&best| !self.method_info(best).has(flag::ABSTRACT))
    }

    /// The abstract methods that a class has no implementation of.
    pub(in crate::java) fn unimplemented(&self, class: ClassId) -> impl Iterator<Item = MethodId> {
        let methods =
            self.ancestors(class).iter().flat_map(|&class| &self.members(class).methods).copied();
        methods.filter(move |&method| {
            self.method_info(method).has(flag::ABSTRACT)
                && self.implementation(class, method).is_none()
        })
    }

    /// The method that a lambda of this type implements.
    pub(in crate::java) fn functional_method(&self, class: ClassId) -> Option<MethodId> {
        let is_objects = |method| {
            let mut all = self.declared_methods(self.known().object, self.method_name(method));
            all.any(|it| {
                self.method_info(it).has(flag::PUBLIC) && self.overrides(class, method, it)
            })
        };
        let methods = self.is_interface(class).then(|| self.unimplemented(class))?;
        let mut methods = methods.filter(|&method| !is_objects(method));
        let first = methods.next()?;
        methods.all(|other| self.method_name(other) == self.method_name(first)).then_some(first)
    }

    /// Such as `indexOf(String,int)`.
    pub(in crate::java) fn descriptor(&self, method: MethodId) -> String {
        let params = self.erased_params(method).into_iter().map(|class| self.simple_name(class));
        format!("{}({})", self.method_name(method), Vec::from_iter(params).join(","))
    }

    /// A method as a student would write it, with the types that it has in `receiver`.
    pub(in crate::java) fn show_member(&self, receiver: &Type, method: MethodId) -> String {
        let info = self.method_info(method);
        let bindings = self.member_bindings(receiver, info.class).unwrap_or_default();
        let params = self.signature(method).params.iter();
        let params = Vec::from_iter(params.map(|param| self.show(&param.substitute(&bindings))));
        let name =
            if info.is_constructor() { self.simple_name(info.class) } else { &info.decl.name };
        format!("{name}({})", params.join(", "))
    }

    pub(in crate::java) fn show_method(&self, method: MethodId) -> String {
        self.show_member(&Type::Unknown, method)
    }

    pub(in crate::java) fn native_of(
        &self,
        method: MethodId,
    ) -> Option<crate::java::vm::NativeCode> {
        let class = Some(self.method_class(method)).filter(|&class| !self.is_own(class))?;
        let name = format!("{}.{}", self.class_name(class), self.descriptor(method));
        self.find_native([&name, name.split('(').next()?])
    }
}
