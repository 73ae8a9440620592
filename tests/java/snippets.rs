//! The snippets in this folder, and mutants of programs, for tests/java.rs and `./dev conform java`.
//!
//! A snippet begins with `=== title`. It is a whole file if it declares `class Main`. Otherwise it
//! is the statements of `main()`, after any members of its class and a line `---`. What it prints
//! follows a line `=>`. The title of a wrong one is the id of its message and any words that the
//! message must have, and its error is on the line that is marked `//!`.

use fastrand::Rng;
use serde_json::{Value, json};

pub const VALID: &str = include_str!("valid.txt");
pub const WRONG: &str = include_str!("wrong.txt");

const IMPORTS: &str = "import java.io.*; import java.util.*; import java.util.function.*; \
    import java.util.stream.*; import org.apache.hadoop.io.*; import org.apache.hadoop.mapreduce.*;";

pub struct Snippet {
    pub title: &'static str,
    pub source: String,
    pub prints: &'static str,
}

pub fn snippets(file: &'static str) -> Vec<Snippet> {
    let snippet = |text: &'static str| {
        let (title, text) = text.split_once('\n').unwrap();
        let (code, prints) = text.split_once("=>\n").unwrap_or((text, ""));
        let source = if code.contains("class Main") { code.into() } else { in_main_class(code) };
        Snippet { title, source, prints }
    };
    file.split("=== ").skip(1).map(snippet).collect()
}

pub fn in_main_class(code: &str) -> String {
    let (members, statements) = code.split_once("---\n").unwrap_or(("", code));
    format!(
        "{IMPORTS}\npublic class Main {{\n{members}\
         static void p(Object... values) {{ System.out.println(Arrays.deepToString(values)); }}\n\
         public static void main(String[] args) throws Exception {{\n{statements}\n}}\n}}\n"
    )
}

pub fn scenario(title: &str, source: &str) -> Value {
    json!({"title": title, "files": [], "sources": [{"path": "Main.java", "text": source}]})
}

/// Words and single other characters, each with the blanks that follow it.
fn tokens(text: &str) -> Vec<&str> {
    let starts = text.char_indices().filter(|&(at, c)| {
        let is_in_word = c.is_alphanumeric() && text[..at].ends_with(char::is_alphanumeric);
        at == 0 || !c.is_whitespace() && !is_in_word
    });
    let starts = Vec::from_iter(starts.map(|(at, _)| at).chain([text.len()]));
    starts.windows(2).map(|ends| &text[ends[0]..ends[1]]).collect()
}

/// One of the scenarios, with one slip in the body of one of its sources.
pub fn mutant(scenarios: &[Value], seed: u64) -> Value {
    let mut random = Rng::with_seed(seed);
    // A `usize` would give other numbers in wasm.
    let mut below = |count: usize| random.u32(..count as u32) as usize;
    let mut scenario = scenarios[below(scenarios.len())].clone();
    scenario["title"] = format!("{} {seed}", scenario["title"].as_str().unwrap()).into();
    let sources = scenario["sources"].as_array_mut().unwrap();
    let chosen = below(sources.len());
    let text = sources[chosen]["text"].as_str().unwrap();
    // An unused import never matters here, as it does to javac.
    let imports = text.rfind("import ").and_then(|at| Some(at + text[at..].find(';')? + 1));
    let (head, body) = text.split_at(imports.unwrap_or(0));
    let kind = below(10);
    let mut parts = if kind < 8 { tokens(body) } else { body.split_inclusive('\n').collect() };
    let (at, other) = (below(parts.len()), below(parts.len()));
    let class = |part: &str| part.chars().next().map(|c| (c.is_uppercase(), c.is_lowercase()));
    match kind {
        0 | 1 | 8 => drop(parts.remove(at)),
        2 | 9 => parts.insert(at, parts[other]),
        // A token of the same sort mostly keeps the syntax right, and so reaches the checker.
        _ => {
            let is_alike = |part: &&&str| class(part) == class(parts[at]);
            parts[at] = parts.iter().cycle().skip(other).find(is_alike).unwrap();
        }
    }
    sources[chosen]["text"] = format!("{head}{}", parts.concat()).into();
    scenario
}
