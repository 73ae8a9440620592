//! Says below the editor why the program does not compile, and offers the cure where there is one.

use super::commands::{edit_sources, go_to_line};
use crate::state::{
    Actions, CodeAction, RunState, SourceTab, Workspace, WorkspaceAction, use_actions, use_lang,
    use_store,
};
use crate::widgets::{Rich, single_click};
use splitscope::editor::code::driver::driver;
use splitscope::editor::code::sources::{file_name, main_classes};
use splitscope::editor::code::typing::with_import;
use splitscope::i18n::{Lang, Message, Value};
use splitscope::scenario::SourceFile;
use yew::prelude::*;

/// The settings have any further classes.
const MAIN_BUTTONS: usize = 30;

fn text_value<'a>(message: &'a Message, name: &str) -> Option<&'a str> {
    if let Value::Text(text) = message.get(name)? { Some(text) } else { None }
}

/// The file's name and the line that a message is about.
pub fn place_of(message: &Message) -> Option<(&str, u32)> {
    parse_line(text_value(message, Message::SOURCE_LINE)?)
}

/// Takes `WordCount.java:23`.
pub fn parse_line(text: &str) -> Option<(&str, u32)> {
    let (file, line) = text.rsplit_once(':')?;
    Some((file, line.parse().ok()?))
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: usize,
}

#[component]
pub fn CodeProblem(&Props { run }: &Props) -> Html {
    let (lang, actions, state) = (use_lang(), use_actions(), use_store::<RunState>());
    let work = use_store::<Workspace>().work().clone();
    let sources = work.sources(run);
    let has_code = sources.iter().any(|source| !source.text.trim().is_empty());
    let body = |problem: &Message| match &*problem.id {
        "program.which-main" => choice_of_main(&actions, run, sources, lang),
        _ => error(&actions, run, problem, lang),
    };
    html! {
        <div role="status">
            if let Some(problem) = state.code_problem.as_ref().filter(|_| has_code) {
                <div class={classes!("code-problem", (problem.id == "program.which-main").then_some("offer"))}>{body(problem)}</div>
            }
        </div>
    }
}

fn error(actions: &Actions, run: usize, problem: &Message, lang: Lang) -> Html {
    let Some((file, line)) = place_of(problem).map(|(file, line)| (file.to_owned(), line)) else {
        return html! { <p>{lang.html(problem)}</p> };
    };
    let mut sentence = problem.clone();
    sentence.values.retain(|(name, _)| name != Message::SOURCE_LINE);
    let import = text_value(problem, "import").filter(|_| problem.id == "java.missing-import");
    let add_import = |class: &str| {
        let (file, class) = (file.clone(), class.to_owned());
        let onclick = actions.callback(move |actions, _| {
            edit_sources(actions, run, None, |sources| {
                for source in sources.iter_mut().filter(|it| file_name(&it.path) == file) {
                    source.text = with_import(&source.text, &class);
                }
            });
        });
        html! { <button type="button" class="primary" {onclick}>{lang.word("code.add-import")}</button> }
    };
    let (label, import) = (format!("{file}:{line}"), import.map(add_import));
    let onclick = actions.callback(move |actions, _| go_to_line(actions, run, &file, line));
    html! {
        <>
            <p><button type="button" class="link" {onclick}>{label}</button>{" "}{lang.html(&sentence)}</p>
            {import}
        </>
    }
}

fn choice_of_main(actions: &Actions, run: usize, sources: &[SourceFile], lang: Lang) -> Html {
    let choose = |class: String| {
        let label = lang.text(&message!("code.run-class", name = &class));
        let onclick = actions.callback(move |actions, _| {
            let main = Some(class.clone());
            let work =
                actions.work().changed(run, |it| it.program.get_or_insert_default().main = main);
            actions.dispatch(WorkspaceAction::EditCode(work, None));
        });
        html! { <button type="button" {onclick}>{label}</button> }
    };
    let classes = main_classes(sources);
    if !classes.is_empty() {
        return html! { <><p>{lang.html(&message!("code.which-main"))}</p>{for classes.into_iter().take(MAIN_BUTTONS).map(choose)}</> };
    }
    let (Some(driver), file) = (driver(sources), sources.len()) else {
        return html! { <p>{lang.html(&message!("code.nothing-to-run"))}</p> };
    };
    let onclick = actions.callback(move |actions, _| {
        edit_sources(actions, run, None, |sources| sources.push(driver.clone()));
        actions.code().dispatch(CodeAction::Show(SourceTab::File(file)));
    });
    html! {
        <>
            <p>{lang.html(&message!("code.no-driver"))}</p>
            <button type="button" class="primary" onclick={single_click(onclick)}>{lang.word("code.add-driver")}</button>
        </>
    }
}
