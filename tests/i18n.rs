//! Holds the catalogues and listings under www/ against the source and against recorded runs.

#![cfg(not(target_arch = "wasm32"))]

#[allow(dead_code)]
mod support;

use serde_json::{Value, json};
use splitscope::findings::{Depth, Review};
use splitscope::hadoop::exception::Halt;
use splitscope::hadoop::job::Job;
use splitscope::i18n::Message;
use splitscope::i18n::{self, Entry, Lang, Style};
use splitscope::timeline::Timeline;
use splitscope::timeline::recorder::method_of;
use splitscope::view::{listing, trace};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Names = BTreeSet<String>;

/// The path and text of each file below a folder of the project.
fn files(folder: &str) -> Vec<(String, String)> {
    let entries = walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
    let paths = entries.into_iter().map(|entry| entry.unwrap().into_path());
    let read = |path: &Path| (path.display().to_string(), fs::read_to_string(path).unwrap());
    paths.filter(|path| path.is_file()).map(|path| read(&path)).collect()
}

/// The string literals in a folder that directly follow one of `openers`, and that `wanted` accepts.
fn literals(folder: &str, openers: &[&str], wanted: fn(&str) -> bool) -> Names {
    let mut found = Names::new();
    for (_, text) in files(folder) {
        let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        let code: String = lines.flat_map(str::split_whitespace).collect();
        for opener in openers {
            let opener = format!("{opener}\"");
            let rests = code.match_indices(&opener).map(|(at, _)| &code[at + opener.len()..]);
            let texts = rests.filter_map(|rest| Some(rest.split_once('"')?.0));
            found.extend(texts.filter(|text| wanted(text)).map(str::to_owned));
        }
    }
    found
}

fn is_site(text: &str) -> bool {
    text.split_once(':').is_some_and(|(method, name)| {
        method.starts_with(char::is_uppercase)
            && method.contains('.')
            && method.chars().all(|c| c.is_ascii_alphanumeric() || ".<>".contains(c))
            && !name.is_empty()
            && name.chars().all(|c| c.is_ascii_alphabetic())
    })
}

fn sites() -> Names {
    literals("src/hadoop", &[""], is_site)
}

/// The sites that are steps, and not only where a caller stands.
fn steps() -> Names {
    literals("src/hadoop", &["step!(t,", "enter!(", "either!(t,", "\","], is_site)
}

fn ids(lang: Lang) -> Names {
    lang.entries().map(|entry| entry.id.to_owned()).collect()
}

/// What stands between braces: `name`, or `name|one|many`.
fn blanks(template: &str) -> impl Iterator<Item = &str> {
    template.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

fn conditions(entry: &Entry) -> impl Iterator<Item = Vec<&'static str>> {
    let each = entry.conditions.split(',').filter(|condition| !condition.is_empty());
    each.map(|condition| condition.split_whitespace().collect())
}

#[track_caller]
fn assert_none(what: &str, found: impl IntoIterator<Item = impl ToString>) {
    let found: Names = found.into_iter().map(|item| item.to_string()).collect();
    assert!(found.is_empty(), "{what}:\n{}", Vec::from_iter(found).join("\n"));
}

#[test]
fn listings_have_each_site_once_and_no_other() {
    let mut listed = Names::new();
    for listing in listing::all() {
        for (name, _) in listing.lines.iter().flat_map(|line| &line.sites) {
            let site = format!("{}:{name}", listing.method);
            assert!(listed.insert(site), "{}:{name} is on two lines", listing.method);
        }
    }
    assert_none("sites without a listing line", sites().difference(&listed));
    assert_none("listed sites that the engine lacks", listed.difference(&sites()));
}

