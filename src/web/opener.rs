//! Opens what the element's attributes and the page's address name.

use super::dom;
use super::state::{
    Actions, AppearanceAction, Arrival, Command, Mode, Pane, Workspace, WorkspaceAction, examples,
};
use js_sys::Uint8Array;
use splitscope::editor::work::Work;
use splitscope::i18n::{Lang, Message};
use splitscope::scenario::Scenario;
use splitscope::scenario::link::{ATTRIBUTES, Link};
use splitscope::session::screen::Screen;
use splitscope::timeline::navigation::Move;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Response;

/// The user's own choices of language and theme, in the store.
pub const LANG_KEY: &str = "splitscope.lang";
pub const THEME_KEY: &str = "splitscope.theme";
/// A link to the lesson that the user was in when they last left, if they were in one.
pub const RESUME_KEY: &str = "splitscope.resume";

/// Takes over one of the settings that say how the page looks.
pub fn apply_look(actions: &Actions, name: &str, value: Option<&str>) -> Result<(), Message> {
    let stored = |key| value.map(str::to_owned).or_else(|| actions.storage.get(key));
    actions.appearance().dispatch(match name {
        "lang" => AppearanceAction::Language(
            stored(LANG_KEY).map_or_else(dom::browser_language, |tag| Lang::of_tag(&tag)),
        ),
        "theme" => AppearanceAction::Dark(match stored(THEME_KEY).as_deref() {
            Some("dark") => Some(true),
            Some("light") => Some(false),
            _ => None,
        }),
        "view" => AppearanceAction::Compact(value == Some("compact")),
        "panes" => {
            let shown = value.map(Pane::list).transpose()?;
            AppearanceAction::LeaveOut(shown.map(|shown| Pane::all_but(&shown)).unwrap_or_default())
        }
        "hide" => AppearanceAction::Hide(Pane::list(value.unwrap_or_default())?),
        _ => return Ok(()),
    });
    Ok(())
}

pub fn apply_looks(actions: &Actions, link: &Link) -> Result<(), Message> {
    let results = link.settings.iter().map(|(name, value)| apply_look(actions, name, Some(value)));
    // A mistake in one setting does not keep the others from being applied.
    results.collect::<Vec<_>>().into_iter().collect()
}

pub fn attributes(actions: &Actions) -> Link {
    let attribute = |name| Some((name, actions.host.get_attribute(name)?));
    let settings = ATTRIBUTES.into_iter().filter_map(attribute);
    Link { settings: settings.filter(|(_, value)| !value.is_empty()).collect(), runs: Vec::new() }
}

fn link_attribute(actions: &Actions) -> Result<Link, Message> {
    Link::parse(&actions.host.get_attribute("link").unwrap_or_default())
}

pub fn address(actions: &Actions) -> Result<Link, Message> {
    match actions.mode {
        Mode::Embedded => Ok(Link::default()),
        _ => Link::parse(&format!("#{}", dom::address().1)),
    }
}

/// Opens something whatever happens, unless the author's own scenario is at fault.
pub async fn open_first(actions: &Actions) -> Result<(), Message> {
    let links = link_attribute(actions).and_then(|link| Ok((link, address(actions)?)));
    let (link, address) = match links {
        Ok(links) => links,
        Err(refusal) => {
            // The user's own work in its place could pass for what the link was meant to show.
            open(actions, attributes(actions), &Link::default()).await?;
            return Err(refusal);
        }
    };
    let is_free =
        actions.mode == Mode::Page && !address.names_scenario() && address.get("at").is_none();
    let named = Link::resolve(attributes(actions), link.clone(), address.clone());
    let saved = actions.workspace().editor.saved.clone();
    if let Some(key) = saved.latest_of_this_copy().filter(|_| is_free) {
        open_saved(actions, key);
        actions.dispatch(WorkspaceAction::Note(Some(message!("editor.edited-copy"))));
        return apply_looks(actions, &named);
    }
    if is_free && !named.names_scenario() && inline_scenario(actions).is_none() {
        return resume(actions, &named).await;
    }
    let opened = open(actions, named, &Link::resolve(Link::default(), link, address.clone())).await;
    if opened.is_err() && actions.mode == Mode::Page && actions.work().runs.is_empty() {
        actions.open(examples::first(), examples::opening_screen(), Arrival::Other);
    }
    if address.may_be_cut() && actions.mode == Mode::Page {
        actions.dispatch(WorkspaceAction::Note(Some(message!("link.no-files"))));
    }
    opened
}

/// Goes on with the lesson that was open last, or else with the latest work.
async fn resume(actions: &Actions, named: &Link) -> Result<(), Message> {
    let lesson = actions.storage.get(RESUME_KEY).and_then(|link| Link::parse(&link).ok());
    if let Some(lesson) = lesson
        && open(actions, Link::resolve(lesson, Link::default(), named.clone()), named).await.is_ok()
    {
        return Ok(());
    }
    let listing = actions.workspace().editor.saved.list();
    match listing.works.into_iter().next() {
        Some(latest) => open_saved(actions, latest.key),
        None => {
            actions.open(examples::first(), examples::opening_screen(), Arrival::Other);
            let note = listing.has_unreadable.then(|| message!("editor.unreadable"));
            actions.dispatch(WorkspaceAction::Note(note));
        }
    }
    apply_looks(actions, named)
}

