//! Exercises and lessons on paper: the questions, and after them the answer key.

use super::Stop;
use crate::message::Message;
use crate::scenario::{Content, InputFile};
use crate::teach::glyphs;
use crate::teach::lesson::Lesson;
use crate::teach::lesson::page::Page;
use crate::teach::practice;
use crate::teach::words::Lang;
use std::io::{self, Write};
use std::process::ExitCode;
use unicode_width::UnicodeWidthStr;

const BYTES_A_ROW: usize = 24;
/// Columns for each byte.
const CELL: usize = 3;

pub fn practice(seed: u32, count: u32, lang: Lang, out: &mut dyn Write) -> Result<ExitCode, Stop> {
    let pages = (1..=count).map(|number| practice::exercise(seed, number, lang));
    let pages = pages.collect::<Result<Vec<_>, _>>()?;
    print(&message!("practice.sheet", seed = seed.to_string()), &pages, lang, out)?;
    Ok(ExitCode::SUCCESS)
}

/// Without a name, checks and lists them all.
pub fn lesson(name: Option<&str>, lang: Lang, out: &mut dyn Write) -> Result<ExitCode, Stop> {
    if let Some(name) = name {
        let lesson = Lesson::named(name)?;
        print(&lesson.title(), &lesson.pages(lang)?, lang, out)?;
        return Ok(ExitCode::SUCCESS);
    }
    for (lesson, number) in Lesson::all().zip(1..) {
        lesson.pages(lang)?;
        writeln!(out, "{number:>2}  {:<14}{}", lesson.id(), lang.text(&lesson.title()))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn print(title: &Message, pages: &[Page], lang: Lang, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}\n{}", lang.text(title), lang.text(&message!("practice.legend")))?;
    let mut shown: &[InputFile] = &[];
    for (page, number) in pages.iter().zip(1..) {
        writeln!(out, "\n{number}. {}", lang.text(&page.text))?;
        if shown != page.scenario.files {
            shown = &page.scenario.files;
            shown.iter().try_for_each(|file| print_file(file, out))?;
        }
        let Some(question) = &page.question else { continue };
        writeln!(out, "\n   {} ________", lang.text(&page.part(".ask")))?;
        for option in question.options() {
            writeln!(out, "   [ ] {}", lang.text(&question.label(&option)))?;
        }
    }
    // The form feed puts the key on a page of its own.
    writeln!(out, "\n\x0c\n{}", lang.text(&message!("practice.key-heading")))?;
    for (page, number) in pages.iter().zip(1..) {
        let Some(question) = &page.question else { continue };
        let answer = lang.text(&question.label(&question.answer));
        writeln!(out, "\n{number}. {answer}\n   {}", lang.text(&page.part(".why")))?;
    }
    Ok(())
}

/// Each character under its offset.
fn print_file(file: &InputFile, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\n   {}", glyphs::visible(file.path.as_bytes(), usize::MAX))?;
    let Content::Inline(pattern) = &file.content else { return Ok(()) };
    let bytes: Vec<u8> = pattern.iter().copied().cycle().take(file.length as usize).collect();
    let (mut offset, mut offsets, mut characters) = (0, String::new(), String::new());
    let cell = CELL.max(bytes.len().saturating_sub(1).to_string().len() + 1);
    for glyph in glyphs::glyphs(&bytes) {
        let room = cell * glyph.bytes;
        offsets += &format!("{offset:<room$}");
        characters += &glyph.text;
        characters += &" ".repeat(room.saturating_sub(glyph.text.width()));
        offset += glyph.bytes;
        if offsets.len() >= CELL * BYTES_A_ROW || offset == bytes.len() {
            writeln!(out, "   {}\n   {}", offsets.trim_end(), characters.trim_end())?;
            (offsets, characters) = Default::default();
        }
    }
    Ok(())
}