#[test]
fn steps_have_narration_and_roles() {
    let (ids, steps) = (ids(Lang::En), steps());
    let narrated: Names = ids.iter().filter(|id| is_site(id)).cloned().collect();
    assert_none("steps without narration", steps.difference(&narrated));
    assert_none("narration without a step", narrated.difference(&steps));
    let has_role = |method: &&str| {
        let class = method.rsplit_once('.').unwrap().0;
        [method, class].iter().any(|name| ids.contains(&format!("role.{name}")))
    };
    let methods = steps.iter().map(|site| method_of(site));
    assert_none("methods without a role", methods.filter(|method| !has_role(method)));
}

#[test]
fn messages_in_the_source_have_text() {
    let openers = ["message!(", "Message::new(", ".word("];
    let used = literals("src", &openers, |id| id.contains('.'));
    assert!(used.contains("step.fold"), "the scan has missed a known message");
    assert_none("messages without text", used.difference(&ids(Lang::En)));
}

#[test]
fn each_id_ends_with_its_one_unconditional_entry() {
    for lang in Lang::ALL {
        let mut closed = Names::new();
        for entry in lang.entries() {
            assert!(!closed.contains(entry.id), "{lang:?}: an entry of {} is hidden", entry.id);
            if entry.conditions.is_empty() {
                closed.insert(entry.id.to_owned());
            }
        }
        // A lesson's hint is for certain wrong answers only, and is left out for the others.
        let required = ids(lang).into_iter().filter(|id| !id.ends_with(".hint"));
        assert_none(
            &format!("{lang:?}: only variants"),
            required.filter(|id| !closed.contains(id)),
        );
    }
}

#[test]
fn languages_have_the_same_ids_and_blanks() {
    let [en, zh] = Lang::ALL.map(|lang| {
        let mut uses = ids(lang);
        for entry in lang.entries() {
            let shown = blanks(entry.text).filter(|blank| !blank.contains('|'));
            uses.extend(shown.map(|name| format!("{} {{{name}}}", entry.id)));
        }
        uses
    });
    assert_none("only in English", en.difference(&zh));
    assert_none("only in Chinese", zh.difference(&en));
}

fn is_well_formed(entry: &Entry) -> bool {
    // Asterisks within code are only text.
    let prose = entry.text.split('`').step_by(2);
    let bold_marks: usize = prose.map(|text| text.matches("**").count()).sum();
    let is_operator = |word| ["=", "!=", "<", "<=", ">", ">="].contains(&word);
    bold_marks.is_multiple_of(2)
        && entry.text.matches('`').count().is_multiple_of(2)
        && !entry.text.is_empty()
        && entry.text.matches('{').count() == entry.text.matches('}').count()
        && blanks(entry.text).all(|blank| [0, 2].contains(&blank.matches('|').count()))
        && conditions(entry).all(|words| words.len() == 3 && is_operator(words[1]))
}

#[test]
fn catalogue_lines_are_well_formed() {
    let mut malformed = Vec::new();
    for (path, text) in files("www/locales") {
        for (index, line) in text.leak().lines().enumerate() {
            let is_entry = !line.trim().is_empty() && !line.starts_with('#');
            if is_entry && !Entry::parse(line).is_some_and(|entry| is_well_formed(&entry)) {
                malformed.push(format!("{path}:{}", index + 1));
            }
        }
    }
    assert_none("malformed lines", malformed);
}

#[test]
fn markup_comes_from_the_template_alone() {
    let message = Message::new("any").with("name", "**`");
    let pieces = i18n::fill("a **b `c**` d** {name}", &message);
    let pieces: Vec<_> = pieces.iter().map(|piece| (piece.style, &*piece.text)).collect();
    let (plain, bold, code) = (Style::Plain, Style::Bold, Style::Code);
    assert_eq!(pieces, [(plain, "a "), (bold, "b "), (code, "c**"), (bold, " d"), (plain, " **`")]);
}

