//! The tab for the output of `hdfs dfs -ls`.

use super::Field;
use super::settings::setting;
use super::widgets::{alert, area, help, set};
use crate::editor::files::fit_blocks;
use crate::forecast::{Directory, Forecast};
use crate::i18n::Message;
use crate::i18n::grouped;
use crate::scenario::Scenario;
use crate::scenario::keys::Key;
use crate::web::dom::tab_store;
use crate::web::ui::{Row, Ui, div, paragraph, when};
use yew::Html;

const KEY: &str = "splitscope.listing";
const SPLITS: usize = 100;
const SAMPLE: &str = "-rw-r--r--   3 hadoop supergroup  314572800 2026-03-01 09:30 /logs/a.log";

#[derive(Default)]
pub struct State {
    text: String,
    /// Whose splits are listed, if not those of the scenario's own format.
    pub format: Option<usize>,
    /// With the settings that it was made for.
    forecast: Option<(Scenario, Result<Forecast, Message>)>,
}

impl State {
    pub fn paste(&mut self, text: &str) {
        (self.text, self.forecast) = (text.to_owned(), None);
    }

    /// For a reload. If it does not fit, an older one must not come back in its place.
    pub fn keep(&self) {
        tab_store()
            .map(|store| store.remove_item(KEY).and_then(|()| store.set_item(KEY, &self.text)));
    }

    pub fn recall(&mut self) {
        if self.text.is_empty() {
            self.text = tab_store().and_then(|store| store.get_item(KEY).ok()?).unwrap_or_default();
        }
    }

    pub fn refresh(&mut self, scenario: &Scenario) {
        if !self.text.is_empty() && self.forecast.as_ref().is_none_or(|made| made.0 != *scenario) {
            self.forecast = Some((scenario.clone(), forecast(&self.text, scenario.clone())));
        }
    }
}

fn forecast(text: &str, mut settings: Scenario) -> Result<Forecast, Message> {
    let directory = Directory::parse(text)?;
    let has_real_blocks = fit_blocks(&mut settings, directory.bytes());
    let mut forecast = directory.forecast(&settings, SPLITS)?;
    forecast.notes.extend(has_real_blocks.then(|| message!("directory.real-blocks")));
    Ok(forecast)
}

pub fn tab(ui: &Ui, scenario: &Scenario) -> Html {
    let state = &ui.app.editor.directory;
    let pasted =
        area(ui, "directory.listing", Field::Listing, &state.text, false, SAMPLE.to_owned());
    let mut input = vec![help(ui, "directory.help"), pasted];
    input.push(setting(ui, scenario, Key::BlockSize, "128m"));
    input.push(setting(ui, scenario, Key::MaxSize, ""));
    let result = match &state.forecast {
        None => Vec::new(),
        Some((_, Err(mistake))) => vec![alert(ui, Some(mistake))],
        Some((_, Ok(forecast))) => result(ui, forecast, state.format.unwrap_or(forecast.chosen)),
    };
    div("directory", vec![div("file", input), div("group", result)])
}

fn result(ui: &Ui, forecast: &Forecast, chosen: usize) -> Vec<Html> {
    let mut parts: Vec<Html> =
        forecast.notes.iter().map(|note| paragraph("", ui.say(note))).collect();
    let rows = forecast.plans.iter().map(|plan| Row {
        class: when(plan.format as usize == chosen, "chosen").into(),
        cells: vec![
            plan.format.simple_name().into(),
            plan.maps.map_or("?".into(), |maps| grouped(maps as i64)).into(),
            ui.say(&plan.remark),
        ],
        action: Some(set(Field::ListingFormat, plan.format as usize)),
    });
    parts
        .push(ui.table(&["ui.format-title", "directory.maps", "directory.splits"], rows.collect()));
    let plan = &forecast.plans[chosen];
    let more = plan.maps.map(|maps| maps - plan.splits.len()).filter(|&more| more > 0);
    let more = more.map(|count| message!("ui.more", count = count));
    parts.push(div(
        "snippet",
        plan.splits.iter().chain(&more).map(|split| div("", vec![ui.say(split)])).collect(),
    ));
    parts
}
