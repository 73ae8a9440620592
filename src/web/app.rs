//! The page's state, and how each action changes it.

use super::editor::{self, Edit, Editor};
use super::element::{self, Caller};
use super::engine::{Engine, Heard};
use super::lesson::{self, Course, Turn};
use super::panes::Pane;
use super::player::Player;
use super::share::{Browser, Share, Sharing};
use super::ui::Ui;
use super::{dom, examples, page};
use crate::extras::extra;
use crate::message::Message;
use crate::scenario::Scenario;
use crate::teach::picture;
use crate::teach::session::{Reply, Request, UNASKED};
use crate::teach::viewer::{Screen, Target};
use crate::teach::words::Lang;
use crate::timeline::moves::Move;
use crate::timeline::position::{Phase, Place};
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

#[derive(Clone)]
pub enum Action {
    /// Other files or another job altogether; without a place, at that of the `at` attribute.
    Open(Vec<Scenario>, Option<Place>),
    /// A change to one run, after which the user stays where they are.
    Edit(usize, Scenario),
    Editor(Edit),
    Compare,
    Lesson(Turn),
    Share(Share),
    Ask(Request),
    Continue {
        forward: bool,
    },
    Report,
    Cancel,
    Play,
    Tick,
    Speed(usize),
    /// Sets or clears a breakpoint on the line that has these sites.
    Breakpoint(Vec<String>),
    /// Shows the source of a frame further out.
    Frame(usize),
    Pin(Option<Pane>),
    Hide(Pane),
    Panel(Option<Panel>),
    Present(bool),
    Attribute(String, Option<String>),
    Problem(Option<Message>),
    Redraw,
    /// An action for whose result a script waits.
    Call(Box<Action>, Caller),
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
    pub screens: Vec<Screen>,
    pub problem: Option<Message>,
    pub is_refused: bool,
    pub settings: Settings,
    pub examples: Vec<Scenario>,
    pub editor: Editor,
    pub panel: Option<Panel>,
    pub pinned: Option<Pane>,
    pub course: Option<Course>,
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
            screens: Vec::new(),
            problem: None,
            is_refused: false,
            settings: Settings::default(),
            examples: examples::all(),
            editor: Editor::default(),
            panel: None,
            pinned: None,
            course: None,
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
            let position = element::position(&screen.view, self.settings.lang);
            let _ = ctx.props().moved.call1(&JsValue::NULL, &position);
            self.answered.drain(..).for_each(|caller| caller.resolve(&position));
        }
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.give_up_waiting(message!("element.removed"));
        self.reject_callers(&message!("element.removed"));
    }
}

impl App {
    /// An action that comes from the user or a script, and not from another action.
    pub fn take(&mut self, ctx: &Context<Self>, action: Action) -> bool {
        self.has_shifted = !matches!(action, Action::Breakpoint(_));
        self.make_history(&action);
        self.act(ctx, action)
    }

