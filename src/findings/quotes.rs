//! Finds a quoted field of a CSV file that Hadoop takes for the end of a record.

use memchr::{memchr, memchr2, memmem, memrchr2};
use std::ops::Range;

/// Returns the first quoted field that has a record's end in it, with its quotes.
///
/// `bytes` begin at a line's start. Prose has quotes too, so the field must be quoted as RFC 4180
/// says and must have a neighbour in its row, unless `is_table` says that the file is CSV.
pub fn first_broken_field(
    bytes: &[u8],
    delimiter: Option<&[u8]>,
    is_table: bool,
) -> Option<Range<usize>> {
    let mut from = 0;
    while let Some(found) = memchr(b'"', &bytes[from..]) {
        let open = from + found;
        let begins_field = bytes[..open].last().is_none_or(|&byte| ends_field(byte));
        let close = begins_field.then(|| closing_quote(bytes, open)).flatten();
        let Some(close) = close else {
            // This line is not CSV, so its other quotes open no field either.
            from = open + memchr2(b'\n', b'\r', &bytes[open..])?;
            continue;
        };
        let field = &bytes[open..close];
        let is_broken = match delimiter {
            None => memchr2(b'\n', b'\r', field).is_some(),
            Some(delimiter) => memmem::find(field, delimiter).is_some(),
        };
        from = close + 1;
        if is_broken && (is_table || has_neighbour(&bytes[..open], &bytes[from..])) {
            return Some(open..from);
        }
    }
    None
}

fn is_separator(byte: u8) -> bool {
    matches!(byte, b',' | b';' | b'\t' | b'|')
}

fn ends_field(byte: u8) -> bool {
    is_separator(byte) || matches!(byte, b'\n' | b'\r')
}

/// Two quotes in a row stand for one. Any other quote must end the field.
fn closing_quote(bytes: &[u8], open: usize) -> Option<usize> {
    let mut from = open + 1;
    loop {
        let quote = from + memchr(b'"', &bytes[from..])?;
        match bytes.get(quote + 1) {
            Some(b'"') => from = quote + 2,
            next => return next.is_none_or(|&byte| ends_field(byte)).then_some(quote),
        }
    }
}

/// An indent before the field is no neighbour, and neither is a sentence that goes on after it.
fn has_neighbour(before: &[u8], after: &[u8]) -> bool {
    let row = &before[memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1)..];
    !row.trim_ascii().is_empty()
        || matches!(after, [separator, next, ..] if is_separator(*separator) && !next.is_ascii_whitespace())
}
