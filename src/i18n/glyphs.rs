//! Makes every byte visible: line ends, the BOM, control characters and bytes that are no UTF-8.

use super::Excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Character,
    Space,
    /// LF, CR or tab, shown as an arrow.
    Control,
    /// The BOM, or another character that would show as nothing, pass for a space or disturb its
    /// neighbours.
    Hidden,
    Invalid,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Glyph {
    pub text: String,
    pub bytes: usize,
    pub kind: Kind,
}

pub fn glyphs(bytes: &[u8]) -> impl Iterator<Item = Glyph> {
    bytes.utf8_chunks().flat_map(|chunk| {
        let invalid = chunk.invalid().iter().map(|byte| Glyph {
            text: format!("{byte:02X}"),
            bytes: 1,
            kind: Kind::Invalid,
        });
        chunk.valid().chars().map(glyph).chain(invalid)
    })
}

fn glyph(character: char) -> Glyph {
    let (text, kind) = match character {
        ' ' => ("·".into(), Kind::Space),
        '\n' => ("↵".into(), Kind::Control),
        '\r' => ("←".into(), Kind::Control),
        '\t' => ("⇥".into(), Kind::Control),
        '\u{feff}' => ("BOM".into(), Kind::Hidden),
        _ if is_hidden(character) => (format!("{:02X}", u32::from(character)), Kind::Hidden),
        _ => (character.into(), Kind::Character),
    };
    Glyph { text, bytes: character.len_utf8(), kind }
}

fn is_hidden(character: char) -> bool {
    // Soft hyphens, joiners and marks of direction, for which `char` has no test.
    let is_format = matches!(
        character,
        '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}'
    );
    let is_not_xml = matches!(character, '\u{fffe}' | '\u{ffff}');
    character.is_control() || character.is_whitespace() || is_format || is_not_xml
}

/// On one line, cut to `most` glyphs.
pub fn visible(bytes: &[u8], most: usize) -> String {
    let mut text = String::new();
    for (count, glyph) in glyphs(bytes).enumerate() {
        match glyph.kind {
            _ if count == most => return text + "…",
            Kind::Space => text.push(' '),
            Kind::Hidden | Kind::Invalid => text.extend(["‹", &glyph.text, "›"]),
            _ => text += &glyph.text,
        }
    }
    text
}

pub fn excerpt(bytes: &Excerpt, most: usize) -> String {
    if !bytes.is_cut() {
        return visible(&bytes.head, most);
    }
    // The cut may have gone through a character, whose remains are not the file's fault.
    let torn = bytes.head.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
    let text = visible(&bytes.head[..bytes.head.len() - torn], most);
    if text.ends_with('…') { text } else { text + "…" }
}
