//! The code that puts this step into a course page.

use super::CopyField;
use crate::state::{use_actions, use_lang};
use crate::widgets::Checkbox;
use splitscope::i18n::Message;
use splitscope::scenario::link::{ATTRIBUTES, Link};
use splitscope::view::picture::svg::escape;
use yew::prelude::*;

/// Enough for every width from 620 px on, for a host that cannot follow the frame's height.
/// `--height` in www/style/frame.css has the element's heights.
fn frame_height(is_compact: bool, has_lesson: bool) -> u32 {
    let lesson = if has_lesson { 240 } else { 0 };
    lesson + if is_compact { 800 } else { 860 }
}

fn element(script: &str, view: &str, link: &Link) -> Result<String, Message> {
    // An author can edit attributes, so only the rest stays in the link.
    let (attributes, rest): (Vec<_>, _) =
        link.settings.iter().cloned().partition(|it| ATTRIBUTES.contains(&it.0));
    let rest = Link { settings: rest, runs: link.runs.clone() }.fragment()?;
    let attributes = attributes.into_iter().chain((!rest.is_empty()).then_some(("link", rest)));
    let attributes: String =
        attributes.map(|(name, value)| format!(" {name}=\"{}\"", escape(&value))).collect();
    Ok(format!(
        "<script src=\"{}\"></script>\n<div><split-scope view=\"{view}\"{attributes}></split-scope></div>",
        escape(script)
    ))
}

fn frame(site: &str, view: &str, link: &Link) -> Result<String, Message> {
    Ok(format!(
        "<iframe src=\"{}\" title=\"splitscope\" width=\"100%\" height=\"{}\" frameborder=\"0\" allow=\"fullscreen\"></iframe>",
        escape(&format!("{site}#view={view}&{}", link.fragment()?)),
        frame_height(view == "compact", link.get("lesson").is_some()),
    ))
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub link: Link,
    pub site: AttrValue,
}

#[component]
pub fn EmbedCode(Props { link, site }: &Props) -> Html {
    let (lang, actions, is_compact) = (use_lang(), use_actions(), use_state(|| true));
    let view = if *is_compact { "compact" } else { "full" };
    // A saved copy has no script to point at, and no other page can reach a file on this disk.
    let beside_site = || Some(web_sys::Url::new_with_base("splitscope.js", site).ok()?.href());
    let script = actions
        .runtime
        .script()
        .or_else(|| actions.host.get_attribute("site").and_then(|_| beside_site()));
    let element = script.and_then(|script| element(&script, view, link).ok());
    let frame = frame(site, view, link).ok().filter(|_| !site.starts_with("file:"));
    let onclick = {
        let is_compact = is_compact.clone();
        Callback::from(move |_| is_compact.set(!*is_compact))
    };
    let field = |class: &'static str, label, text: &Option<String>| {
        let (text, label) = (text.clone()?, lang.word(label));
        Some(html! { <><p class="soft">{&label}</p><CopyField {class} {label} {text} /></> })
    };
    html! {
        <div class="way">
            <h3>{lang.word("share.embed")}</h3>
            {field("element", "share.element", &element)}
            {field("iframe", "share.frame", &frame)}
            if element.is_some() || frame.is_some() {
                <Checkbox is_on={*is_compact} {onclick}>{lang.word("share.compact")}</Checkbox>
            } else {
                <p class="soft">{lang.word("share.no-site")}</p>
            }
        </div>
    }
}
