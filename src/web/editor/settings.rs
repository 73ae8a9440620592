//! The tab for the job and each modelled key.

use super::RunProps;
use super::fields::TextField;
use crate::state::{Actions, Workspace, WorkspaceAction, use_actions, use_lang, use_store};
use crate::widgets::{Rich, Select, breakable, single_click};
use splitscope::editor::code::sources::{main_classes, parse_args, show_args};
use splitscope::editor::escape::{escape, unescape};
use splitscope::i18n::Lang;
use splitscope::scenario::ProgramSources;
use splitscope::scenario::keys::{Format, Key};
use splitscope::scenario::{JobKind, SORT_BUFFER, Scenario, limits};
use yew::prelude::*;

/// Each key, with its default as one would type it, under the heading of its group.
const GROUPS: [(&str, &[(Key, &str)]); 5] = [
    ("editor.group-job", &[(Key::InputFormat, ""), (Key::Reduces, "1")]),
    (
        "editor.group-storage",
        &[
            (Key::BlockSize, "128m"),
            (Key::Replication, "3"),
            (Key::Recursive, "false"),
            (Key::IgnoreSubdirs, "false"),
        ],
    ),
    (
        "editor.group-splits",
        &[
            (Key::MinSize, "1"),
            (Key::MaxSize, ""),
            (Key::MinSizePerNode, "0"),
            (Key::MinSizePerRack, "0"),
            (Key::LinesPerMap, "1"),
        ],
    ),
    (
        "editor.group-records",
        &[
            (Key::Delimiter, ""),
            (Key::Separator, "\\t"),
            (Key::MaxLineLength, ""),
            (Key::BufferSize, "4096"),
        ],
    ),
    (
        "editor.group-shuffle",
        &[
            (Key::SortMb, "100"),
            (Key::SpillPercent, "0.80"),
            (Key::SortFactor, "10"),
            (Key::MinSpillsForCombine, "3"),
            (Key::OutputSeparator, "\\t"),
        ],
    ),
];

/// The values of a key that has a menu. The first is the default.
fn choices(key: Key) -> Vec<String> {
    match key {
        Key::InputFormat => Format::ALL.map(Format::class_name).into(),
        Key::Recursive | Key::IgnoreSubdirs => vec!["false".into(), "true".into()],
        _ => Vec::new(),
    }
}

fn edit(
    actions: &Actions,
    run: usize,
    typed_in: Option<&'static str>,
    change: impl FnOnce(&mut Scenario),
) {
    let typing = typed_in.and_then(|field| actions.typing(field));
    actions.dispatch(WorkspaceAction::Edit(actions.work().changed(run, change), typing));
}

#[component]
pub fn Settings(&RunProps { run }: &RunProps) -> Html {
    let (lang, actions, workspace) = (use_lang(), use_actions(), use_store::<Workspace>());
    let nothing = Scenario::default();
    let scenario = workspace.work().runs.get(run).unwrap_or(&nothing);
    let setting = |&(name, default): &(Key, &'static str)| {
        let typed_in = choices(name).is_empty().then(|| name.name());
        let set = actions
            .callback(move |actions, value| edit(actions, run, typed_in, |it| it.set(name, value)));
        html! { <Setting {name} {default} value={scenario.get(name).map(str::to_owned)} {set} /> }
    };
    let unknown = |(name, value): &(String, String)| {
        let removed = name.clone();
        let remove = actions.callback(move |actions, _| {
            edit(actions, run, None, |it| it.conf.retain(|it| it.0 != removed))
        });
        html! {
            <div class="row">
                <span class="mono">{format!("{name}={}", escape(value))}</span>
                <button type="button" onclick={single_click(remove)}>{lang.word("editor.remove")}</button>
            </div>
        }
    };
    let unknown: Vec<Html> =
        scenario.conf.iter().filter(|(name, _)| Key::named(name).is_none()).map(unknown).collect();
    html! {
        <div class="groups">
            for (index, (title, keys)) in GROUPS.into_iter().enumerate() {
                <div class="group">
                    <h3>{lang.word(title)}</h3>
                    if index == 0 {
                        {job(&actions, run, scenario, lang)}
                    }
                    {for keys.iter().map(setting)}
                    if index + 1 == GROUPS.len() {
                        {sort_buffer(&actions, run, scenario, lang)}
                    }
                </div>
            }
            if !unknown.is_empty() {
                <div class="group"><h3>{lang.word("editor.group-unknown")}</h3>{for unknown}</div>
            }
        </div>
    }
}

/// A control with its label, and a sentence on what it does.
fn explained(name: &str, lang: Lang, control: Html) -> Html {
    html! { <div class="setting">{control}<p class="soft">{lang.html(&message!("editor.help", key = name))}</p></div> }
}

fn menu(
    label: Html,
    title: String,
    options: Vec<String>,
    chosen: usize,
    choose: Callback<usize>,
) -> Html {
    html! { <label class="labelled"><span class="label">{label}</span><Select {title} {options} {chosen} {choose} /></label> }
}

