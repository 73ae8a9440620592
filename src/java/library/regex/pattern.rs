//! Compiled patterns, and their cache.

use super::matcher::{Automaton, Matcher};
use super::syntax::{self, Groups, Problem};
use crate::java::library::code_points;
use crate::java::{Chars, Result, Stop, Value, Vm};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;

/// The steps that one search may take, besides those that grow with the square of the text's length.
const MOST_STEPS: i64 = 10_000_000;
const STEP_FUEL: i64 = 2;
const MOST_CACHED: usize = 256;
/// Rust's strings cannot hold a lone surrogate, so the last 2,048 private code points stand in.
const LONE_SURROGATES: u32 = 0x10f800;

pub fn to_char(code: u32) -> char {
    let stand_in = || char::from_u32(LONE_SURROGATES + (code & 0x7ff));
    char::from_u32(code).or_else(stand_in).unwrap_or_default()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Anywhere,
    AtStart,
    Whole,
}

pub struct Pattern {
    source: Vec<char>,
    /// One for each group, and empty where the group has none.
    pub names: Vec<String>,
    repeats_empty: bool,
    automaton: Automaton,
}

type Cache = FxHashMap<(Chars, i32), Rc<Pattern>>;

thread_local! {
    /// A hit costs the same fuel as a miss, so the cache cannot change a run.
    static CACHE: RefCell<Cache> = RefCell::default();
}

impl Pattern {
    pub fn get(vm: &mut Vm, regex: Value, flags: i32) -> Result<Rc<Self>> {
        let key = (vm.string(regex.object())?, flags);
        vm.burn(key.0.len())?;
        if let Some(pattern) = CACHE.with_borrow(|cache| cache.get(&key).cloned()) {
            return Ok(pattern);
        }
        let source: Vec<char> = code_points(&key.0).map(|(code, _)| to_char(code)).collect();
        let text = String::from_iter(&source);
        let (node, Groups { names, repeats_empty }) = match syntax::parse(&source, flags) {
            Ok(parsed) => parsed,
            Err(Problem::Unsupported) => return Err(vm.unsupported(&format!("regex {text}"))),
            Err(Problem::Invalid(description, index)) => {
                let mut message = format!("{description} near index {index}\n{text}");
                if index < 0 {
                    message = format!("{description}\n{text}");
                } else if (index as usize) < key.0.len() {
                    let blank = |&c: &char| if c == '\t' { c } else { ' ' };
                    let indent: String = source.iter().take(index as usize).map(blank).collect();
                    message += &format!("\n{indent}^");
                }
                return Err(vm.throw("java.util.regex.PatternSyntaxException", &message));
            }
        };
        let automaton = Automaton::new(node, names.len());
        let pattern = Rc::new(Self { source, names, repeats_empty, automaton });
        CACHE.with_borrow_mut(|cache| {
            if cache.len() >= MOST_CACHED {
                cache.clear();
            }
            cache.insert(key, pattern.clone());
        });
        Ok(pattern)
    }

    pub fn group_named(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|own| own == name && !own.is_empty()).map(|at| at + 1)
    }

    pub fn refuse(&self, vm: &mut Vm) -> Stop {
        vm.unsupported(&format!("regex {}", String::from_iter(&self.source)))
    }

    /// The start and end of the match, and then of each group, with -1 for one that took no part.
    ///
    /// The JDK has several ways with a repeated group that matches nothing. For such a pattern, only
    /// whether the whole text matches is certain, and its groups are left out.
    pub fn search(
        &self,
        vm: &mut Vm,
        text: &[u16],
        from: usize,
        mode: Mode,
    ) -> Result<Option<Vec<i32>>> {
        if self.repeats_empty && mode != Mode::Whole {
            return Err(self.refuse(vm));
        }
        let length = text.len().min(1 << 20) as i64;
        let budget = (MOST_STEPS + 8 * length * length).min(Vm::FUEL / STEP_FUEL);
        let mut matcher = Matcher::new(&self.automaton, text, budget);
        let last = if mode == Mode::Anywhere { text.len() } else { from.min(text.len()) };
        let end = (mode == Mode::Whole).then_some(text.len());
        let is_found = (from..=last).any(|start| matcher.matches_at(start, end));
        if matcher.budget < 0 {
            let source = String::from_iter(&self.source);
            return Err(vm.refuse(message!("java.backtracks", regex = source, limit = budget)));
        }
        vm.burn(20 + ((budget - matcher.budget) * STEP_FUEL) as usize)?;
        matcher.slots.truncate(if self.repeats_empty { 2 } else { 2 * self.names.len() + 2 });
        Ok(is_found.then_some(matcher.slots))
    }
}
