//! The Java tab: the settings as code, the project, and Hadoop's own source files.

use super::RunProps;
use super::incoming::{PickButton, Purpose};
use crate::share::CopyField;
use crate::state::{Workspace, use_actions, use_lang, use_store};
use crate::widgets::Rich;
use splitscope::editor::work::some_names;
use splitscope::export::{d_options, driver_lines, files_left_out};
use splitscope::session::{Request, ResultRequest};
use yew::prelude::*;

#[component]
pub fn Java(&RunProps { run }: &RunProps) -> Html {
    let (lang, actions, workspace) = (use_lang(), use_actions(), use_store::<Workspace>());
    let runs = &workspace.work().runs;
    let Some(scenario) = runs.get(run) else { return Html::default() };
    let (options, left_out) = (d_options(scenario), files_left_out(scenario));
    let project = |run: usize| {
        let onclick = actions.callback(move |actions, _| {
            let is_running = if actions.run().is_outdated {
                Err(message!("editor.not-running"))
            } else {
                Ok(())
            };
            if actions.report(is_running.and(actions.work().complete_runs().map(drop))).is_some() {
                actions.client.send(Request::Result(ResultRequest::Project { run, lang }));
            }
        });
        let label = message!("editor.project", runs = runs.len(), run = run);
        html! { <button type="button" {onclick}>{lang.text(&label)}</button> }
    };
    html! {
        <div class="columns code-lines">
            if scenario.program.is_none() {
                <div class="group">
                    <h3>{lang.word("editor.driver")}</h3>
                    <CopyField class="driver-lines" label={lang.word("editor.driver")} text={driver_lines(scenario).join("\n")} />
                </div>
            }
            <div class="group">
                <h3>{lang.word("editor.options")}</h3>
                if options.is_empty() {
                    <p class="soft">{lang.word("editor.no-options")}</p>
                } else {
                    <CopyField class="d-options" label={lang.word("editor.options")} text={options.join(" ")} />
                }
                <div class="row">
                    {for (0..runs.len()).map(project)}
                    <p class="soft">{lang.word("editor.project-help")}</p>
                </div>
                if !left_out.is_empty() {
                    <p class="notice">{lang.html(&message!("editor.left-out", names = some_names(&left_out)))}</p>
                }
                <div class="row">
                    <PickButton purpose={Purpose::Source} label="editor.open-source" />
                    <p class="soft">{lang.word("editor.source-help")}</p>
                </div>
            </div>
        </div>
    }
}
