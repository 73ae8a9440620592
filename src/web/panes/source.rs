//! The source pane: the listing of one of Hadoop's methods, or a file of the program.

use super::listing::{ListingRows, sites_of};
use super::reader::ReaderFields;
use super::trouble::findings;
use crate::code::{CodeProblem, Console, Marks, Sheet, Tabs, edit_built_in, parse_line, place_of};
use crate::state::{
    Actions, Appearance, CodeOptions, Pane, PaneOptions, RunState, SourceTab, Teaching, Workspace,
    edited_run, use_actions, use_lang, use_shared, use_store,
};
use crate::widgets::{breakable, single_click};
use splitscope::editor::code::history::earlier_index;
use splitscope::editor::code::lines::{LineMap, breakpoint_line, follow};
use splitscope::editor::code::sources::file_name;
use splitscope::editor::code::typing::normalized;
use splitscope::export::as_program;
use splitscope::scenario::SourceFile;
use splitscope::timeline::summary::Outcome;
use splitscope::view::listing;
use splitscope::view::step::{Frame, StepView};
use splitscope::view::viewer::RunView;
use yew::prelude::*;

/// A browser takes many seconds to lay out a text area with far more lines.
const MOST_LINES: usize = 30_000;

/// The frames from the outermost to the one whose source is shown.
pub fn shown_frames<'a>(
    step: &'a StepView,
    panes: &PaneOptions,
    teaching: &Teaching,
) -> &'a [Frame] {
    let chosen = panes.chosen_frame(step).or(teaching.pointed_frame(step));
    chosen.map_or(&step.frames, |index| &step.frames[..=index])
}

pub fn sites_of_shown_line(actions: &Actions) -> Vec<String> {
    let find = || {
        let view = actions.run().views.first()?.clone();
        let frame = shown_frames(&view.step, &actions.panes(), &actions.teaching()).last()?;
        if let Some(own) = &frame.own {
            return Some(vec![own.at.breakpoint()]);
        }
        let listing = listing::of(&frame.site)?;
        Some(sites_of(listing, listing.line_of(&frame.site)?))
    };
    find().unwrap_or_default()
}

