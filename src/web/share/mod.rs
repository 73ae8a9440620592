//! The Share panel: a link, embed code, a copy of the application, or a picture.

mod embed;
mod files;

pub use files::SaveScenario;

use super::dom;
use super::state::{
    Actions, Mode, PaneOptions, RunState, Workspace, use_actions, use_lang, use_store,
};
use super::widgets::{Checkbox, PanelFrame, Rich};
use embed::EmbedCode;
use files::{SaveCopy, SavePictures};
use splitscope::i18n::Message;
use splitscope::scenario::link::Link;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDocument, HtmlTextAreaElement};
use yew::prelude::*;

/// A link to what is on screen. A lesson brings its own scenarios, unless the student has changed them.
fn link(actions: &Actions) -> Result<Link, Message> {
    let (workspace, mut link) = (actions.workspace(), actions.screen_link());
    let runs = workspace.work().complete_runs()?;
    if workspace.course.as_ref().is_none_or(|course| course.scenarios() != runs) {
        link.runs = runs.to_vec();
    }
    Ok(link)
}

/// The address that links lead to.
fn site(actions: &Actions) -> String {
    if actions.mode != Mode::Embedded {
        return dom::address().0;
    }
    let beside_script = actions
        .runtime
        .script()
        .and_then(|script| web_sys::Url::new_with_base("index.html", &script).ok());
    let named = actions.host.get_attribute("site").and_then(|site| dom::absolute_url(&site));
    named
        .or(beside_script)
        .or_else(|| dom::absolute_url("index.html"))
        .map(|url| url.href())
        .unwrap_or_default()
}

#[component]
pub fn SharePanel() -> Html {
    let (lang, actions, workspace) = (use_lang(), use_actions(), use_store::<Workspace>());
    // The link follows the step and the panes.
    use_store::<RunState>();
    use_store::<PaneOptions>();
    let shares_lesson = use_state(|| false);
    let link = match &workspace.course {
        Some(course) if *shares_lesson => Ok(Link {
            settings: vec![("lesson", course.subject.name()), ("lang", lang.code().into())],
            runs: Vec::new(),
        }),
        _ => link(&actions),
    };
    let short = link.clone().and_then(|link| Ok((link.short_fragment()?, link)));
    let site = site(&actions);
    let is_local = site.starts_with("file:")
        || ["//localhost", "//127.", "//[::1]"].iter().any(|host| site.contains(host));
    let switch = {
        let shares_lesson = shares_lesson.clone();
        Callback::from(move |_| shares_lesson.set(!*shares_lesson))
    };
    html! {
        <PanelFrame class="sharing" title={lang.word("share.title")}>
            <div class="columns">
                <div class="way">
                    <h3>{lang.word("share.link")}</h3>
                    {match &short {
                        Ok((fragment, _)) => html! {
                            <>
                                <CopyField class="address" label={lang.word("share.link")} text={format!("{site}#{fragment}")} />
                                <p class="soft">{lang.word(if is_local { "share.local-note" } else { "share.link-note" })}</p>
                            </>
                        },
                        Err(refusal) => html! { <p class="notice">{lang.html(refusal)}</p> },
                    }}
                    if workspace.course.is_some() {
                        <Checkbox is_on={*shares_lesson} onclick={switch}>{lang.word("share.lesson")}</Checkbox>
                    }
                    <h3>{lang.word("share.file")}</h3>
                    <div class="row"><SaveCopy {link} /><SaveScenario /></div>
                    <p class="soft">{lang.word("share.file-note")}</p>
                </div>
                if let Ok((_, link)) = short {
                    <EmbedCode {link} {site} />
                }
                <SavePictures />
            </div>
        </PanelFrame>
    }
}

#[derive(PartialEq, Properties)]
pub struct CopyFieldProps {
    pub class: Classes,
    pub label: AttrValue,
    pub text: AttrValue,
}

#[component]
pub fn CopyField(CopyFieldProps { class, label, text }: &CopyFieldProps) -> Html {
    let (lang, actions, field) = (use_lang(), use_actions(), use_node_ref());
    let copied = use_state(|| None);
    let (area, set_copied, shown) = (field.clone(), copied.setter(), text.clone());
    let onclick = actions.callback(move |actions, _| {
        area.cast::<HtmlTextAreaElement>().inspect(|area| area.select());
        // `navigator.clipboard` is missing on a classroom's plain HTTP.
        match dom::document().unchecked_into::<HtmlDocument>().exec_command("copy") {
            Ok(true) => set_copied.set(Some(shown.clone())),
            _ => actions.set_problem(Some(message!("share.not-copied"))),
        }
    });
    html! {
        <div class="row copyable">
            <textarea ref={field} class={class.clone()} readonly=true rows="2" aria-label={label} value={text} />
            <button type="button" class="copy" {onclick}>
                {lang.word(if copied.as_ref() == Some(text) { "share.copied" } else { "share.copy" })}
            </button>
        </div>
    }
}
