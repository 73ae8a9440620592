//! Static types, and how they relate.
//!
//! Whether a value fits is decided on erased types. Type arguments serve to find the types of
//! members, so a doubt in inference costs a cast at run time and never rejects a valid program.

use super::{ClassId, Program, Scope, Shape};
use crate::java::Prim;
use crate::java::syntax::ast::{Name, TypeParam, TypeRef};
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VarId(u32);

pub struct TypeVar {
    name: Name,
    written: Vec<TypeRef>,
    scope: Scope,
    bounds: OnceCell<Vec<Type>>,
    is_resolving: Cell<bool>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Void,
    Null,
    /// What inference could not tell. It fits every reference type, with a cast.
    Unknown,
    Prim(Prim),
    /// The arguments follow `all_type_params`. A raw type has none.
    Class(ClassId, Rc<[Type]>),
    Array(Rc<Type>),
    Var(VarId),
    Wildcard,
    Extends(Rc<Type>),
    Super(Rc<Type>),
    /// A value of all these types, such as either of two branches is. The first is its erasure.
    Intersection(Rc<[Type]>),
}

pub type Bindings = Vec<(VarId, Type)>;

/// Repeated inference can double a type's size at each call, so what lies past this is Unknown.
const MOST_TYPE_NODES: u32 = 200;

impl Type {
    pub const BOOLEAN: Self = Self::Prim(Prim::Boolean);
    pub const INT: Self = Self::Prim(Prim::Int);

    pub fn raw(class: ClassId) -> Self {
        Self::Class(class, Rc::default())
    }

    pub fn prim(&self) -> Option<Prim> {
        if let Self::Prim(prim) = self { Some(*prim) } else { None }
    }

    pub fn is_reference(&self) -> bool {
        !matches!(self, Self::Void | Self::Prim(_))
    }

    pub fn args(&self) -> &[Self] {
        if let Self::Class(_, args) = self { args } else { &[] }
    }

    pub fn contains(&self, wanted: &impl Fn(&Self) -> bool) -> bool {
        wanted(self)
            || match self {
                Self::Class(_, parts) | Self::Intersection(parts) => {
                    parts.iter().any(|part| part.contains(wanted))
                }
                Self::Array(inner) | Self::Extends(inner) | Self::Super(inner) => {
                    inner.contains(wanted)
                }
                _ => false,
            }
    }

    /// Whether two types are the same, as far as inference and wildcards let us tell.
    pub fn may_equal(&self, other: &Self) -> bool {
        let is_wildcard =
            |ty: &Self| matches!(ty, Self::Wildcard | Self::Extends(_) | Self::Super(_));
        match (self, other) {
            (Self::Unknown, ty) | (ty, Self::Unknown) => ty.is_reference(),
            (Self::Class(a, own), Self::Class(b, others)) => {
                a == b
                    && own.len() == others.len()
                    && own.iter().zip(&**others).all(|(a, b)| a.may_equal(b))
            }
            (Self::Array(a), Self::Array(b)) => a.may_equal(b),
            _ => self == other || is_wildcard(self) && is_wildcard(other),
        }
    }

    pub fn substitute(&self, bindings: &[(VarId, Self)]) -> Self {
        if bindings.is_empty() {
            self.clone()
        } else {
            self.substitute_within(bindings, &mut { MOST_TYPE_NODES })
        }
    }

    fn substitute_within(&self, bindings: &[(VarId, Self)], room: &mut u32) -> Self {
        *room = room.saturating_sub(1);
        let has_room = *room > 0;
        let mut inside = |ty: &Self| ty.substitute_within(bindings, room);
        match self {
            _ if !has_room && self.is_reference() => Self::Unknown,
            Self::Var(var) => match bindings.iter().find(|binding| binding.0 == *var) {
                Some((_, bound)) => bound.substitute_within(&[], room),
                None => self.clone(),
            },
            Self::Class(class, args) if !args.is_empty() => {
                Self::Class(*class, args.iter().map(inside).collect())
            }
            Self::Array(element) => Self::Array(inside(element).without_wildcard().into()),
            Self::Extends(bound) => match inside(bound) {
                Self::Super(_) | Self::Wildcard => Self::Wildcard,
                bound => Self::Extends(bound.without_wildcard().into()),
            },
            Self::Super(bound) => match inside(bound) {
                Self::Wildcard => Self::Wildcard,
                bound => Self::Super(bound.without_wildcard().into()),
            },
            _ => self.clone(),
        }
    }

    /// The type that a value given for a wildcard must have.
    pub fn without_wildcard(self) -> Self {
        match self {
            Self::Extends(bound) | Self::Super(bound) => (*bound).clone(),
            Self::Wildcard => Self::Unknown,
            ty => ty,
        }
    }
}

