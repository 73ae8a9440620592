//! The user's choices in the panes.

use super::Pane;
use splitscope::editor::code::lines::moved_breakpoint;
use splitscope::editor::work::Work;
use splitscope::session::screen::Screen;
use splitscope::timeline::position::Place;
use splitscope::view::listing::{self, Listing};
use splitscope::view::real_source::RealSource;
use splitscope::view::step::StepView;
use splitscope::view::viewer::Picture;
use std::rc::Rc;
use yew::Reducible;

#[derive(Clone, Default, PartialEq)]
pub struct PaneOptions {
    /// The list that the results show at every step.
    pub pinned: Option<Pane>,
    /// The picture that the stage shows at every step.
    pub stage: Option<Picture>,
    /// A frame further out whose source is shown. The choice holds for that one step.
    frame: Option<(Place, usize)>,
    /// Sites, and lines of the program such as `WordCount.java:23`.
    pub breakpoints: Vec<String>,
    /// Hadoop's own files, which a teacher has opened.
    pub sources: Vec<Rc<RealSource>>,
    pub shows_sources: bool,
}

pub enum PaneAction {
    /// Something else has been opened.
    Restore(Screen),
    Pin(Option<Pane>),
    PinStage(Option<Picture>),
    Frame(Place, usize),
    /// Sets or clears the breakpoint on the line that has these sites.
    Breakpoint(Vec<String>),
    ClearBreakpoints,
    /// The first work has been edited into the second, and breakpoints move with their lines.
    FollowEdit(Rc<Work>, Rc<Work>),
    AddSource(RealSource),
    ShowSources(bool),
}

impl PaneOptions {
    pub fn chosen_frame(&self, step: &StepView) -> Option<usize> {
        let (place, frame) = self.frame.as_ref()?;
        (*place == step.place && *frame < step.frames.len()).then_some(*frame)
    }

    /// Each line that has a breakpoint, by its listing and its index there.
    pub fn breakpoint_lines(&self) -> Vec<(&'static Listing, usize)> {
        let mut lines: Vec<(&Listing, usize)> = Vec::new();
        for site in &self.breakpoints {
            let Some(listing) = listing::of(site) else { continue };
            let line = listing.lines.iter().position(|line| line.note(site).is_some());
            let is_new = |line: &usize| {
                !lines.iter().any(|it| (it.0.method, it.1) == (listing.method, *line))
            };
            lines.extend(line.filter(is_new).map(|line| (listing, line)));
        }
        lines
    }
}

impl Reducible for PaneOptions {
    type Action = PaneAction;

    fn reduce(mut self: Rc<Self>, action: PaneAction) -> Rc<Self> {
        let state = Rc::make_mut(&mut self);
        match action {
            PaneAction::Restore(screen) => {
                let pinned = screen.show.and_then(|name| Pane::named(&name).ok());
                state.pinned = pinned.filter(|pane| Pane::LISTS.contains(pane));
                state.frame = screen.bookmarks.first().map(|it| it.place.clone()).zip(screen.frame);
                state.stage = screen.stage;
                state.breakpoints = screen.breakpoints;
            }
            PaneAction::Pin(pane) => state.pinned = pane,
            PaneAction::PinStage(picture) => state.stage = picture,
            PaneAction::Frame(place, frame) => state.frame = Some((place, frame)),
            PaneAction::Breakpoint(sites)
                if sites.iter().any(|it| state.breakpoints.contains(it)) =>
            {
                state.breakpoints.retain(|site| !sites.contains(site));
            }
            PaneAction::Breakpoint(sites) => state.breakpoints.extend(sites),
            PaneAction::ClearBreakpoints => state.breakpoints.clear(),
            PaneAction::FollowEdit(old, new) => {
                let moved = |name: &String| moved_breakpoint(name, old.sources(0), new.sources(0));
                state.breakpoints = state.breakpoints.iter().filter_map(moved).collect();
            }
            PaneAction::AddSource(source) => {
                state.sources.retain(|known| known.path != source.path);
                state.sources.push(source.into());
                state.shows_sources = true;
            }
            PaneAction::ShowSources(shows) => state.shows_sources = shows,
        }
        self
    }
}
