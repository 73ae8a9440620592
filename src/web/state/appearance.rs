//! How the page looks, whatever it shows.

use super::Pane;
use splitscope::i18n::Lang;
use std::ops::RangeInclusive;
use std::rc::Rc;
use yew::Reducible;

#[derive(Clone, Default, PartialEq)]
pub struct Appearance {
    pub lang: Lang,
    /// None follows the system.
    pub is_dark: Option<bool>,
    pub is_compact: bool,
    /// By the author of an embed.
    pub left_out: Vec<Pane>,
    /// By the user, who can bring them back.
    pub hidden: Vec<Pane>,
    pub is_presenting: bool,
    /// Steps up or down from the usual size of present mode.
    pub text_size: i8,
}

pub enum AppearanceAction {
    Language(Lang),
    Dark(Option<bool>),
    Compact(bool),
    LeaveOut(Vec<Pane>),
    Hide(Vec<Pane>),
    Toggle(Pane),
    Present(bool),
    ResizeText(i8),
}

impl Appearance {
    pub const TEXT_SIZES: RangeInclusive<i8> = -3..=5;

    pub fn shows(&self, pane: Pane) -> bool {
        !self.left_out.contains(&pane) && !self.hidden.contains(&pane)
    }
}

impl Reducible for Appearance {
    type Action = AppearanceAction;

    fn reduce(mut self: Rc<Self>, action: AppearanceAction) -> Rc<Self> {
        let state = Rc::make_mut(&mut self);
        match action {
            AppearanceAction::Language(lang) => state.lang = lang,
            AppearanceAction::Dark(is_dark) => state.is_dark = is_dark,
            AppearanceAction::Compact(is_compact) => state.is_compact = is_compact,
            AppearanceAction::LeaveOut(panes) => state.left_out = panes,
            AppearanceAction::Hide(panes) => state.hidden = panes,
            AppearanceAction::Toggle(pane) if state.hidden.contains(&pane) => {
                state.hidden.retain(|&hidden| hidden != pane);
            }
            AppearanceAction::Toggle(pane) => state.hidden.push(pane),
            AppearanceAction::Present(is_presenting) => {
                if state.is_presenting && !is_presenting {
                    state.hidden.clear();
                }
                state.is_presenting = is_presenting;
            }
            AppearanceAction::ResizeText(by) => {
                let sizes = Self::TEXT_SIZES;
                state.text_size = (state.text_size + by).clamp(*sizes.start(), *sizes.end());
            }
        }
        self
    }
}