/// The recorded scenarios, and one that splitscope stops, of which Hadoop can have no record.
fn scenarios() -> Vec<Value> {
    let endless = json!({
        "files": [{"path": "empty.txt", "text": ""}],
        "conf": {"mapreduce.job.inputformat.class": "MyFileInputFormat"},
        "reader": {"marksDone": false},
    });
    let recorded = support::cases(|_| true).into_iter().map(|case| case["scenario"].clone());
    recorded.chain([endless]).collect()
}

/// The names of the values of one id's messages.
struct Values {
    always: Names,
    ever: Names,
}

/// Over all the scenarios. Also returns the blanks that a message has left unfilled.
fn values_of_messages() -> (BTreeMap<String, Values>, Names) {
    let (mut seen, mut unfilled) = (BTreeMap::<String, Values>::new(), Names::new());
    let mut see = |message: &Message| {
        let names = || message.values.iter().map(|(name, _)| name.to_string());
        if !seen.contains_key(&*message.id) {
            let values = Values { always: names().collect(), ever: Names::new() };
            seen.insert(message.id.to_string(), values);
        }
        let Values { always, ever } = seen.get_mut(&*message.id).unwrap();
        always.retain(|name| message.get(name).is_some());
        ever.extend(names());
        let used = Lang::ALL.iter().flat_map(|lang| blanks(lang.template(message).unwrap_or("")));
        let missing = used.map(blank_name).filter(|name| message.get(name).is_none());
        unfilled.extend(missing.map(|name| format!("{}: {name}", message.id)));
    };
    for scenario in scenarios().iter().map(support::scenario) {
        let job = Job::new(&scenario, &|_, _| None).unwrap();
        match trace::each_step(job, &mut |_, step| see(&step.message)) {
            Some(Halt::Thrown(exception)) => see(&exception.cause),
            Some(Halt::Refused(refusal)) => see(&refusal),
            _ => {}
        }
        let timeline = Timeline::complete(&scenario).unwrap();
        timeline.summary().notices.iter().for_each(&mut see);
        // mistakes.rs fills the blanks of the findings about programs.
        let review = scenario.program.is_none().then(|| Review::of(&timeline, Depth::Quick));
        review.iter().flatten().flat_map(Review::sentences).for_each(&mut see);
    }
    (seen, unfilled)
}

fn blank_name(blank: &str) -> &str {
    blank.split('|').next().unwrap()
}

#[test]
fn runs_reach_every_step_and_fill_every_blank() {
    let (seen, unfilled) = values_of_messages();
    assert_none("blanks without a value", unfilled);
    assert_none("steps never reached", steps().iter().filter(|site| !seen.contains_key(*site)));
    let mut needed = Vec::new();
    for entry in Lang::ALL.iter().flat_map(|lang| lang.entries()) {
        let names =
            blanks(entry.text).map(blank_name).chain(conditions(entry).map(|words| words[0]));
        needed.extend(names.map(|name| (entry.id.to_owned(), name)));
        // To the right of `<` or `>` a word can only be a name; after `=` it may be just a word.
        let ordered = conditions(entry).filter(|words| words[1].starts_with(['<', '>']));
        let names = ordered.map(|words| words[2]).filter(|word| word.parse::<i64>().is_err());
        needed.extend(names.map(|name| (entry.id.to_owned(), name)));
    }
    for listing in listing::all() {
        for (site, live) in listing.lines.iter().flat_map(|line| &line.sites) {
            let id = format!("{}:{site}", listing.method);
            assert!(live.is_empty() || seen.contains_key(&id), "{id} has no values to show");
            let is_there = |name: &&str| seen[&id].always.contains(*name);
            assert_none(&id, blanks(live).map(blank_name).filter(|name| !is_there(name)));
        }
    }
    // Some values come only with the variant that uses them, or only in a program.
    needed.retain(|(id, name)| seen.get(id).is_some_and(|values| !values.ever.contains(*name)));
    assert_none("values that a message lacks", needed.iter().map(|(id, n)| format!("{id}: {n}")));
}
