//! Files that are dropped on the page or picked from the disk.

use crate::code::receive_sources;
use crate::dom;
use crate::state::{Actions, Arrival, PaneAction, WorkspaceAction, use_actions, use_lang};
use js_sys::{Array, Promise, Reflect, Uint8Array};
use splitscope::editor::code::project::{Part, part};
use splitscope::editor::code::sources::has_job;
use splitscope::editor::code::typing::normalized;
use splitscope::editor::import::{INLINE_FILE_BYTES, Import, to_copy};
use splitscope::editor::work::Work;
use splitscope::i18n::Message;
use splitscope::scenario::{Content, InputFile, Scenario, SourceFile, json, limits};
use splitscope::session::screen::Screen;
use splitscope::view::real_source::{self, RealSource};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    DataTransfer, File, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry,
    HtmlInputElement,
};
use yew::prelude::*;

/// A longer .json that is dropped is taken for data, unread.
const DROPPED_SCENARIO_BYTES: u64 = 4 * limits::MIB;
const PROGRESS_FILES: usize = 250;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The files themselves tell.
    Dropped,
    Data,
    Scenario,
    /// Hadoop's own source files.
    Source,
    /// The user's Java files.
    Program,
    /// A folder that holds them.
    Project,
}

struct Incoming {
    path: String,
    file: File,
}

impl Incoming {
    fn bare(file: File) -> Self {
        // A file of a picked folder has its path here, which begins with that folder's name.
        let path =
            Reflect::get(&file, &"webkitRelativePath".into()).ok().and_then(|it| it.as_string());
        let below = path.and_then(|path| Some(path.split_once('/')?.1.to_owned()));
        Self { path: below.unwrap_or_else(|| file.name()), file }
    }

    fn length(&self) -> u64 {
        self.file.size() as u64
    }

    async fn bytes(&self) -> Result<Vec<u8>, Message> {
        read_bytes(&self.file, &self.path).await
    }
}

pub async fn read_bytes(file: &File, path: &str) -> Result<Vec<u8>, Message> {
    if file.size() as u64 > limits::SCENARIO_BYTES {
        return Err(message!(
            "editor.file-too-large",
            path = path,
            mib = limits::SCENARIO_BYTES / limits::MIB
        ));
    }
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|_| unreadable(path))?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

fn unreadable(path: &str) -> Message {
    message!("editor.unreadable-file", path = path)
}

#[derive(PartialEq, Properties)]
pub struct FileButtonProps {
    /// A message id.
    pub label: &'static str,
    #[prop_or_default]
    pub multiple: bool,
    #[prop_or_default]
    pub is_folder: bool,
    #[prop_or_default]
    pub class: Classes,
    pub picked: Callback<Vec<File>>,
}

