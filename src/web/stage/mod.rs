//! The middle of the page: the picture on top, and the panes or a panel below it.

mod byte_view;
mod navigation;
mod settings;

pub use byte_view::picture_options;

use super::editor::EditorPanel;
use super::keys::HelpPanel;
use super::panes::Panes;
use super::share::SharePanel;
use super::state::{
    Appearance, Pane, Panel, Problem, RunState, Teaching, use_actions, use_lang, use_shared,
    use_store,
};
use super::widgets::Rich;
use crate::view::picture;
use crate::view::viewer::RunView;
use crate::web::dom::use_size;
use byte_view::ByteView;
use navigation::Navigation;
use settings::{BlockSize, FormatChoice, ReaderSwitchBoxes};
use std::rc::Rc;
use yew::prelude::*;

#[component]
pub fn Stage() -> Html {
    let (lang, run, panel) = (use_lang(), use_store::<RunState>(), use_shared::<Option<Panel>>());
    let (appearance, teaching) = (use_store::<Appearance>(), use_shared::<Teaching>());
    let has_problem = use_shared::<Problem>().0.is_some();
    let shows_bytes = appearance.shows(Pane::Bytes) && !teaching.hides(Pane::Bytes);
    let is_comparing = run.views.len() > 1;
    let below = match panel {
        Some(Panel::Editor(tab)) => html! { <EditorPanel {tab} /> },
        Some(Panel::Help) => html! { <HelpPanel /> },
        Some(Panel::Share) => html! { <SharePanel /> },
        None if !run.views.is_empty() => html! { <Panes views={run.views.clone()} /> },
        None if has_problem || run.is_outdated => {
            let advice = message!("ui.nothing-runs", compact = appearance.is_compact);
            html! { <p class="empty">{lang.text(&advice)}</p> }
        }
        None => html! { <p class="empty">{lang.word("ui.loading")}</p> },
    };
    html! {
        <div class={classes!("stage", run.is_outdated.then_some("outdated"))}>
            if shows_bytes && !run.views.is_empty() {
                <div class="pictures">
                    for (run, view) in run.views.iter().enumerate() {
                        <PictureCard {run} view={view.clone()} {is_comparing} />
                    }
                </div>
            }
            {below}
        </div>
    }
}

/// The page's ordinary font size, at which a unit of the picture is a pixel.
const FONT_PX: f64 = 14.0;

#[derive(PartialEq, Properties)]
struct Props {
    run: usize,
    view: Rc<RunView>,
    is_comparing: bool,
}

#[component]
fn PictureCard(&Props { run, ref view, is_comparing }: &Props) -> Html {
    let (lang, actions, teaching) = (use_lang(), use_actions(), use_shared::<Teaching>());
    // The ruler is as wide as the picture and 1 em high, so the picture's text grows with the page's.
    let ruler = use_node_ref();
    let measured = use_size(&ruler).map(|size| (size.width / size.height * FONT_PX) as u32);
    use_effect_with(measured, move |width| {
        if let Some(width) = width.filter(|_| run == 0) {
            actions.client.set_columns(picture::columns(width));
        }
    });
    let class = classes!("card", teaching.classes(Pane::Bytes));
    html! {
        <section {class} aria-label={lang.text(&message!("ui.bytes-of-run", run = run))}>
            <header>
                <FormatChoice {run} format={view.summary.format} is_editable={is_comparing} />
                <BlockSize {run} />
                <Navigation {run} view={view.clone()} />
            </header>
            <ReaderSwitchBoxes {run} format={view.summary.format} />
            if !view.summary.notices.is_empty() {
                <div class="notices" tabindex="0">
                    for notice in &view.summary.notices {
                        <p class="notice">{lang.html(notice)}</p>
                    }
                </div>
            }
            <div class="drawing">
                <div class="ruler" ref={ruler} />
                <ByteView {run} view={view.clone()} width={measured.unwrap_or(1300)} />
            </div>
        </section>
    }
}
