//! How the job turns out: its output files, and the verdict.

use crate::i18n::glyphs;
use crate::i18n::size;
use crate::session::Request;
use crate::timeline::position::Phase;
use crate::timeline::summary::Outcome;
use crate::view::step::{Part, StepView};
use crate::view::viewer::RunView;
use crate::web::app::Action;
use crate::web::ui::{Ui, div, paragraph, span, when};
use yew::{Html, html};

const CHARACTERS: usize = 200;

fn lines(part: &Part) -> impl Iterator<Item = &[u8]> {
    part.bytes.split_inclusive(|&byte| byte == b'\n')
}

pub fn parts(ui: &Ui, run: usize, view: &StepView, other: Option<&StepView>) -> Option<Html> {
    let has_ended = view.position.phase == Phase::End;
    let theirs = other.filter(|other| has_ended && other.position.phase == Phase::End);
    let part = |part: &Part| {
        let save = has_ended.then(|| {
            ui.button(
                "plain link",
                ui.word("ui.download"),
                Action::Ask(Request::Part { run, part: part.index }),
            )
        });
        let mut shown = vec![div(
            "part",
            vec![
                span("mono", part.name.clone()),
                span("soft", size(part.length)),
                save.unwrap_or_default(),
            ],
        )];
        let mut their_lines = theirs.map(|other| {
            other.output.shown.iter().filter(|theirs| theirs.name == part.name).flat_map(lines)
        });
        let (mut offset, mut rows) = (part.from, Vec::new());
        for line in lines(part) {
            offset += line.len() as u64;
            let differs = their_lines.as_mut().is_some_and(|theirs| theirs.next() != Some(line));
            let is_last = !has_ended && offset == part.length;
            let class = [
                "data",
                when(offset > part.length - part.fresh, " current"),
                when(is_last, " latest"),
                when(differs, " differs"),
            ];
            let text = glyphs::visible(line, CHARACTERS);
            // By its end, so that the browser keeps a line that has only moved up.
            rows.push(html! { <div key={offset} class={class.concat()}>{text}</div> });
        }
        shown.push(rows.into_iter().collect());
        shown.extend((offset < part.length).then(|| paragraph("empty", "…")));
        shown
    };
    let more = view.output.total - view.output.first - view.output.shown.len() as u64;
    let more = (more > 0).then(|| {
        let save = has_ended.then(|| {
            ui.button("plain link", ui.word("ui.download-all"), Action::Ask(Request::Parts(run)))
        });
        div(
            "part",
            vec![
                span("", ui.text(&message!("ui.more-parts", count = more))),
                save.unwrap_or_default(),
            ],
        )
    });
    let shown: Vec<Html> = view.output.shown.iter().flat_map(part).chain(more).collect();
    (!shown.is_empty()).then(|| shown.into_iter().collect())
}

pub fn verdict(ui: &Ui, screen: &RunView) -> Option<Html> {
    let (is_good, sentences) = match (screen.summary.outcome.as_ref()?, &screen.verdict) {
        (_, Some(verdict)) => (verdict.faults.is_empty(), verdict.sentences.clone()),
        (Outcome::Failed(exception), _) => (
            false,
            vec![
                message!("ui.failed"),
                message!("ui.exception", class = &*exception.class, message = &exception.message),
            ],
        ),
        _ => (false, vec![message!("ui.stopped")]),
    };
    let sentence = |(index, sentence)| {
        paragraph(
            ["", "headline bad", "headline good"]
                [if index == 0 { 1 + usize::from(is_good) } else { 0 }],
            ui.say(sentence),
        )
    };
    Some(sentences.iter().enumerate().map(sentence).collect())
}
