//! The form of one input file: its name, its text, and how that text is stored.

use super::fields::{TextArea, TextField};
use crate::state::{Actions, Workspace, WorkspaceAction, use_actions, use_lang, use_store};
use crate::widgets::{Checkbox, Rich, Select, single_click};
use splitscope::editor::form::{FileForm, LineEnd};
use splitscope::hadoop::configuration::parse_long_bytes;
use splitscope::hadoop::io::compress::Codec;
use splitscope::i18n::Message;
use splitscope::scenario::limits;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub index: usize,
}

/// Stores the file again with a change to its form. `change` may also change the path.
fn rewrite(
    actions: &Actions,
    index: usize,
    typed_in: Option<&'static str>,
    change: impl FnOnce(&mut FileForm, &mut String) -> Result<(), Message>,
) -> Result<(), Message> {
    let work = actions.work();
    let (mut form, mut path) = (work.form(index)?, work.files()[index].path.clone());
    change(&mut form, &mut path)?;
    let typing = typed_in.and_then(|field| actions.typing(field));
    actions.dispatch(WorkspaceAction::Edit(work.rewritten(index, &form, &path)?, typing));
    Ok(())
}

#[component]
pub fn SelectedFile(&Props { index }: &Props) -> Html {
    let (lang, actions, workspace) = (use_lang(), use_actions(), use_store::<Workspace>());
    let (work, unlocked, refused_text) = (workspace.work(), use_state(|| None), use_state(|| None));
    let file = work.files().get(index).cloned();
    let choices = file.as_ref().and_then(|file| work.choices.get(&file.path).copied());
    let form = use_memo((file.clone(), choices), |(file, _)| {
        file.as_ref().map(|_| work.form(index).map(Rc::new))
    });
    let (Some(file), Some(form)) = (file, &*form) else { return Html::default() };

    let renamer = actions.clone();
    let rename = Callback::from(move |path: String| {
        let renamed = renamer.work().renamed(index, &path);
        renamed
            .map(|work| renamer.dispatch(WorkspaceAction::Edit(work, renamer.typing("name"))))
            .err()
    });
    let path = file.path.clone();
    let remove = actions.callback(move |it, _| {
        it.dispatch(WorkspaceAction::Edit(it.work().without_file(&path), None))
    });
    // Text that cannot be stored stays in the field, with the reason, until it can.
    let (generation, refuse) = (workspace.generation, refused_text.setter());
    let oninput = actions.callback(move |actions, text: String| {
        let stored = rewrite(actions, index, Some("text"), |form, _| {
            form.text.clone_from(&text);
            Ok(())
        });
        refuse.set(stored.err().map(|mistake| (generation, text, mistake)));
    });
    let refused = refused_text.as_ref().filter(|refused| refused.0 == generation);
    let body = match form {
        Err(why) => html! { <p class="soft">{lang.html(why)}</p> },
        Ok(form) => {
            let loss = form.loss.as_ref().filter(|_| unlocked.as_ref() != Some(&file));
            let (unlock, locked) = (unlocked.setter(), file.clone());
            html! {
                <>
                    <TextArea label={lang.word("editor.text")} value={refused.map_or(&form.text, |it| &it.1).clone()}
                        placeholder={lang.word("editor.text-hint")} readonly={loss.is_some()} {oninput} />
                    if let Some((_, _, mistake)) = refused {
                        <p class="mistake" role="alert">{lang.html(mistake)}</p>
                    }
                    if let Some(loss) = loss {
                        <div class="row">
                            <p>{lang.html(loss)}</p>
                            <button type="button" onclick={move |_| unlock.set(Some(locked.clone()))}>{lang.word("editor.unlock")}</button>
                        </div>
                    } else {
                        <StorageOptions {index} form={form.clone()} />
                    }
                </>
            }
        }
    };
    html! {
        <div class="file">
            <div class="row name">
                <TextField label={lang.word("editor.name")} value={file.path} apply={rename} />
                <button type="button" onclick={single_click(remove)}>{lang.word("editor.remove")}</button>
            </div>
            {body}
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct StorageProps {
    index: usize,
    form: Rc<FileForm>,
}

#[component]
fn StorageOptions(&StorageProps { index, ref form }: &StorageProps) -> Html {
    let (lang, actions) = (use_lang(), use_actions());
    let choose = |change: fn(&mut FileForm, &mut String, usize)| {
        actions.callback(move |actions, choice| {
            actions.report(rewrite(actions, index, None, |form, path| {
                change(form, path, choice);
                Ok(())
            }));
        })
    };
    let number = |label: &'static str,
                  hint,
                  value: Option<u64>,
                  set: fn(&mut FileForm, Option<u64>)| {
        let actions = actions.clone();
        let apply = Callback::from(move |text: String| {
            rewrite(&actions, index, Some(label), |form, _| {
                length(&text).map(|length| set(form, length))
            })
            .err()
        });
        let value = value.map(|number| number.to_string()).unwrap_or_default();
        html! { <TextField label={lang.word(label)} {value} placeholder={lang.word(hint)} {apply} /> }
    };
    let menu = |label, options: Vec<String>, chosen: Option<usize>, choose| {
        html! {
            <label class="labelled">
                <span class="label">{lang.word(label)}</span>
                <Select title={lang.word(label)} {options} chosen={chosen.unwrap_or(0)} {choose} />
            </label>
        }
    };
    let line_ends = LineEnd::ALL.map(|end| end.name().to_owned()).to_vec();
    let codecs = CODECS
        .map(|(codec, name)| if codec.is_some() { name.into() } else { lang.word(name) })
        .to_vec();
    html! {
        <div class="row storage">
            {menu(
                "editor.line-ends",
                line_ends,
                LineEnd::ALL.iter().position(|end| *end == form.line_end),
                choose(|form, _, choice| form.line_end = LineEnd::ALL[choice]),
            )}
            <Checkbox is_on={form.bom} onclick={choose(|form, _, _| form.bom ^= true).reform(|_| 0)}>{"BOM"}</Checkbox>
            {number("editor.repeat", "editor.repeat-hint", form.repeat, |form, length| form.repeat = length)}
            {menu(
                "editor.codec",
                codecs,
                CODECS.iter().position(|(codec, _)| *codec == form.codec),
                choose(|form, path, choice| *path = form.compress(CODECS[choice].0, path)),
            )}
            if let Some(codec) = form.codec {
                {number(
                    if codec.is_splittable() { "editor.block-bytes" } else { "editor.member-bytes" },
                    "editor.piece-hint",
                    form.piece.map(|piece| piece as u64),
                    |form, length| form.piece = length.map(|piece| piece.try_into().unwrap_or(usize::MAX)),
                )}
            }
        </div>
    }
}

const CODECS: [(Option<Codec>, &str); 4] = [
    (None, "editor.uncompressed"),
    (Some(Codec::Gzip), "gzip"),
    (Some(Codec::Default), "deflate"),
    (Some(Codec::BZip2), "bzip2"),
];

fn length(text: &str) -> Result<Option<u64>, Message> {
    let length =
        parse_long_bytes(text).filter(|length| (1..=limits::FILE_BYTES as i64).contains(length));
    if length.is_none() && !text.trim().is_empty() {
        return Err(message!("editor.not-a-length", typed = text));
    }
    Ok(length.map(i64::unsigned_abs))
}
