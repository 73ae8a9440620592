//! The call chain: a card for each frame, outermost first.

use super::Pane;
use crate::message::Message;
use crate::teach::viewer::Screen;
use crate::timeline::recorder::{Event, method_of};
use crate::web::app::Action;
use crate::web::controls::whereabouts;
use crate::web::ui::{Ui, span, when};
use yew::{Html, html};

pub fn pane(ui: &Ui, screen: &Screen) -> Html {
    let (view, lang) = (&screen.view, ui.app.settings.lang);
    let top = view.frames.len() - 1;
    // Nested, so that each card is indented by the ones around it.
    let cards = view.frames.iter().enumerate().rev().fold(Html::default(), |inner, (index, frame)| {
        let method = method_of(&frame.site);
        let (class, name) = method.rsplit_once('.').unwrap_or_default();
        let role = [method, class].into_iter().find_map(|of| lang.template(&Message::new(["role.", of].concat())));
        let (mark, state) = match view.event {
            _ if index != top => ("", ""),
            Event::Return => ("↩ ", " current"),
            Event::Throw | Event::Unwind => ("✕ ", " current thrown"),
            _ => ("", " current"),
        };
        let call = if name == "<init>" { "new".to_owned() } else { [name, "()"].concat() };
        let chosen = when(ui.app.frame == Some(index), " chosen");
        html! {
            <div class="callee">
                <button type="button" class={["frame", state, chosen].concat()} onclick={ui.on(Action::Frame(index))}>
                    <b>{class.to_owned()}</b>
                    {span("mono", [mark, &call].concat())}
                    {span("role", role.unwrap_or_default())}
                </button>
                {inner}
            </div>
        }
    });
    ui.pane(
        "card",
        Pane::Chain,
        Pane::Chain.title(ui),
        span("aside", ui.text(&whereabouts(screen))),
        cards,
    )
}
