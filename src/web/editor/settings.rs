//! The Settings tab: the job, and each modelled key.

use super::widgets::{button, heading, input, labelled, menu};
use super::{Edit, Field};
use crate::editor::escape::{escape, unescape};
use crate::scenario::keys::{Format, Key};
use crate::scenario::{JobKind, Scenario, limits};
use crate::web::ui::{Ui, div, paragraph, span, tag};
use yew::Html;

/// Each key, with its default as one would type it, under the heading of its group.
const GROUPS: [(&str, &[(Key, &str)]); 4] = [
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
];

/// The values of a key that has a menu. The first is the default.
fn choices(key: Key) -> Vec<String> {
    match key {
        Key::InputFormat => Format::ALL.map(Format::class_name).into(),
        Key::Recursive | Key::IgnoreSubdirs => vec!["false".into(), "true".into()],
        _ => Vec::new(),
    }
}

pub fn set(scenario: &mut Scenario, field: Field, text: &str, index: usize) {
    match field {
        Field::Setting(key) => match &choices(key)[..] {
            [] => scenario.set(key, (!text.is_empty()).then(|| unescape(text))),
            choices if index < choices.len() => {
                scenario.set(key, (index > 0).then(|| choices[index].clone()))
            }
            _ => {}
        },
        Field::Job => scenario.choose_job(JobKind::ALL[index]),
        Field::Combiner => scenario.combiner = index == 1,
        Field::Nodes => scenario.nodes = index as u8 + 1,
        _ => scenario.title = text.to_owned(),
    }
}

pub fn tab(ui: &Ui, scenario: &Scenario) -> Html {
    let mut groups = Vec::new();
    for (title, keys) in GROUPS {
        let mut rows = vec![heading(ui, title)];
        rows.extend(keys.iter().map(|&(key, default)| setting(ui, scenario, key, default)));
        if groups.is_empty() {
            rows.extend(job(ui, scenario));
        }
        groups.push(div("group", rows));
    }
    let unknown =
        scenario.conf.iter().enumerate().filter(|(_, (name, _))| Key::named(name).is_none());
    let row = |(index, (name, value)): (usize, &(String, String))| {
        div(
            "row",
            vec![
                span("mono", [name, "=", &escape(value)].concat()),
                button(ui, "editor.remove", Edit::RemoveSetting(index)),
            ],
        )
    };
    let mut rows: Vec<Html> = unknown.map(row).collect();
    if !rows.is_empty() {
        rows.insert(0, heading(ui, "editor.group-unknown"));
        groups.push(div("group", rows));
    }
    div("groups", groups)
}

fn explained(ui: &Ui, label: Html, control: Html, name: &str) -> Html {
    let help = ui.say(&message!("editor.help", key = name));
    div("setting", vec![labelled(label, control), paragraph("soft", help)])
}

pub fn setting(ui: &Ui, scenario: &Scenario, key: Key, default: &str) -> Html {
    let (field, value, mut choices) = (Field::Setting(key), scenario.get(key), choices(key));
    let control = if choices.is_empty() {
        input(ui, field, &escape(value.unwrap_or_default()), default.to_owned())
    } else {
        let chosen = value.map_or(0, |value| {
            choices.iter().position(|choice| choice == value).unwrap_or_else(|| {
                choices.push(value.to_owned());
                choices.len() - 1
            })
        });
        let short = |choice: &String| {
            Format::named(choice).map_or(&**choice, |format| format.simple_name()).to_owned()
        };
        // A key is in no catalogue, and so shows as it is.
        menu(ui, key.name(), field, choices.iter().map(short).collect(), chosen)
    };
    let parts = key
        .name()
        .split_inclusive('.')
        .flat_map(|part| [part.into(), tag("wbr", "".into(), Vec::new())]);
    explained(ui, span("mono", parts.collect::<Html>()), control, key.name())
}

fn job(ui: &Ui, scenario: &Scenario) -> Vec<Html> {
    let choice = |label, field, options, chosen| {
        explained(ui, ui.word(label).into(), menu(ui, label, field, options, chosen), label)
    };
    let jobs = JobKind::ALL.map(|job| ui.text(&message!("ui.job", job = job.name()))).into();
    let combiners =
        ["editor.off", "editor.on"].iter().take(1 + usize::from(scenario.job.can_combine()));
    let nodes = (1..=limits::NODES).map(|count| usize::from(count).to_string()).collect();
    vec![
        choice("editor.job", Field::Job, jobs, scenario.job as usize),
        choice(
            "editor.combiner",
            Field::Combiner,
            combiners.map(|id| ui.word(id)).collect(),
            scenario.combiner.into(),
        ),
        choice("editor.nodes", Field::Nodes, nodes, usize::from(scenario.nodes) - 1),
    ]
}
