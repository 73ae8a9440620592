//! Random input files: their names, their bytes and their compression.

use super::{Dice, Plan, Size};
use crate::file_entry;
use serde_json::Value;
use splitscope::hadoop::io::compress::Codec;

pub struct Files {
    pub json: Vec<Value>,
    /// As stored.
    pub bytes: usize,
    /// Line ends, as stored.
    pub lines: usize,
}

#[rustfmt::skip]
const NAMES: &[&str] = &[
    "a.txt", "b.txt", "c", "B.txt", "d.txt", "d-1", "d0", "10", "9", "切片.txt", "é", "ｆ", "🐘", "a b",
    "a%20b", "a#b", "a?b", "a+b", "a,b", "[x]", "{a,b}", "*", "it's", "\"q\"", "$HOME", "`id`", "-n",
    "<b>", "x_", "x.gz.txt", "x.tgz", "x.zip", "gz",
];
const HIDDEN: &[&str] = &["_SUCCESS", ".hidden", "_", ".gz"];
const DIRECTORIES: &[&str] = &["d/", "d/", "d/e/", "d/_e/", "_d/", ".d/", "z/", "目录/", "y.gz/"];
#[rustfmt::skip]
const ODD_NAMES: &[&str] = &[
    "a:b", "d/a:b", "a\\b", " a", "a ", "a\tb", "a\nb", "d//a", "./a", "d/../a", "d/", "a\u{1}", "${x}",
    "x.passthrough", "x.lzo", "x.snappy", "x.gzip", "x.bzip2", "x.Z", "x.zlib",
];

const WORDS: &[&str] = &[
    "a",
    "b",
    "to",
    "map",
    "key",
    "split",
    "reduce",
    "Hadoop",
    "é",
    "切片",
    "ｆ",
    "🐘",
    "\u{feff}",
    "\u{fffd}",
    "\0",
    "xxxxxxxxxxxxxxxxxxxxxxx",
];
/// GBK, cut sequences, overlong forms, surrogates, and code points that are too high.
#[rustfmt::skip]
const NOT_UTF8: &[&[u8]] = &[
    b"\xc7\xd0\xc6\xac", b"\x80", b"\xff", b"\xc3", b"\xe5\x88", b"\xf0\x9f", b"\xf0\x9f\x90", b"\xef\xbb",
    b"\xc0\x80", b"\xe0\x80\x80", b"\xe0\x9f", b"\xf0\x80\x80\x80", b"\xed\xa0\x80", b"\xed\xb0", b"\xed",
    b"\xed\xa0\xbd\xed\xb0\x98", b"\xf4\x90\x80\x80", b"\xf5\x80", b"\xf8\x88\x80\x80\x80", b"\xff\xfe",
];

pub(super) fn make(dice: &mut Dice, plan: &Plan) -> Files {
    let mut files = Files { json: Vec::new(), bytes: 0, lines: 0 };
    let count = match plan.size {
        Size::Tiny => dice.pick(&[1, 1, 1, 2, 2, 3]),
        Size::Small => dice.pick(&[0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 7]),
        Size::Large => dice.pick(&[1, 1, 2]),
    };
    let (compressed, nested) = (dice.pick(&[0, 0, 0, 50, 100]), dice.pick(&[0, 0, 0, 0, 0, 50]));
    for _ in 0..count {
        let mut path = name(dice, plan, nested);
        let mut bytes = contents(dice, plan);
        let mut length = None;
        if dice.percent(compressed) {
            let codec = if dice.percent(40) { Codec::BZip2 } else { dice.pick(&Codec::ALL) };
            let suffix = codec.suffix();
            path += &if dice.percent(10) { suffix.to_uppercase() } else { suffix.to_owned() };
            bytes = compress(dice, codec, &bytes);
            if plan.odd_files {
                damage(dice, &mut bytes);
            }
        } else if !bytes.is_empty() && dice.percent(8) {
            length = Some(dice.number(0, 3 * bytes.len()));
        }
        if files.json.iter().any(|file| file["path"] == path) {
            continue;
        }
        let stored = bytes.iter().cycle().take(length.unwrap_or(bytes.len()));
        files.bytes += stored.clone().count();
        files.lines += stored.filter(|byte| b"\r\n".contains(byte)).count();
        let mut file = file_entry(&path, &bytes);
        if let Some(length) = length {
            file["length"] = length.into();
        }
        files.json.push(file);
    }
    files
}

