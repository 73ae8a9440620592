//! The condensed listing of one frame, with live values and breakpoints.

use super::source::EditButton;
use crate::code::highlighted;
use crate::state::{
    Appearance, PaneAction, PaneOptions, Teaching, use_actions, use_lang, use_shared, use_store,
};
use crate::widgets::{Scroll, breakable};
use splitscope::editor::code::highlight;
use splitscope::i18n::{Lang, Message, Style, fill, plain};
use splitscope::view::listing::{self, Line, Listing};
use splitscope::view::viewer::RunView;
use std::rc::Rc;
use yew::prelude::*;

/// The sites of a breakpoint on this line. A line that both enters and leaves its method stops once.
pub fn sites_of(listing: &Listing, line: &Line) -> Vec<String> {
    let enters = line.sites.iter().any(|site| site.0 == "call");
    let names =
        line.sites.iter().map(|site| site.0).filter(|name| !(enters && name.starts_with("return")));
    names.map(|name| format!("{}:{name}", listing.method)).collect()
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: Rc<RunView>,
    /// Of the frame, from 1.
    pub depth: usize,
    /// A tab above it names the file.
    pub has_tabs: bool,
}

#[component]
pub fn ListingRows(&Props { ref view, depth, has_tabs }: &Props) -> Html {
    let (lang, actions, teaching) = (use_lang(), use_actions(), use_shared::<Teaching>());
    let (panes, appearance) = (use_store::<PaneOptions>(), use_store::<Appearance>());
    let frame = view.step.frames[..depth].last();
    let Some((frame, listing)) = frame.and_then(|it| Some((it, listing::of(&it.site)?))) else {
        return Html::default();
    };
    let real = panes.sources.iter().find(|source| source.path == listing.path);
    let real_lines =
        real.filter(|_| panes.shows_sources).map(|real| real.around(listing, &frame.site));
    let (about, lines): (_, Vec<&Line>) = match &real_lines {
        Some(lines) => ("editor.real", lines.iter().collect()),
        None => (
            if listing.is_hadoops() { "ui.condensed" } else { "ui.own-code" },
            listing.lines.iter().filter(|line| line.is_there(view.summary.reader)).collect(),
        ),
    };
    let mentioned = mentioned_lines(&lines, &frame.site, &quoted_code(view, &teaching, lang));
    let row = |(index, line): (usize, &&Line)| {
        let sites = sites_of(listing, line);
        let value = |step: &Message| Some(plain(fill(line.note(&step.id)?, step)));
        html! {
            <SourceLine number={line.number} code={line.code.to_owned()}
                live={frame.steps.iter().rev().filter_map(value).find(|value| !value.is_empty())}
                is_current={line.note(&frame.site).is_some()} is_mentioned={mentioned.contains(&index)}
                has_breakpoint={sites.iter().any(|site| panes.breakpoints.contains(site))} {sites} />
        }
    };
    let shows_sources = panes.shows_sources;
    let swap =
        actions.callback(move |it, _| it.panes().dispatch(PaneAction::ShowSources(!shows_sources)));
    html! {
        <>
            <header>
                if !has_tabs {
                    <h2>{breakable(listing.file_name())}</h2>
                }
                <span class="aside">{lang.word(about)}</span>
                if real.is_some() {
                    <button type="button" class="link" onclick={swap}>
                        {lang.word(if shows_sources { "editor.show-condensed" } else { "editor.show-real" })}
                    </button>
                } else if let Some(href) = listing.url(&frame.site).filter(|_| !appearance.is_presenting) {
                    <a {href} target="_blank" rel="noopener noreferrer">{lang.word("ui.real-source")}</a>
                } else if !listing.is_hadoops() && !has_tabs {
                    <EditButton name={listing.file_name()} />
                }
            </header>
            <Scroll label={listing.file_name()} follows={(view.step.place.clone(), [&[depth, lines.len()], &mentioned[..]].concat())}>
                <div class="listing">{for lines.iter().enumerate().map(row)}</div>
            </Scroll>
        </>
    }
}

/// The code that the lesson or the narration quotes.
fn quoted_code(view: &RunView, teaching: &Teaching, lang: Lang) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some(course) = teaching.course.as_ref().filter(|_| !teaching.has_strayed) {
        match course.grade(lang) {
            Some(grade) => sentences.extend(grade.sentences),
            None => sentences.extend([course.page.text.clone(), course.page.part(".ask")]),
        }
    }
    sentences.push(view.step.message.clone());
    let pieces = sentences.iter().flat_map(|sentence| lang.say(sentence));
    pieces.filter(|piece| piece.style == Style::Code).map(|piece| piece.text).collect()
}

/// For each quotation, the line nearest to the current one that holds it.
fn mentioned_lines(lines: &[&Line], site: &str, quotations: &[String]) -> Vec<usize> {
    let current = lines.iter().position(|line| line.note(site).is_some()).unwrap_or(0);
    let nearest = |code: &String| {
        let code = code.trim_end_matches(')');
        let holding = (0..lines.len()).filter(|&index| lines[index].code.contains(code));
        holding.min_by_key(|index| index.abs_diff(current))
    };
    quotations.iter().filter_map(nearest).collect()
}

#[derive(PartialEq, Properties)]
struct LineProps {
    number: Option<u32>,
    code: AttrValue,
    live: Option<String>,
    sites: Vec<String>,
    is_current: bool,
    is_mentioned: bool,
    has_breakpoint: bool,
}

#[component]
fn SourceLine(line: &LineProps) -> Html {
    let (lang, actions) = (use_lang(), use_actions());
    let number = line.number.map(|number| number.to_string()).unwrap_or_default();
    let title = lang.text(&message!("ui.breakpoint", code = line.code.trim()));
    let sites = line.sites.clone();
    let onclick = actions.callback(move |actions, _| actions.toggle_breakpoint(sites.clone()));
    html! {
        <div class={classes!("line", line.is_current.then_some("current"), line.is_mentioned.then_some("mentioned"))}>
            if line.sites.is_empty() {
                <span class="gutter">{number}</span>
            } else {
                <button type="button" class="gutter" aria-pressed={line.has_breakpoint.to_string()}
                    aria-label={format!("{number} {title}")} {title} {onclick}>{number.clone()}</button>
            }
            <div class="statement">
                <span class="java">{highlighted(highlight::lines(&line.code, 0..1).concat())}</span>
                if let Some(live) = &line.live {
                    <span class="live">{live}</span>
                }
            </div>
        </div>
    }
}
