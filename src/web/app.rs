//! The application, and the frame in which each part of the page has its place.

use super::code::use_page_paste;
use super::dom::{self, Runtime, use_media, use_size};
use super::editor::{Notices, accept_drag, receive_drop};
use super::footer::Footer;
use super::header::Header;
use super::keys::use_keys;
use super::lesson::LessonCard;
use super::opener;
use super::script::{CallQueue, ScriptBridge};
use super::stage::Stage;
use super::state::{
    Actions, Appearance, Command, Mode, Pane, Problem, RunState, StateProvider, Teaching,
    Workspace, use_actions, use_lang, use_shared, use_store,
};
use super::widgets::{Notice, Rich};
use gloo_events::EventListener;
use serde_json::json;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub host: HtmlElement,
    pub runtime: Runtime,
    pub calls: CallQueue,
}

#[component]
pub fn App(Props { host, runtime, calls }: &Props) -> Html {
    html! {
        <StateProvider host={host.clone()} runtime={runtime.clone()}>
            <Frame />
            <ScriptBridge calls={calls.clone()} />
        </StateProvider>
    }
}

#[component]
fn Frame() -> Html {
    let (actions, root) = (use_actions(), use_node_ref());
    let (appearance, teaching) = (use_store::<Appearance>(), use_shared::<Teaching>());
    let is_comparing = use_store::<Workspace>().work().runs.len() > 1;
    let prefers_dark = use_media("(prefers-color-scheme: dark)");
    let (onkeydown, onpointerdown) = use_keys(&root);
    use_page_paste();
    use_whole_page(&actions, &root, appearance.lang.tag());
    use_full_screen(&actions, &root, appearance.is_presenting);
    use_height_message(&actions, &root);

    let class = classes!(
        "app",
        appearance.is_dark.unwrap_or(prefers_dark).then_some("dark"),
        appearance.is_compact.then_some("compact"),
        appearance
            .is_presenting
            .then(|| classes!("present", format!("text-{}", appearance.text_size))),
        is_comparing.then_some("comparing"),
        teaching.course.is_some().then_some("teaching"),
        teaching.is_asking().then_some("asking"),
    );
    html! {
        <div {class} ref={root} tabindex="-1" lang={appearance.lang.tag()} {onkeydown} {onpointerdown}
            ondragover={accept_drag} ondrop={actions.callback(receive_drop)}>
            <Header />
            <ProblemNotice />
            <Notices />
            <div class="work" role={(actions.mode == Mode::Page).then_some("main")}>
                if let Some(course) = teaching.course {
                    <LessonCard {course} />
                }
                <Stage />
            </div>
            <Footer />
        </div>
    }
}

#[component]
fn ProblemNotice() -> Html {
    let (lang, actions, Problem(problem)) = (use_lang(), use_actions(), use_shared());
    // The source pane has the errors of a program, unless it is hidden.
    let (run, appearance) = (use_store::<RunState>(), use_store::<Appearance>());
    let of_code = run.code_problem.as_ref().filter(|_| !appearance.shows(Pane::Source));
    let retry = actions.callback(|actions: &Actions, _: MouseEvent| {
        let actions = actions.clone();
        wasm_bindgen_futures::spawn_local(async move {
            actions.set_problem(None);
            actions.report(opener::reopen(&actions).await);
        });
    });
    html! {
        <div role="alert">
            if let Some(problem) = problem {
                <Notice class="problem" dismiss={actions.callback(|actions, ()| actions.set_problem(None))}>
                    <p>{lang.html(&problem)}</p>
                    if problem.id == "element.offline" {
                        <button type="button" onclick={retry}>{lang.word("ui.retry")}</button>
                    }
                </Notice>
            } else if let Some(problem) = of_code {
                <div class="banner problem"><p>{lang.html(problem)}</p></div>
            }
        </div>
    }
}

/// As the whole page, the element sets the document's language, and takes the focus so that keys work.
#[hook]
fn use_whole_page(actions: &Actions, root: &NodeRef, language: &'static str) {
    let is_page = actions.mode == Mode::Page;
    use_effect_with(language, move |language| {
        if let Some(html) = dom::document().document_element().filter(|_| is_page) {
            let _ = html.set_attribute("lang", language);
        }
    });
    use_effect_with(root.clone(), move |root| {
        root.cast().filter(|_| is_page).iter().for_each(dom::focus);
    });
}

/// Where the browser refuses the full screen, present mode still has its large type.
#[hook]
fn use_full_screen(actions: &Actions, root: &NodeRef, is_presenting: bool) {
    let (actions, root) = (actions.clone(), root.clone());
    use_effect_with(is_presenting, move |&is_presenting| {
        let is_full = || dom::document().fullscreen_element().is_some();
        let listener = root.cast::<Element>().filter(|_| is_presenting).map(|root| {
            if dom::document().fullscreen_enabled() {
                let _ = root.request_fullscreen();
            }
            EventListener::new(&root, "fullscreenchange", move |_| {
                if !is_full() {
                    actions.execute(Command::Present(false));
                }
            })
        });
        move || {
            if listener.is_some() && is_full() {
                dom::document().exit_fullscreen();
            }
        }
    });
}

/// A frame tells its parent the height that it needs.
#[hook]
fn use_height_message(actions: &Actions, root: &NodeRef) {
    let (is_framed, size) = (actions.mode == Mode::Framed, use_size(root));
    use_effect_with((root.clone(), size), move |(root, _)| {
        let parent = dom::window().parent().ok().flatten().filter(|_| is_framed);
        if let (Some(parent), Some(root)) = (parent, root.cast::<Element>()) {
            let height = root.get_bounding_client_rect().height().ceil() as u32;
            // Canvas resizes a frame on this subject.
            let message = json!({"type": "splitscope:height", "subject": "lti.frameResize", "height": height});
            let _ = parent.post_message(&dom::to_js(&message), "*");
        }
    });
}