    /// Gives whether the page needs redrawing now, rather than when the worker has answered.
    pub fn act(&mut self, ctx: &Context<Self>, action: Action) -> bool {
        self.keep_address_true(&action);
        match action {
            Action::Open(scenarios, at) => {
                (self.scenarios, self.pinned, self.course) = (scenarios, None, None);
                let at = at.unwrap_or_else(|| self.start.clone());
                self.load(at, false);
            }
            Action::Edit(run, scenario) => {
                // Two runs differ in their settings, never in their files.
                self.scenarios.iter_mut().for_each(|other| other.files.clone_from(&scenario.files));
                if let Some(edited) = self.scenarios.get_mut(run) {
                    *edited = scenario;
                }
                extra(|| self.keep_edit());
                self.load(self.place(), true);
            }
            Action::Editor(Edit::Resume(at)) if !self.editor.has_work() => {
                let at = at.or_else(|| (self.start == Place::default()).then(examples::opening));
                return self.act(ctx, Action::Open(self.examples[..1].to_vec(), at));
            }
            Action::Editor(edit) => extra(|| editor::act(self, ctx, edit)),
            Action::Compare => {
                let other = self
                    .scenarios
                    .first()
                    .filter(|_| self.scenarios.len() == 1)
                    .map(examples::counterpart);
                self.scenarios.truncate(1);
                self.scenarios.extend(other);
                extra(|| self.editor.compared(&self.scenarios));
                self.load(self.place(), false);
            }
            Action::Lesson(turn) => extra(|| self.turn(turn)),
            Action::Share(Share::Travel(entry)) => self.travel(entry),
            Action::Share(share) => {
                if let Err(refusal) =
                    extra(|| self.share(share, ctx.link().callback(Input::Action)))
                {
                    self.problem = Some(refusal);
                }
            }
            Action::Ask(request) => {
                if let Request::Inspect { run: 0, target: Target::Cell(cell) } = request
                    && let Some(guess) = self.guess_at(cell)
                {
                    return self.act(ctx, Action::Lesson(guess));
                }
                let was_playing = matches!(request, Request::Go(_) | Request::Inspect { .. })
                    && self.player.stop();
                self.ask(request);
                return was_playing;
            }
            Action::Continue { forward } => {
                return self.act(
                    ctx,
                    Action::Ask(Request::Go(Move::Continue {
                        sites: self.breakpoints.clone(),
                        forward,
                    })),
                );
            }
            Action::Report => self.ask(Request::Report(self.settings.lang)),
            Action::Cancel => self.cancel(),
            Action::Play if self.player.stop() => {}
            Action::Play => {
                self.player.start();
                let has_ended =
                    self.screens.iter().all(|screen| screen.view.position.phase == Phase::End);
                self.ask(Request::Go(if has_ended {
                    Move::To(Place::default())
                } else {
                    self.player.next_move(&self.breakpoints)
                }));
            }
            Action::Tick => {
                self.ask(Request::Go(self.player.next_move(&self.breakpoints)));
                return false;
            }
            Action::Speed(speed) => self.player.set_speed(speed),
            Action::Breakpoint(sites)
                if sites.iter().any(|site| self.breakpoints.contains(site)) =>
            {
                self.breakpoints.retain(|site| !sites.contains(site));
            }
            Action::Breakpoint(sites) => self.breakpoints.extend(sites),
            Action::Frame(frame) => self.frame = Some(frame),
            Action::Pin(pane) => self.pinned = pane,
            Action::Hide(pane) if self.settings.put_away.contains(&pane) => {
                self.settings.put_away.retain(|&away| away != pane)
            }
            Action::Hide(pane) => self.settings.put_away.push(pane),
            Action::Panel(panel) => self.panel = panel,
            Action::Present(on) => {
                self.settings.is_presenting = on;
                self.settings.put_away.clear();
                self.full_screen = dom::fill_screen(
                    &self.root,
                    on,
                    ctx.link().callback(|()| Action::Present(false)),
                );
            }
            Action::Attribute(name, value) => self.set_attribute(ctx, &name, value.as_deref()),
            Action::Problem(problem) => self.problem = problem,
            Action::Redraw => {}
            Action::Call(action, caller) => {
                self.asked = None;
                let redraws = self.act(ctx, *action);
                match (self.asked, &self.problem) {
                    (Some(id), _) => self.callers.push((id, caller)),
                    (None, problem) => caller.reject(
                        problem.as_ref().unwrap_or(&message!("session.nothing-loaded")),
                        self.settings.lang,
                    ),
                }
                return redraws;
            }
        }
        true
    }

    fn set_attribute(&mut self, ctx: &Context<Self>, name: &str, value: Option<&str>) {
        let settings = &mut self.settings;
        match name {
            "page" => {
                settings.is_page = value.is_some();
                self.editor.use_store(settings.is_page);
            }
            "lang" => settings.lang = dom::language(value),
            "theme" => {
                settings.dark = value
                    .and_then(|theme| ["light", "dark"].iter().position(|&known| known == theme))
                    .map(|theme| theme == 1)
            }
            "lesson" => {
                extra(|| self.turn(value.map_or(Turn::Close, |id| Turn::Open(id.to_owned()))))
            }
            "view" => settings.is_compact = value == Some("compact"),
            "panes" => match value.map(Pane::all_but).transpose() {
                Ok(hidden) => settings.hidden = hidden.unwrap_or_default(),
                Err(refusal) => self.problem = Some(refusal),
            },
            // `start` is the `at` of a scenario that is about to be opened.
            "at" | "start" => match value.map(str::parse::<Place>).transpose() {
                Ok(Some(place)) if name == "at" && !self.scenarios.is_empty() => {
                    self.act(ctx, Action::Ask(Request::Go(Move::To(place))));
                }
                Ok(place) => self.start = place.unwrap_or_default(),
                Err(refusal) => self.problem = Some(refusal),
            },
            _ => {}
        }
    }

