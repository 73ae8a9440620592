//! What the user or a script can do, and how each changes the page's state.

use super::{App, Input, Panel};
use crate::i18n::Message;
use crate::scenario::Scenario;
use crate::session::Request;
use crate::timeline::navigation::Move;
use crate::timeline::position::{Phase, Place};
use crate::view::viewer::Target;
use crate::web::editor::{self, Edit};
use crate::web::element::Caller;
use crate::web::lesson::Turn;
use crate::web::panes::Pane;
use crate::web::share::Share;
use crate::web::{dom, examples};
use std::rc::Rc;
use yew::Context;

#[derive(Clone)]
pub enum Action {
    /// Other files or another job altogether; without a place, at that of the `at` attribute.
    Open(Vec<Scenario>, Option<Place>),
    /// A change to one run, after which the user stays where they are.
    Edit(usize, Scenario),
    /// An `Edit` that copies the scenario only when it is taken, not each time it is offered.
    Change(usize, Rc<dyn Fn(&mut Scenario)>),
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
                let is_named = at.is_none() && self.start != Place::default();
                self.load(at.unwrap_or_else(|| self.start.clone()), false);
                self.is_start_named = is_named;
            }
            Action::Edit(run, scenario) => {
                // Two runs differ in their settings, never in their files.
                self.scenarios.iter_mut().for_each(|other| other.files.clone_from(&scenario.files));
                if let Some(edited) = self.scenarios.get_mut(run) {
                    *edited = scenario;
                }
                self.keep_edit();
                self.load(self.place(), true);
            }
            Action::Change(run, change) => {
                let Some(mut scenario) = self.scenarios.get(run).cloned() else { return false };
                change(&mut scenario);
                return self.take(ctx, Action::Edit(run, scenario));
            }
            Action::Editor(Edit::Resume(at)) if !self.editor.has_work() => {
                let at = at.or_else(|| (self.start == Place::default()).then(examples::opening));
                return self.act(ctx, Action::Open(self.examples[..1].to_vec(), at));
            }
            Action::Editor(edit) => editor::act(self, ctx, edit),
            Action::Compare => {
                self.toggle_comparison();
                self.editor.compared(&self.scenarios);
                self.load(self.place(), false);
            }
            Action::Lesson(turn) => self.turn(turn),
            Action::Share(Share::Travel(entry)) => self.travel(entry),
            Action::Share(share) => {
                if let Err(refusal) = self.share(share, ctx.link().callback(Input::Action)) {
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

    /// The second run comes back as it was, unless the first has changed since.
    fn toggle_comparison(&mut self) {
        if self.scenarios.len() > 1 {
            self.last_compared = self.scenarios.clone();
            self.scenarios.truncate(1);
        } else if self.last_compared.first() == self.scenarios.first() {
            self.scenarios.clone_from(&self.last_compared);
        } else {
            self.scenarios.extend(self.scenarios.first().map(examples::counterpart));
        }
    }

    fn set_attribute(&mut self, ctx: &Context<Self>, name: &str, value: Option<&str>) {
        let kept = (self.settings.is_page && matches!(name, "lang" | "theme"))
            .then(|| dom::for_this_tab(name, value))
            .flatten();
        let (settings, value) = (&mut self.settings, value.or(kept.as_deref()));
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
            "lesson" => self.turn(value.map_or(Turn::Close, |id| Turn::Open(id.to_owned()))),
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
}
