//! The card at the top of the stage: the bytes or the shuffle, with their controls.

use super::byte_view::ByteView;
use super::navigation::Navigation;
use super::settings::{BlockSize, FormatChoice, ReaderSwitchBoxes};
use super::shuffle::{ShufflePicture, ShuffleSettings};
use crate::dom::use_size;
use crate::state::{
    Appearance, Pane, PaneAction, PaneOptions, RunState, Teaching, use_actions, use_lang,
    use_shared, use_store,
};
use crate::widgets::{Rich, single_click};
use splitscope::i18n::Lang;
use splitscope::view::picture::{self, Flag, Options};
use splitscope::view::viewer::{Picture, RunView};
use std::rc::Rc;
use yew::prelude::*;

/// The page's ordinary font size, at which a unit of the picture is a pixel.
const FONT_PX: f64 = 14.0;
/// The pictures have no layout for less room, so they are scaled down to it.
const LEAST_WIDTH: u32 = 200;

fn is_allowed(picture: Picture, appearance: &Appearance, teaching: &Teaching) -> bool {
    appearance.shows(Pane::of(picture)) && !teaching.hides(Pane::of(picture))
}

/// The user's pin wins over the lesson's, and that over the step. None if the stage has no picture.
pub fn shown_picture(
    run: &RunState,
    panes: &PaneOptions,
    appearance: &Appearance,
    teaching: &Teaching,
) -> Option<Picture> {
    let of_lesson = match teaching.pointed() {
        _ if teaching.has_strayed => None,
        Some(Pane::Shuffle) => Some(Picture::Shuffle),
        Some(Pane::Bytes | Pane::BlockSize | Pane::Switches) => Some(Picture::Bytes),
        _ => None,
    };
    let of_step = run.views.first()?.picture();
    // An author who has left out the bytes may still want the shuffle at every step.
    let last_resort = appearance.left_out.contains(&Pane::Bytes).then_some(Picture::Shuffle);
    let exists =
        |picture| picture == Picture::Bytes || run.views.iter().any(|view| view.shuffle.is_some());
    let wanted = [panes.stage, of_lesson, Some(of_step), Some(Picture::Bytes), last_resort];
    wanted
        .into_iter()
        .flatten()
        .find(|&picture| exists(picture) && is_allowed(picture, appearance, teaching))
}

pub fn picture_options(
    run: usize,
    view: &RunView,
    width: u32,
    lang: Lang,
    teaching: &Teaching,
) -> Options {
    let mut flags = if run == 0 { teaching.flags(lang) } else { Vec::new() };
    let selection = view.shuffle.as_ref().and_then(|shuffle| shuffle.selection.as_ref());
    let sources = selection.into_iter().flat_map(|selection| &selection.records);
    flags.extend(sources.map(|record| Flag { bytes: record.bytes, label: None, class: "subject" }));
    Options {
        width,
        lang,
        shows_uncut: teaching.course.is_none(),
        shows_ahead: !teaching.is_asking(),
        flags,
    }
}

/// Each layer of a picture is an element of its own, which the browser keeps while it is unchanged.
pub fn drawing((inside, height): (String, i32), width: u32, label: String) -> Html {
    let layer = |layer| Html::from_html_unchecked(format!("<g>{layer}</g>").into());
    html! {
        <svg class="picture" viewBox={format!("0 0 {width} {height}")} role="img" aria-label={label}>
            {for inside.split('\n').map(layer)}
        </svg>
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: usize,
    pub view: Rc<RunView>,
    pub picture: Picture,
    pub is_comparing: bool,
}

#[component]
pub fn PictureCard(&Props { run, ref view, picture, is_comparing }: &Props) -> Html {
    let (lang, actions, teaching) = (use_lang(), use_actions(), use_shared::<Teaching>());
    // The ruler is as wide as the picture and 1 em high, so the picture's text grows with the page's.
    let ruler = use_node_ref();
    let measured =
        use_size(&ruler).map(|size| ((size.width / size.height * FONT_PX) as u32).max(LEAST_WIDTH));
    use_effect_with(measured, move |width| {
        if let Some(width) = width.filter(|_| run == 0) {
            actions.client.set_columns(picture::columns(width));
        }
    });
    let (width, format) = (measured.unwrap_or(1300), view.summary.format);
    // Of two runs, only one may have a shuffle.
    let shuffle = view.shuffle.as_ref().filter(|_| picture == Picture::Shuffle);
    let pane = if shuffle.is_some() { Pane::Shuffle } else { Pane::Bytes };
    html! {
        <section class={classes!("card", "picture-card", teaching.classes(pane))}
            aria-label={lang.text(&message!("ui.picture-of-run", run = run))}>
            <header>
                if view.shuffle.is_some() {
                    <Tabs shown={picture} />
                }
                if let Some(shuffle) = shuffle {
                    <ShuffleSettings {run} settings={shuffle.settings} />
                } else {
                    if format.is_some() || !view.summary.is_program {
                        <FormatChoice {run} {format} is_editable={is_comparing && !view.summary.is_program} />
                    }
                    <BlockSize {run} />
                    <Navigation {run} view={view.clone()} />
                }
            </header>
            if shuffle.is_none() && !view.summary.is_program {
                <ReaderSwitchBoxes {run} {format} />
            }
            if !view.summary.notices.is_empty() {
                <div class="notices" tabindex="0">
                    for notice in &view.summary.notices {
                        <p class="notice">{lang.html(notice)}</p>
                    }
                </div>
            }
            <div class="drawing">
                <div class="ruler" ref={ruler} />
                if shuffle.is_some() {
                    <ShufflePicture {run} view={view.clone()} {width} />
                } else {
                    <ByteView {run} view={view.clone()} {width} />
                }
            </div>
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct TabsProps {
    shown: Picture,
}

/// A click pins the stage to that picture, and another lets it follow the step again.
#[component]
fn Tabs(&TabsProps { shown }: &TabsProps) -> Html {
    let (lang, actions, pinned) = (use_lang(), use_actions(), use_store::<PaneOptions>().stage);
    let (appearance, teaching) = (use_store::<Appearance>(), use_shared::<Teaching>());
    let tab = |picture| {
        let is_pinned = pinned == Some(picture);
        let pin = PaneAction::PinStage;
        let onclick = actions
            .callback(move |it, _| it.panes().dispatch(pin((!is_pinned).then_some(picture))));
        html! {
            <button type="button" class={classes!("tab", (picture == shown).then_some("shown"))} aria-pressed={is_pinned.to_string()}
                title={lang.word(if is_pinned { "ui.unpin" } else { "ui.pin" })} onclick={single_click(onclick)}>
                {Pane::of(picture).title(lang)}
                if is_pinned {
                    <span class="soft">{lang.word("ui.is-pinned")}</span>
                }
            </button>
        }
    };
    html! {
        if Picture::ALL.into_iter().all(|picture| is_allowed(picture, &appearance, &teaching)) {
            <div class="stage-tabs">{for Picture::ALL.map(tab)}</div>
        }
    }
}