fn open_saved(actions: &Actions, key: String) {
    actions.dispatch(WorkspaceAction::OpenSaved {
        key,
        screen: Screen::default(),
        arrival: Arrival::Other,
    });
}

/// After an attribute that names a scenario has changed.
pub async fn reopen(actions: &Actions) -> Result<(), Message> {
    let links = Link::resolve(Link::default(), link_attribute(actions)?, address(actions)?);
    open(actions, Link::resolve(attributes(actions), Link::default(), links.clone()), &links).await
}

/// Opens the scenario of a saved copy as its author left it.
pub fn open_original(actions: &Actions) -> Result<(), Message> {
    show(actions, &link_attribute(actions)?, None, Arrival::Chosen)
}

/// After the user has gone to another fragment. A link that is refused changes nothing.
pub async fn follow_address(actions: &Actions) -> Result<(), Message> {
    let address = address(actions)?;
    if address.names_scenario() || address.settings.is_empty() {
        return reopen(actions).await;
    }
    if address.may_be_cut() && actions.mode == Mode::Page && *actions.work() != examples::first() {
        return Err(message!("link.cut"));
    }
    if let Some(place) = address.get("at") {
        actions.execute(Command::Go(Move::To(place.parse()?)));
    }
    apply_looks(actions, &address)
}

/// `links` is the part of `named` that comes from links, which are trusted less than attributes.
async fn open(actions: &Actions, named: Link, links: &Link) -> Result<(), Message> {
    let looks = apply_looks(actions, &named);
    let json = match named.get("src") {
        _ if !named.runs.is_empty() || named.get("lesson").is_some() => None,
        Some(url) => {
            let origin = dom::absolute_url(url).map(|url| url.origin());
            if links.get("src").is_some() && origin != dom::window().location().origin().ok() {
                return Err(message!("link.elsewhere", url = url));
            }
            let before = actions.workspace().opening.id;
            let json = fetch(url).await?;
            // A slow download must not replace what the user has opened meanwhile.
            if actions.workspace().opening.id != before {
                return looks;
            }
            Some(json)
        }
        None => inline_scenario(actions).map(String::into_bytes),
    };
    let scenario = json.map(|json| Scenario::parse(&json)).transpose()?;
    show(actions, &named, scenario, Arrival::Named).and(looks)
}

/// Opens the link's runs or lesson, or else `scenario`, or else the first example.
pub fn show(
    actions: &Actions,
    link: &Link,
    scenario: Option<Scenario>,
    arrival: Arrival,
) -> Result<(), Message> {
    let mut course = link.get("lesson").map(|name| actions.course(name)).transpose()?;
    if let Some(course) = &mut course {
        course.follow(link, actions.lang())?;
        course.save(&*actions.storage);
    }
    let (work, default_screen) = match (&course, scenario) {
        _ if !link.runs.is_empty() => (Work::of(link.runs.clone()), Screen::default()),
        (Some(course), _) => (Work::of(course.scenarios()), Workspace::screen_of(course)),
        (None, Some(scenario)) => (Work::of(vec![scenario]), Screen::default()),
        (None, None) => (examples::first(), examples::opening_screen()),
    };
    // A place that cannot be read does not keep the scenario from opening.
    let named_screen = Screen::from_link(link);
    let mut screen = named_screen.clone().unwrap_or_default();
    if screen.bookmarks.is_empty() {
        screen.bookmarks = default_screen.bookmarks;
    }
    let course = course.map(Into::into);
    actions.dispatch(WorkspaceAction::Open { work: work.into(), course, screen, arrival });
    named_screen.map(drop)
}

fn inline_scenario(actions: &Actions) -> Option<String> {
    dom::find_all(&actions.host, "script").iter().find_map(|script| {
        let text = script.text_content()?;
        // MkDocs' instant navigation takes the type off every script.
        let is_json = script.get_attribute("type").as_deref() == Some("application/json");
        (is_json || text.trim_start().starts_with('{')).then_some(text)
    })
}

async fn fetch(url: &str) -> Result<Vec<u8>, Message> {
    let offline = |_| message!("element.offline", url = url);
    let response = JsFuture::from(dom::window().fetch_with_str(url)).await.map_err(offline)?;
    let response: Response = response.unchecked_into();
    if !response.ok() {
        let reason = format!("HTTP {}", response.status());
        return Err(message!("element.unreachable", url = url, reason = reason));
    }
    let body = JsFuture::from(response.array_buffer().map_err(offline)?).await.map_err(offline)?;
    Ok(Uint8Array::new(&body).to_vec())
}
