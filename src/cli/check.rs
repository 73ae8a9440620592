//! `splitscope check`: the findings of a run, from all of its input.

use super::Stop;
use crate::findings::{Comparison, Depth, Review};
use crate::i18n::Lang;
use crate::timeline::Timeline;
use crate::view::verdict::findings_json;
use serde_json::json;
use std::io::Write;
use std::process::ExitCode;

pub fn print(
    timeline: &Timeline,
    json: bool,
    lang: Lang,
    out: &mut impl Write,
) -> Result<ExitCode, Stop> {
    let review = Review::of(timeline, Depth::Full).expect("the run has succeeded or failed");
    let notices = timeline.summary().notices;
    if json {
        let notes: Vec<String> = review.notes.iter().map(|note| lang.text(note)).collect();
        let report = json!({
            "verdict": lang.text(&review.headline),
            "findings": findings_json(timeline, &review.findings, lang),
            "notes": notes,
            "notices": notices.iter().map(|notice| lang.text(notice)).collect::<Vec<_>>(),
        });
        writeln!(out, "{report}")?;
    } else {
        notices.iter().try_for_each(|notice| writeln!(out, "! {}", lang.text(notice)))?;
        print_review(&review, lang, out)?;
    }
    Ok(u8::from(!review.findings.is_empty()).into())
}

pub fn print_review(review: &Review, lang: Lang, out: &mut dyn Write) -> std::io::Result<()> {
    writeln!(out, "{}", lang.text(&review.headline))?;
    for finding in &review.findings {
        // The message of a finding about the input names its line itself.
        let at = finding.at.iter().filter(|_| finding.title.is_some());
        let at: String = at.map(|at| format!("{at} ")).collect();
        writeln!(out, "\n[{}] {at}{}", finding.id.name(), finding.place)?;
        finding.sentences().try_for_each(|sentence| writeln!(out, "  {}", lang.text(sentence)))?;
        finding.comparison.iter().try_for_each(|it| print_comparison(it, lang, out))?;
    }
    if !review.findings.is_empty() && !review.notes.is_empty() {
        writeln!(out)?;
    }
    review.notes.iter().try_for_each(|note| writeln!(out, "{}", lang.text(note)))
}

fn print_comparison(
    comparison: &Comparison,
    lang: Lang,
    out: &mut dyn Write,
) -> std::io::Result<()> {
    for column in &comparison.columns {
        writeln!(out, "  {}:", lang.text(&column.heading))?;
        let gap = |rows: usize| (rows > 0).then_some((' ', "…"));
        let rows = column.rows.iter().map(|row| (if row.differs { '✕' } else { ' ' }, &*row.text));
        for (mark, text) in gap(column.before).into_iter().chain(rows).chain(gap(column.after)) {
            writeln!(out, "    {mark} {text}")?;
        }
    }
    Ok(())
}