#[component]
pub fn Source() -> Html {
    let (teaching, appearance) = (use_shared::<Teaching>(), use_store::<Appearance>());
    let (panes, code) = (use_store::<PaneOptions>(), use_store::<CodeOptions>());
    let (state, work) = (use_store::<RunState>(), use_store::<Workspace>().work().clone());
    let (lang, last_file) = (use_lang(), use_mut_ref(|| 0));
    let run = code.run_in(&work);
    let (view, is_program) = (state.views.get(run), !work.sources(run).is_empty());
    let frames = view.map_or(&[][..], |view| shown_frames(&view.step, &panes, &teaching));
    let own = frames.last().and_then(|frame| frame.own.as_ref());
    let built_in = work.runs.get(run).filter(|_| !is_program && own.is_some());
    let built_in = use_memo(built_in.cloned(), |scenario| scenario.as_ref().map(as_program));
    // The files as they are now, and as they were run.
    let (now, ran) = match &*built_in {
        Some(scenario) => (scenario.sources(), scenario.sources()),
        None => (work.sources(run), state.sources(run)),
    };
    // At the end of a program, its own code matters more than Hadoop's launcher.
    let is_over = is_program && view.is_some_and(|view| view.has_ended());
    let listing =
        frames.last().filter(|_| own.is_none() && !is_over).and_then(|it| listing::of(&it.site));

    let file_of = |source| follow(source, ran, now).map(|(file, _)| file);
    let problem = state.code_problem.as_ref().and_then(place_of);
    let broken = problem.and_then(|it| now.iter().position(|file| file_name(&file.path) == it.0));
    let fault = view.and_then(|view| faulty_lines(view, ran).next());
    let of_step = match (own, listing) {
        (Some(own), _) => file_of(own.at.source).map(SourceTab::File),
        (_, Some(_)) => Some(SourceTab::Listing),
        _ => broken.or(fault.and_then(|(source, _)| file_of(source))).map(SourceTab::File),
    };
    let chosen =
        code.tab.filter(|&tab| is_program && (tab != SourceTab::Listing || listing.is_some()));
    let shown = match chosen.or(of_step).unwrap_or(SourceTab::File(*last_file.borrow())) {
        SourceTab::File(file) if !now.is_empty() => SourceTab::File(file.min(now.len() - 1)),
        _ => SourceTab::Listing,
    };
    let body = match (shown, view) {
        (SourceTab::File(file), _)
            if normalized(&now[file].text).lines().nth(MOST_LINES).is_some() =>
        {
            html! { <div class="scroll"><p class="empty">{lang.text(&message!("code.too-long", limit = MOST_LINES))}</p></div> }
        }
        (SourceTab::File(file), _) => {
            last_file.replace(file);
            let (name, text) = (file_name(&now[file].path), normalized(&now[file].text));
            let earlier = earlier_index(ran, now, file);
            let mut marks = earlier
                .zip(view)
                .map(|(it, view)| marks(view, frames, ran, it, &text))
                .unwrap_or_default();
            if state.code_problem.is_some() && run == edited_run(&work) {
                marks.error = problem.filter(|_| broken == Some(file)).map(|(_, line)| line);
            }
            marks.breakpoints =
                panes.breakpoints.iter().filter_map(|it| breakpoint_line(it, name)).collect();
            let place = view.map(|view| view.step.place.clone()).unwrap_or_default();
            html! {
                <>
                    if !is_program {
                        <header><h2>{breakable(name)}</h2><EditButton name={name.to_owned()} /></header>
                    }
                    <Sheet {run} {file} name={name.to_owned()} {text} {marks} is_editable={is_program && run == edited_run(&work)} follows={chosen.is_none().then_some(place)} />
                </>
            }
        }
        (_, Some(view)) => {
            html! { <ListingRows view={view.clone()} depth={frames.len()} has_tabs={is_program} /> }
        }
        _ => Html::default(),
    };
    html! {
        <div class="card middle">
            <section class={classes!("code", teaching.classes(Pane::Source))}>
                if is_program {
                    <Tabs {run} {shown} listing={listing.map(|listing| listing.file_name())} />
                }
                {body}
            </section>
            if is_program {
                <CodeProblem run={edited_run(&work)} />
                if code.shows_console {
                    <Console {run} view={view.cloned()} />
                }
            }
            if let Some(view) = view.filter(|_| appearance.shows(Pane::Reader)) {
                if shown == SourceTab::Listing || !is_program {
                    <ReaderFields view={view.clone()} />
                }
            }
        </div>
    }
}

/// The lines of the findings and of what ends the run, each with the index of its source.
fn faulty_lines(view: &RunView, ran: &[SourceFile]) -> impl Iterator<Item = (usize, u32)> {
    let stopped = match &view.summary.outcome {
        Some(Outcome::Refused(why)) => place_of(why),
        _ => None,
    };
    let named =
        findings(view).filter_map(|finding| parse_line(finding.at.as_ref()?)).chain(stopped);
    let found = named.filter_map(|(name, line)| {
        Some((ran.iter().position(|file| file_name(&file.path) == name)?, line))
    });
    let thrown = view.program.as_ref().and_then(|program| program.failure.as_ref()?.at.as_ref());
    found.chain(thrown.map(|at| (at.source, at.line)))
}

/// What a run says about one of its sources, moved to where its lines are in `text` now.
fn marks(view: &RunView, frames: &[Frame], ran: &[SourceFile], source: usize, text: &str) -> Marks {
    let lines = LineMap::between(&normalized(&ran[source].text), text);
    let mut own = frames.iter().filter_map(|frame| frame.own.as_ref());
    let frame = own.rfind(|own| own.at.source == source);
    let fault = faulty_lines(view, ran).find(|fault| fault.0 == source);
    let notes = frame.into_iter().flat_map(|frame| &frame.notes);
    Marks {
        current: frame.and_then(|frame| lines.moved(frame.at.line)),
        error: fault.and_then(|(_, line)| lines.moved(line)),
        notes: notes.filter_map(|(line, note)| Some((lines.moved(*line)?, note.clone()))).collect(),
        breakpoints: Vec::new(),
    }
}

#[derive(PartialEq, Properties)]
pub struct EditProps {
    /// The file to show first.
    pub name: AttrValue,
}

#[component]
pub fn EditButton(EditProps { name }: &EditProps) -> Html {
    let (lang, name) = (use_lang(), name.clone());
    let onclick = use_actions().callback(move |actions, _| edit_built_in(actions, &name));
    html! { <button type="button" class="link edit-code" onclick={single_click(onclick)}>{lang.word("code.edit-this")}</button> }
}
