//! The shuffle picture, what a click on it tells, and the settings that it shows the effect of.

use super::picture_card::{drawing, picture_options};
use crate::dom;
use crate::state::{
    Appearance, PaneAction, Teaching, Workspace, use_actions, use_lang, use_shared, use_store,
};
use crate::widgets::{Checkbox, IconButton, Rich, Select};
use splitscope::i18n::size;
use splitscope::scenario::Scenario;
use splitscope::scenario::keys::Key;
use splitscope::session::Request;
use splitscope::view::picture;
use splitscope::view::shuffle::{self, Selection, SourceRecord};
use splitscope::view::viewer::{Byte, RunView, Target};
use std::collections::BTreeMap;
use std::rc::Rc;
use yew::prelude::*;

/// A narrower picture stacks its parts, and is much taller.
const SIDE_BY_SIDE: u32 = 720;

#[derive(PartialEq, Properties)]
pub struct PictureProps {
    pub run: usize,
    pub view: Rc<RunView>,
    pub width: u32,
}

#[component]
pub fn ShufflePicture(&PictureProps { run, ref view, width }: &PictureProps) -> Html {
    let (lang, actions, teaching) = (use_lang(), use_actions(), use_shared::<Teaching>());
    let is_presenting = use_store::<Appearance>().is_presenting;
    let Some(shuffle) = &view.shuffle else { return Html::default() };
    // Somewhat smaller type is better than a picture that leaves the panes no room.
    let width = if is_presenting { width * 5 / 4 } else { width };
    let width = if width * 4 / 3 >= SIDE_BY_SIDE { width.max(SIDE_BY_SIDE) } else { width };
    let options = picture_options(run, view, width, lang, &teaching);
    let onclick = actions.callback(move |actions, event: MouseEvent| {
        let item =
            dom::target(&event).and_then(|shape| shape.get_attribute("data-item")?.parse().ok());
        // While a question is open, where a pair goes may be its answer.
        if !actions.teaching().is_asking() {
            actions.client.send(Request::Select { run, item });
        }
    });
    html! {
        <>
            <div class="shuffle-view" {onclick}>
                {drawing(picture::shuffle::draw(shuffle, &options), width, lang.word("ui.shuffle-view"))}
            </div>
            if let Some(selection) = &shuffle.selection {
                <Lineage {run} selection={selection.clone()} paths={view.source_paths.clone()} />
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct LineageProps {
    run: usize,
    selection: Selection,
    paths: BTreeMap<usize, String>,
}

/// Where the selection came from and where it goes, with a way back to its input bytes.
#[component]
fn Lineage(&LineageProps { run, ref selection, ref paths }: &LineageProps) -> Html {
    let (lang, actions) = (use_lang(), use_actions());
    let source = |record: &SourceRecord| {
        let byte = Byte {
            path: paths.get(&record.bytes.file).cloned().unwrap_or_default(),
            offset: record.bytes.start,
        };
        let last = record.bytes.end().saturating_sub(1);
        let label =
            message!("ui.source-bytes", path = &byte.path, first = byte.offset, last = last);
        let onclick = actions.callback(move |actions, _| {
            actions.panes().dispatch(PaneAction::PinStage(None));
            actions.travel(Request::Inspect { run, target: Target::Byte(byte.clone()) });
        });
        html! { <button type="button" class="link" {onclick}>{lang.text(&label)}</button> }
    };
    let clear = actions
        .callback(move |actions, _| actions.client.send(Request::Select { run, item: None }));
    html! {
        <div class="lineage" role="status">
            <p>
                for sentence in &selection.sentences {
                    {lang.html(sentence)}{" "}
                }
                {for selection.records.iter().map(source)}
            </p>
            <IconButton class="quiet" icon="✕" title={lang.word("ui.dismiss")} onclick={clear} />
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct SettingsProps {
    pub run: usize,
    pub settings: shuffle::ShuffleSettings,
}

/// The usual values and the current one, in order.
fn with_current<T: Copy + Ord>(usual: &[T], current: T) -> (Vec<T>, usize) {
    let mut values = usual.to_vec();
    let index = values.binary_search(&current).unwrap_or_else(|index| {
        values.insert(index, current);
        index
    });
    (values, index)
}

#[component]
pub fn ShuffleSettings(&SettingsProps { run, settings }: &SettingsProps) -> Html {
    let (lang, actions, workspace) = (use_lang(), use_actions(), use_store::<Workspace>());
    let Some(scenario) = workspace.work().runs.get(run) else { return Html::default() };
    let menu = |label,
                usual: &[u32],
                current,
                name: &dyn Fn(u32) -> String,
                set: fn(&mut Scenario, u32)| {
        let (values, chosen) = with_current(usual, current);
        let options: Vec<String> = values.iter().map(|&value| name(value)).collect();
        let choose = actions.callback(move |it, index: usize| {
            it.adjust(run, None, |scenario| set(scenario, values[index]))
        });
        html! { <label><span class="soft">{lang.word(label)}</span><Select title={lang.word(label)} {options} {chosen} {choose} /></label> }
    };
    const REAL: u32 = u32::MAX;
    let buffer_name = |bytes| match bytes {
        REAL if scenario.sort_buffer.is_none() => size(settings.buffer_bytes),
        REAL => lang.word("ui.real-buffer"),
        bytes => size(bytes.into()),
    };
    let toggle = actions.callback(move |actions, _| {
        actions.adjust(run, None, |scenario| scenario.combiner ^= true)
    });
    html! {
        <div class="shuffle-settings">
            // A program's driver has the last word on its reducers.
            if scenario.program.is_none() {
                {menu("ui.reducers", &[1, 2, 3, 4], settings.reducers as u32, &|count| count.to_string(), |scenario, count| {
                    scenario.set(Key::Reduces, Some(count.to_string()));
                })}
            }
            if scenario.job.can_combine() {
                <Checkbox is_on={scenario.combiner} onclick={toggle}>{lang.word("ui.combiner")}</Checkbox>
            }
            {menu("ui.sort-buffer", &[256, 384, 512, 1024, REAL], scenario.sort_buffer.unwrap_or(REAL), &buffer_name, |scenario, bytes| {
                scenario.sort_buffer = (bytes != REAL).then_some(bytes);
            })}
            {menu("ui.spill-at", &[40, 60, 80], (settings.spill_percent * 100.0).round() as u32, &|percent| format!("{percent}%"), |scenario, percent| {
                scenario.set(Key::SpillPercent, (percent != 80).then(|| (f64::from(percent) / 100.0).to_string()));
            })}
        </div>
    }
}
