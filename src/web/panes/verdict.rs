//! How the job has turned out, and what is wrong with it.

use super::ViewProps;
use super::results::empty;
use crate::state::{Command, Pane, use_actions, use_lang};
use crate::widgets::Rich;
use splitscope::timeline::position::Phase;
use splitscope::timeline::summary::Outcome;
use yew::prelude::*;

#[component]
pub fn Verdict(&ViewProps { run, ref view }: &ViewProps) -> Html {
    let (lang, actions) = (use_lang(), use_actions());
    let verdict = match (&view.summary.outcome, &view.verdict) {
        (_, Some(verdict)) => verdict,
        (None, _) => return empty(Pane::Audit, lang),
        (Some(Outcome::Failed(exception)), _) => {
            let thrown =
                message!("ui.exception", class = &*exception.class, message = &exception.message);
            return html! { <><p class="headline bad">{lang.word("ui.failed")}</p><p>{lang.html(&thrown)}</p></> };
        }
        (Some(Outcome::Succeeded), _) => {
            return html! { <p class="headline good">{lang.word("code.succeeded")}</p> };
        }
        _ => return html! { <p class="headline bad">{lang.word("ui.stopped")}</p> },
    };
    html! {
        <>
            <p class={classes!("headline", if !verdict.is_all_clear() { "bad" } else if verdict.is_pending { "soft" } else { "good" })}>
                {lang.html(&verdict.sentences[0])}
            </p>
            for finding in &verdict.findings {
                <div class="finding">
                    for sentence in finding.sentences() {
                        <p>{lang.html(sentence)}</p>
                    }
                    if finding.place.phase != Phase::End {
                        <button type="button" onclick={actions.on(Command::GoTo { run, place: finding.place.clone() })}>
                            {lang.word("ui.to-evidence")}
                        </button>
                    }
                </div>
            }
            for remark in &verdict.remarks {
                <p>{lang.html(remark)}</p>
            }
        </>
    }
}