    /// Where the user is, or is about to be.
    pub fn place(&self) -> Place {
        let shown = self.screens.first().filter(|_| self.loading.is_none());
        shown.map_or_else(|| self.start.clone(), |screen| screen.view.place.clone())
    }

    pub fn load(&mut self, at: Place, keeps_window: bool) {
        self.editor.follow(&self.scenarios);
        if self.engine.is_stuck() {
            self.engine.stop();
            self.reject_callers(&message!("element.dropped"));
        }
        // A mistake in an attribute is still news when the first scenario arrives.
        if !self.screens.is_empty() {
            self.problem = None;
        }
        self.player.stop();
        (self.start, self.is_cancelled) = (at.clone(), false);
        self.send(Request::Columns(picture::columns(self.width)));
        self.send(Request::Load { scenarios: self.scenarios.clone(), at, keeps_window });
        self.loading = self.asked;
    }

    /// After the loss of a worker, a new one is first brought to where the user was.
    pub fn ask(&mut self, request: Request) {
        if self.scenarios.is_empty() {
            return;
        }
        if !self.engine.is_running() {
            self.load(self.place(), false);
        }
        self.send(request);
    }

    fn send(&mut self, request: Request) {
        self.asked = self.engine.ask(request);
        if self.asked.is_none() {
            self.problem = Some(message!("session.no-worker"));
        }
    }

    fn cancel(&mut self) {
        self.player.stop();
        if self.engine.is_stuck() {
            self.engine.stop();
            self.reject_callers(&message!("element.dropped"));
            (self.start, self.loading) = (self.place(), None);
        } else {
            self.ask(Request::Survey(self.is_cancelled));
        }
        self.is_cancelled =
            !self.is_cancelled && (self.engine.is_running() || !self.screens.is_empty());
    }

    fn lose_worker(&mut self, why: Message) {
        self.engine.stop();
        self.player.stop();
        self.reject_callers(&why);
        (self.loading, self.problem) = (None, Some(why));
    }

    fn reject_callers(&mut self, why: &Message) {
        self.callers.drain(..).for_each(|(_, caller)| caller.reject(why, self.settings.lang));
    }

    fn hear(&mut self, ctx: &Context<Self>, id: u32, reply: Reply, beside: &JsValue) {
        self.engine.heard(id);
        let caller = self
            .callers
            .iter()
            .position(|waiting| waiting.0 == id)
            .map(|found| self.callers.remove(found).1);
        let was_load = self.loading.take_if(|loading| *loading == id).is_some();
        if was_load {
            self.is_refused = matches!(reply, Reply::Refused(_));
        }
        match (reply, caller) {
            (Reply::Shown(screens), caller) if !screens.is_empty() => {
                let places = |screens: &[Screen]| {
                    screens.iter().map(|screen| screen.view.position).collect::<Vec<_>>()
                };
                let has_moved =
                    was_load || caller.is_some() || places(&screens) != places(&self.screens);
                self.engine.is_surveying = !self.is_cancelled
                    && screens.iter().any(|screen| screen.outline.outcome.is_none());
                self.screens = screens;
                if has_moved {
                    (self.has_moved, self.frame) = (true, self.pointed_frame());
                }
                self.answered.extend(caller);
                if id != UNASKED && self.engine.pending.is_empty() {
                    self.player.arrived(
                        &self.screens,
                        &self.breakpoints,
                        ctx.link().callback(|()| Action::Tick),
                    );
                }
            }
            (Reply::Refused(refusal), caller) => {
                self.player.stop();
                caller.into_iter().for_each(|caller| caller.reject(&refusal, self.settings.lang));
                self.problem = Some(refusal);
            }
            (Reply::Report(_), Some(caller)) => caller.resolve(beside),
            (Reply::Part(name, bytes), _) => dom::download(&name, &bytes),
            (_, Some(caller)) => caller.reject(&message!("element.dropped"), self.settings.lang),
            (_, None) => {}
        }
    }
}
