//! The Java compiler and VM, natively and in wasm: what valid programs print, where wrong ones
//! fail, and how those past a limit end. `./dev conform java --snippets` checks the snippets
//! against javac and the JVM.

#[path = "java/snippets.rs"]
mod snippets;

use serde_json::Value;
use snippets::{VALID, WRONG, in_main_class, mutant, scenario, snippets};
use splitscope::hadoop::program::HADOOP;
use splitscope::i18n::Lang;
use splitscope::java::{Diagnostic, DiagnosticKind, Program, Source};
use splitscope::scenario::Scenario;
use splitscope::timeline::Timeline;
use splitscope::view::report;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

fn compile(text: &str) -> Result<(), Diagnostic> {
    let source = Source { path: "Main.java".into(), text: text.into() };
    Program::compile(&[source], &[&HADOOP]).map(drop)
}

/// The report, or else the refusal.
fn run(source: &str) -> Result<Value, String> {
    let scenario = Scenario::parse(scenario("", source).to_string().as_bytes());
    let timeline = scenario.and_then(|scenario| Timeline::complete(&scenario));
    timeline.and_then(|it| report::report(&it, Lang::En)).map_err(|it| Lang::En.text(&it))
}

#[track_caller]
fn assert_refused(code: &str, words: &str) {
    let refusal = run(&in_main_class(code)).expect_err(code);
    assert!(refusal.contains(words), "{code:.200}: {refusal}");
}

/// The compiler recurses on the tree, and an unoptimized build has far larger frames than a
/// released one. In wasm the stack is the one that the page has.
fn with_main_stack(test: fn()) {
    if cfg!(target_arch = "wasm32") {
        return test();
    }
    std::thread::Builder::new().stack_size(8 << 20).spawn(test).unwrap().join().unwrap();
}

