//! The menu of what is needed seldom: help, the language, the theme, and which panes show.

use crate::dom::use_media;
use crate::opener::{LANG_KEY, THEME_KEY};
use crate::state::{
    Appearance, AppearanceAction, Command, Pane, Panel, Teaching, Workspace, use_actions, use_lang,
    use_shared, use_store,
};
use crate::widgets::{Checkbox, Menu};
use splitscope::i18n::Lang;
use yew::prelude::*;

#[component]
pub fn MoreMenu() -> Html {
    let lang = use_lang();
    html! {
        <Menu class="more end" label="⋯" title={lang.word("ui.more-menu")}>
            <Items />
        </Menu>
    }
}

#[component]
fn Items() -> Html {
    let (lang, actions) = (use_lang(), use_actions());
    let (appearance, teaching) = (use_store::<Appearance>(), use_shared::<Teaching>());
    let is_comparing = use_store::<Workspace>().work().runs.len() > 1;
    let prefers_dark = use_media("(prefers-color-scheme: dark)");
    let is_dark = appearance.is_dark.unwrap_or(prefers_dark);

    // Without a store, these choices last as long as the page.
    let switch_theme = actions.callback(move |actions, _| {
        let _ = actions.storage.set(THEME_KEY, if is_dark { "light" } else { "dark" });
        actions.appearance().dispatch(AppearanceAction::Dark(Some(!is_dark)));
    });
    let language = |other: Lang| {
        let onclick = actions.callback(move |actions, _| {
            let _ = actions.storage.set(LANG_KEY, other.code());
            actions.appearance().dispatch(AppearanceAction::Language(other));
        });
        html! { <button type="button" class="item language" lang={other.tag()} {onclick}>{other.name()}</button> }
    };
    let can_show = |&pane: &Pane| {
        let is_compared = matches!(pane, Pane::Bytes | Pane::Shuffle | Pane::Results)
            || pane == Pane::Source && actions.work().has_program();
        let holder = if pane == Pane::Reader { Pane::Source } else { pane };
        !teaching.hides(holder)
            && !appearance.left_out.contains(&pane)
            && (is_compared || !is_comparing)
    };
    let pane = |pane: Pane| {
        let onclick =
            actions.callback(move |it, _| it.appearance().dispatch(AppearanceAction::Toggle(pane)));
        html! { <Checkbox class="item" is_on={appearance.shows(pane)} {onclick}>{pane.title(lang)}</Checkbox> }
    };
    let panes =
        [Pane::Bytes, Pane::Shuffle, Pane::Chain, Pane::Source, Pane::Reader, Pane::Results];
    html! {
        <>
            <button type="button" class="item help" onclick={actions.on(Command::Panel(Some(Panel::Help)))}>{lang.word("ui.help")}</button>
            {for Lang::ALL.into_iter().filter(|other| *other != lang).map(language)}
            <button type="button" class="item theme" onclick={switch_theme}>{lang.word(if is_dark { "ui.light" } else { "ui.dark" })}</button>
            <h2>{lang.word("ui.panes")}</h2>
            {for panes.into_iter().filter(can_show).map(pane)}
        </>
    }
}
