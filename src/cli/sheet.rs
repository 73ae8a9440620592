//! Exercises and lessons on paper: the questions, and after them the answer key.

use super::Stop;
use crate::course::Lesson;
use crate::course::page::{Mark, Page};
use crate::course::practice::Series;
use crate::i18n::Lang;
use crate::i18n::Message;
use crate::i18n::glyphs;
use crate::scenario::InputFile;
use crate::timeline::Timeline;
use crate::timeline::navigation::Move;
use crate::timeline::position::Position;
use std::io::{self, Write};
use std::process::ExitCode;
use unicode_width::UnicodeWidthStr;

const BYTES_A_ROW: usize = 24;
/// Columns for each byte.
const CELL: usize = 3;

pub fn practice(
    series: Series,
    seed: u32,
    count: u32,
    lang: Lang,
    out: &mut dyn Write,
) -> Result<ExitCode, Stop> {
    let pages = (1..=count).map(|number| series.exercise(seed, number, lang));
    let pages = pages.collect::<Result<Vec<_>, _>>()?;
    print(&series.sheet(seed), &pages, lang, out)?;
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

fn print(title: &Message, pages: &[Page], lang: Lang, out: &mut dyn Write) -> Result<(), Stop> {
    writeln!(out, "{}\n{}", lang.text(title), lang.text(&message!("practice.legend")))?;
    let (mut shown, mut cut): (&[InputFile], _) = (&[], Vec::new());
    for (page, number) in pages.iter().zip(1..) {
        writeln!(out, "\n{number}. {}", lang.text(&page.text))?;
        let timeline = Timeline::complete(&page.scenario)?;
        if shown != page.scenario.files {
            (shown, cut) = (&page.scenario.files, Vec::new());
            print_files(&timeline, lang, out)?;
        }
        let splits = splits(page, &timeline);
        let news = splits.iter().filter(|_| splits != cut).cloned().chain(marks(page, &timeline));
        let news: Vec<String> = news.map(|line| format!("   {}\n", lang.text(&line))).collect();
        if !news.is_empty() {
            write!(out, "\n{}", news.concat())?;
        }
        cut = splits;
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

/// Those that the screen shows while the question is open: no more, or they would answer it.
fn splits(page: &Page, timeline: &Timeline) -> Vec<Message> {
    let opening = timeline.go(Position::default(), Move::To(page.opening.place.clone()));
    let view =
        opening.and_then(|at| timeline.view(at)).ok().filter(|_| !page.hidden.contains(&"bytes"));
    let mut rows = view.map(|view| view.splits.shown).unwrap_or_default();
    rows.sort_by_key(|row| row.number);
    let mut lines = Vec::new();
    for row in rows {
        for (path, start, length) in &row.chunks.shown {
            let line = message!(
                "practice.split",
                split = row.number,
                path = path,
                start = *start,
                length = *length,
                sorted = row.task.is_some()
            );
            lines.push(line.with("task", row.task.unwrap_or_default()));
        }
    }
    lines
}

fn marks(page: &Page, timeline: &Timeline) -> impl Iterator<Item = Message> {
    page.marks.iter().map(|Mark { bytes, .. }| {
        let path = &timeline.job().fs.entries[bytes.file].path;
        message!("practice.marked", path = path, first = bytes.start, last = bytes.end().max(1) - 1)
    })
}

/// A compressed file is printed as its reader sees it, decoded.
fn print_files(timeline: &Timeline, lang: Lang, out: &mut dyn Write) -> Result<(), Stop> {
    for (file, file_layout) in timeline.job().fs.entries.iter().zip(&timeline.layout().files) {
        let Some(source) = &file.source else { continue };
        let mut bytes = vec![0; file_layout.length as usize];
        match &file_layout.compressed {
            Some(compressed) => bytes = compressed.decoded_bytes(0, bytes.len()),
            None => source.read_at(0, &mut bytes)?,
        }
        let name = message!(
            "practice.file",
            path = &file.path,
            stored = file.length,
            decoded = file_layout.compressed.is_some()
        );
        writeln!(out, "\n   {}", lang.text(&name))?;
        print_bytes(&bytes, out)?;
    }
    Ok(())
}

/// Each character under its offset.
fn print_bytes(bytes: &[u8], out: &mut dyn Write) -> io::Result<()> {
    let (mut offset, mut offsets, mut characters) = (0, String::new(), String::new());
    let cell = CELL.max(bytes.len().saturating_sub(1).to_string().len() + 1);
    for glyph in glyphs::glyphs(bytes) {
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
