//! Tells from a file's first bytes whether it is text, and in which encoding.

use crate::i18n::encodings;
use memchr::memmem;

/// The number of first bytes by which a file is judged.
const HEAD: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Text in which a line end is the byte that Hadoop looks for.
    Text,
    /// UTF-16 or UTF-32, by the name that `iconv` has for it.
    WideText(&'static str),
    /// The format's name, or `binary` if no signature is known.
    Binary(&'static str),
}

/// Returns the kind of content, and how many of the first bytes show it.
pub fn classify(bytes: &[u8]) -> (Content, usize) {
    let head = &bytes[..bytes.len().min(HEAD)];
    if let Some((format, length)) = signature(head) {
        return (Content::Binary(format), length);
    }
    if let Some((encoding, length)) = wide_encoding(head) {
        return (Content::WideText(encoding), length);
    }
    let controls = head.iter().filter(|&&byte| is_binary_control(byte)).count();
    let is_binary = match is_utf8(head) {
        // A single NUL may separate fields, but numbers in binary have runs of them.
        true => controls * 10 >= head.len() && memmem::find(head, b"\0\0").is_some(),
        false => controls >= 2 && controls * 50 >= head.len(),
    };
    if is_binary { (Content::Binary("binary"), head.len().min(16)) } else { (Content::Text, 0) }
}

/// Text has line ends, tabs and escapes, and Hive's separators 01 to 03, but none of these.
fn is_binary_control(byte: u8) -> bool {
    matches!(byte, 0x00 | 0x04..=0x08 | 0x0e..=0x19 | 0x7f)
}

/// The last character may be incomplete, since `bytes` may be only a file's beginning.
fn is_utf8(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).err().is_none_or(|error| error.error_len().is_none())
}

/// Text can begin with the letters of a signature too, so those count only before binary data.
fn signature(head: &[u8]) -> Option<(&'static str, usize)> {
    let has_controls = head.iter().copied().any(is_binary_control);
    Some(match head {
        [0x1f, 0x8b, 0x08, ..] => ("gzip", 3),
        [b'B', b'Z', b'h', b'1'..=b'9', rest @ ..]
            if rest.starts_with(b"1AY&SY") || rest.starts_with(b"\x17rE8P\x90") =>
        {
            ("bzip2", 4)
        }
        [0x78, 0x9c | 0xda, ..] if !is_utf8(head) && (has_controls || head[1] == 0x9c) => {
            ("zlib", 2)
        }
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => ("zip", 4),
        [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => ("xz", 6),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => ("Zstandard", 4),
        [0x04, 0x22, 0x4d, 0x18, ..] => ("LZ4", 4),
        [0x89, b'L', b'Z', b'O', 0, ..] => ("LZO", 5),
        [b'7', b'z', 0xbc, 0xaf, 0x27, 0x1c, ..] => ("7z", 6),
        [b'R', b'a', b'r', b'!', 0x1a, 0x07, ..] => ("RAR", 6),
        [b'S', b'E', b'Q', 4..=6, ..] => ("SequenceFile", 4),
        [b'O', b'b', b'j', 1, ..] if has_controls || memmem::find(head, b"avro.").is_some() => {
            ("Avro", 4)
        }
        [b'P', b'A', b'R', b'1', ..] if has_controls => ("Parquet", 4),
        [b'O', b'R', b'C', ..] if has_controls => ("ORC", 3),
        [b'R', b'C', b'F', 1, ..] if has_controls => ("RCFile", 4),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => ("Office", 4),
        [b'%', b'P', b'D', b'F', b'-', b'1' | b'2', b'.', ..] => ("PDF", 5),
        [0x89, b'P', b'N', b'G', ..] => ("PNG", 4),
        [0xff, 0xd8, 0xff, ..] => ("JPEG", 3),
        _ if has_controls && head.get(257..262) == Some(b"ustar") => ("tar", 262),
        _ => return None,
    })
}

fn wide_encoding(head: &[u8]) -> Option<(&'static str, usize)> {
    match head {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Some(("UTF-32", 4)),
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Some(("UTF-16", 2)),
        _ => {
            let little = is_utf16(head, u16::from_le_bytes).then_some("UTF-16LE");
            let name =
                little.or_else(|| is_utf16(head, u16::from_be_bytes).then_some("UTF-16BE"))?;
            Some((name, head.len().min(8)))
        }
    }
}

/// Without a byte order mark, UTF-16 shows by the NUL beside each ASCII character.
fn is_utf16(head: &[u8], unit: fn([u8; 2]) -> u16) -> bool {
    let text = encodings::utf_16(head, unit);
    // The head may end within a character.
    let text = text.strip_suffix('\u{fffd}').unwrap_or(&text);
    let is_odd = |c: char| c == '\u{fffd}' || c.is_control() && !c.is_ascii_whitespace();
    if text.contains(is_odd) {
        return false;
    }
    let ascii = text.chars().filter(char::is_ascii).count();
    let line_feeds = text.matches('\n').count();
    let has_only_wide_line_feeds = line_feeds == memchr::memchr_iter(b'\n', head).count();
    ascii >= 2 && ascii * 5 >= text.chars().count() * 4
        || line_feeds > 0 && has_only_wide_line_feeds
        || text.contains(['\n', ' ', ',', '\t']) && !is_utf8(head) && head.len().is_multiple_of(2)
}

/// Guesses the encoding of a line that is not UTF-8, and returns it with the line decoded.
pub fn guess_encoding(line: &[u8]) -> Option<(&'static str, String)> {
    let runs = || line.split(u8::is_ascii).filter(|run| !run.is_empty());
    // Chinese characters are pairs of high bytes, whereas accented letters mostly stand alone.
    let paired: usize = runs().map(<[u8]>::len).filter(|&length| length > 1).sum();
    if paired > runs().filter(|run| run.len() == 1).count()
        && let Some(chinese) = encodings::gb18030(line)
    {
        return Some(("GB18030", chinese));
    }
    let western = encodings::windows_1252(line);
    let is_western = runs().all(|run| run.len() <= 2 && str::from_utf8(run).is_err())
        && !western.contains(|c: char| c.is_control() && !c.is_ascii());
    is_western.then_some(("windows-1252", western))
}