impl Program {
    pub(super) fn add_type_vars(&self, params: &[TypeParam], scope: &Scope) -> Vec<VarId> {
        let vars: Vec<_> = (self.type_vars.len() as u32..).take(params.len()).map(VarId).collect();
        for TypeParam { name, bounds } in params {
            self.type_vars.push(Box::new(TypeVar {
                name: name.clone(),
                written: bounds.clone(),
                scope: Scope { type_vars: vars.clone(), ..scope.clone() },
                bounds: OnceCell::new(),
                is_resolving: Cell::new(false),
            }));
        }
        vars
    }

    pub(in crate::java) fn var_name(&self, var: VarId) -> &str {
        &self.type_vars[var.0 as usize].name
    }

    pub(in crate::java) fn bounds(&self, var: VarId) -> &[Type] {
        let info = &self.type_vars[var.0 as usize];
        if info.bounds.get().is_none() && !info.is_resolving.replace(true) {
            // A bound that leads back to its own variable is left out, so that walks end.
            let is_sound = |bound: &Type| match bound {
                &Type::Var(other) => {
                    self.guarded(|| self.bounds(other));
                    self.type_vars[other.0 as usize].bounds.get().is_some()
                }
                bound => matches!(bound, Type::Class(..)),
            };
            let bounds =
                info.written.iter().map(|written| self.resolve_or_report(&info.scope, written));
            let bounds = bounds.filter(is_sound).collect();
            info.bounds.get_or_init(|| bounds);
        }
        info.bounds.get().map_or(&[], Vec::as_slice)
    }

    pub(in crate::java) fn object_type(&self) -> Type {
        Type::raw(self.known().object)
    }

    pub(in crate::java) fn erase(&self, ty: &Type) -> ClassId {
        match ty {
            Type::Class(class, _) => *class,
            Type::Prim(prim) => self.known().prims[*prim as usize],
            Type::Array(element) => self.array_of(self.erase(element)),
            _ => {
                self.upper_bounds(ty).first().map_or(self.known().object, |bound| self.erase(bound))
            }
        }
    }

    fn upper_bounds<'a>(&'a self, ty: &'a Type) -> &'a [Type] {
        match ty {
            Type::Var(var) => self.bounds(*var),
            Type::Extends(bound) => std::slice::from_ref(bound),
            Type::Intersection(parts) => parts,
            _ => &[],
        }
    }

    pub(in crate::java) fn type_of_class(&self, class: ClassId) -> Type {
        match self.class_info(class).shape {
            Shape::Array(element) => Type::Array(self.type_of_class(element).into()),
            Shape::Prim(prim) => Type::Prim(prim),
            _ => Type::raw(class),
        }
    }

    pub(in crate::java) fn erasure(&self, ty: &Type) -> Type {
        if ty.is_reference() && *ty != Type::Unknown {
            self.type_of_class(self.erase(ty))
        } else {
            ty.clone()
        }
    }

    /// The classes whose members a value of this type has.
    pub(in crate::java) fn classes_of(&self, ty: &Type) -> Vec<ClassId> {
        match self.upper_bounds(ty) {
            [] => vec![self.erase(ty)],
            bounds => bounds.iter().flat_map(|bound| self.classes_of(bound)).collect(),
        }
    }

    pub(in crate::java) fn box_type(&self, ty: &Type) -> Type {
        ty.prim().map_or_else(|| ty.clone(), |prim| Type::raw(self.known().boxes[prim as usize]))
    }

    pub(in crate::java) fn prim_of_box(&self, class: ClassId) -> Option<Prim> {
        self.known().boxes.iter().position(|&known| known == class).map(|index| Prim::ALL[index])
    }

    /// The primitive that a value is, or that it unboxes to.
    pub(in crate::java) fn unboxed(&self, ty: &Type) -> Option<Prim> {
        ty.prim().or_else(|| self.prim_of_box(self.erase(ty)))
    }

    pub(in crate::java) fn bindings(&self, ty: &Type) -> Bindings {
        let Type::Class(class, args) = ty else { return Vec::new() };
        self.all_type_params(*class).zip(args.iter().cloned()).collect()
    }

    pub(in crate::java) fn is_raw(&self, ty: &Type) -> bool {
        matches!(ty, Type::Class(class, args) if args.is_empty() && self.all_type_params(*class).next().is_some())
    }

