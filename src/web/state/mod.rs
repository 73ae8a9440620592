//! The state that several parts of the page share. Each kind is a reducer with a context of its
//! own, so a component is drawn again only when what it reads has changed.

mod actions;
mod appearance;
mod code_options;
pub mod examples;
mod pane;
mod pane_options;
mod playback;
mod provider;
mod run;
mod teaching;
mod workspace;

pub use actions::{Actions, Command, Mode, Panel, Tab};
pub use appearance::{Appearance, AppearanceAction};
pub use code_options::{CodeAction, CodeOptions, SourceTab, edited_run};
pub use pane::Pane;
pub use pane_options::{PaneAction, PaneOptions};
pub use playback::{Playback, PlaybackAction, SPEEDS};
pub use provider::{Problem, StateProvider};
pub use run::{RunAction, RunState};
pub use teaching::Teaching;
pub use workspace::{Arrival, Workspace, WorkspaceAction};

use wasm_bindgen::UnwrapThrowExt;
use yew::prelude::*;

/// Reads a context of [`StateProvider`], and draws the component again when it changes.
#[hook]
pub fn use_shared<T: Clone + PartialEq + 'static>() -> T {
    use_context().unwrap_throw()
}

#[hook]
pub fn use_store<T: Reducible + PartialEq + 'static>() -> UseReducerHandle<T> {
    use_shared()
}

#[hook]
pub fn use_lang() -> splitscope::i18n::Lang {
    use_shared()
}

/// For event handlers. This context never changes.
#[hook]
pub fn use_actions() -> Actions {
    use_shared()
}
