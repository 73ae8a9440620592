//! The settings that sit on the byte view: format, job, block size and the reader's switches.

use super::Pane;
use crate::hadoop::configuration::parse_long_bytes;
use crate::hadoop::fs::file_system::DEFAULT_BLOCK_SIZE;
use crate::i18n::size;
use crate::scenario::keys::{Format, Key};
use crate::scenario::{JobKind, ReaderSwitches, Scenario};
use crate::view::viewer::RunView;
use crate::web::app::Action;
use crate::web::ui::{Ui, div};
use std::rc::Rc;
use yew::{Html, InputEvent, html};

/// Gives an action that changes the run's scenario by the index of a choice.
fn edit(
    run: usize,
    change: impl Fn(&mut Scenario, usize) + 'static,
) -> Rc<dyn Fn(usize) -> Option<Action>> {
    let change = Rc::new(change);
    Rc::new(move |index| {
        let change = change.clone();
        Some(Action::Change(run, Rc::new(move |scenario| change(scenario, index))))
    })
}

pub fn choices(ui: &Ui, run: usize, screen: &RunView) -> Html {
    let Some(scenario) = ui.app.scenarios.get(run) else { return Html::default() };
    let mut formats: Vec<String> = Format::ALL
        .map(|format| ui.text(&message!("ui.format", format = format.simple_name())))
        .into();
    if screen.summary.format.is_none() {
        formats.push(scenario.get(Key::InputFormat).unwrap_or_default().to_owned());
    }
    let chosen = screen.summary.format.map_or(Format::ALL.len(), |format| format as usize);
    let choose_format = edit(run, |scenario, index| {
        if let Some(format) = Format::ALL.get(index) {
            scenario.set(Key::InputFormat, (*format != Format::Text).then(|| format.class_name()));
        }
    });
    let jobs = JobKind::ALL.map(|job| ui.text(&message!("ui.job", job = job.name()))).into();
    let choose_job = edit(run, |scenario, index| scenario.choose_job(JobKind::ALL[index]));
    div(
        "choices",
        vec![
            ui.select("format", ui.word("ui.format-title"), formats, chosen, choose_format),
            ui.select("job", ui.word("ui.job-title"), jobs, scenario.job as usize, choose_job),
            block_size(ui, run, scenario),
        ],
    )
}

/// Byte by byte for a small input, in growing strides for a large one, and last Hadoop's default.
fn block_sizes(scenario: &Scenario) -> Vec<u64> {
    const BY_BYTE: u64 = 160;
    let longest = scenario.files.iter().map(|file| file.length).max().unwrap_or(0);
    let mut sizes: Vec<u64> = if longest <= BY_BYTE {
        (1..=longest.max(16)).collect()
    } else {
        let top = longest.ilog2();
        (top.saturating_sub(10).max(2)..=top)
            .flat_map(|power| [4, 5, 6, 7].map(|quarters| quarters << (power - 2)))
            .collect()
    };
    sizes.push(if sizes.last() < Some(&DEFAULT_BLOCK_SIZE) {
        DEFAULT_BLOCK_SIZE
    } else {
        longest.next_power_of_two() * 2
    });
    sizes
}

fn block_size(ui: &Ui, run: usize, scenario: &Scenario) -> Html {
    let current = scenario
        .get(Key::BlockSize)
        .and_then(parse_long_bytes)
        .map_or(DEFAULT_BLOCK_SIZE, i64::unsigned_abs);
    let sizes = block_sizes(scenario);
    let (last, notch) = (sizes.len() - 1, sizes.partition_point(|&size| size < current));
    let choose = edit(run, move |scenario, index| {
        scenario.set(Key::BlockSize, sizes.get(index).map(u64::to_string))
    });
    let oninput =
        ui.on_value(Rc::new(move |value| choose(value.parse().ok()?))).reform(InputEvent::into);
    html! {
        <label class={ui.pane_class("", Pane::BlockSize)} title="dfs.blocksize">
            {Pane::BlockSize.title(ui)}
            <input type="range" min="0" max={last.to_string()} value={notch.min(last).to_string()} aria-valuetext={size(current)} {oninput} />
            <span class="mono">{size(current)}</span>
        </label>
    }
}

pub fn switches(ui: &Ui, run: usize, screen: &RunView) -> Html {
    let (Some(scenario), Some(Format::WholeFile)) =
        (ui.app.scenarios.get(run), screen.summary.format)
    else {
        return Html::default();
    };
    let switch = |(index, name): (usize, &str)| {
        let flip =
            Rc::new(move |scenario: &mut Scenario| *scenario.reader.each_mut()[index] ^= true);
        ui.checkbox(
            ui.say(&message!("ui.switch", name = name)),
            scenario.reader.each()[index],
            Action::Change(run, flip),
        )
    };
    div(
        ui.pane_class("", Pane::Switches),
        ReaderSwitches::NAMES.into_iter().enumerate().map(switch).collect(),
    )
}
