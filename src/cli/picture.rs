//! `splitscope picture`: the SVG that the page exports, by the same way through the engine.

use super::input::Input;
use crate::i18n::Lang;
use crate::i18n::Message;
use crate::session::{Reply, Request, Session};
use crate::timeline::navigation::Move;
use crate::timeline::position::Place;
use crate::view::picture::{self, Options};

#[derive(clap::Args)]
pub struct Framing {
    /// The step to draw, as in map-1/record-0 [default: the link's, or else end]
    #[arg(long, value_name = "PLACE")]
    at: Option<String>,
    /// Add the step's call chain and narration
    #[arg(long)]
    step: bool,
    /// The width of the byte view, which has room for a byte in 15 pixels
    #[arg(long, default_value_t = 1200, value_parser = clap::value_parser!(u32).range(200..=20_000))]
    width: u32,
}

pub fn picture(input: &Input, framing: &Framing, lang: Lang) -> Result<String, Message> {
    let opened = input.open()?;
    let at: Place = framing.at.as_deref().or(opened.link.get("at")).unwrap_or("end").parse()?;
    let compared = opened.link.runs.iter().skip(1);
    let scenarios = [&opened.scenario].into_iter().chain(compared).cloned().collect();
    let requests = [
        Request::Load {
            scenarios,
            at: at.clone(),
            keeps_window: false,
            columns: picture::columns(framing.width),
        },
        // Loading settles for a place nearby, where this refuses.
        Request::Go(Move::To(at)),
    ];
    let (mut session, mut views) = (Session::default(), Vec::new());
    for request in requests {
        session.receive(1, request, &opened.attachments());
        while session.has_work() {
            session.work();
        }
        for (_, reply) in session.replies.drain(..) {
            match reply {
                Reply::Shown(shown) => views = shown,
                Reply::Refused(refusal) => return Err(refusal),
                _ => {}
            }
        }
    }
    let options = Options { width: framing.width, lang, shows_uncut: true, flags: Vec::new() };
    Ok(picture::figure(&opened.scenario.title, &views, &options, framing.step))
}
