//! String and StringTokenizer.

use super::{ILLEGAL_ARGUMENT, Natives, STRING_INDEX, character};
use super::{charge, code_points, new_string, span};
use crate::java::{Env, Result, Slot, Value, Vm};
use std::ops::Range;

pub const NATIVES: Natives = &[
    ("java.lang.String.$new", from_chars),
    ("java.lang.String.length", |env, a| Ok((env.chars(a[0].object())?.len() as i32).into())),
    ("java.lang.String.isEmpty", |env, a| Ok(env.chars(a[0].object())?.is_empty().into())),
    ("java.lang.String.charAt", |env, a| {
        let index = a[1].int();
        match env.chars(a[0].object())?.get(index as usize) {
            Some(&c) => Ok(c.into()),
            None => Err(env.throw(STRING_INDEX, &format!("String index out of range: {index}"))),
        }
    }),
    ("java.lang.String.codePointAt", |env, a| {
        let (text, index) = (env.string(a[0].object())?, a[1].int());
        match text.get(index as usize..).and_then(|rest| code_points(rest).next()) {
            Some((code, _)) => Ok((code as i32).into()),
            None => Err(env.throw(STRING_INDEX, &format!("index {index}, length {}", text.len()))),
        }
    }),
    ("java.lang.String.equals", |env, a| {
        if a[1].object().is_null() || !env.is_string(a[1].object()) {
            return Ok(false.into());
        }
        with_two(env, a, |a, b| a == b)
    }),
    ("java.lang.String.hashCode", |env, a| {
        let text = env.chars(a[0].object())?;
        let hash = text.iter().fold(0i32, |hash, &c| hash.wrapping_mul(31).wrapping_add(c.into()));
        let length = text.len();
        charge(env, length).map(|()| hash.into())
    }),
    ("java.lang.String.compareTo", |env, a| with_two(env, a, compare)),
    ("java.lang.String.compareToIgnoreCase", |env, a| with_two(env, a, compare_ignoring_case)),
    ("java.lang.String.startsWith", |env, a| {
        let from = a.get(2).map_or(0, |from| from.int() as usize);
        with_two(env, a, |text, part| text.get(from..).is_some_and(|rest| rest.starts_with(part)))
    }),
    ("java.lang.String.endsWith", |env, a| with_two(env, a, |text, part| text.ends_with(part))),
    ("java.lang.String.indexOf(int)", |env, a| search_char(env, a, true)),
    ("java.lang.String.indexOf(int,int)", |env, a| search_char(env, a, true)),
    ("java.lang.String.indexOf", |env, a| search_text(env, a, true)),
    ("java.lang.String.lastIndexOf(int)", |env, a| search_char(env, a, false)),
    ("java.lang.String.lastIndexOf(int,int)", |env, a| search_char(env, a, false)),
    ("java.lang.String.lastIndexOf", |env, a| search_text(env, a, false)),
    ("java.lang.String.substring", |env, a| {
        let length = env.chars(a[0].object())?.len() as i32;
        let (begin, end) = (a[1].int(), a.get(2).map_or(length, |end| end.int()));
        if begin < 0 || begin > end || end > length {
            let message = format!("begin {begin}, end {end}, length {length}");
            return Err(env.throw(STRING_INDEX, &message));
        }
        part(env, a[0], |_| begin as usize..end as usize)
    }),
    ("java.lang.String.trim", |env, a| part(env, a[0], trimmed)),
    ("java.lang.String.stripLeading", |env, a| {
        part(env, a[0], |text| text.iter().take_while(|&&c| is_space(c)).count()..text.len())
    }),
    ("java.lang.String.stripTrailing", |env, a| {
        part(env, a[0], |text| 0..text.iter().rposition(|&c| !is_space(c)).map_or(0, |at| at + 1))
    }),
    ("java.lang.String.repeat", |env, a| {
        let (text, count) = (env.string(a[0].object())?, a[1].int());
        if count < 0 {
            return Err(env.throw(ILLEGAL_ARGUMENT, &format!("count is negative: {count}")));
        }
        env.reserve((2 * text.len()).saturating_mul(count as usize))?;
        new_string(env, &text.repeat(count as usize))
    }),
    ("java.lang.String.replaceText", replace),
    ("java.lang.String.toLowerCase", |env, a| change_case(env, a[0], false)),
    ("java.lang.String.toUpperCase", |env, a| change_case(env, a[0], true)),
    ("java.lang.String.intern", |env, a| Ok(env.intern(a[0].object())?.into())),
    ("java.lang.String.toCharArray", |env, a| {
        let chars = env.chars(a[0].object())?.to_vec();
        charge(env, chars.len())?;
        Ok(env.new_chars(chars).into())
    }),
    ("java.lang.String.valueOf(char)", |env, a| new_string(env, &[a[0].char()])),
    ("java.io.BufferedReader.endOfLine", |env, a| {
        let rest = env.chars(a[0].object())?.iter().skip(a[1].int() as usize);
        Ok((a[1].int() + rest.take_while(|&&c| c != 10 && c != 13).count() as i32).into())
    }),
    ("java.util.StringTokenizer.hasMoreTokens", |env, a| {
        Ok(with_tokens(env, a[0], |tokens| tokens.skip_delimiters())?.into())
    }),
    ("java.util.StringTokenizer.countTokens", |env, a| {
        let (count, length) =
            with_tokens(env, a[0], |tokens| (tokens.count() as i32, tokens.text.len()))?;
        charge(env, length).map(|()| count.into())
    }),
    ("java.util.StringTokenizer.nextToken", |env, a| {
        let Some(token) = with_tokens(env, a[0], |tokens| tokens.next())? else {
            return Err(env.throw_bare("java.util.NoSuchElementException"));
        };
        env.set(a[0].object(), POSITION, (token.end as i32).into());
        let text = env.get(a[0].object(), TEXT);
        part(env, text, |_| token)
    }),
];

