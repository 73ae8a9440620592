//! What the open lesson means for the rest of the screen. It is derived from the other states.

use super::{Pane, RunState, Workspace};
use splitscope::course::page::{Kind, Mark, Role};
use splitscope::course::progress::Course;
use splitscope::i18n::Lang;
use splitscope::view::picture::Flag;
use splitscope::view::step::StepView;
use std::rc::Rc;
use yew::{Classes, classes};

#[derive(Clone, Default, PartialEq)]
pub struct Teaching {
    pub course: Option<Rc<Course>>,
    /// The student has changed the page's scenario.
    pub is_edited: bool,
    /// The student has stepped or edited since the lesson last moved.
    pub has_strayed: bool,
}

impl Teaching {
    pub fn of(workspace: &Workspace, run: &RunState) -> Self {
        let Some(course) = workspace.course.clone() else { return Self::default() };
        let is_edited = workspace.work().runs.first() != Some(&course.page.scenario);
        let place = match run.opening == workspace.opening.id {
            true => run.views.first().map(|view| &view.step.place),
            false => workspace.opening.screen.bookmarks.first().map(|bookmark| &bookmark.place),
        };
        let has_strayed = is_edited || place != Some(&course.stop().place);
        Self { course: Some(course), is_edited, has_strayed }
    }

    /// While a question is open, the page hides what would give its answer away.
    pub fn is_asking(&self) -> bool {
        !self.has_strayed && self.course.as_ref().is_some_and(|course| course.is_asking())
    }

    fn target(&self) -> Option<&'static str> {
        self.course.as_ref()?.stop().target
    }

    pub fn pointed(&self) -> Option<Pane> {
        match self.target()? {
            "caller" => Some(Pane::Source),
            name => Pane::named(name).ok(),
        }
    }

    /// The frame whose source the lesson shows, where that is not the innermost.
    pub fn pointed_frame(&self, step: &StepView) -> Option<usize> {
        let shows_caller = self.target() == Some("caller") && !self.has_strayed;
        step.frames.len().checked_sub(2).filter(|_| shows_caller)
    }

    /// The classes of a pane's box.
    pub fn classes(&self, pane: Pane) -> Classes {
        classes!(pane.name(), (self.pointed() == Some(pane)).then_some("pointed"))
    }

    pub fn hides(&self, pane: Pane) -> bool {
        self.course.as_ref().is_some_and(|course| course.page.hidden.contains(&pane.name()))
    }

    fn unedited(&self) -> Option<&Course> {
        self.course.as_deref().filter(|_| !self.is_edited)
    }

    /// The lesson's marks on the bytes.
    pub fn flags(&self, lang: Lang) -> Vec<Flag> {
        let Some(course) = self.unedited() else { return Vec::new() };
        let graded = course.grade(lang).map(|grade| grade.marks).unwrap_or_default();
        let flag = |mark: &Mark| Flag {
            bytes: mark.bytes,
            label: mark.label.as_ref().map(|label| lang.text(label)),
            class: match mark.role {
                Role::Subject => "subject",
                Role::Guess => "wrong",
                Role::Answer => "right",
            },
        };
        course.page.marks.iter().chain(&graded).map(flag).collect()
    }

    /// The file in which a click on a byte answers the open question.
    pub fn asks_for_byte_of(&self) -> Option<usize> {
        let question =
            self.unedited().filter(|course| course.is_asking())?.page.question.as_ref()?;
        match question.kind {
            Kind::Offset { file, is_clicked: true } => Some(file.file),
            _ => None,
        }
    }
}
