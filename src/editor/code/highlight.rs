//! Java text as lines of coloured pieces.

use crate::java::outline::{self, TokenKind};
use std::ops::Range;

/// The rest of a line with more pieces is plain, so that drawing it takes little time.
const MOST_PIECES: usize = 400;

/// A piece of a line, with its CSS class if it has a colour.
pub type Piece<'a> = (Option<&'static str>, &'a str);

/// The pieces of these lines, which are counted from 0.
pub fn lines(text: &str, wanted: Range<usize>) -> Vec<Vec<Piece<'_>>> {
    let class = |kind| match kind {
        TokenKind::Keyword => Some("keyword"),
        TokenKind::Quoted | TokenKind::Number => Some("literal"),
        TokenKind::Comment => Some("comment"),
        TokenKind::Name | TokenKind::Symbol => None,
    };
    let coloured = outline::scan(text).filter_map(|token| Some((class(token.kind)?, token)));
    let (mut coloured, mut lines, mut start) = (coloured.peekable(), Vec::new(), 0);
    for (index, line) in text.split('\n').enumerate().take(wanted.end) {
        let (mut at, end) = (start, start + line.len());
        start = end + 1;
        if index < wanted.start {
            continue;
        }
        let mut pieces = Vec::new();
        while at < end {
            while coloured.next_if(|(_, token)| token.end() <= at).is_some() {}
            let (class, until) = match coloured.peek().filter(|_| pieces.len() < MOST_PIECES) {
                Some((class, token)) if token.start <= at => (Some(*class), token.end().min(end)),
                Some((_, token)) => (None, token.start.min(end)),
                None => (None, end),
            };
            pieces.push((class, &text[at..until]));
            at = until;
        }
        lines.push(pieces);
    }
    lines
}

/// The line that needs the most room, if a tab takes four columns and other wide characters two.
pub fn widest_line(text: &str) -> &str {
    let width = |c: char| if c == '\t' { 4 } else { 1 + usize::from(!c.is_ascii()) };
    text.lines().max_by_key(|line| line.chars().map(width).sum::<usize>()).unwrap_or_default()
}
