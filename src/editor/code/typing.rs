//! What the editor does to one file's text: indenting, imports and completion.

use crate::java::completion::Completion;
use crate::java::outline::{self, TokenKind, is_name_part, matching};
use std::ops::Range;

/// A text with its selection, in bytes.
#[derive(Clone, Debug, PartialEq)]
pub struct Buffer {
    pub text: String,
    pub selection: Range<usize>,
}

/// Line ends become LF, as in a text area, and a BOM goes.
pub fn normalized(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// One level of indentation, as the file has it.
fn indent_unit(text: &str) -> String {
    let is_code = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with('*');
    let indents = text.lines().filter(is_code).map(indent_of).filter(|indent| !indent.is_empty());
    indents.min_by_key(|indent| indent.len()).unwrap_or("    ").to_owned()
}

impl Buffer {
    /// The caret stands after the indentation of a line, which is counted from 1.
    pub fn at_line(text: String, line: u32) -> Self {
        let earlier = text.split_inclusive('\n').take(line.saturating_sub(1) as usize);
        let start: usize = earlier.map(str::len).sum();
        let caret = start + indent_of(&text[start..]).len();
        Self { text, selection: caret..caret }
    }

    pub fn caret(&self) -> usize {
        self.selection.end
    }

    /// The line of the caret, from 1.
    pub fn line(&self) -> u32 {
        self.text[..self.caret()].matches('\n').count() as u32 + 1
    }

    /// What stands on the caret's line before it.
    pub fn line_before(&self, at: usize) -> &str {
        &self.text[line_start(&self.text, at)..at]
    }

    /// Leaves the caret after the new text.
    fn replace(&mut self, range: Range<usize>, new: &str) {
        self.selection = range.start + new.len()..range.start + new.len();
        self.text.replace_range(range, new);
    }

    /// Indents the line that has just been begun, and closes a block that has just been opened.
    pub fn indent_new_line(&mut self) {
        let caret = self.caret();
        let Some(before) = self.text[..caret].strip_suffix('\n') else { return };
        let previous = self.line_before(before.len());
        let indent = indent_of(previous).to_owned();
        let last = outline::code_tokens(previous).last().map(|token| token.text);
        let inner = match last {
            Some("{" | "(") => indent.clone() + &indent_unit(&self.text),
            _ => indent.clone(),
        };
        let blanks = indent_of(&self.text[caret..]).len();
        let rest = self.text[caret + blanks..].split('\n').next().unwrap_or_default();
        let count = |brace| outline::scan(&self.text).filter(|token| token.text == brace).count();
        let closing = match last {
            Some("{") if rest.starts_with('}') => format!("\n{indent}"),
            Some("{") if rest.is_empty() && count("{") > count("}") => format!("\n{indent}}}"),
            _ => String::new(),
        };
        self.replace(caret..caret + blanks, &inner);
        self.text.insert_str(self.caret(), &closing);
    }

    /// Puts a `}` that has just been typed on an empty line below the line that opened its block.
    pub fn align_closing_brace(&mut self) {
        let (caret, typed) = (self.caret(), self.line_before(self.caret()));
        let tokens = outline::code_tokens(&self.text[..caret]);
        let opener = matching(tokens.iter().rev(), "}", "{").filter(|_| typed.trim_start() == "}");
        if let Some(back) = opener.filter(|&back| back > 0) {
            let indent = indent_of(self.line_before(tokens[tokens.len() - 1 - back].start));
            self.replace(caret - typed.len()..caret, &format!("{indent}}}"));
        }
    }

    /// Tab, or with `outward` Shift and Tab.
    pub fn shift(&mut self, outward: bool) {
        let (unit, Range { start, end }) = (indent_unit(&self.text), self.selection.clone());
        if start == end && !outward {
            return self.replace(start..end, &unit);
        }
        let first = line_start(&self.text, start);
        let last = self.text[end..].find('\n').map_or(self.text.len(), |at| end + at);
        // A selection that ends at the start of a line leaves that line out.
        let last = if end > start && self.text[..end].ends_with('\n') { end } else { last };
        let shift = |line: &str| match outward {
            true => line[indent_of(line).len().min(unit.len())..].to_owned(),
            false if line == "\n" => line.to_owned(),
            false => format!("{unit}{line}"),
        };
        let shifted: String = self.text[first..last].split_inclusive('\n').map(shift).collect();
        self.replace(first..last, &shifted);
        let caret = self.caret().saturating_sub(last - end).max(first);
        self.selection = if start == end { caret..caret } else { first..self.caret() };
    }

    /// The dot that the caret follows, and the part of a name between them.
    pub fn member_prefix(&self) -> Option<(usize, &str)> {
        let before = &self.text[..self.caret()];
        let dot = before.trim_end_matches(is_name_part).strip_suffix('.')?.len();
        let last = outline::scan(self.line_before(dot + 1)).last()?;
        (last.kind == TokenKind::Symbol && self.selection.is_empty())
            .then(|| (dot, &before[dot + 1..]))
    }

    /// Puts a member in the place of the name that is being typed.
    pub fn complete(&mut self, member: &Completion) {
        let Some((dot, _)) = self.member_prefix() else { return };
        let rest = self.text[self.caret()..].trim_start_matches(is_name_part);
        let parameters = member.parameters.as_deref().filter(|_| !rest.starts_with('('));
        let call = if parameters.is_some() { "()" } else { "" };
        self.replace(dot + 1..self.text.len() - rest.len(), &format!("{}{call}", member.name));
        if parameters.is_some_and(|parameters| !parameters.is_empty()) {
            self.selection = self.caret() - 1..self.caret() - 1;
        }
    }

    /// Typing `)` before a `)` that is then one too many steps over it, as completion has added it.
    pub fn merge_closing_parenthesis(&mut self) {
        let caret = self.caret();
        let line = self.text[line_start(&self.text, caret)..].lines().next().unwrap_or_default();
        let count = |bracket| outline::scan(line).filter(|token| token.text == bracket).count();
        if self.text[caret..].starts_with(')') && count(")") > count("(") {
            self.text.remove(caret);
        }
    }
}

/// The members that fit what has been typed: first those that begin with it, then those with such a word.
pub fn fitting<'a>(members: &'a [Completion], typed: &str) -> Vec<&'a Completion> {
    let lower = typed.to_lowercase();
    let rank = |member: &'a Completion| {
        let at = member.name.to_lowercase().find(&lower)?;
        let is_in_word =
            !member.name.get(at..).is_some_and(|it| it.starts_with(char::is_uppercase));
        Some(((member.name != typed, at > 0, at > 0 && is_in_word), member))
    };
    let mut ranked: Vec<_> = members.iter().filter_map(rank).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, member)| member).collect()
}

/// The text with an import of `class`, in order among the others.
pub fn with_import(text: &str, class: &str) -> String {
    let tokens = outline::code_tokens(text);
    let heading: Vec<_> = outline::declarations(&tokens)
        .take_while(|it| it.has("package") || it.has("import"))
        .collect();
    let imports = heading.iter().filter_map(|it| Some((outline::joined(it.after("import")?), it)));
    let imports: Vec<_> = imports.collect();
    let line = format!("import {class};");
    let after = |end: usize| {
        let is_comment = text[end..].trim_start_matches([' ', '\t']).starts_with("//");
        if is_comment { text[end..].find('\n').map_or(text.len(), |at| end + at) } else { end }
    };
    let (at, new) = match (imports.iter().find(|(name, _)| **name >= *class), heading.last()) {
        _ if imports.iter().any(|(name, _)| name == class) => return text.to_owned(),
        (Some((_, next)), _) => (next.start(), format!("{line}\n")),
        (None, Some(last)) if imports.is_empty() => (after(last.end()), format!("\n\n{line}")),
        (None, Some(last)) => (after(last.end()), format!("\n{line}")),
        (None, None) => (0, format!("{line}\n\n")),
    };
    [&text[..at], &new, &text[at..]].concat()
}
