//! The tab for the output of `hdfs dfs -ls`. A listing has settings of its own, since an example's
//! tiny blocks would say nothing about a real directory.

use super::fields::TextArea;
use super::incoming::{FileButton, read_bytes};
use super::settings::Setting;
use crate::state::{use_actions, use_lang};
use crate::widgets::{Rich, Table, breakable};
use serde::{Deserialize, Serialize};
use splitscope::forecast::{Directory, Forecast};
use splitscope::i18n::{Message, grouped};
use splitscope::scenario::Scenario;
use splitscope::scenario::keys::Key;
use std::rc::Rc;
use web_sys::File;
use yew::prelude::*;

const KEY: &str = "splitscope.directory";
const SPLITS: usize = 100;
const SAMPLE: &str = "-rw-r--r--   3 hadoop supergroup  314572800 2026-03-01 09:30 /logs/a.log";
const KEYS: [(Key, &str); 4] =
    [(Key::BlockSize, ""), (Key::MinSize, "1"), (Key::MaxSize, ""), (Key::Recursive, "false")];

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Listing {
    text: String,
    conf: Vec<(String, String)>,
}

impl Listing {
    fn settings(&self) -> Scenario {
        Scenario { conf: self.conf.clone(), ..Scenario::default() }
    }
}

#[component]
pub fn DirectoryForecast() -> Html {
    let (lang, actions) = (use_lang(), use_actions());
    let store = actions.tab_storage.clone();
    let listing = use_state(|| {
        store.get(KEY).and_then(|it| serde_json::from_str::<Listing>(&it).ok()).unwrap_or_default()
    });
    use_effect_with((*listing).clone(), move |listing| {
        // If it does not fit, an older one must not come back in its place.
        store.remove(KEY);
        let _ = store.set(KEY, &serde_json::json!(listing).to_string());
    });
    let forecast = use_memo((*listing).clone(), |listing| {
        let forecast =
            || Directory::parse(&listing.text)?.forecast(&listing.settings(), SPLITS).map(Rc::new);
        (!listing.text.trim().is_empty()).then(forecast)
    });
    let state = listing.clone();
    let paste = Callback::from(move |text| state.set(Listing { text, ..(*state).clone() }));
    let pasted = paste.clone();
    let open = actions.callback(move |actions, files: Vec<File>| {
        let (actions, pasted) = (actions.clone(), pasted.clone());
        wasm_bindgen_futures::spawn_local(async move {
            let Some(file) = files.first() else { return };
            let text = read_bytes(file, &file.name())
                .await
                .map(|bytes| splitscope::i18n::encodings::unicode(&bytes));
            actions.report(text).into_iter().for_each(|text| pasted.emit(text));
        });
    });
    let setting = |(name, default): (Key, &'static str)| {
        let state = listing.clone();
        let set = Callback::from(move |value| {
            let mut settings = state.settings();
            settings.set(name, value);
            state.set(Listing { conf: settings.conf, ..(*state).clone() });
        });
        html! { <Setting {name} {default} value={listing.settings().get(name).map(str::to_owned)} {set} is_undoable=false /> }
    };
    html! {
        <div class="directory">
            <div class="file">
                <div class="row">
                    <p class="soft">{lang.html(&message!("editor.listing-help"))}</p>
                    <FileButton label="editor.open-listing" picked={open} />
                </div>
                <TextArea label={lang.word("directory.listing")} value={listing.text.clone()} placeholder={SAMPLE} is_undoable=false oninput={paste} />
                {for KEYS.map(setting)}
            </div>
            <div class="group">
                {match &*forecast {
                    None => Html::default(),
                    Some(Err(mistake)) => html! { <p class="mistake" role="alert">{lang.html(mistake)}</p> },
                    Some(Ok(forecast)) => html! { <Plans forecast={forecast.clone()} /> },
                }}
            </div>
        </div>
    }
}

#[derive(Properties)]
struct PlansProps {
    forecast: Rc<Forecast>,
}

impl PartialEq for PlansProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.forecast, &other.forecast)
    }
}

/// The map tasks under each format, and the splits of the chosen one.
#[component]
fn Plans(PlansProps { forecast }: &PlansProps) -> Html {
    let (lang, chosen) = (use_lang(), use_state(|| forecast.chosen));
    let plan = &forecast.plans[*chosen];
    let more = plan.maps.map(|maps| maps - plan.splits.len()).filter(|&more| more > 0);
    let more: Option<Message> = more.map(|count| message!("ui.more", count = count));
    let row = |(index, plan): (usize, &splitscope::forecast::Plan)| {
        let choose = chosen.setter();
        html! {
            <tr class={classes!((index == *chosen).then_some("chosen"))}>
                <td><button type="button" class="plain" onclick={move |_| choose.set(index)}>{breakable(plan.format.simple_name())}</button></td>
                <td>{plan.maps.map_or("?".into(), |maps| grouped(maps as i64))}</td>
                <td>{lang.html(&plan.remark)}</td>
            </tr>
        }
    };
    html! {
        <>
            for note in &forecast.notes {
                <p>{lang.html(note)}</p>
            }
            <Table heads={vec!["ui.format-title", "directory.maps", "directory.splits"]}>{for forecast.plans.iter().enumerate().map(row)}</Table>
            <div class="snippet">
                for split in plan.splits.iter().chain(&more) {
                    <div>{lang.html(split)}</div>
                }
            </div>
        </>
    }
}
