//! What typing, pasting and the keys do in the editor's text area.

use super::commands::{edit_sources, receive_sources, show_added};
use super::completion::{SuggestionAction, Suggestions};
use crate::dom;
use crate::state::{Actions, CodeAction, SourceTab, WorkspaceAction};
use gloo_timers::callback::Timeout;
use splitscope::editor::Typing;
use splitscope::editor::code::lines::breakpoint;
use splitscope::editor::code::sources;
use splitscope::editor::code::typing::{Buffer, normalized};
use splitscope::java::completion::Completion;
use std::cell::Cell;
use std::rc::Rc;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

/// A place in the text: a line, from 1, and what stands on it before that place.
#[derive(Clone, Default, PartialEq)]
pub struct Anchor {
    pub line: u32,
    pub before: String,
}

#[derive(Clone)]
pub struct Input {
    pub actions: Actions,
    pub run: usize,
    pub file: usize,
    pub area: NodeRef,
    /// Takes the focus when the user leaves with Escape.
    pub exit: NodeRef,
    /// Tab indents only after a click or a key, so that Tab alone passes through the editor.
    pub keeps_tab: Rc<Cell<bool>>,
    /// Several lines are arriving one after another.
    pub is_pasting: Rc<Cell<bool>>,
    pub suggestions: UseReducerHandle<Suggestions>,
    /// The editor scrolls to this place, and the list of members opens there.
    pub anchor: UseStateSetter<Option<Rc<Anchor>>>,
}

/// The text area counts UTF-16 units.
pub fn read(area: &HtmlTextAreaElement) -> Buffer {
    let text = area.value();
    let byte = |units: Result<Option<u32>, _>| {
        let mut left = units.ok().flatten().unwrap_or(0) as isize;
        let is_reached = |c: char| {
            left -= c.len_utf16() as isize;
            left < 0
        };
        text.find(is_reached).unwrap_or(text.len())
    };
    Buffer { selection: byte(area.selection_start())..byte(area.selection_end()), text }
}

pub fn select(area: &HtmlTextAreaElement, Buffer { text, selection }: &Buffer) {
    let units = |byte: usize| text[..byte].encode_utf16().count() as u32;
    let _ = area.set_selection_range(units(selection.start), units(selection.end));
}

