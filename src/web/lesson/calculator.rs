//! The small-files calculator.

use crate::state::use_lang;
use crate::widgets::{Rich, Select, Table};
use splitscope::course::small_files::{self, OBJECT_BYTES};
use splitscope::hadoop::fs::file_system::DEFAULT_BLOCK_SIZE;
use splitscope::i18n::{grouped, size};
use yew::prelude::*;

const CHOICES: usize = 9;

fn file_count(choice: usize) -> u64 {
    10u64.pow(choice as u32)
}

fn file_size(choice: usize) -> u64 {
    1024 << (2 * choice)
}

#[component]
pub fn Calculator() -> Html {
    let (lang, count, length) = (use_lang(), use_state(|| 6), use_state(|| 3));
    let counts =
        (0..CHOICES).map(|it| lang.text(&message!("calculator.files", files = file_count(it))));
    let sizes =
        (0..CHOICES).map(|it| lang.text(&message!("calculator.each", size = size(file_size(it)))));
    let choose = |state: &UseStateHandle<usize>| {
        let state = state.setter();
        Callback::from(move |choice| state.set(choice))
    };
    let costs = small_files::costs(file_count(*count), file_size(*length), DEFAULT_BLOCK_SIZE);
    let ways = ["calculator.plain", "calculator.combined", "calculator.merged"];
    let basis =
        message!("calculator.basis", block = size(DEFAULT_BLOCK_SIZE), object = OBJECT_BYTES);
    html! {
        <div class="calculator">
            <div class="options">
                <Select class="files" title={lang.word("calculator.count")} options={counts.collect::<Vec<_>>()}
                    chosen={*count} choose={choose(&count)} />
                <Select title={lang.word("calculator.size")} options={sizes.collect::<Vec<_>>()}
                    chosen={*length} choose={choose(&length)} />
            </div>
            <Table heads={vec!["calculator.way", "calculator.maps", "calculator.memory"]}>
                for (way, cost) in ways.into_iter().zip(costs) {
                    <tr><td>{lang.word(way)}</td><td>{grouped(cost.maps as i64)}</td><td>{size(cost.memory())}</td></tr>
                }
            </Table>
            <p class="soft">{lang.html(&basis)}</p>
        </div>
    }
}
