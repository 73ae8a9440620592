//! Which object holds which: each is drawn inside its holder, once that exists.

use crate::timeline::recorder::method_of;
use crate::view::object_graph::{self, Object};
use crate::view::step::StepView;
use crate::web::ui::{div, span, when};
use yew::Html;

pub fn objects(view: &StepView) -> Option<Html> {
    let roots = object_graph::objects(&view.built);
    (!roots.is_empty()).then(|| roots.iter().map(|object| draw(object, view)).collect())
}

fn draw(object: &Object, view: &StepView) -> Html {
    let running = view.frames.last().and_then(|frame| method_of(&frame.site).rsplit_once('.'));
    let is_running = running.is_some_and(|(class, _)| class == object.class);
    let is_new = view.built[view.built_before..].iter().any(|class| class == object.class);
    let name = div(
        ["name", when(is_new || is_running, " latest")].concat(),
        vec![span("mono label", object.field), span("", object.class)],
    );
    let class = ["object", when(is_new, " changed"), when(is_running, " running")].concat();
    div(class, [name].into_iter().chain(object.holds.iter().map(|held| draw(held, view))).collect())
}