fn is_space(c: u16) -> bool {
    character::is_whitespace(c.into())
}

pub fn trimmed(text: &[u16]) -> Range<usize> {
    let start = text.iter().take_while(|&&c| c <= 32).count();
    start..text.iter().rposition(|&c| c > 32).map_or(start, |at| at + 1)
}

fn from_chars(env: &mut Env, a: &[Value]) -> Result<Value> {
    let chars = env.char_array(a[0].object())?;
    let size = chars.len();
    let (offset, count) = if a.len() > 1 { (a[1].int(), a[2].int()) } else { (0, size as i32) };
    let Some(range) = span(offset, count, size) else {
        let message = format!("offset {offset}, count {count}, length {size}");
        return Err(env.throw(STRING_INDEX, &message));
    };
    let text = chars[range].into();
    charge(env, count as usize)?;
    Ok(env.new_string_from(text).into())
}

fn with_two<T: Into<Value>>(
    vm: &mut Vm,
    a: &[Value],
    function: impl FnOnce(&[u16], &[u16]) -> T,
) -> Result<Value> {
    let (first, second) = (vm.string(a[0].object())?, vm.string(a[1].object())?);
    charge(vm, first.len().min(second.len()))?;
    Ok(function(&first, &second).into())
}

/// The whole of a string is the same object, and an empty part is the literal `""`, as `==` shows.
fn part(vm: &mut Vm, string: Value, choose: impl FnOnce(&[u16]) -> Range<usize>) -> Result<Value> {
    let text = vm.string(string.object())?;
    let range = choose(&text);
    if range.len() == text.len() { Ok(string) } else { new_part(vm, &text[range]) }
}

pub fn new_part(vm: &mut Vm, chars: &[u16]) -> Result<Value> {
    let string = new_string(vm, chars)?;
    if chars.is_empty() { Ok(vm.intern(string.object())?.into()) } else { Ok(string) }
}

fn compare(a: &[u16], b: &[u16]) -> i32 {
    match a.iter().zip(b).find(|(x, y)| x != y) {
        Some((&x, &y)) => i32::from(x) - i32::from(y),
        None => a.len() as i32 - b.len() as i32,
    }
}

/// The JDK compares whole code points only if neither string is all Latin-1.
fn compare_ignoring_case(a: &[u16], b: &[u16]) -> i32 {
    let by_code_point = [a, b].iter().all(|text| text.iter().any(|&c| c > 255));
    let fold = |code| character::to_lower(character::to_upper(code)) as i32;
    let [x, y] = [a, b].map(|text| -> Vec<i32> {
        match by_code_point {
            true => code_points(text).map(|(code, _)| fold(code)).collect(),
            false => text.iter().map(|&c| fold(c.into())).collect(),
        }
    });
    let difference = x.iter().zip(&y).map(|(x, y)| x - y).find(|&difference| difference != 0);
    difference.unwrap_or(a.len() as i32 - b.len() as i32)
}

fn search_char(vm: &mut Vm, a: &[Value], forward: bool) -> Result<Value> {
    let code = a[1].int() as u32;
    match (u16::try_from(code), char::from_u32(code)) {
        (Ok(unit), _) => search(vm, a, &[unit], forward),
        (_, Some(c)) => search(vm, a, c.encode_utf16(&mut [0; 2]), forward),
        _ => Ok((-1).into()),
    }
}

fn search_text(vm: &mut Vm, a: &[Value], forward: bool) -> Result<Value> {
    let part = vm.string(a[1].object())?;
    search(vm, a, &part, forward)
}

fn search(vm: &mut Vm, a: &[Value], part: &[u16], forward: bool) -> Result<Value> {
    let text = vm.string(a[0].object())?;
    let (length, from) = (text.len() as i32, a.get(2).map(|from| from.int()));
    let step = if forward { 1 } else { -1 };
    let last = length - part.len() as i32;
    let mut at =
        if forward { from.unwrap_or(0).clamp(0, length) } else { from.unwrap_or(last).min(last) };
    let start = at;
    while (0..=last).contains(&at) && !occurs_at(vm, &text, at as usize, part)? {
        at += step;
    }
    charge(vm, at.abs_diff(start) as usize)?;
    Ok(if (0..=last).contains(&at) { at } else { -1 }.into())
}

