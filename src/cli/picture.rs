//! `splitscope picture`: the SVG that the page exports, by the same way through the engine.

use super::input::Input;
use crate::i18n::{Lang, Message};
use crate::session::screen::Screen;
use crate::session::{Load, Reply, Request, Session};
use crate::view::picture::{self, Options, figure::Caption};
use crate::view::viewer::{Bookmark, Picture, RunView};

#[derive(clap::Args)]
pub struct Framing {
    /// The step to draw, as in map-1/record-0 [default: the link's, or else end]
    #[arg(long, value_name = "PLACE")]
    at: Option<String>,
    /// What to draw [default: the link's, or else what the step is about]
    #[arg(long, value_parser = Picture::ALL.map(Picture::name))]
    stage: Option<String>,
    /// Add the step's call chain and narration
    #[arg(long)]
    step: bool,
    /// The width of the byte view, which has room for a byte in 15 pixels
    #[arg(long, default_value_t = 1200, value_parser = clap::value_parser!(u32).range(200..=20_000))]
    width: u32,
}

pub fn picture(input: &Input, framing: &Framing, lang: Lang) -> Result<String, Message> {
    let opened = input.open()?;
    let Screen { mut bookmarks, stage, .. } = Screen::from_link(&opened.link)?;
    if framing.at.is_some() || bookmarks.is_empty() {
        bookmarks = vec![Bookmark::at(framing.at.as_deref().unwrap_or("end").parse()?)];
    }
    let compared = opened.link.runs.iter().skip(1);
    let load = Load {
        scenarios: [&opened.scenario].into_iter().chain(compared).cloned().collect(),
        bookmarks,
        reports_missing_place: true,
        is_edit: false,
        columns: picture::columns(framing.width),
    };
    let (mut session, mut views) = (Session::default(), Vec::new());
    session.receive(1, Request::Load(load), &opened.attachments());
    while session.has_work() {
        session.work();
    }
    for (_, reply) in session.replies {
        match reply {
            Reply::Shown(shown) => views = shown,
            Reply::Refused(refusal) => return Err(refusal),
            _ => {}
        }
    }
    let named = framing.stage.as_deref().and_then(Picture::named).or(stage);
    let shown = named.or(views.first().map(RunView::picture)).unwrap_or(Picture::Bytes);
    let options = Options {
        width: framing.width,
        lang,
        shows_uncut: true,
        shows_ahead: true,
        flags: Vec::new(),
    };
    Ok(picture::figure(
        &opened.scenario.title,
        &views,
        shown,
        &options,
        framing.step.then_some(&Caption::Step),
    ))
}
