//! The job's output files, as far as they are written.

use super::ViewProps;
use super::results::empty;
use crate::state::{Pane, use_actions, use_lang};
use crate::widgets::Shortened;
use splitscope::i18n::{glyphs, size};
use splitscope::session::{Request, ResultRequest};
use splitscope::view::step::Part;
use yew::prelude::*;

#[component]
pub fn Output(&ViewProps { run, ref view }: &ViewProps) -> Html {
    let (lang, actions, output) = (use_lang(), use_actions(), &view.step.output);
    let download = |label, request: ResultRequest| {
        let onclick =
            actions.callback(move |it, _| it.client.send(Request::Result(request.clone())));
        view.has_ended().then(
            || html! { <button type="button" class="link" {onclick}>{lang.word(label)}</button> },
        )
    };
    let others = output.total - output.first - output.shown.len() as u64;
    if output.shown.is_empty() && others == 0 {
        return empty(Pane::Output, lang);
    }
    html! {
        <>
            for (index, part) in output.shown.iter().enumerate() {
                <div key={part.index}>
                    <div class="part">
                        <span class="mono">{&part.name}</span>
                        <span>{size(part.length)}</span>
                        {download("ui.download", ResultRequest::Part { run, part: part.index })}
                    </div>
                    <Lines part={part.clone()} differing={view.differences.lines.get(index).cloned().unwrap_or_default()}
                        has_ended={view.has_ended()} />
                </div>
            }
            if others > 0 {
                <div class="part">
                    <span>{lang.text(&message!("ui.more-parts", count = others))}</span>
                    {download("ui.download-all", ResultRequest::Parts { run })}
                </div>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct LinesProps {
    part: Part,
    differing: Vec<bool>,
    has_ended: bool,
}

#[component]
fn Lines(LinesProps { part, differing, has_ended }: &LinesProps) -> Html {
    let mut end = part.from;
    let line = |(index, line): (usize, &[u8])| {
        end += line.len() as u64;
        let class = classes!(
            "data",
            (end > part.length - part.fresh).then_some("current"),
            (!has_ended && end == part.length).then_some("latest"),
            (differing.get(index) == Some(&true)).then_some("differs"),
        );
        // A line is keyed by its end, so that the browser keeps one that has only moved up.
        html! { <div key={end} {class}><Shortened text={glyphs::visible(line, usize::MAX)} /></div> }
    };
    let lines: Html =
        part.bytes.split_inclusive(|&byte| byte == b'\n').enumerate().map(line).collect();
    html! {
        <>
            {lines}
            if end < part.length {
                <p class="empty">{"…"}</p>
            }
        </>
    }
}
