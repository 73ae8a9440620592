//! The source pane: the listing of one frame, with live values and breakpoints.

use super::ViewProps;
use super::reader::ReaderFields;
use crate::state::{
    Actions, Appearance, Pane, PaneAction, PaneOptions, Teaching, use_actions, use_lang,
    use_shared, use_store,
};
use crate::widgets::{Scroll, breakable};
use splitscope::i18n::{Lang, Message, Style, fill, plain};
use splitscope::view::listing::{self, Line, Listing};
use splitscope::view::step::{Frame, StepView};
use splitscope::view::viewer::RunView;
use yew::prelude::*;

const KEYWORDS: &str = "boolean break byte case catch class continue do double else extends false final \
    finally float for if instanceof int long new null private protected public return static super \
    synchronized this throw throws true try void while";

fn shown_frame<'a>(
    step: &'a StepView,
    panes: &PaneOptions,
    teaching: &Teaching,
) -> Option<(usize, &'a Frame)> {
    let chosen = panes.chosen_frame(step).or(teaching.pointed_frame(step));
    let index = chosen.or(step.frames.len().checked_sub(1))?;
    Some((index, &step.frames[index]))
}

/// The sites of a breakpoint on this line. A line that both enters and leaves its method stops once.
pub fn sites_of(listing: &Listing, line: &Line) -> Vec<String> {
    let enters = line.sites.iter().any(|site| site.0 == "call");
    let names =
        line.sites.iter().map(|site| site.0).filter(|name| !(enters && name.starts_with("return")));
    names.map(|name| format!("{}:{name}", listing.method)).collect()
}

pub fn sites_of_shown_line(actions: &Actions) -> Vec<String> {
    let find = || {
        let view = actions.run().views.first()?.clone();
        let (_, frame) = shown_frame(&view.step, &actions.panes(), &actions.teaching())?;
        let listing = listing::of(&frame.site)?;
        Some(sites_of(listing, listing.line_of(&frame.site)?))
    };
    find().unwrap_or_default()
}

#[component]
pub fn Source(ViewProps { view, .. }: &ViewProps) -> Html {
    let (lang, actions, teaching) = (use_lang(), use_actions(), use_shared::<Teaching>());
    let (panes, appearance) = (use_store::<PaneOptions>(), use_store::<Appearance>());
    let shown = shown_frame(&view.step, &panes, &teaching);
    let Some(((depth, frame), listing)) = shown.and_then(|it| Some((it, listing::of(&it.1.site)?)))
    else {
        return html! { <div class="card middle" /> };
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
        <div class="card middle">
            <section class={classes!("code", teaching.classes(Pane::Source))}>
                <header>
                    <h2>{breakable(listing.file_name())}</h2>
                    <span class="aside">{lang.word(about)}</span>
                    if real.is_some() {
                        <button type="button" class="link" onclick={swap}>
                            {lang.word(if shows_sources { "editor.show-condensed" } else { "editor.show-real" })}
                        </button>
                    } else if let Some(href) = listing.url(&frame.site).filter(|_| !appearance.is_presenting) {
                        <a {href} target="_blank" rel="noopener noreferrer">{lang.word("ui.real-source")}</a>
                    }
                </header>
                <Scroll label={listing.file_name()} follows={(view.step.place.clone(), [&[depth, lines.len()], &mentioned[..]].concat())}>
                    <div class="listing">{for lines.iter().enumerate().map(row)}</div>
                </Scroll>
            </section>
            if appearance.shows(Pane::Reader) {
                <ReaderFields view={view.clone()} />
            }
        </div>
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
                <span class="java">{highlighted(&line.code)}</span>
                if let Some(live) = &line.live {
                    <span class="live">{live}</span>
                }
            </div>
        </div>
    }
}

fn highlighted(line: &str) -> Html {
    let (code, comment) = line.find("//").map_or((line, ""), |at| line.split_at(at));
    let (mut parts, mut plain) = (Vec::new(), String::new());
    for token in code.split_inclusive(|c: char| !c.is_ascii_alphanumeric()) {
        let word = token.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
        if KEYWORDS.split(' ').any(|keyword| keyword == word) {
            parts.push(
                html! { <>{std::mem::take(&mut plain)}<span class="keyword">{word}</span></> },
            );
            plain += &token[word.len()..];
        } else {
            plain += token;
        }
    }
    html! { <>{for parts}{plain}<span class="comment">{comment}</span></> }
}
