//! The page's state, and the one Yew component.

mod action;
mod exchange;

pub use action::Action;

use crate::i18n::Lang;
use crate::i18n::Message;
use crate::scenario::Scenario;
use crate::session::Request;
use crate::timeline::position::Place;
use crate::view::picture;
use crate::view::viewer::RunView;
use crate::web::editor::Editor;
use crate::web::element::{self, Caller};
use crate::web::engine::{Engine, Heard};
use crate::web::lesson::{self, Course};
use crate::web::panes::Pane;
use crate::web::player::Player;
use crate::web::share::{Browser, Sharing};
use crate::web::ui::Ui;
use crate::web::{dom, examples, page};
use gloo_events::EventListener;
use js_sys::Function;
use std::collections::VecDeque;
use wasm_bindgen::JsValue;
use web_sys::HtmlElement;
use yew::{Component, Context, Html, NodeRef, Properties};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub host: HtmlElement,
    /// Starts a worker.
    pub spawn: Function,
    /// Is given the position after each move.
    pub moved: Function,
    pub browser: Browser,
}

pub enum Input {
    Action(Action),
    Heard(Heard),
    /// Whether a part that was being fetched has arrived.
    Part(bool),
}

impl From<Action> for Input {
    fn from(action: Action) -> Self {
        Self::Action(action)
    }
}

/// What can take the place of the panes below the byte view.
#[derive(Clone, Copy, PartialEq)]
pub enum Panel {
    Editor,
    Help,
    Share,
}

/// How the page looks, whatever it shows.
#[derive(Default)]
pub struct Settings {
    pub lang: Lang,
    /// None follows the system.
    pub dark: Option<bool>,
    /// The element is the whole page, not a part of somebody else's.
    pub is_page: bool,
    pub is_compact: bool,
    pub is_presenting: bool,
    /// By the author of an embed.
    hidden: Vec<Pane>,
    /// By the presenter, until present mode ends.
    put_away: Vec<Pane>,
}

impl Settings {
    pub fn hides(&self, pane: Pane) -> bool {
        self.hidden.contains(&pane) || self.put_away.contains(&pane)
    }

    pub fn is_dark(&self) -> bool {
        self.dark.unwrap_or_else(dom::prefers_dark)
    }
}

pub struct App {
    pub engine: Engine,
    /// As the user has them: one, or two that are compared. The screens lag while one is refused.
    pub scenarios: Vec<Scenario>,
    last_compared: Vec<Scenario>,
    pub screens: Vec<RunView>,
    pub problem: Option<Message>,
    pub is_refused: bool,
    pub settings: Settings,
    pub examples: Vec<Scenario>,
    pub editor: Editor,
    pub panel: Option<Panel>,
    pub pinned: Option<Pane>,
    pub course: Option<Course>,
    /// In an embed, where closing the lesson leads: nothing else would bring the author's run back.
    pub before_course: Option<(Vec<Scenario>, Place)>,
    /// The lesson's card has just changed its page, or shown an answer.
    pub has_turned: bool,
    pub frame: Option<usize>,
    pub breakpoints: Vec<String>,
    pub player: Player,
    pub sharing: Sharing,
    pub is_cancelled: bool,
    /// Of one byte view, in the picture's units.
    pub width: u32,
    pub root: NodeRef,
    /// The first of them needs a part of the application that is on its way.
    pub waiting: VecDeque<Action>,
    /// Where the scenario that is being opened is to be shown.
    start: Place,
    /// By an author or a link, who must be told if there is no such place.
    is_start_named: bool,
    /// The latest `Load`, until it is answered. What the worker says before that is out of date.
    loading: Option<u32>,
    /// The latest request, for a caller to wait on.
    asked: Option<u32>,
    callers: Vec<(u32, Caller)>,
    /// To be told the position once it is on screen.
    answered: Vec<Caller>,
    has_moved: bool,
    /// The panes may have changed size, and so lost sight of their current rows.
    has_shifted: bool,
    full_screen: Option<EventListener>,
}

impl Component for App {
    type Message = Input;
    type Properties = Props;

    fn create(ctx: &Context<Self>) -> Self {
        Self {
            engine: Engine::new(ctx.props().spawn.clone(), ctx.link().callback(Input::Heard)),
            scenarios: Vec::new(),
            last_compared: Vec::new(),
            screens: Vec::new(),
            problem: None,
            is_refused: false,
            settings: Settings::default(),
            examples: examples::all(),
            editor: Editor::default(),
            panel: None,
            pinned: None,
            course: None,
            before_course: None,
            has_turned: false,
            frame: None,
            breakpoints: Vec::new(),
            player: Player::default(),
            sharing: Sharing::new(ctx.props().browser.clone()),
            is_cancelled: false,
            width: 1300,
            root: NodeRef::default(),
            waiting: VecDeque::new(),
            start: Place::default(),
            is_start_named: false,
            loading: None,
            asked: None,
            callers: Vec::new(),
            answered: Vec::new(),
            has_moved: false,
            has_shifted: false,
            full_screen: None,
        }
    }

    fn update(&mut self, ctx: &Context<Self>, input: Input) -> bool {
        match input {
            Input::Action(action) => {
                self.waiting.push_back(action);
                return self.waiting.len() == 1 && self.take_waiting(ctx);
            }
            Input::Part(true) => {
                self.take_waiting(ctx);
            }
            Input::Part(false) => self.give_up_waiting(message!("element.part")),
            Input::Heard(Heard::Reply(id, reply, beside)) => self.hear(ctx, id, reply, &beside),
            Input::Heard(Heard::Watch) => {
                self.check_worker();
                return false;
            }
            Input::Heard(Heard::Died) => self.lose_worker(message!("session.worker-died")),
        }
        true
    }

    fn view(&self, ctx: &Context<Self>) -> Html {
        if !self.has_words() {
            return Html::default();
        }
        page::page(&Ui::new(self, ctx.link().callback(Input::Action)))
    }

    fn rendered(&mut self, ctx: &Context<Self>, _: bool) {
        let Some(root) = self.root.cast::<HtmlElement>() else { return };
        if let Some(width) = dom::picture_width(&root).filter(|&width| width != self.width) {
            self.width = width;
            self.ask(Request::Columns(picture::columns(width)));
            ctx.link().send_message(Action::Redraw);
        }
        if std::mem::take(&mut self.has_turned) {
            lesson::card::follow(&root);
        }
        if self.settings.is_page {
            dom::own_page(&root, self.settings.lang);
        }
        if std::mem::take(&mut self.has_shifted) || self.has_moved {
            dom::reveal_current(&root);
        }
        if let (true, Some(screen)) = (std::mem::take(&mut self.has_moved), self.screens.first()) {
            let position = element::position(screen, self.settings.lang);
            let _ = ctx.props().moved.call1(&JsValue::NULL, &position);
            self.answered.drain(..).for_each(|caller| caller.resolve(&position));
        }
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.give_up_waiting(message!("element.removed"));
        self.reject_callers(&message!("element.removed"));
    }
}
