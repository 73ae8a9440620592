//! The source pane: the listing of one frame, with live values and breakpoints.

use super::{Pane, reader};
use crate::i18n::{fill, plain};
use crate::view::listing::{self, Line, Listing};
use crate::view::step::Frame;
use crate::view::viewer::RunView;
use crate::web::app::{Action, App};
use crate::web::editor::Edit;
use crate::web::ui::{Ui, div, span, when};
use yew::{Html, html};

const KEYWORDS: &str = "boolean break byte class continue do else extends false finally for if instanceof int long new \
                        null private protected public return static super this throw true try void while";

fn shown_frame<'a>(app: &App, screen: &'a RunView) -> Option<&'a Frame> {
    let frames = &screen.view.frames;
    app.frame.and_then(|index| frames.get(index)).or(frames.last())
}

/// A line that both enters and leaves its method stops only once.
fn sites(listing: &Listing, line: &Line) -> Vec<String> {
    let enters = line.sites.iter().any(|site| site.0 == "call");
    let names =
        line.sites.iter().map(|site| site.0).filter(|name| !(enters && name.starts_with("return")));
    names.map(|name| [listing.method, ":", name].concat()).collect()
}

pub fn sites_of_current_line(app: &App) -> Vec<String> {
    let find = || {
        let site = &shown_frame(app, app.screens.first()?)?.site;
        let listing = listing::of(site)?;
        Some(sites(listing, listing.line_of(site)?))
    };
    find().unwrap_or_default()
}

pub fn pane(ui: &Ui, screen: &RunView) -> Html {
    let Some((frame, listing)) =
        shown_frame(ui.app, screen).and_then(|frame| Some((frame, listing::of(&frame.site)?)))
    else {
        return div("card source", Vec::new());
    };
    let editor = &ui.app.editor;
    let real = editor.sources.iter().find(|source| source.path == listing.path);
    let (about, lines) = match real.filter(|_| editor.shows_real) {
        Some(real) => {
            let lines = real.around(listing, &frame.site);
            ("editor.real", lines.iter().map(|line| row(ui, listing, line, frame)).collect())
        }
        None => {
            let lines = listing.lines.iter().filter(|line| line.is_there(screen.summary.reader));
            let about = if listing.is_hadoops() { "ui.condensed" } else { "ui.own-code" };
            (about, lines.map(|line| row(ui, listing, line, frame)).collect())
        }
    };
    let about = span("aside", ui.word(about));
    let swap = real.map(|_| {
        let label = if editor.shows_real { "editor.show-condensed" } else { "editor.show-real" };
        ui.button("link plain", ui.word(label), Edit::ShowReal(!editor.shows_real).into())
    });
    let link = listing.url(&frame.site).map(|href| html! { <a {href} target="_blank" rel="noopener noreferrer">{ui.word("ui.real-source")}</a> });
    let code = ui.pane(
        "code",
        Pane::Source,
        listing.file_name().to_owned(),
        html! { <>{about}{swap.or(link)}</> },
        div("listing", lines),
    );
    div("card middle", vec![code, reader::strip(ui, screen)])
}

fn row(ui: &Ui, listing: &Listing, line: &Line, frame: &Frame) -> Html {
    let sites = sites(listing, line);
    let is_set = sites.iter().any(|site| ui.app.breakpoints.contains(site));
    let number = line.number.map(|number| number.to_string()).unwrap_or_default();
    let gutter = if sites.is_empty() {
        span("gutter", number)
    } else {
        let title = ui.text(&message!("ui.breakpoint", code = line.code.trim()));
        html! { <button type="button" class="gutter" aria-pressed={is_set.to_string()} aria-label={[&number, " ", &title].concat()} {title} onclick={ui.on(Action::Breakpoint(sites))}>{number}</button> }
    };
    let note = frame.steps.iter().rev().find_map(|step| {
        Some(plain(fill(line.note(&step.id).filter(|note| !note.is_empty())?, step)))
    });
    let class = ["line", when(line.note(&frame.site).is_some(), " current")].concat();
    div(class, vec![gutter, span("java", java(line.code)), span("live", note.unwrap_or_default())])
}

pub fn java(line: &str) -> Html {
    let (code, comment) = line.find("//").map_or((line, ""), |at| line.split_at(at));
    let mut parts = Vec::new();
    let mut rest = String::new();
    for token in code.split_inclusive(|c: char| !c.is_ascii_alphanumeric()) {
        let word = token.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
        if KEYWORDS.split(' ').any(|keyword| keyword == word) {
            parts.extend([std::mem::take(&mut rest).into(), span("keyword", word)]);
            rest += &token[word.len()..];
        } else {
            rest += token;
        }
    }
    parts.into_iter().chain([rest.into(), span("comment", comment)]).collect()
}