#[wasm_bindgen_test(unsupported = test)]
fn valid_programs_print_what_the_jvm_printed() {
    for snippet in snippets(VALID) {
        let report = run(&snippet.source).unwrap_or_else(|why| panic!("{}: {why}", snippet.title));
        assert_eq!(report["status"], "succeeded", "{}: {report}", snippet.title);
        assert_eq!(report["stdout"], snippet.prints, "{}", snippet.title);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn errors_are_on_javacs_line_and_name_the_cure() {
    for snippet in snippets(WRONG) {
        let (source, mut words) = (&snippet.source, snippet.title.split(' '));
        let error = compile(source).expect_err(source);
        let text = Lang::En.text(&error.message);
        let marked = source.lines().position(|line| line.ends_with("//!")).unwrap() as u32 + 1;
        assert_eq!(
            (error.kind, Some(&*error.message.id), error.at.map(|at| at.line)),
            (DiagnosticKind::Error, words.next(), Some(marked)),
            "{text}\n{source}"
        );
        assert!(words.all(|word| text.contains(word)), "{}: {text}", snippet.title);
    }
}

#[test]
fn every_error_has_a_snippet() {
    let catalogue = include_str!("../www/locales/en/java.txt");
    let errors = catalogue.split_once("# Refusals").unwrap().0.lines();
    let tested = Vec::from_iter(snippets(WRONG).iter().filter_map(|it| it.title.split(' ').next()));
    for id in errors.filter(|line| line.starts_with("java.")).filter_map(|it| it.split(' ').next())
    {
        assert!(tested.contains(&id), "{id}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn valid_java_that_we_lack_is_refused_by_name() {
    for (code, name) in [
        ("new Thread(() -> {}).start();", "java.lang.Thread"),
        ("Main.class.getDeclaredMethods();", "getDeclaredMethods"),
        ("java.sql.DriverManager.getConnection(\"\");", "java.sql.DriverManager"),
        ("org.apache.hadoop.hbase.HBaseConfiguration.create();", "HBaseConfiguration"),
        ("org.apache.hadoop.mapred.JobClient.runJob(null);", "JobClient"),
        ("for (Object setting : Job.getInstance().getConfiguration()) {}", "Iterable"),
        ("Writable counters = new Counters();", "Writable"),
        ("new org.apache.hadoop.mapred.JobConf(new org.apache.hadoop.fs.Path(\"a\"));", "JobConf"),
        ("sealed interface S {} final class T implements S {}\n---\n", "sealed"),
    ] {
        assert_refused(code, name);
    }
    let unused = "import java.sql.*; import com.example.Gone; import org.apache.hadoop.mapred.*;";
    assert_eq!(compile(&format!("{unused} class Main {{}}")), Ok(()));
}

#[wasm_bindgen_test(unsupported = test)]
fn lombok_writes_its_members() {
    let source = r#"import lombok.*;
        public class Main {
          @Data @Builder @NoArgsConstructor @AllArgsConstructor
          static class Bean { private String name; private int age = 3; private boolean old; }
          @SneakyThrows static void fail() { throw new java.io.IOException("sneaked"); }
          public static void main(String[] args) {
            Bean built = Bean.builder().name("a").old(true).build();
            System.out.print(built + " " + new Bean().getAge() + built.equals(new Bean("a", 0, true)));
            fail();
          }
        }"#;
    let report = run(source).unwrap();
    assert_eq!(report["stdout"], "Main.Bean(name=a, age=0, old=true) 3true");
    assert_eq!(report["exception"], "java.io.IOException");
}

#[wasm_bindgen_test(unsupported = test)]
fn mutants_are_judged_without_a_panic() {
    let programs = Vec::from_iter(snippets(VALID).iter().map(|it| scenario(it.title, &it.source)));
    let (mut compiled, mut rejected) = (0, 0);
    for seed in 0..200 {
        let mutant = mutant(&programs, seed);
        let text = mutant["sources"][0]["text"].as_str().unwrap();
        match compile(text) {
            Ok(()) => compiled += 1,
            Err(found) => {
                let line = found.at.expect("a fault of the library has no place").line as usize;
                assert!((1..=text.lines().count()).contains(&line), "{}", mutant["title"]);
                rejected += 1;
            }
        }
    }
    assert!(compiled > 5 && rejected > 100, "{compiled} compiled, {rejected} rejected");
}

/// What stands before all, what opens a level, the core, what closes a level, and what ends all.
const NESTINGS: [[&str; 5]; 17] = [
    ["p(", "(", "1", ")", ");"],
    ["p(", "- ", "1", "", ");"],
    ["p(", "(Object) ", "1", "", ");"],
    ["int n = 1; p(", "", "n", " + n", ");"],
    ["int n = 1; p(", "n == 0 ? 0 : ", "n", "", ");"],
    ["int n; ", "n = ", "1", "", ";"],
    ["p(", "", "\"a\"", ".trim()", ");"],
    ["p(", "Objects.requireNonNull(", "1", ")", ");"],
    [
        "Object o = ",
        "Optional.of(1).map(null == null ? Function.identity() : null).orElse(",
        "1",
        ")",
        ";",
    ],
    ["", "{", "", "}", ""],
    ["", "if (args == null) p(); else ", "p();", "", ""],
    ["", "try {", "p();", "} finally { p(); }", ""],
    ["", "try {} finally {", "p();", "}", ""],
    ["p(", "switch (1) { default -> ", "1", "; }", ");"],
    ["Object o = ", "(Supplier<Object>) () -> ", "args", "", ";"],
    ["Object o = ", "new Object() { Object o = ", "args", "; }", ";"],
    ["", "List<", "String", ">", " list = null;"],
];

#[wasm_bindgen_test(unsupported = test)]
fn nesting_runs_up_to_its_limit_and_is_refused_beyond() {
    with_main_stack(|| {
        for [before, open, core, close, after] in NESTINGS {
            let nested =
                |depth| [before, &open.repeat(depth), core, &close.repeat(depth), after].concat();
            assert_refused(&nested(5000), "200 levels");
            let is_refused = |&depth: &usize| {
                let compiled = compile(&in_main_class(&nested(depth)));
                compiled.is_err_and(|it| it.message.id == "java.too-deep")
            };
            let deepest = Vec::from_iter(1..700).partition_point(|depth| !is_refused(depth));
            assert!(deepest >= 90, "{open}{close}: {deepest}");
            let status =
                run(&in_main_class(&nested(deepest))).map(|report| report["status"].clone());
            assert_eq!(status, Ok("succeeded".into()), "{open}{close}");
        }
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn endless_recursion_is_a_stack_overflow_error() {
    with_main_stack(|| {
        for code in [
            "main(args);",
            "Main() { new Main(); }\n---\nnew Main();",
            "public String toString() { return \"\" + this; }\n---\np(new Main());",
            "public String toString() { return String.format(\"%s\", this); }\n---\np(new Main());",
            "List<Object> list = new ArrayList<>(); list.add(List.of(list)); list.hashCode();",
            "static void f() { Stream.of(1).forEach(n -> f()); }\n---\nf();",
        ] {
            let report = run(&in_main_class(code)).unwrap();
            assert_eq!(report["exception"], "java.lang.StackOverflowError", "{code}");
        }
        let caught = "static int f(int n) { try { return f(n + 1); } \
            catch (StackOverflowError e) { return n; } }\n---\np(f(0) > 5000);";
        assert_eq!(run(&in_main_class(caught)).unwrap()["stdout"], "[true]\n");
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn what_grows_past_a_limit_is_refused() {
    for (code, words) in [
        ("List<long[]> all = new ArrayList<>(); for (;;) all.add(new long[1 << 22]);", "256 MiB"),
        ("p(new int[1 << 30]);", "256 MiB"),
        ("p(\"abc\".repeat(1 << 29));", "256 MiB"),
        ("for (String line = \"x\".repeat(1 << 16); ; ) System.out.println(line);", "16 MiB"),
        ("\"a\".repeat(60).matches(\"((?=a)a|aa)+(?<!a)\\\\1\");", "backtrack"),
    ] {
        assert_refused(code, words);
    }
    assert_refused(&format!("/*{}*/", " ".repeat(1 << 20)), "1 MiB");
}
