//! The Share panel.

use super::{Browser, Share};
use crate::scenario::link::Link;
use crate::view::picture::svg::escape;
use crate::web::app::Action;
use crate::web::page;
use crate::web::ui::{Ui, div, paragraph, span, tag};
use yew::{Html, html};

/// Of the compact view and of the full one at 700 px, for hosts that cannot follow the frame's.
const FRAME_HEIGHTS: [&str; 2] = ["840", "960"];

pub fn panel(ui: &Ui) -> Html {
    let browser = &ui.app.sharing.browser;
    let button = |class, label, share| ui.button(class, ui.word(label), Action::Share(share));
    let link = ui.app.link();
    let (mut address, embedding) = match link.short_fragment() {
        Ok(fragment) => (address(ui, browser, &fragment), embedding(ui, browser, link, &fragment)),
        Err(refusal) => (vec![paragraph("notice", ui.say(&refusal))], Html::default()),
    };
    if ui.app.course.is_some() {
        let is_on = ui.app.sharing.shares_lesson;
        let switch = Action::Share(Share::WholeLesson(!is_on));
        address.push(ui.checkbox(ui.word("share.lesson").into(), is_on, switch));
    }
    let files = vec![
        button("save-page", "share.save-page", Share::Page),
        button("save-scenario", "share.save-scenario", Share::Scenario(0)),
    ];
    let pictures = |class, label, tells_step| {
        let button = |kind: &str, is_png| {
            let title = ui.text(&message!("share.save-as", what = ui.word(label), kind = kind));
            ui.icon("", kind.into(), title, Action::Share(Share::Picture { tells_step, is_png }))
        };
        let buttons = div("joined", vec![button("SVG", false), button("PNG", true)]);
        div(class, vec![span("", ui.word(label)), buttons])
    };
    let columns = vec![
        div(
            "",
            vec![
                part(ui, "share.link", address),
                part(ui, "share.file", vec![div("row", files), note(ui, "share.file-note")]),
            ],
        ),
        embedding,
        part(
            ui,
            "share.picture",
            vec![
                pictures("row of-bytes", "share.of-bytes", false),
                pictures("row of-step", "share.of-step", true),
            ],
        ),
    ];
    page::panel(ui, "sharing", ui.word("share.title"), div("columns", columns))
}

fn part(ui: &Ui, title: &str, mut content: Vec<Html>) -> Html {
    content.insert(0, tag("h3", "".into(), vec![ui.word(title).into()]));
    div("way", content)
}

fn note(ui: &Ui, id: &str) -> Html {
    paragraph("soft", ui.say(&crate::i18n::Message::new(id.to_owned())))
}

/// `class` is written as a selector.
pub fn field(ui: &Ui, class: &'static str, label: &str, text: String) -> Html {
    let word = if ui.app.sharing.copied == text { "share.copied" } else { "share.copy" };
    let copy = ui.button("copy", ui.word(word), Action::Share(Share::Copy(class, text.clone())));
    let field = html! {
        <textarea class={&class[1..]} readonly=true rows="2" aria-label={ui.word(label)} value={text} />
    };
    div("row", vec![field, copy])
}

fn address(ui: &Ui, browser: &Browser, fragment: &str) -> Vec<Html> {
    let site = browser.site();
    let is_local = site.starts_with("file:")
        || ["//localhost", "//127.", "//[::1]"].iter().any(|host| site.contains(host));
    vec![
        field(ui, ".address", "share.link", [&site, "#", fragment].concat()),
        note(ui, if is_local { "share.local-note" } else { "share.link-note" }),
    ]
}

fn embedding(ui: &Ui, browser: &Browser, link: Link, fragment: &str) -> Html {
    let is_full = ui.app.sharing.embeds_full;
    let view = if is_full { "full" } else { "compact" };
    // An author can edit attributes, so only the runs stay packed.
    let mut element = format!(
        "<script src=\"{}\"></script>\n<div><split-scope view=\"{view}\"",
        escape(&browser.script())
    );
    for (name, value) in &link.settings {
        element.extend([" ", name, "=\"", &escape(value), "\""]);
    }
    if let Some((_, packed)) = fragment.rsplit_once('&').filter(|_| !link.runs.is_empty()) {
        element.extend([" link=\"", packed, "\""]);
    }
    element += "></split-scope></div>";
    let frame = format!(
        "<iframe src=\"{}\" title=\"splitscope\" width=\"100%\" height=\"{}\" frameborder=\"0\" \
         allow=\"fullscreen\"></iframe>",
        escape(&[&browser.site(), "#view=", view, "&", fragment].concat()),
        FRAME_HEIGHTS[usize::from(is_full)]
    );
    let compact = Action::Share(Share::Compact(is_full));
    let content = vec![
        note(ui, "share.element"),
        field(ui, ".element", "share.element", element),
        note(ui, "share.frame"),
        field(ui, ".iframe", "share.frame", frame),
        ui.checkbox(ui.word("share.compact").into(), !is_full, compact),
    ];
    part(ui, "share.embed", content)
}
