//! What Share saves as a file.

use crate::dom;
use crate::stage::{picture_options, shown_picture};
use crate::state::{Actions, Workspace, use_actions, use_lang, use_store};
use crate::widgets::IconButton;
use js_sys::Uint8Array;
use splitscope::i18n::Message;
use splitscope::i18n::glyphs::visible;
use splitscope::scenario::link::Link;
use splitscope::view::picture::figure::Caption;
use splitscope::view::picture::{self, svg::escape};
use splitscope::view::viewer::RunView;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::prelude::*;

/// For a picture that is saved while the byte view is hidden.
const PICTURE_WIDTH: u32 = 1200;

fn title(actions: &Actions) -> String {
    actions.work().runs.first().map(|run| run.title.clone()).unwrap_or_default()
}

fn file_stem(actions: &Actions) -> String {
    let title = title(actions);
    visible(if title.is_empty() { "splitscope" } else { &title }.as_bytes(), 60)
}

#[derive(PartialEq, Properties)]
pub struct CopyProps {
    pub link: Result<Link, Message>,
}

#[component]
pub fn SaveCopy(CopyProps { link }: &CopyProps) -> Html {
    let (lang, link) = (use_lang(), link.clone());
    let onclick = use_actions().callback(move |actions, _| {
        let Some(fragment) = actions.report(link.clone().and_then(|link| link.fragment())) else {
            return;
        };
        let name = file_stem(actions);
        let page = format!(
            "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\">\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
             <title>{}</title><split-scope page link=\"{}\"></split-scope><script>{}</script>\n",
            escape(&name),
            escape(&fragment),
            actions.runtime.source(),
        );
        dom::download(&format!("{name}.html"), page.as_bytes());
    });
    html! { <button type="button" class="save-page" {onclick}>{lang.word("share.save-page")}</button> }
}

/// A scenario is one run, so each of two that are compared has a button.
#[component]
pub fn SaveScenario() -> Html {
    let (lang, actions) = (use_lang(), use_actions());
    let runs = use_store::<Workspace>().work().runs.len();
    let button = |run: usize| {
        let onclick = actions.callback(move |actions, _| {
            let work = actions.work();
            let Some(json) =
                actions.report(work.complete_runs().and_then(|runs| runs[run].to_json()))
            else {
                return;
            };
            let number = if runs > 1 { format!("-{}", run + 1) } else { String::new() };
            dom::download(
                &format!("{}{number}.json", file_stem(actions)),
                json.to_string().as_bytes(),
            );
        });
        let label = message!("share.save-scenario", runs = runs, run = run);
        html! { <button type="button" class="save-scenario" {onclick}>{lang.text(&label)}</button> }
    };
    (0..runs).map(button).collect()
}

#[component]
pub fn SavePictures() -> Html {
    let (lang, actions, node) = (use_lang(), use_actions(), use_node_ref());
    let row = |class, label, tells_step| {
        let button = |kind: &'static str| {
            let title = lang.text(&message!("share.save-as", what = lang.word(label), kind = kind));
            let node = node.clone();
            let onclick = actions.callback(move |actions, _| {
                save_picture(actions, figure(actions, &node, tells_step), kind)
            });
            html! { <IconButton icon={kind} {title} {onclick} /> }
        };
        html! {
            <div class={classes!("row", class)}>
                <span>{lang.word(label)}</span>
                <div class="joined">{button("SVG")}{button("PNG")}</div>
            </div>
        }
    };
    html! {
        <div class="way" ref={node.clone()}>
            <h3>{lang.word("share.picture")}</h3>
            {row("of-bytes", "share.of-bytes", false)}
            {row("of-step", "share.of-step", true)}
        </div>
    }
}

/// The picture has the width of the one on screen.
fn figure(actions: &Actions, node: &NodeRef, tells_step: bool) -> String {
    let width = || {
        let stage = node.cast::<web_sys::Element>()?.closest(".stage").ok()??;
        dom::find(&stage, ".picture")?.get_attribute("viewBox")?.split(' ').nth(2)?.parse().ok()
    };
    let teaching = actions.teaching();
    let views: Vec<RunView> = actions.run().views.iter().map(|view| RunView::clone(view)).collect();
    let Some(first) = views.first() else { return String::new() };
    let options =
        picture_options(0, first, width().unwrap_or(PICTURE_WIDTH), actions.lang(), &teaching);
    let shown = shown_picture(&actions.run(), &actions.panes(), &actions.appearance(), &teaching);
    // The narration of an open question would give its answer away.
    let caption = match teaching.course.as_ref().filter(|_| teaching.is_asking()) {
        Some(course) => Caption::Question(course.page.part(".ask")),
        None => Caption::Step,
    };
    picture::figure(
        &title(actions),
        &views,
        shown.unwrap_or(first.picture()),
        &options,
        tells_step.then_some(&caption),
    )
}

fn save_picture(actions: &Actions, svg: String, kind: &str) {
    let name = format!("{}.{}", file_stem(actions), kind.to_lowercase());
    if kind == "SVG" {
        return dom::download(&name, svg.as_bytes());
    }
    let actions = actions.clone();
    spawn_local(async move {
        match JsFuture::from(actions.runtime.png(&svg)).await {
            Ok(png) => dom::download(&name, &Uint8Array::new(&png).to_vec()),
            Err(_) => actions.set_problem(Some(message!("share.not-made", name = name))),
        }
    });
}
