//! What the page asks of the worker, and what it does with the replies.

use super::{Action, App};
use crate::i18n::Message;
use crate::session::{Reply, Request, UNASKED};
use crate::timeline::navigation::Move;
use crate::timeline::position::Place;
use crate::view::picture;
use crate::view::viewer::RunView;
use crate::web::dom;
use wasm_bindgen::JsValue;
use yew::Context;

impl App {
    /// Where the user is, or is about to be.
    pub fn place(&self) -> Place {
        let shown = self.screens.first().filter(|_| self.loading.is_none());
        shown.map_or_else(|| self.start.clone(), |screen| screen.view.place.clone())
    }

    pub fn load(&mut self, at: Place, keeps_window: bool) {
        self.editor.follow(&self.scenarios);
        if self.engine.is_busy() {
            self.engine.watch();
        }
        // A mistake in an attribute is still news when the first scenario arrives.
        if !self.screens.is_empty() {
            self.problem = None;
        }
        self.player.stop();
        (self.start, self.is_start_named, self.is_cancelled) = (at.clone(), false, false);
        let (scenarios, columns) = (self.scenarios.clone(), picture::columns(self.width));
        self.send(Request::Load { scenarios, at, keeps_window, columns });
        self.loading = self.asked;
    }

    /// What is being opened does not wait for a worker that is stuck in an earlier run.
    pub(super) fn check_worker(&mut self) {
        let Some(loading) = self.loading else { return };
        if !self.engine.is_stuck() {
            return self.engine.watch();
        }
        self.engine.restart(loading);
        let earlier = self.callers.partition_point(|waiting| waiting.0 < loading);
        for (_, caller) in self.callers.drain(..earlier) {
            caller.reject(&message!("element.dropped"), self.settings.lang);
        }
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

    pub(super) fn cancel(&mut self) {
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

    pub(super) fn lose_worker(&mut self, why: Message) {
        self.engine.stop();
        self.player.stop();
        self.reject_callers(&why);
        (self.loading, self.problem) = (None, Some(why));
    }

    pub(super) fn reject_callers(&mut self, why: &Message) {
        self.callers.drain(..).for_each(|(_, caller)| caller.reject(why, self.settings.lang));
    }

    pub(super) fn hear(&mut self, ctx: &Context<Self>, id: u32, reply: Reply, beside: &JsValue) {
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
                let places = |screens: &[RunView]| {
                    screens.iter().map(|screen| screen.view.position).collect::<Vec<_>>()
                };
                let has_moved =
                    was_load || caller.is_some() || places(&screens) != places(&self.screens);
                self.engine.is_surveying = !self.is_cancelled
                    && screens.iter().any(|screen| screen.summary.outcome.is_none());
                self.screens = screens;
                if has_moved {
                    (self.has_moved, self.frame) = (true, self.pointed_frame());
                }
                self.answered.extend(caller);
                if was_load && self.is_start_named && self.engine.pending.is_empty() {
                    // Loading settles for a place nearby, where this refuses.
                    self.send(Request::Go(Move::To(self.start.clone())));
                }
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
