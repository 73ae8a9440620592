//! Reads the output of `hdfs dfs -ls`, as people paste it.

use crate::i18n::Message;
use crate::scenario::limits;

#[derive(Debug, Default, PartialEq)]
pub struct Directory {
    /// The deepest directory that holds all the entries, with any scheme and host.
    pub base: String,
    /// In path order, each path once.
    pub entries: Vec<Entry>,
    /// `-h` has rounded a size.
    pub is_approximate: bool,
    /// How many fewer entries there are than "Found n items" has promised.
    pub lacking: u64,
}

#[derive(Debug, PartialEq)]
pub struct Entry {
    /// Below the base.
    pub path: String,
    /// A directory has none.
    pub length: Option<u64>,
}

impl Directory {
    /// Reads a listing that is saved as UTF-8, or as UTF-16 with a byte order mark.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Message> {
        Self::parse(&crate::i18n::encodings::unicode(bytes))
    }

    /// Passes over prompts and log lines, but never over a line that begins like an entry.
    pub fn parse(text: &str) -> Result<Self, Message> {
        let mut directory = Self::default();
        let (mut promised, mut seen) = (0u64, 0);
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        for (index, line) in lines.enumerate() {
            let mut rest = line;
            let first = word(&mut rest);
            if first == "Found" {
                promised = promised.saturating_add(word(&mut rest).parse().unwrap_or(0));
            } else if is_permissions(first) {
                let (length, is_rounded, path) = columns(rest).ok_or_else(|| {
                    message!("directory.bad-line", line = index + 1, text = line.as_bytes())
                })?;
                directory.is_approximate |= is_rounded;
                directory.insert(path, (!first.starts_with('d')).then_some(length))?;
                seen += 1;
            }
        }
        directory.lacking = promised.saturating_sub(seen);
        directory.take_base()?;
        Ok(directory)
    }

    fn insert(&mut self, path: &str, length: Option<u64>) -> Result<(), Message> {
        match self.entries.binary_search_by(|entry| entry.path.as_str().cmp(path)) {
            Ok(at) => self.entries[at].length = length,
            Err(at) => self.entries.insert(at, Entry { path: path.to_owned(), length }),
        }
        if self.entries.len() > limits::FILES + limits::DIRECTORIES {
            return Err(message!("refusal.too-many-files", limit = limits::FILES));
        }
        Ok(())
    }

    fn take_base(&mut self) -> Result<(), Message> {
        let (Some(first), Some(last)) = (self.entries.first(), self.entries.last()) else {
            return Err(message!("directory.no-entries"));
        };
        let shared = first.path.bytes().zip(last.path.bytes()).take_while(|(a, b)| a == b);
        let slashes = shared.enumerate().filter(|(_, (byte, _))| *byte == b'/');
        let length = slashes.last().map_or(0, |(at, _)| at + 1);
        self.base = if length == 0 { "./" } else { &first.path[..length] }.to_owned();
        self.entries.iter_mut().for_each(|entry| entry.path = entry.path[length..].to_owned());
        Ok(())
    }
}

/// Takes the next word off the front of `rest`.
fn word<'a>(rest: &mut &'a str) -> &'a str {
    let text = rest.trim_start();
    let (word, after) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    *rest = after;
    word
}

/// `drwxr-xr-x`, with a `+` if it has an ACL. A replication of three digits follows that directly.
fn is_permissions(word: &str) -> bool {
    let (bits, replication) = word.split_once('+').unwrap_or((word, ""));
    bits.len() == 10
        && bits.bytes().all(|byte| b"d-rwxtT".contains(&byte))
        && replication.bytes().all(|byte| byte.is_ascii_digit())
}

/// The size, whether it is rounded, and the path. The columns before the date vary (`-e`, groups
/// with spaces), so the size is found from the date backwards.
fn columns(mut rest: &str) -> Option<(u64, bool, &str)> {
    let has_shape = |word: &str, shape: &str| {
        word.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte }).eq(shape.bytes())
    };
    let mut before = ["", ""];
    loop {
        match word(&mut rest) {
            "" => return None,
            date if has_shape(date, "0000-00-00") => break,
            other => before = [before[1], other],
        }
    }
    let (length, is_rounded) = size(before)?;
    let has_time = has_shape(word(&mut rest), "00:00");
    let path = rest.trim();
    (has_time && !path.is_empty()).then_some((length, is_rounded, path))
}

/// From the two words before the date: `… 1234`, `1.2 K` or `… 1.2k`.
fn size([earlier, last]: [&str; 2]) -> Option<(u64, bool)> {
    let Some(power) = "kmgtp".find(last.chars().last()?.to_ascii_lowercase()) else {
        return last.parse().ok().filter(|&n| n <= limits::FILE_BYTES).map(|n| (n, false));
    };
    let number = if last.len() == 1 { earlier } else { &last[..last.len() - 1] };
    let (whole, tenth) = number.split_once('.').unwrap_or((number, "0"));
    let tenths: u64 = format!("{whole}{tenth}").parse().ok().filter(|_| tenth.len() == 1)?;
    let bytes = tenths.checked_mul(1 << (10 * (power + 1)))? / 10;
    (bytes <= limits::FILE_BYTES).then_some((bytes, true))
}