#[derive(PartialEq, Properties)]
pub struct SettingProps {
    pub name: Key,
    /// As one would type it.
    pub default: &'static str,
    pub value: Option<String>,
    /// Is given None for Hadoop's default.
    pub set: Callback<Option<String>>,
    #[prop_or(true)]
    pub is_undoable: bool,
}

#[component]
pub fn Setting(
    &SettingProps { name, default, ref value, ref set, is_undoable }: &SettingProps,
) -> Html {
    let (lang, set, mut choices) = (use_lang(), set.clone(), choices(name));
    let label = html! { <span class="mono">{breakable(name.name())}</span> };
    let control = if choices.is_empty() {
        let apply = Callback::from(move |text: String| {
            set.emit((!text.is_empty()).then(|| unescape(&text)));
            None
        });
        html! { <TextField {label} value={escape(value.as_deref().unwrap_or_default())} placeholder={default} {apply} {is_undoable} /> }
    } else {
        choices.extend(value.clone().filter(|value| !choices.contains(value)));
        let chosen = choices.iter().position(|choice| Some(choice) == value.as_ref()).unwrap_or(0);
        let short = |choice: &String| {
            Format::named(choice).map_or(&**choice, |format| format.simple_name()).to_owned()
        };
        let options = choices.iter().map(short).collect();
        menu(
            label,
            name.name().into(),
            options,
            chosen,
            set.reform(move |index| (index > 0).then(|| String::clone(&choices[index]))),
        )
    };
    explained(name.name(), lang, control)
}

fn job(actions: &Actions, run: usize, scenario: &Scenario, lang: Lang) -> Html {
    let choice = |id, options, chosen, change: fn(&mut Scenario, usize)| {
        let choose = actions
            .callback(move |actions, index| edit(actions, run, None, |it| change(it, index)));
        explained(id, lang, menu(lang.word(id).into(), lang.word(id), options, chosen, choose))
    };
    let jobs = JobKind::ALL.map(|job| lang.text(&message!("ui.job", job = job.name()))).into();
    let job = JobKind::ALL.iter().position(|job| *job == scenario.job).unwrap_or(0);
    let combiners =
        ["editor.off", "editor.on"].into_iter().take(1 + usize::from(scenario.job.can_combine()));
    let nodes = (1..=limits::NODES).map(|count| count.to_string()).collect();
    html! {
        <>
            if let Some(sources) = &scenario.program {
                {program(actions, run, sources, lang)}
            } else {
                {choice("editor.job", jobs, job, |it, index| it.choose_job(JobKind::ALL[index]))}
                {choice("editor.combiner", combiners.map(|id| lang.word(id)).collect(), scenario.combiner.into(), |it, index| it.combiner = index == 1)}
            }
            {choice("editor.nodes", nodes, usize::from(scenario.nodes) - 1, |it, index| it.nodes = index as u8 + 1)}
        </>
    }
}

/// The class whose `main()` runs, and its arguments.
fn program(actions: &Actions, run: usize, program: &ProgramSources, lang: Lang) -> Html {
    let mut classes = main_classes(&program.sources);
    classes.extend(program.main.clone().filter(|main| !classes.contains(main)));
    let chosen =
        classes.iter().position(|it| Some(it) == program.main.as_ref()).map_or(0, |at| at + 1);
    let options = [lang.word("code.only-main")].into_iter().chain(classes.clone()).collect();
    let choose = actions.callback(move |actions, index: usize| {
        let main = index.checked_sub(1).map(|index| classes[index].clone());
        edit(actions, run, None, |it| it.program.get_or_insert_default().main = main);
    });
    let actions = actions.clone();
    let apply = Callback::from(move |text: String| {
        let args = (!text.trim().is_empty()).then(|| parse_args(&text));
        edit(&actions, run, Some("args"), |it| it.program.get_or_insert_default().args = args);
        None
    });
    let (label, value) = (lang.word("code.main"), program.args.as_deref().map(show_args));
    let args = html! { <TextField label={lang.word("code.args")} value={value.unwrap_or_default()} placeholder="/in /out" {apply} /> };
    html! {
        <>
            {explained("code.main", lang, menu(label.clone().into(), label, options, chosen, choose))}
            {explained("code.args", lang, args)}
            <p class="notice">{lang.html(&message!("code.cluster-settings"))}</p>
        </>
    }
}

fn sort_buffer(actions: &Actions, run: usize, scenario: &Scenario, lang: Lang) -> Html {
    let actions = actions.clone();
    let apply = Callback::from(move |text: String| {
        let bytes = text.trim().parse().ok().filter(|bytes| SORT_BUFFER.contains(bytes));
        if bytes.is_none() && !text.trim().is_empty() {
            return Some(message!("editor.not-a-buffer", least = *SORT_BUFFER.start()));
        }
        edit(&actions, run, Some("sortBuffer"), |scenario| scenario.sort_buffer = bytes);
        None
    });
    let value = scenario.sort_buffer.map(|bytes| bytes.to_string()).unwrap_or_default();
    explained(
        "editor.sort-buffer",
        lang,
        html! { <TextField label={lang.word("editor.sort-buffer")} {value} {apply} /> },
    )
}