#[component]
pub fn FileButton(
    FileButtonProps { label, multiple, is_folder, class, picked }: &FileButtonProps,
) -> Html {
    let (lang, node) = (use_lang(), use_node_ref());
    let input = node.clone();
    let onclick = move |_| _ = input.cast::<HtmlInputElement>().inspect(|input| input.click());
    let onchange = picked.reform(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let files =
            Array::from(&input.files().into()).into_iter().map(JsCast::unchecked_into).collect();
        // Picking the same file again must count as a change.
        input.set_value("");
        files
    });
    html! {
        <>
            <button type="button" class={class.clone()} {onclick}>{lang.word(label)}</button>
            <input ref={node} type="file" multiple={*multiple} webkitdirectory={*is_folder} hidden=true {onchange} />
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct PickProps {
    #[prop_or_default]
    pub class: Classes,
    pub purpose: Purpose,
    pub label: &'static str,
}

#[component]
pub fn PickButton(&PickProps { ref class, purpose, label }: &PickProps) -> Html {
    let picked = use_actions().callback(move |actions, files: Vec<File>| {
        receive(actions, purpose, files, Vec::new(), false)
    });
    html! { <FileButton class={class.clone()} {label} multiple={purpose != Purpose::Scenario} is_folder={purpose == Purpose::Project} {picked} /> }
}

fn dragged_files(event: &DragEvent) -> Option<DataTransfer> {
    let dragged = event.data_transfer().filter(|data| data.types().includes(&"Files".into(), 0))?;
    event.prevent_default();
    Some(dragged)
}

pub fn accept_drag(event: DragEvent) {
    dragged_files(&event);
}

pub fn receive_drop(actions: &Actions, event: DragEvent) {
    let Some(items) = dragged_files(&event).map(|data| data.items()) else { return };
    let (mut files, mut folders) = (Vec::new(), Vec::new());
    for item in (0..items.length()).filter_map(|index| items.get(index)) {
        // Only an entry can be a folder, but a file that is not on the disk has no entry.
        match item.webkit_get_as_entry().ok().flatten().filter(FileSystemEntry::is_directory) {
            Some(folder) => folders.push(folder),
            None => files.extend(item.get_as_file().ok().flatten()),
        }
    }
    // Somebody who drops a file on an example wants to see their file, not both.
    let app = dom::target(&event).and_then(|target| target.closest(".app").ok()?);
    let is_editing = app.is_some_and(|app| dom::find(&app, ".editor .files").is_some());
    receive(actions, Purpose::Dropped, files, folders, !is_editing);
}

fn receive(
    actions: &Actions,
    purpose: Purpose,
    files: Vec<File>,
    folders: Vec<FileSystemEntry>,
    may_replace: bool,
) {
    let actions = actions.clone();
    spawn_local(async move {
        let is_folder = !folders.is_empty() || purpose == Purpose::Project;
        let take = async {
            let mut incoming = list(files, folders).await?;
            match (purpose, &incoming[..]) {
                (_, []) => return Err(message!("editor.nothing-arrived")),
                (Purpose::Scenario, [only]) => return open(&actions, only).await,
                (Purpose::Dropped, [only]) if !is_folder && is_scenario(only).await => {
                    return open(&actions, only).await;
                }
                _ => {}
            }
            if purpose != Purpose::Data {
                let note =
                    open_sources(&actions, &mut incoming, purpose == Purpose::Source).await?;
                if purpose == Purpose::Source || incoming.is_empty() {
                    actions.dispatch(WorkspaceAction::Note(Some(note)));
                    return Ok(());
                }
            }
            let has_java = incoming.iter().any(|file| part(&file.path) == Part::Source);
            match purpose {
                Purpose::Program | Purpose::Project if !has_java => Err(message!("code.no-java")),
                Purpose::Program | Purpose::Project | Purpose::Dropped if has_java => {
                    let sources = read_sources(&incoming).await?;
                    // Java files with nothing to run may be a part of a folder of data.
                    if is_folder && purpose == Purpose::Dropped && !has_job(&sources) {
                        return add_data(&actions, incoming, is_folder, may_replace).await;
                    }
                    let data = input_beside_sources(incoming, is_folder);
                    receive_sources(&actions, sources, is_folder, !data.is_empty())?;
                    if data.is_empty() {
                        Ok(())
                    } else {
                        add_data(&actions, data, is_folder, false).await
                    }
                }
                _ => add_data(&actions, incoming, is_folder, may_replace).await,
            }
        };
        if actions.report(take.await).is_none() {
            actions.dispatch(WorkspaceAction::Note(None));
        }
    });
}

/// Every file, in the order of the paths. One folder alone stands for the input directory itself.
async fn list(
    files: Vec<File>,
    mut entries: Vec<FileSystemEntry>,
) -> Result<Vec<Incoming>, Message> {
    let leading_parts = if files.is_empty() && entries.len() == 1 { 2 } else { 1 };
    let mut incoming: Vec<Incoming> = files.into_iter().map(Incoming::bare).collect();
    while incoming.len() <= limits::FILES
        && let Some(entry) = entries.pop()
    {
        let path =
            entry.full_path().splitn(leading_parts + 1, '/').last().unwrap_or_default().to_owned();
        if entry.is_directory() {
            let reader = entry.unchecked_ref::<FileSystemDirectoryEntry>().create_reader();
            // A reader gives its entries in batches, and then an empty one.
            while entries.len() <= limits::FILES + limits::DIRECTORIES {
                let batch = Promise::new(&mut |done, failed| {
                    _ = reader.read_entries_with_callback_and_callback(&done, &failed)
                });
                let batch: Array =
                    JsFuture::from(batch).await.map_err(|_| unreadable(&path))?.unchecked_into();
                if batch.length() == 0 {
                    break;
                }
                entries.extend(batch.into_iter().map(JsCast::unchecked_into));
            }
        } else {
            let entry: &FileSystemFileEntry = entry.unchecked_ref();
            let file = Promise::new(&mut |done, failed| {
                entry.file_with_callback_and_callback(&done, &failed)
            });
            let file = JsFuture::from(file).await.map_err(|_| unreadable(&path))?.unchecked_into();
            incoming.push(Incoming { path, file });
        }
        if entries.len() > limits::FILES + limits::DIRECTORIES {
            break;
        }
    }
    if incoming.len() > limits::FILES || !entries.is_empty() {
        return Err(message!("refusal.too-many-files", limit = limits::FILES));
    }
    incoming.sort_by(|one, other| one.path.cmp(&other.path));
    Ok(incoming)
}

async fn is_scenario(file: &Incoming) -> bool {
    let has_files =
        |bytes: Vec<u8>| json::parse(&bytes).is_ok_and(|json| json.get("files").is_some());
    file.path.ends_with(".json")
        && file.length() <= DROPPED_SCENARIO_BYTES
        && file.bytes().await.is_ok_and(has_files)
}

async fn open(actions: &Actions, file: &Incoming) -> Result<(), Message> {
    let scenario = Scenario::parse(&file.bytes().await?)?;
    actions.open(Work::of(vec![scenario]), Screen::default(), Arrival::Chosen);
    Ok(())
}

/// Opens those of the files that are Hadoop's own source, and leaves the data in `incoming`.
async fn open_sources(
    actions: &Actions,
    incoming: &mut Vec<Incoming>,
    are_sources: bool,
) -> Result<Message, Message> {
    let (mut opened, mut refusals) = (Vec::new(), Vec::new());
    for file in incoming.iter().filter(|file| file.length() <= INLINE_FILE_BYTES) {
        let Some(listed) = real_source::listed(&file.path) else { continue };
        let bytes = file.bytes().await?;
        match RealSource::new(listed, &bytes) {
            Ok(source) => {
                opened.push(listed.path);
                actions.panes().dispatch(PaneAction::AddSource(source));
            }
            Err(refusal) if are_sources || real_source::is_hadoops(&file.path, &bytes) => {
                refusals.push((listed.path, refusal))
            }
            Err(_) => {}
        }
    }
    // The other Java files of a source tree are no data either.
    if !opened.is_empty() || !refusals.is_empty() {
        incoming.retain(|file| !file.path.ends_with(".java"));
    }
    // A whole source tree also has the old API's classes of the same names.
    let refusal = refusals.into_iter().find(|(path, _)| !opened.contains(path));
    Ok(refusal
        .map_or(message!("editor.sources-opened", count = opened.len()), |(_, refusal)| refusal))
}

async fn read_sources(incoming: &[Incoming]) -> Result<Vec<SourceFile>, Message> {
    let files = incoming.iter().filter(|file| part(&file.path) == Part::Source);
    if files.clone().map(Incoming::length).sum::<u64>() > limits::SOURCE_BYTES {
        return Err(message!("program.too-large", mib = limits::SOURCE_BYTES / limits::MIB));
    }
    let mut sources = Vec::new();
    for file in files {
        let SourceFile { path, text } = SourceFile::decode(&file.path, file.bytes().await?)?;
        sources.push(SourceFile { path, text: normalized(&text) });
    }
    Ok(sources)
}

/// Beside loose Java files, any other file is input. Of a folder, only its input directory is.
fn input_beside_sources(incoming: Vec<Incoming>, is_folder: bool) -> Vec<Incoming> {
    let input = |file: Incoming| match part(&file.path) {
        Part::Input(path) => Some(Incoming { path: path.to_owned(), ..file }),
        Part::Other if !is_folder => Some(file),
        Part::Source | Part::Other => None,
    };
    incoming.into_iter().filter_map(input).collect()
}

async fn add_data(
    actions: &Actions,
    incoming: Vec<Incoming>,
    is_folder: bool,
    may_replace: bool,
) -> Result<(), Message> {
    let work = actions.work();
    let replaces_example = may_replace && work.own.is_none() && work.missing.is_empty();
    let sizes: Vec<_> = incoming.iter().map(|file| (&*file.path, file.length())).collect();
    let copied = to_copy(if replaces_example { &[] } else { work.files() }, &sizes);
    let mut files = Vec::new();
    for (file, is_copied) in incoming.iter().zip(copied) {
        files.push(match is_copied {
            true => InputFile::new(&file.path, &file.bytes().await?),
            false => {
                let content = Content::Attached(actions.client.attach(&file.file));
                InputFile { path: file.path.clone(), content, length: file.length() }
            }
        });
        if files.len().is_multiple_of(PROGRESS_FILES) {
            actions.dispatch(WorkspaceAction::Note(Some(message!(
                "editor.reading",
                count = files.len()
            ))));
        }
    }
    // The user may have typed while the files were read, which makes the example their own.
    let work = actions.work();
    let replaces_example = replaces_example && work.own.is_none();
    let (work, note) = Import { files, is_folder, replaces_example }.apply(&work)?;
    actions.dispatch(WorkspaceAction::Import { work, note, starts_over: replaces_example });
    Ok(())
}
