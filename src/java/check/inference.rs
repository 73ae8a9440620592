//! Infers the type arguments of a call. It is simpler than Java's, and says Unknown where in doubt.

use crate::java::Program;
use crate::java::program::{Bindings, Type, VarId};

/// How a known type relates to one that holds type variables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Subtype,
    Equal,
    Supertype,
}

#[derive(Clone)]
pub struct Inference<'p> {
    program: &'p Program,
    vars: Vec<VarId>,
    facts: Vec<(VarId, Relation, Type)>,
}

impl<'p> Inference<'p> {
    pub fn new(program: &'p Program, vars: Vec<VarId>) -> Self {
        Self { program, vars, facts: Vec::new() }
    }

    /// Whether a type holds a variable that is being inferred.
    pub fn is_open(&self, ty: &Type) -> bool {
        ty.contains(&|part| matches!(part, Type::Var(var) if self.vars.contains(var)))
    }

    pub fn relate(&mut self, known: &Type, relation: Relation, open: &Type) {
        let program = self.program;
        match (known, open) {
            (Type::Unknown | Type::Null | Type::Void | Type::Wildcard, _) => {}
            (Type::Super(known), Type::Super(open)) => {
                self.relate(known, Relation::Supertype, open)
            }
            (Type::Super(_), _) => {}
            (Type::Extends(bound), _) => self.relate(bound, relation, open),
            (_, Type::Var(var)) if self.vars.contains(var) => {
                self.facts.push((*var, relation, program.box_type(known)));
            }
            (_, Type::Extends(bound)) => self.relate(known, Relation::Subtype, bound),
            (_, Type::Super(bound)) => self.relate(known, Relation::Supertype, bound),
            (Type::Array(known), Type::Array(open)) if known.is_reference() => {
                self.relate(known, relation, open);
            }
            (_, Type::Class(..)) if relation == Relation::Supertype => {
                let Some(seen) = program.as_super(open, program.erase(known)) else { return };
                for (known, open) in known.args().iter().zip(seen.args()) {
                    let relation = match known {
                        Type::Extends(_) => Relation::Supertype,
                        Type::Super(_) => Relation::Subtype,
                        _ => Relation::Equal,
                    };
                    let [known, open] = [known, open].map(|ty| ty.clone().without_wildcard());
                    self.relate(&known, relation, &open);
                }
            }
            (_, Type::Class(class, args)) if !args.is_empty() => {
                let Some(seen) = program.as_super(&program.box_type(known), *class) else { return };
                for (known, open) in seen.args().iter().zip(args.iter()) {
                    self.relate(known, Relation::Equal, open);
                }
            }
            _ => {}
        }
    }

    fn solve(&self, var: VarId) -> Type {
        let program = self.program;
        let facts = |wanted: Relation| {
            let facts = self.facts.iter().filter(move |fact| fact.0 == var && fact.1 == wanted);
            facts.map(|fact| &fact.2)
        };
        let below = || facts(Relation::Equal).chain(facts(Relation::Subtype));
        let is_whole = |ty: &Type| !ty.contains(&|part| *part == Type::Unknown);
        let holds_all = |ty: &Type| below().all(|other| program.is_subtype(other, ty));
        if let Some(equal) = facts(Relation::Equal).find(|ty| is_whole(ty) && holds_all(ty)) {
            return equal.clone();
        }
        let above = facts(Relation::Supertype).filter(|ty| **ty != program.object_type());
        let above = above.reduce(|a, b| if program.is_subtype(b, a) { b } else { a });
        let common = below().fold(Type::Unknown, |a, b| program.least_upper_bound(&a, b));
        match above {
            Some(above) if common == Type::Unknown => above.clone(),
            // `new ArrayList<>()` below `List<String>` is an `ArrayList<String>`.
            Some(above) if !is_whole(&common) && matches!(common, Type::Class(..)) => {
                let class = program.erase(&common);
                let mut inner = Self::new(program, program.all_type_params(class).collect());
                inner.relate(above, Relation::Supertype, &program.this_type(class));
                inner.relate(&common, Relation::Equal, &program.this_type(class));
                program.this_type(class).substitute(&inner.solution())
            }
            _ => common,
        }
    }

    fn solve_all(&self) -> Bindings {
        self.vars.iter().map(|&var| (var, self.solve(var))).collect()
    }

    /// A bound such as `C extends Collection<T>` lets each of its variables tell of the other.
    pub fn solution(&self) -> Bindings {
        let first = self.solve_all();
        let mut linked: Option<Self> = None;
        for (var, ty) in first.iter().filter(|(_, ty)| *ty != Type::Unknown) {
            let is_link = |bound: &&Type| {
                self.is_open(bound) && !bound.contains(&|part| *part == Type::Var(*var))
            };
            for bound in self.program.bounds(*var).iter().filter(is_link) {
                let linked = linked.get_or_insert_with(|| self.clone());
                linked.relate(ty, Relation::Subtype, bound);
                linked.relate(&bound.substitute(&first), Relation::Supertype, &Type::Var(*var));
            }
        }
        linked.map_or(first, |linked| linked.solve_all())
    }

    /// A variable that must equal a class outside its bounds, with that class and the bound.
    pub fn broken_bound(&self) -> Option<(&Type, &Type)> {
        let mut equal = self.facts.iter().filter(|fact| fact.1 == Relation::Equal);
        equal.find_map(|(var, _, ty)| {
            let breaks = |bound: &&Type| {
                matches!((ty, bound), (Type::Class(..), Type::Class(..)))
                    && !self.program.is_subtype(ty, bound)
            };
            Some((ty, self.program.bounds(*var).iter().find(breaks)?))
        })
    }
}