    /// The type as one of its ancestors sees it, such as `List<String>` for `ArrayList<String>`.
    pub(in crate::java) fn as_super(&self, ty: &Type, ancestor: ClassId) -> Option<Type> {
        match ty {
            Type::Class(class, _) if *class == ancestor => Some(ty.clone()),
            Type::Class(class, _) => {
                let found = self
                    .supertypes(*class)
                    .iter()
                    .find_map(|parent| self.as_super(parent, ancestor))?;
                Some(if self.is_raw(ty) {
                    Type::raw(ancestor)
                } else {
                    found.substitute(&self.bindings(ty))
                })
            }
            _ => self.upper_bounds(ty).iter().find_map(|bound| self.as_super(bound, ancestor)),
        }
    }

    /// Whether a value fits without boxing.
    pub(in crate::java) fn is_subtype(&self, ty: &Type, of: &Type) -> bool {
        match (ty, of) {
            (Type::Prim(from), Type::Prim(to)) => from.widens_to(*to),
            _ if !ty.is_reference() || !of.is_reference() => false,
            (Type::Null | Type::Unknown, _) => true,
            (Type::Array(element), Type::Array(other)) if element.is_reference() => {
                self.is_subtype(element, other)
            }
            _ => {
                self.classes_of(ty).into_iter().any(|class| self.is_subclass(class, self.erase(of)))
            }
        }
    }

    /// Whether a value fits a parameter, perhaps by boxing or unboxing.
    pub(in crate::java) fn is_convertible(&self, ty: &Type, to: &Type) -> bool {
        match (ty, to) {
            (Type::Unknown, Type::Prim(_)) => true,
            (_, Type::Prim(to)) => self.unboxed(ty).is_some_and(|from| from.widens_to(*to)),
            _ => self.is_subtype(&self.box_type(ty), to),
        }
    }

    /// The most specific type that values of both types have.
    pub(in crate::java) fn least_upper_bound(&self, a: &Type, b: &Type) -> Type {
        match (a, b) {
            (Type::Null | Type::Unknown, other) | (other, Type::Null | Type::Unknown) => {
                return other.clone();
            }
            _ if a == b => return a.clone(),
            (Type::Array(a), Type::Array(b)) if a.is_reference() && b.is_reference() => {
                return Type::Array(self.least_upper_bound(a, b).into());
            }
            _ => {}
        }
        let mut common: Vec<ClassId> = Vec::new();
        for &ancestor in self.classes_of(a).into_iter().flat_map(|class| self.ancestors(class)) {
            let is_implied = common.iter().any(|&known| self.is_subclass(known, ancestor));
            if !is_implied && self.is_subtype(b, &Type::raw(ancestor)) {
                common.retain(|&known| !self.is_subclass(ancestor, known));
                common.push(ancestor);
            }
        }
        let merge = |class| {
            let (Some(a), Some(b)) = (self.as_super(a, class), self.as_super(b, class)) else {
                return self.type_of_class(class);
            };
            let arg = |(a, b): (&Type, &Type)| match (
                a.clone().without_wildcard(),
                b.clone().without_wildcard(),
            ) {
                _ if a == b => a.clone(),
                (known, other) | (other, known) if other == Type::Unknown => known,
                (wide, narrow) | (narrow, wide) if self.is_subtype(&narrow, &wide) => {
                    Type::Extends(wide.into())
                }
                _ => Type::Unknown,
            };
            Type::Class(class, a.args().iter().zip(b.args()).map(arg).collect())
        };
        match common[..] {
            [] => self.object_type(),
            [class] => merge(class),
            _ => Type::Intersection(common.into_iter().map(merge).collect()),
        }
    }

    /// The type as a student would write it.
    pub(in crate::java) fn show(&self, ty: &Type) -> String {
        let list = |types: &[Type], separator| {
            Vec::from_iter(types.iter().map(|ty| self.show(ty))).join(separator)
        };
        match ty {
            Type::Void => "void".into(),
            Type::Null => "null".into(),
            Type::Unknown | Type::Wildcard => "?".into(),
            Type::Prim(prim) => prim.name().into(),
            Type::Class(class, args) => {
                match &args[..args.len().min(self.type_params(*class).len())] {
                    _ if self.simple_name(*class).is_empty() => self.class_name(*class).into(),
                    [] => self.simple_name(*class).into(),
                    args => format!("{}<{}>", self.simple_name(*class), list(args, ", ")),
                }
            }
            Type::Array(element) => self.show(element) + "[]",
            Type::Var(var) => self.var_name(*var).into(),
            Type::Extends(bound) => format!("? extends {}", self.show(bound)),
            Type::Super(bound) => format!("? super {}", self.show(bound)),
            Type::Intersection(parts) => list(parts, " & "),
        }
    }
}