fn occurs_at(vm: &mut Vm, text: &[u16], at: usize, part: &[u16]) -> Result<bool> {
    if part.first().is_some_and(|first| text.get(at) != Some(first)) {
        return Ok(false);
    }
    charge(vm, part.len())?;
    Ok(text[at..].starts_with(part))
}

fn replace(env: &mut Env, a: &[Value]) -> Result<Value> {
    let (text, old) = (env.string(a[0].object())?, env.string(a[1].object())?);
    let new = env.string(a[2].object())?;
    let (mut out, mut at, mut changed) = (Vec::with_capacity(text.len()), 0, false);
    while at <= text.len() {
        let found = occurs_at(env, &text, at, &old)?;
        if found {
            env.reserve(2 * (out.len() + new.len()))?;
            out.extend_from_slice(&new);
            at += old.len();
            changed = true;
        }
        if !found || old.is_empty() {
            out.extend(text.get(at));
            at += 1;
        }
    }
    charge(env, text.len())?;
    if changed { new_part(env, &out) } else { Ok(a[0]) }
}

fn change_case(vm: &mut Vm, string: Value, upper: bool) -> Result<Value> {
    let text = vm.string(string.object())?;
    let changed = with_case(&text, upper);
    charge(vm, text.len())?;
    if *changed == *text { Ok(string) } else { new_string(vm, &changed) }
}

pub fn with_case(text: &[u16], upper: bool) -> Vec<u16> {
    if text.iter().all(|&c| c < 128) {
        let change = if upper { u8::to_ascii_uppercase } else { u8::to_ascii_lowercase };
        return text.iter().map(|&c| change(&(c as u8)).into()).collect();
    }
    // Lone surrogates become U+FFFD on the way through Rust's strings, and are put back after.
    let lossy = String::from_utf16_lossy(text);
    let changed = if upper { lossy.to_uppercase() } else { lossy.to_lowercase() };
    let mut originals = code_points(text).filter(|&(c, _)| c == 0xfffd || c >> 11 == 0x1b);
    let restore = |c| if c == 0xfffd { originals.next().map_or(c, |o| o.0 as u16) } else { c };
    changed.encode_utf16().map(restore).collect()
}

// The fields of StringTokenizer.
const TEXT: Slot = Slot(0);
const DELIMITERS: Slot = Slot(1);
const RETURNS_DELIMITERS: Slot = Slot(2);
const POSITION: Slot = Slot(3);

struct Tokens<'a> {
    text: &'a [u16],
    delimiters: &'a [u16],
    /// A bit for each delimiter below 64, which the usual ones are.
    low_delimiters: u64,
    returns_delimiters: bool,
    at: usize,
}

fn with_tokens<T>(vm: &Vm, this: Value, use_them: impl FnOnce(&mut Tokens) -> T) -> Result<T> {
    let this = this.object();
    let (text, delimiters) = (vm.get(this, TEXT).object(), vm.get(this, DELIMITERS).object());
    let (text, delimiters) = (vm.chars(text)?, vm.chars(delimiters)?);
    let low = delimiters.iter().filter(|&&c| c < 64);
    let low_delimiters = low.fold(0, |bits, c| bits | 1 << c);
    let returns_delimiters = vm.get(this, RETURNS_DELIMITERS).bool();
    let at = vm.get(this, POSITION).int() as usize;
    Ok(use_them(&mut Tokens { text, delimiters, low_delimiters, returns_delimiters, at }))
}

impl Tokens<'_> {
    /// The length of the delimiter at the position, or 0.
    #[inline(always)]
    fn delimiter(&self) -> usize {
        match self.text.get(self.at..) {
            Some(&[c @ ..64, ..]) => (self.low_delimiters >> c & 1) as usize,
            Some([_, ..]) if self.low_delimiters.count_ones() as usize == self.delimiters.len() => {
                0
            }
            Some(&[high @ 0xd800..0xdc00, low @ 0xdc00..0xe000, ..]) => {
                2 * usize::from(self.delimiters.windows(2).any(|pair| pair == [high, low]))
            }
            Some([0xd800..0xe000, ..]) => 0,
            Some([c, ..]) => self.delimiters.contains(c).into(),
            _ => 0,
        }
    }

    /// Returns whether a token follows.
    fn skip_delimiters(&mut self) -> bool {
        while let (false, length @ 1..) = (self.returns_delimiters, self.delimiter()) {
            self.at += length;
        }
        self.at < self.text.len()
    }
}

impl Iterator for Tokens<'_> {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        if !self.skip_delimiters() {
            return None;
        }
        let start = self.at;
        while self.at < self.text.len() && self.delimiter() == 0 {
            self.at += 1;
        }
        if self.at == start {
            self.at += self.delimiter();
        }
        Some(start..self.at)
    }
}
