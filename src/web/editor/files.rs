//! The Files tab: the list of files, beside the form of the selected one.

use super::fields::TextField;
use super::file_form::SelectedFile;
use super::incoming::{PickButton, Purpose};
use crate::dom;
use crate::state::{Workspace, WorkspaceAction, use_actions, use_lang, use_store};
use crate::widgets::{Toggle, single_click};
use splitscope::i18n::size;
use yew::prelude::*;

/// How many files are listed at once.
const LISTED: usize = 60;

#[component]
pub fn Files() -> Html {
    let (lang, actions, workspace) = (use_lang(), use_actions(), use_store::<Workspace>());
    let (filter, added, node) = (use_state(String::new), use_state(|| 0), use_node_ref());
    // A new file is there to be typed in.
    use_effect_with((node.clone(), *added), |(node, added)| {
        let text = node.cast().filter(|_| *added > 0).and_then(|tab| dom::find(&tab, "textarea"));
        text.inspect(|text| _ = text.focus());
    });
    let (files, selected) = (workspace.work().files(), workspace.editor.selected());
    let (clear_filter, set_filter) = (filter.setter(), filter.setter());
    let add = actions.callback(move |actions, _| {
        if let Some(work) = actions.report(actions.work().with_new_file()) {
            actions.dispatch(WorkspaceAction::Edit(work, None));
            clear_filter.set(String::new());
            added.set(*added + 1);
        }
    });
    let apply = Callback::from(move |text| {
        set_filter.set(text);
        None
    });
    html! {
        <div class="files" ref={node}>
            <div class="file-list">
                <div class="row">
                    <button type="button" onclick={single_click(add)}>{lang.word("editor.add")}</button>
                    <PickButton purpose={Purpose::Data} label="editor.pick" />
                </div>
                if files.len() > LISTED || !filter.is_empty() {
                    <TextField label={lang.word("editor.filter")} value={(*filter).clone()} {apply} is_undoable=false />
                }
                <FileList filter={(*filter).clone()} />
            </div>
            if let Some(index) = selected {
                <SelectedFile key={index} {index} />
            } else {
                <p class="soft">{lang.word("editor.no-files")}</p>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct ListProps {
    filter: AttrValue,
}

#[component]
fn FileList(ListProps { filter }: &ListProps) -> Html {
    let (lang, actions, workspace) = (use_lang(), use_actions(), use_store::<Workspace>());
    let selected = workspace.editor.selected();
    let files = workspace.work().files().iter().enumerate();
    let found: Vec<_> = files.filter(|(_, file)| file.path.contains(&**filter)).collect();
    let first =
        found.iter().position(|found| Some(found.0) == selected).unwrap_or(0) / LISTED * LISTED;
    let end = found.len().min(first + LISTED);
    let select = |index| {
        actions.callback(move |actions, _: MouseEvent| {
            actions.dispatch(WorkspaceAction::Select(index))
        })
    };
    let turn = |to: usize, count: usize| {
        let label = lang.text(&message!("ui.more", count = count));
        (count > 0).then(|| html! { <button type="button" class="link" onclick={select(found[to].0)}>{label}</button> })
    };
    html! {
        <div class="entries">
            {turn(first.saturating_sub(LISTED), first)}
            for &(index, file) in &found[first..end] {
                <div class="entry">
                    <Toggle class="plain mono" is_on={Some(index) == selected} onclick={select(index)}>{&file.path}</Toggle>
                    <span class="soft">{size(file.length)}</span>
                </div>
            }
            {turn(end, found.len() - end)}
            <p class="soft">{lang.word("editor.drop-hint")}</p>
        </div>
    }
}
