//! What the program prints. A click on a line goes to the step that prints it.

use crate::state::{Command, use_actions, use_lang};
use crate::widgets::{Rich, Scroll};
use splitscope::session::Request;
use splitscope::timeline::navigation::Move;
use splitscope::view::program::ConsoleLine;
use splitscope::view::viewer::RunView;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: usize,
    pub view: Option<Rc<RunView>>,
}

#[component]
pub fn Console(&Props { run, ref view }: &Props) -> Html {
    let (lang, actions) = (use_lang(), use_actions());
    let console = view.as_ref().and_then(|view| view.program.as_ref()).map(|it| &it.console);
    let Some((view, console)) = view.as_ref().zip(console.filter(|it| it.total > 0)) else {
        return html! { <div class="console"><p class="empty">{lang.html(&message!("code.console-empty"))}</p></div> };
    };
    let (first, end) = (console.first, console.first + console.shown.len() as u64);
    let latest = console.shown.iter().rposition(|line| line.is_printed).unwrap_or(0);
    let line = |(index, line): (usize, &ConsoleLine)| {
        let class = classes!(
            "plain",
            "data",
            line.is_error.then_some("stderr"),
            (!line.is_printed).then_some("ahead"),
            line.is_fresh.then_some("current"),
            (index == latest).then_some("latest"),
        );
        let number = first + index as u64;
        let title = lang.word(if line.is_printed { "code.printed" } else { "code.printed-later" });
        html! { <button key={number} type="button" {class} {title} onclick={actions.on(Command::Go(Move::Printed(number)))}>{&line.text}</button> }
    };
    let turn = |label: String, first: u64| {
        let onclick =
            actions.callback(move |it, _| it.client.send(Request::Console { run, first }));
        html! { <button type="button" class="link" {onclick}>{label}</button> }
    };
    html! {
        <div class="console">
            <Scroll label={lang.word("code.console")} follows={(view.step.place.clone(), vec![first as usize])}>
                if first > 0 {
                    {turn(lang.text(&message!("code.earlier-lines", count = first)), first.saturating_sub(end - first))}
                }
                <div>{for console.shown.iter().enumerate().map(line)}</div>
                if end < console.total {
                    {turn(lang.text(&message!("code.later-lines", count = console.total - end)), end)}
                }
            </Scroll>
        </div>
    }
}
