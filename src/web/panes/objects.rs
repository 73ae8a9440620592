//! Which object holds which: each is drawn inside its holder, once that exists.

use super::ViewProps;
use super::results::empty;
use crate::state::{Pane, use_lang};
use crate::widgets::breakable;
use splitscope::timeline::recorder::method_of;
use splitscope::view::object_graph::{self, Object};
use splitscope::view::step::StepView;
use yew::prelude::*;

#[component]
pub fn Objects(ViewProps { view, .. }: &ViewProps) -> Html {
    let lang = use_lang();
    match &object_graph::objects(&view.step.built)[..] {
        [] => empty(Pane::Objects, lang),
        roots => roots.iter().map(|object| draw(object, &view.step)).collect(),
    }
}

fn draw(object: &Object, step: &StepView) -> Html {
    let running = step.frames.last().and_then(|frame| method_of(&frame.site).rsplit_once('.'));
    let is_running = running.is_some_and(|(class, _)| class == object.class);
    let is_new = step.built[step.built_before..].iter().any(|class| class == object.class);
    html! {
        <div class={classes!("object", is_new.then_some("changed"), is_running.then_some("running"))}>
            <div class={classes!("name", (is_new || is_running).then_some("latest"))}>
                <span class="mono label">{object.field}</span>
                <span>{breakable(object.class)}</span>
            </div>
            {for object.holds.iter().map(|held| draw(held, step))}
        </div>
    }
}
