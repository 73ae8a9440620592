//! Pattern, and the methods of String that take a regex.

mod class;
mod matcher;
mod pattern;
mod syntax;

use super::string::new_part;
use super::{ILLEGAL_ARGUMENT, INDEX, Natives, charge};
use crate::java::{Prim, Result, Value, Vm};
use pattern::{Mode, Pattern};
use std::ops::Range;

pub const NATIVES: Natives = &[
    ("java.lang.String.matches", |env, a| {
        let (pattern, text) = (Pattern::get(env, a[1], 0)?, env.string(a[0].object())?);
        Ok(pattern.search(env, &text, 0, Mode::Whole)?.is_some().into())
    }),
    ("java.lang.String.split", |env, a| split(env, a[1], 0, a[0], a.get(2).map_or(0, |n| n.int()))),
    ("java.util.regex.Pattern.split", |env, a| split(env, a[0], a[1].int(), a[2], a[3].int())),
    ("java.util.regex.Pattern.countGroups", |env, a| {
        Ok((Pattern::get(env, a[0], a[1].int())?.names.len() as i32).into())
    }),
    ("java.util.regex.Pattern.groupNamed", |env, a| {
        let (pattern, name) =
            (Pattern::get(env, a[0], a[1].int())?, env.rust_string(a[2].object())?);
        Ok(pattern.group_named(&name).map_or(-1, |group| group as i32).into())
    }),
    ("java.util.regex.Pattern.search", |env, a| {
        let pattern = Pattern::get(env, a[0], a[1].int())?;
        let text = env.string(a[2].object())?;
        let mode = [Mode::Anywhere, Mode::AtStart, Mode::Whole][a[4].int() as usize];
        Ok(match pattern.search(env, &text, a[3].int() as usize, mode)? {
            Some(bounds) => {
                env.new_prim_array(Prim::Int, bounds.into_iter().map(Value::from).collect()).into()
            }
            None => Value::NULL,
        })
    }),
    ("java.util.regex.Pattern.expand", |env, a| {
        let (pattern, text) = (Pattern::get(env, a[0], a[1].int())?, env.string(a[2].object())?);
        let bounds: Vec<i32> = env.values(a[3].object())?.iter().map(|bound| bound.int()).collect();
        let mut out = Vec::new();
        expand(env, &pattern, &text, &bounds, a[4], &mut out)?;
        new_part(env, &out)
    }),
    ("java.util.regex.Pattern.replace", |env, a| {
        let (pattern, text) = (Pattern::get(env, a[0], a[1].int())?, env.string(a[2].object())?);
        let (mut out, mut done) = (Vec::new(), None);
        each_match(env, &pattern, &text, |vm, bounds| {
            out.extend_from_slice(&text[done.unwrap_or(0)..bounds[0] as usize]);
            expand(vm, &pattern, &text, bounds, a[3], &mut out)?;
            done = Some(bounds[1] as usize);
            Ok(a[4].bool())
        })?;
        let Some(done) = done else { return Ok(a[2]) };
        out.extend_from_slice(&text[done..]);
        new_part(env, &out)
    }),
];

/// Goes on while `visit` returns true.
fn each_match(
    vm: &mut Vm,
    pattern: &Pattern,
    text: &[u16],
    mut visit: impl FnMut(&mut Vm, &[i32]) -> Result<bool>,
) -> Result<()> {
    let mut from = 0;
    while let Some(bounds) = pattern.search(vm, text, from, Mode::Anywhere)? {
        from = bounds[1] as usize + usize::from(bounds[0] == bounds[1]);
        if !visit(vm, &bounds)? {
            break;
        }
    }
    Ok(())
}

/// What most mappers split at, found without compiling anything.
enum Separator {
    Char(u16),
    Whitespace,
    WhitespaceRun,
}

fn simple_separator(regex: &[u16]) -> Option<Separator> {
    let ascii = |c: u16| u8::try_from(c).map_or('\0', char::from);
    match *regex {
        [c] if !".$|()[{^?*+\\".contains(ascii(c)) && c >> 11 != 0x1b => Some(Separator::Char(c)),
        [0x5c, c] if ascii(c).is_ascii_punctuation() => Some(Separator::Char(c)),
        [0x5c, c] if ascii(c) == 't' => Some(Separator::Char(9)),
        [0x5c, c] if ascii(c) == 's' => Some(Separator::Whitespace),
        [0x5c, c, 0x2b] if ascii(c) == 's' => Some(Separator::WhitespaceRun),
        _ => None,
    }
}