fn name(dice: &mut Dice, plan: &Plan, nested: u32) -> String {
    let directory = if dice.percent(nested) { dice.pick(DIRECTORIES) } else { "" };
    let names = match () {
        () if plan.odd_files && dice.percent(25) => ODD_NAMES,
        () if dice.percent(5) => HIDDEN,
        () => NAMES,
    };
    directory.to_owned() + dice.pick(names)
}

fn contents(dice: &mut Dice, plan: &Plan) -> Vec<u8> {
    let length = match plan.size {
        _ if dice.percent(6) => 0,
        Size::Tiny => dice.number(1, 16),
        Size::Small => dice.number(1, 160),
        Size::Large => dice.number(4000, 14000),
    };
    let mut ends: Vec<&str> =
        dice.pick(&[&["\n"][..], &["\n"], &["\r\n"], &["\r"], &["\n", "\r", "\r\n"]]).to_vec();
    if let Some(delimiter) = plan.delimiter {
        ends.extend([delimiter; 5]);
    }
    let not_utf8 = dice.pick(&[0, 0, 0, 25]);
    let line_ends = dice.pick(&[10, 30, 30, 70]);
    let mut bytes = if dice.percent(12) { "\u{feff}".into() } else { Vec::new() };
    while bytes.len() < length {
        if dice.percent(line_ends) {
            bytes.extend(dice.pick(&ends).bytes());
        } else if let Some(delimiter) = plan.delimiter.filter(|_| dice.percent(30)) {
            // A beginning of the delimiter, which the reader must give back.
            let characters = dice.number(1, delimiter.chars().count() - 1);
            bytes.extend(delimiter.chars().take(characters).collect::<String>().bytes());
        } else if dice.percent(not_utf8) {
            bytes.extend(dice.pick(NOT_UTF8));
        } else if plan.size == Size::Large && dice.0.u32(..400) == 0 {
            bytes.extend("y".repeat(dice.number(900, 6000)).bytes());
        } else {
            bytes.extend(
                dice.pick(if plan.size == Size::Tiny { &WORDS[..4] } else { WORDS }).bytes(),
            );
            bytes.extend(dice.pick(&["", "", " ", " ", " ", "\t", ",", "\x0c", "\x0b"]).bytes());
        }
    }
    if length > 0 && dice.percent(50) {
        bytes.extend(dice.pick(&ends).bytes());
    }
    bytes
}

/// One member or several joined, and for bzip2 one block or several.
fn compress(dice: &mut Dice, codec: Codec, bytes: &[u8]) -> Vec<u8> {
    let cut = dice.percent(15).then(|| dice.number(0, bytes.len()));
    let members = cut.map_or(vec![bytes], |cut| vec![&bytes[..cut], &bytes[cut..]]);
    let mut stored = Vec::new();
    for member in members {
        let pieces = if codec == Codec::BZip2 { dice.number(1, 6) } else { 1 };
        stored.extend(codec.compress(member, Some(member.len().div_ceil(pieces))));
    }
    stored
}

fn damage(dice: &mut Dice, stored: &mut Vec<u8>) {
    let at = dice.number(0, stored.len() - 1);
    match dice.number(0, 5) {
        0 | 1 => stored.truncate(at),
        2 | 3 => stored[at] ^= 1 << dice.number(0, 7),
        4 => stored.extend(dice.pick(&["\0", "\n", "trailing text\n"]).bytes()),
        _ => *stored = dice.pick(&["", "x", "not compressed\n"]).into(),
    }
}
