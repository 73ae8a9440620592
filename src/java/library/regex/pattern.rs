//! Compiled patterns, and texts in the form that they search.

use super::syntax::{self, Problem};
use crate::java::library::{charge, code_points};
use crate::java::{Chars, Result, Stop, Value, Vm};
use fancy_regex::{Regex, RegexBuilder};
use rustc_hash::FxHashMap;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

const MOST_BACKTRACKS: usize = 1_000_000;
const MOST_CACHED: usize = 256;
/// Rust's strings cannot hold a lone surrogate, so the last 2,048 private code points stand in.
const LONE_SURROGATES: u32 = 0x10f800;

pub fn to_char(code: u32) -> char {
    let stand_in = || char::from_u32(LONE_SURROGATES + (code & 0x7ff));
    char::from_u32(code).or_else(stand_in).unwrap_or_default()
}

pub struct Subject {
    text: String,
    /// The byte offset of each char index. Empty for ASCII.
    offsets: Vec<usize>,
    has_line_breaks: bool,
}

impl Subject {
    pub fn of(vm: &mut Vm, string: Value) -> Result<Self> {
        let chars = vm.string(string.object())?;
        charge(vm, chars.len())?;
        let (mut text, mut offsets) = (String::with_capacity(chars.len()), Vec::new());
        let ascii = chars.iter().all(|&c| c < 128);
        for (code, length) in code_points(&chars) {
            let start = text.len();
            text.push(to_char(code));
            if !ascii {
                offsets.extend(&[start, text.len()][..length]);
            }
        }
        offsets.extend((!ascii).then_some(text.len()));
        let has_line_breaks = chars.iter().any(|c| matches!(c, 10 | 13 | 0x85 | 0x2028 | 0x2029));
        Ok(Self { text, offsets, has_line_breaks })
    }

    fn offset(&self, index: usize) -> Option<usize> {
        match self.offsets.is_empty() {
            true => (index <= self.text.len()).then_some(index),
            false => self.offsets.get(index).copied(),
        }
    }

    fn index(&self, offset: usize) -> i32 {
        match self.offsets.is_empty() {
            true => offset as i32,
            false => self.offsets.partition_point(|&at| at <= offset) as i32 - 1,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Anywhere,
    AtStart,
    Whole,
}

pub struct Pattern {
    source: Vec<char>,
    flags: i32,
    /// One for each group, and empty where the group has none.
    pub names: Vec<String>,
    repeats_empty: bool,
    /// For each mode, without and with the look-around that `^` and `$` need at line breaks.
    compiled: [[OnceCell<Option<Regex>>; 2]; 3],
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
        let (names, repeats_empty) = match syntax::translate(&source, flags, false) {
            Ok(translation) => (translation.names, translation.repeats_empty),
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
        let pattern =
            Rc::new(Self { source, flags, names, repeats_empty, compiled: <_>::default() });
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

    fn compile(&self, mode: Mode, line_breaks: bool) -> Option<Regex> {
        let body = syntax::translate(&self.source, self.flags, line_breaks).ok()?.regex;
        let regex = match mode {
            Mode::Anywhere => body,
            Mode::AtStart => format!(r"\A(?:{body})"),
            Mode::Whole => format!(r"\A(?:{body})\z"),
        };
        RegexBuilder::new(&regex).backtrack_limit(MOST_BACKTRACKS).build().ok()
    }

    /// The start and end of the match, and then of each group, with -1 for one that took no part.
    ///
    /// Engines differ over a repeated group that matches nothing. For such a pattern, only whether
    /// the whole text matches is certain, and its groups are left out.
    pub fn search(
        &self,
        vm: &mut Vm,
        subject: &Subject,
        from: usize,
        mode: Mode,
        with_groups: bool,
    ) -> Result<Option<Vec<i32>>> {
        let Some(from) = subject.offset(from) else { return Ok(None) };
        let line_breaks = subject.has_line_breaks && self.source.iter().any(|&c| "^$Z".contains(c));
        let regex = self.compiled[mode as usize][usize::from(line_breaks)]
            .get_or_init(|| self.compile(mode, line_breaks));
        let Some(regex) = regex.as_ref().filter(|_| !self.repeats_empty || mode == Mode::Whole)
        else {
            return Err(self.refuse(vm));
        };
        let text = subject.text.as_str();
        let bounds = |found: Option<fancy_regex::Match>| {
            found.map_or([-1; 2], |found| [found.start(), found.end()].map(|at| subject.index(at)))
        };
        let found: std::result::Result<Option<Vec<i32>>, _> =
            if with_groups && !self.names.is_empty() && !self.repeats_empty {
                let groups = regex.captures_from_pos(text, from);
                groups.map(|all| Some(all?.iter().flat_map(bounds).collect()))
            } else {
                regex.find_from_pos(text, from).map(|found| Some(bounds(Some(found?)).to_vec()))
            };
        let found = found.map_err(|_| {
            let regex = String::from_iter(&self.source);
            vm.refuse(message!("java.backtracks", regex = regex, limit = MOST_BACKTRACKS))
        })?;
        let end = found.as_ref().and_then(|bounds| subject.offset(bounds[1] as usize));
        vm.burn(20 + end.unwrap_or(text.len()).saturating_sub(from))?;
        Ok(found)
    }
}