fn split(vm: &mut Vm, regex: Value, flags: i32, string: Value, limit: i32) -> Result<Value> {
    let text = vm.string(string.object())?;
    let (mut parts, mut start) = (Vec::<Range<usize>>::with_capacity(16), 0);
    // Returns whether more parts are wanted.
    let mut cut = |gap: Range<usize>| {
        if gap.end > 0 && limit != 1 {
            parts.push(start..gap.start);
            start = gap.end;
        }
        limit <= 0 || parts.len() + 1 < limit as usize
    };
    if let Some(separator) = simple_separator(vm.chars(regex.object())?).filter(|_| flags == 0) {
        let fits = |c: &u16| match separator {
            Separator::Char(wanted) => *c == wanted,
            _ => matches!(c, 9..=13 | 32),
        };
        let mut at = 0;
        while let Some(found) = text[at..].iter().position(fits).map(|offset| at + offset) {
            at = found + 1;
            if let Separator::WhitespaceRun = separator {
                at += text[at..].iter().take_while(|c| fits(c)).count();
            }
            if !cut(found..at) {
                break;
            }
        }
    } else {
        let pattern = Pattern::get(vm, regex, flags)?;
        each_match(vm, &pattern, &text, |_, at| Ok(cut(at[0] as usize..at[1] as usize)))?;
    }
    charge(vm, text.len() + 8 * parts.len())?;
    if parts.is_empty() {
        return Ok(vm.new_strings(vec![string]).into());
    }
    parts.push(start..text.len());
    while limit == 0 && parts.pop_if(|part| part.start == part.end).is_some() {}
    vm.reserve(32 * parts.len())?;
    let mut strings = Vec::with_capacity(parts.len());
    for part in parts {
        strings.push(new_part(vm, &text[part])?);
    }
    Ok(vm.new_strings(strings).into())
}

/// Appends a replacement, with its `$1`, `${name}` and `\$` resolved.
fn expand(
    vm: &mut Vm,
    pattern: &Pattern,
    text: &[u16],
    bounds: &[i32],
    replacement: Value,
    out: &mut Vec<u16>,
) -> Result<()> {
    let replacement = vm.string(replacement.object())?;
    let mut chars = replacement.iter().copied().peekable();
    let digit = |c: u16| (0x30..0x3a).contains(&c).then(|| usize::from(c - 0x30));
    let illegal = |vm: &mut Vm, message: &str| Err(vm.throw(ILLEGAL_ARGUMENT, message));
    while let Some(c) = chars.next() {
        if c != u16::from(b'$') {
            match if c == u16::from(b'\\') { chars.next() } else { Some(c) } {
                Some(c) => out.push(c),
                None => return illegal(vm, "character to be escaped is missing"),
            }
            continue;
        }
        let group = match chars.next() {
            None => return illegal(vm, "Illegal group reference: group index is missing"),
            Some(0x7b) => {
                let name: Vec<u16> = chars.by_ref().take_while(|&c| c != 0x7d).collect();
                let name = String::from_utf16_lossy(&name);
                let closed = replacement.contains(&0x7d);
                match pattern.group_named(&name).filter(|_| closed) {
                    Some(group) => group,
                    None => return Err(vm.unsupported(&format!("replacement ${{{name}"))),
                }
            }
            Some(c) => {
                let Some(mut group) = digit(c) else {
                    return illegal(vm, "Illegal group reference");
                };
                while let Some(next) = chars.peek().and_then(|&c| digit(c)) {
                    if 10 * group + next > pattern.names.len() {
                        break;
                    }
                    group = 10 * group + next;
                    chars.next();
                }
                group
            }
        };
        match bounds.get(2 * group..2 * group + 2) {
            Some(&[start, end]) if start >= 0 => {
                out.extend_from_slice(&text[start as usize..end as usize])
            }
            Some(_) => {}
            None if group <= pattern.names.len() => return Err(pattern.refuse(vm)),
            None => return Err(vm.throw(INDEX, &format!("No group {group}"))),
        }
        vm.reserve(2 * out.len())?;
    }
    vm.reserve(2 * out.len())
}
