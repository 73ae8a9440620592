//! The settings that sit on the stage: the block size, the reader's switches, and the format.

use crate::dom;
use crate::state::{Pane, Teaching, Workspace, use_actions, use_lang, use_shared, use_store};
use crate::widgets::{Checkbox, Rich, Select, breakable};
use splitscope::hadoop::configuration::parse_long_bytes;
use splitscope::hadoop::fs::file_system::DEFAULT_BLOCK_SIZE;
use splitscope::i18n::size;
use splitscope::scenario::keys::{Format, Key};
use splitscope::scenario::{ReaderSwitches, Scenario};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct FormatProps {
    pub run: usize,
    /// None if the class is not found.
    pub format: Option<Format>,
    #[prop_or_default]
    pub is_editable: bool,
}

/// Names the input format. Two runs mostly differ in it, so there it can be changed in place.
#[component]
pub fn FormatChoice(&FormatProps { run, format, is_editable }: &FormatProps) -> Html {
    let (lang, actions) = (use_lang(), use_actions());
    if !is_editable {
        return html! { <h2>{breakable(format.map_or("?", Format::simple_name))}</h2> };
    }
    let name = |format: Format| lang.text(&message!("ui.format", format = format.simple_name()));
    let options: Vec<String> =
        Format::ALL.map(name).into_iter().chain(format.is_none().then(|| "?".into())).collect();
    let chosen =
        Format::ALL.iter().position(|known| Some(*known) == format).unwrap_or(Format::ALL.len());
    let choose = actions.callback(move |actions, index: usize| {
        if let Some(&format) = Format::ALL.get(index) {
            let class = (format != Format::Text).then(|| format.class_name());
            actions.adjust(run, None, |scenario| scenario.set(Key::InputFormat, class));
        }
    });
    html! { <Select class="format" title={lang.word("ui.format-title")} {options} {chosen} {choose} /> }
}

/// The slider's notches: every size for a small input, growing strides for a large one, and last
/// Hadoop's default.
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

#[derive(PartialEq, Properties)]
pub struct BlockSizeProps {
    pub run: usize,
}

#[component]
pub fn BlockSize(&BlockSizeProps { run }: &BlockSizeProps) -> Html {
    let (lang, actions, teaching) = (use_lang(), use_actions(), use_shared::<Teaching>());
    let workspace = use_store::<Workspace>();
    let (slider, fallback) = (use_node_ref(), Scenario::default());
    let scenario = workspace.work().runs.get(run).unwrap_or(&fallback);
    let current = scenario.get(Key::BlockSize).and_then(parse_long_bytes);
    let current = current.map_or(DEFAULT_BLOCK_SIZE, i64::unsigned_abs);
    let sizes = block_sizes(scenario);
    let (last, notch) = (sizes.len() - 1, sizes.partition_point(|&size| size < current));
    // Yew would set the value before `max`, and the browser would cut it to the old range.
    use_effect_with((slider.clone(), notch, last), |(slider, notch, _)| {
        slider.cast::<web_sys::HtmlInputElement>().inspect(|it| it.set_value(&notch.to_string()));
    });
    let oninput = actions.callback(move |actions, event: InputEvent| {
        let size = dom::value(&event).parse().ok().and_then(|notch: usize| sizes.get(notch));
        let typing = actions.typing(Key::BlockSize.name());
        actions
            .adjust(run, typing, |scenario| scenario.set(Key::BlockSize, size.map(u64::to_string)));
    });
    html! {
        <label class={teaching.classes(Pane::BlockSize)} title="dfs.blocksize">
            <span class="soft">{Pane::BlockSize.title(lang)}</span>
            <input ref={slider} type="range" min="0" max={last.to_string()}
                aria-valuetext={size(current)} {oninput} />
            <span class="mono">{size(current)}</span>
        </label>
    }
}

#[component]
pub fn ReaderSwitchBoxes(&FormatProps { run, format, .. }: &FormatProps) -> Html {
    let (lang, actions, teaching) = (use_lang(), use_actions(), use_shared::<Teaching>());
    let workspace = use_store::<Workspace>();
    let (Some(scenario), Some(Format::WholeFile)) = (workspace.work().runs.get(run), format) else {
        return Html::default();
    };
    let switch = |(index, name): (usize, &str)| {
        let onclick = actions.callback(move |actions, _| {
            actions.adjust(run, None, |scenario| *scenario.reader.each_mut()[index] ^= true);
        });
        html! { <Checkbox is_on={scenario.reader.each()[index]} {onclick}>{lang.html(&message!("ui.switch", name = name))}</Checkbox> }
    };
    html! {
        <div class={teaching.classes(Pane::Switches)}>
            {for ReaderSwitches::NAMES.into_iter().enumerate().map(switch)}
        </div>
    }
}