impl Input {
    pub fn callback<E: 'static>(&self, handle: fn(&Self, &HtmlTextAreaElement, E)) -> Callback<E> {
        let input = self.clone();
        Callback::from(move |event| {
            if let Some(area) = input.area.cast() {
                handle(&input, &area, event);
            }
        })
    }

    pub fn point_at(&self, buffer: &Buffer, at: usize) {
        let anchor = Anchor { line: buffer.line(), before: buffer.line_before(at).to_owned() };
        self.anchor.set(Some(anchor.into()));
    }

    /// The user has taken the caret elsewhere.
    pub fn caret_moved(&self) {
        self.keeps_tab.set(true);
        self.anchor.set(None);
        self.close_suggestions();
    }

    pub fn close_suggestions(&self) {
        self.suggestions.dispatch(SuggestionAction::Close);
    }

    /// A phone's keyboard pastes as if the text were typed, and reports each line on its own.
    pub fn before_input(&self, area: &HtmlTextAreaElement, event: InputEvent) {
        let has_lines = event.data().is_some_and(|data| data.trim().contains('\n'));
        if event.input_type() == "insertText" && has_lines {
            self.is_pasting.set(true);
            let (input, area) = (self.clone(), area.clone());
            Timeout::new(0, move || {
                input.is_pasting.set(false);
                input.commit(&area, &read(&area), None, true);
            })
            .forget();
        }
    }

    pub fn on_input(&self, area: &HtmlTextAreaElement, event: InputEvent) {
        if self.is_pasting.get() {
            return;
        }
        let (typed, kind, data) =
            (read(area), event.input_type(), event.data().unwrap_or_default());
        let is_paste = matches!(&*kind, "insertFromPaste" | "insertFromDrop");
        let is_line_break = matches!(&*kind, "insertLineBreak" | "insertParagraph");
        let mut buffer = typed.clone();
        match &*data {
            _ if is_line_break => buffer.indent_new_line(),
            _ if event.is_composing() || is_paste => {}
            "}" => buffer.align_closing_brace(),
            ")" => buffer.merge_closing_parenthesis(),
            _ => {}
        }
        if buffer != typed {
            area.set_value(&buffer.text);
            select(area, &buffer);
        }
        let typing = self.actions.typing("code").filter(|_| !is_paste && !is_line_break);
        let is_open = self.suggestions.clone().dot.is_some();
        self.commit(area, &buffer, typing, is_paste);
        if kind.starts_with("insert") && !is_paste || is_open {
            self.suggest(&buffer);
        }
    }

    fn commit(
        &self,
        area: &HtmlTextAreaElement,
        buffer: &Buffer,
        typing: Option<Typing>,
        is_paste: bool,
    ) {
        let (actions, run, file, text) = (&self.actions, self.run, self.file, buffer.text.clone());
        self.keeps_tab.set(true);
        let pasted = if is_paste { sources::split(&text) } else { Vec::new() };
        if is_paste && sources::is_other_program(actions.work().sources(run), &pasted) {
            area.set_value(&normalized(&actions.work().sources(run)[file].text));
            actions.report(receive_sources(actions, pasted, false, false));
            return;
        }
        actions.code().dispatch(CodeAction::Show(SourceTab::File(file)));
        let added = edit_sources(actions, run, typing, |all| match is_paste {
            true => sources::paste(all, file, text),
            false => {
                sources::retype(all, file, text);
                None
            }
        });
        if added == Some(None) {
            return self.point_at(buffer, buffer.caret());
        }
        // The text has been refused, or has gone to other files, so this file may be as it was.
        if let Some(source) = actions.work().sources(run).get(file) {
            area.set_value(&normalized(&source.text));
        }
        if let Some(added) = added.flatten() {
            let _ = area.set_selection_range(0, 0);
            self.anchor.set(Some(Rc::default()));
            show_added(actions, added);
        }
    }

    fn change(&self, area: &HtmlTextAreaElement, change: impl FnOnce(&mut Buffer)) {
        let mut buffer = read(area);
        change(&mut buffer);
        area.set_value(&buffer.text);
        select(area, &buffer);
        self.close_suggestions();
        self.commit(area, &buffer, None, false);
    }

    pub fn accept(&self, area: &HtmlTextAreaElement, member: Completion) {
        self.change(area, |buffer| buffer.complete(&member));
    }

    /// The worker is asked once for each dot. What is typed after it narrows the list here.
    fn suggest(&self, buffer: &Buffer) {
        let Some((dot, typed)) = buffer.member_prefix() else { return self.close_suggestions() };
        let suggestions = self.suggestions.clone();
        let is_new = suggestions.dot != Some(dot);
        suggestions.dispatch(SuggestionAction::Typed(dot, typed.to_owned()));
        self.point_at(buffer, dot);
        if is_new {
            let mut sources = self.actions.work().sources(self.run).to_vec();
            sources[self.file].text.clone_from(&buffer.text);
            let answer = Callback::from(move |members| {
                suggestions.dispatch(SuggestionAction::Members(dot, members));
            });
            self.actions.client.complete(sources, self.file, dot, answer);
        }
    }

    pub fn travel(&self, forward: bool) {
        let (run, file) = (self.run, self.file);
        self.close_suggestions();
        self.actions.dispatch(WorkspaceAction::TravelInFile { run, file, forward });
    }

    pub fn on_key(&self, area: &HtmlTextAreaElement, event: KeyboardEvent) {
        // Safari ends a composition before the key that ends it, and marks that key by its code.
        if event.is_composing() || event.key_code() == 229 {
            return event.stop_propagation();
        }
        let (key, has_command) = (event.key(), event.ctrl_key() || event.meta_key());
        let chosen = self.suggestions.clone().chosen().cloned();
        match (&*key, chosen) {
            ("ArrowDown", Some(_)) => self.suggestions.dispatch(SuggestionAction::Move(1)),
            ("ArrowUp", Some(_)) => self.suggestions.dispatch(SuggestionAction::Move(-1)),
            ("Enter" | "Tab", Some(member)) if !event.shift_key() => self.accept(area, member),
            ("Escape", Some(_)) => self.close_suggestions(),
            ("Escape", None) => self.exit.cast().iter().for_each(dom::focus),
            ("F9", _) => {
                let path = &self.actions.work().sources(self.run)[self.file].path.clone();
                self.actions.toggle_breakpoint(vec![breakpoint(path, read(area).line())]);
            }
            ("Tab", _) if self.keeps_tab.get() && !has_command => {
                self.change(area, |buffer| buffer.shift(event.shift_key()));
            }
            (" ", _) if has_command => self.suggest(&read(area)),
            ("z" | "Z", _) if has_command => self.travel(event.shift_key()),
            ("y", _) if has_command => self.travel(true),
            // Every change is saved already, and the browser would offer to save the page.
            ("s", _) if has_command => {}
            _ => {
                let moves = ["Arrow", "Page", "Home", "End"].iter().any(|it| key.starts_with(it));
                if moves {
                    self.caret_moved();
                }
                return;
            }
        }
        event.prevent_default();
        event.stop_propagation();
    }
}
