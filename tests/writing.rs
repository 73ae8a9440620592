//! Writing Java in the page, without the browser: pasting, typing, completion, drivers and undo.

#![cfg(not(target_arch = "wasm32"))]

use splitscope::editor::code::driver::driver;
use splitscope::editor::code::lines::{LineMap, moved_breakpoint};
use splitscope::editor::code::project::{Part, part};
use splitscope::editor::code::sources::{self, Added, main_classes, parse_args, show_args, split};
use splitscope::editor::code::starter::Starter;
use splitscope::editor::code::typing::{Buffer, fitting, with_import};
use splitscope::editor::code::{highlight, members_at};
use splitscope::editor::saved::SavedWorks;
use splitscope::editor::work::Work;
use splitscope::editor::{Editor, Typing};
use splitscope::i18n::Lang;
use splitscope::java::completion::Completion;
use splitscope::scenario::SourceFile;
use splitscope::storage::MemoryStorage;
use splitscope::timeline::Timeline;
use splitscope::timeline::navigation::Move;
use splitscope::view::report::report;
use std::rc::Rc;

fn file(path: &str, text: &str) -> SourceFile {
    SourceFile { path: path.into(), text: text.into() }
}

fn paths(sources: &[SourceFile]) -> Vec<&str> {
    sources.iter().map(|source| &*source.path).collect()
}

/// One `|` is the caret, and two are the ends of the selection.
fn edited(marked: &str, edit: impl FnOnce(&mut Buffer)) -> String {
    let text = marked.replace('|', "");
    let start = marked.find('|').unwrap();
    let end = start.max(marked.rfind('|').unwrap().saturating_sub(1));
    let mut buffer = Buffer { text, selection: start..end };
    edit(&mut buffer);
    buffer.text.insert(buffer.selection.end, '|');
    if !buffer.selection.is_empty() {
        buffer.text.insert(buffer.selection.start, '|');
    }
    buffer.text
}

#[test]
fn several_public_classes_each_get_the_package_and_the_imports() {
    let text = "package p;\nimport a.B;\n\npublic class A {} // end\nclass Helper {}\n\n/** C. */\n@Data(a = {1})\npublic class C { String s = \"}\"; }\n";
    assert_eq!(
        split(text),
        [
            file(
                "A.java",
                "package p;\nimport a.B;\n\npublic class A {} // end\nclass Helper {}\n"
            ),
            file(
                "C.java",
                "package p;\n\nimport a.B;\n\n/** C. */\n@Data(a = {1})\npublic class C { String s = \"}\"; }\n"
            ),
        ]
    );
}

#[test]
fn several_files_in_one_paste_keep_their_own_headings() {
    let (a, b) =
        ("package p;\nimport x.Y;\npublic class A {}\n", "// 乙\npackage q;\nclass B {}\n");
    assert_eq!(split(&format!("{a}\n{b}")), [file("A.java", a), file("B.java", b)]);
    let (a, b) = ("import x.Y;\nclass A {}\n", "import x.Z;\nimport x.W;\npublic enum B { X }\n");
    assert_eq!(split(&format!("{a}{b}")), [file("A.java", a), file("B.java", b)]);
    assert_eq!(paths(&split("public class A {}\npublic class A {}")), ["A.java", "2/A.java"]);
}

#[test]
fn no_text_is_lost_or_panics_whatever_is_pasted() {
    let words = [
        "package p;",
        "import a.B;",
        "public",
        "class",
        "A",
        "B",
        "{",
        "}",
        "(",
        ")",
        ";",
        "=",
        "\"",
        "/*",
        "*/",
        "//",
        "\n",
        "中",
        "\\",
        "'",
        ".",
        "var",
        "<",
        ">",
        "[",
        "]",
        "new",
        "void f() {",
        "public class C {",
        "String",
        "enum",
    ];
    let mut random = fastrand::Rng::with_seed(14);
    for _ in 0..3000 {
        let text = (0..random.usize(..40)).map(|_| random.choice(words).unwrap());
        let text = text.collect::<Vec<_>>().join(" ");
        let kept: String = split(&text).into_iter().map(|file| file.text).collect();
        let mut kept = kept.chars();
        let mut visible = text.chars().filter(|c| !c.is_whitespace());
        assert!(visible.all(|c| kept.any(|other| other == c)), "{text}");
        let drawn = highlight::lines(&text, 0..usize::MAX);
        let drawn = drawn.iter().map(|line| line.iter().map(|piece| piece.1).collect::<String>());
        assert_eq!(drawn.collect::<Vec<_>>().join("\n"), text);
        with_import(&text, "a.C");
        driver(&[file("A.java", &text)]);
        if let Some(dot) = text.rfind('.').filter(|_| random.u8(..10) == 0) {
            members_at(&[file("A.java", &text)], 0, dot);
        }
    }
}

#[test]
fn a_paste_names_its_files_and_replaces_those_of_the_same_name() {
    let mut all = vec![file("Untitled.java", "")];
    assert_eq!(sources::paste(&mut all, 0, "public class A {}".into()), None);
    assert_eq!(paths(&all), ["A.java"]);
    all.extend([file("src/B.java", "public class B { int old; }"), file("Untitled.java", "")]);
    let added = sources::paste(&mut all, 2, "public class B {}\npublic class C {}".into());
    assert_eq!(added, Some(Added { first: 1, count: 2, replaced: 1 }));
    assert_eq!(paths(&all), ["A.java", "B.java", "C.java"]);
    sources::retype(&mut all, 0, "public class C { int second; }".into());
    assert_eq!(paths(&all), ["A.java", "B.java", "C.java"]);
    sources::retype(&mut all, 0, "class H {} public class D {".into());
    assert_eq!(paths(&all), ["D.java", "B.java", "C.java"]);
}

#[test]
fn a_new_line_is_indented_and_a_new_block_closed() {
    let enter = |marked| edited(marked, Buffer::indent_new_line);
    assert_eq!(enter("{\n  a();\n|\n}"), "{\n  a();\n  |\n}");
    assert_eq!(enter("{\n\tif (a) { // 是\n|\n}"), "{\n\tif (a) { // 是\n\t\t|\n\t}\n}");
    assert_eq!(enter("{\n  f() {\n|}\n}"), "{\n  f() {\n    |\n  }\n}");
    assert_eq!(enter("{\n  f() {\n|\n  }\n}"), "{\n  f() {\n    |\n  }\n}");
    assert_eq!(enter("  s = \"{\"\n| + t;"), "  s = \"{\"\n  |+ t;");
    assert_eq!(
        edited("  f() {\n    a();\n    }|", Buffer::align_closing_brace),
        "  f() {\n    a();\n  }|"
    );
    assert_eq!(
        edited("{\n  // a\n  int[] a = {1}|", Buffer::align_closing_brace),
        "{\n  // a\n  int[] a = {1}|"
    );
}

#[test]
fn tab_shifts_the_selected_lines() {
    assert_eq!(edited("{\n  a|b", |it| it.shift(false)), "{\n  a  |b");
    assert_eq!(edited("  |a\n\n  b\n|c", |it| it.shift(false)), "|    a\n\n    b\n|c");
    assert_eq!(edited("  a\n    b|c", |it| it.shift(true)), "  a\n  b|c");
    assert_eq!(edited("|  a", |it| it.shift(true)), "|a");
}

#[test]
fn an_import_goes_in_order_after_the_package() {
    assert_eq!(with_import("class A {}", "a.B"), "import a.B;\n\nclass A {}");
    assert_eq!(
        with_import("package p; // 包\nclass A {}", "a.B"),
        "package p; // 包\n\nimport a.B;\nclass A {}"
    );
    let two = "import a.A;\nimport c.C;\n\nclass X {}";
    assert_eq!(with_import(two, "b.B"), "import a.A;\nimport b.B;\nimport c.C;\n\nclass X {}");
    assert_eq!(with_import(two, "d.D"), "import a.A;\nimport c.C;\nimport d.D;\n\nclass X {}");
    assert_eq!(with_import(two, "c.C"), two);
}

#[test]
fn comments_and_strings_are_coloured_across_lines() {
    assert_eq!(
        highlight::lines("/* a\nint */ int x = \"if\n", 1..2),
        [[
            (Some("comment"), "int */"),
            (None, " "),
            (Some("keyword"), "int"),
            (None, " x = "),
            (Some("literal"), "\"if"),
        ]]
    );
}

/// What may follow `typed`, in an unfinished line of a mapper.
fn members(typed: &str) -> Vec<Completion> {
    let start = "package p;\nimport java.util.*;\nimport org.apache.hadoop.io.*;\n\
        import org.apache.hadoop.mapreduce.*;\npublic class Job1 {\n int broken broken;\n\
        static class M extends Mapper<LongWritable, Text, Text, IntWritable> {\n\
        protected void map(LongWritable key, Text value, Context context) {\n\
        List<Bean> beans = new ArrayList<>(); String[] parts = null; var line = value.toString();\n";
    let text = format!("{start}{typed}\n}}\n Map<String, Text> later = new HashMap<>();\n}}\n}}");
    let bean = "package p; class Bean { long up; private int hidden; String name() { oops } }";
    members_at(
        &[file("Job1.java", &text), file("Bean.java", bean)],
        0,
        start.len() + typed.len() - 1,
    )
}

#[test]
fn completion_follows_declared_types_and_calls_in_code_that_does_not_compile() {
    let cases = [
        ("value.", "getLength", "valueOf"),
        ("if (a && value.toString().", "split", "valueOf"),
        ("Integer.", "parseInt", "intValue"),
        ("System.out.", "println", "exit"),
        ("context.getConfiguration().", "getInt", "write"),
        ("beans.get(f(1)).", "up", "hidden"),
        ("parts.", "length", "trim"),
        ("parts[0].", "trim", "up"),
        ("line.", "trim", "set"),
        ("later.get(\"a\").", "set", "put"),
        ("x = new Bean().name().", "charAt", "up"),
        ("((Text) o).", "set", "trim"),
        ("for (Map.Entry<String, Bean> e : all) { e.getValue().", "name", "getKey"),
        ("this.", "setup", "write"),
    ];
    for (typed, present, absent) in cases {
        let has = |name| members(typed).iter().any(|member| member.name == name);
        assert!(has(present) && !has(absent), "{typed}");
    }
    let write: Vec<_> = members("context.").into_iter().filter(|it| it.name == "write").collect();
    assert_eq!(write.len(), 1);
    assert_eq!(write[0].parameters.as_deref(), Some("Text key, IntWritable value"));
    assert_eq!(members("unknown."), []);
    assert_eq!(members("// value."), []);
}

#[test]
fn a_completion_takes_the_place_of_the_typed_name() {
    let all = members("value.");
    let first = |typed| fitting(&all, typed)[0].clone();
    assert_eq!(edited("v.tos|;", |it| it.complete(&first("tos"))), "v.toString()|;");
    assert_eq!(edited("v.le|ngth();", |it| it.complete(&first("le"))), "v.getLength|();");
    assert_eq!(edited("v.ap|", |it| it.complete(&first("ap"))), "v.append(|)");
    assert_eq!(edited("v.set(a)|)", Buffer::merge_closing_parenthesis), "v.set(a)|");
    assert_eq!(edited("v.set(a()|)", Buffer::merge_closing_parenthesis), "v.set(a()|)");
}

#[test]
fn a_driver_gives_each_class_its_role() {
    let classes = "package p; public class Flow {
        static class M extends Mapper<LongWritable, Text, Bean, NullWritable> {}
        static class R extends org.apache.hadoop.mapreduce.Reducer<Bean, NullWritable, Text, Bean> {}
        static class P extends Partitioner<Bean, NullWritable> { int f() { if (a) return 4; return 0; } }
        static class ByGroup extends WritableComparator {} }";
    let made = driver(&[file("Flow.java", classes), file("Bean.java", "package q; class Bean {}")]);
    let made = made.unwrap();
    assert_eq!(main_classes(std::slice::from_ref(&made)), ["p.Driver"]);
    for line in [
        "import org.apache.hadoop.io.NullWritable;",
        "job.setMapperClass(Flow.M.class);",
        "job.setReducerClass(Flow.R.class);",
        "job.setGroupingComparatorClass(Flow.ByGroup.class);",
        "job.setMapOutputKeyClass(q.Bean.class);",
        "job.setOutputKeyClass(Text.class);",
        "job.setNumReduceTasks(5);",
    ] {
        assert!(made.text.contains(line), "{line} is not in {}", made.text);
    }
    assert_eq!(driver(&[file("A.java", "class A {}")]), None);
}

#[test]
fn a_project_folder_has_sources_input_and_the_rest() {
    assert_eq!(part("src/main/java/a/out/A.java"), Part::Source);
    assert_eq!(part("src/main/resources/input/2024/a.txt"), Part::Input("2024/a.txt"));
    for other in ["pom.xml", "target/A.java", "src/test/java/T.java", ".git/data/x", "data"] {
        assert_eq!(part(other), Part::Other, "{other}");
    }
}

#[test]
fn arguments_come_back_as_they_were() {
    assert_eq!(parse_args(" D:\\in  \"a b\" "), ["D:\\in", "a b"]);
    let args = ["", "say \"hi\"", "\"", "-Da=b"].map(String::from);
    assert_eq!(parse_args(&show_args(&args)), args);
}

#[test]
fn lines_are_followed_through_an_edit() {
    let moved = |old, new| [1, 2, 3].map(|line| LineMap::between(old, new).moved(line));
    assert_eq!(moved("a\nb\nc", "a\nx\nb\nc"), [Some(1), Some(3), Some(4)]);
    assert_eq!(moved("a\nb\nc", "a\nc"), [Some(1), None, Some(2)]);
    assert_eq!(moved("a\nb\nc", "a\nB\nc"), [Some(1), Some(2), Some(3)]);
}

fn type_in(editor: &mut Editor, index: usize, text: &str, time: u64) {
    let mut all = editor.work().sources(0).to_vec();
    sources::paste(&mut all, index, text.into());
    editor.edit(editor.work().with_sources(0, all).unwrap(), Some(Typing { field: "code", time }));
}

#[test]
fn each_file_has_its_own_undo_and_a_paste_of_several_is_undone_whole() {
    let mut editor = Editor::new(SavedWorks::new(Rc::<MemoryStorage>::default(), None));
    let texts = |editor: &Editor| {
        editor.work().sources(0).iter().map(|it| it.text.trim()).collect::<Vec<_>>().join("+")
    };
    editor.open(Work::of(vec![Starter::Empty.scenario(Lang::En)]).into());
    type_in(&mut editor, 0, "class A {} import b; class B {}", 0);
    editor.travel_in_file(0, 1, false);
    assert_eq!(paths(editor.work().sources(0)), ["Untitled.java"]);
    editor.travel_in_file(0, 0, true);
    type_in(&mut editor, 0, "class A1 {}", 5000);
    type_in(&mut editor, 0, "class A12 {}", 5100);
    type_in(&mut editor, 1, "class B1 {}", 9000);
    editor.travel_in_file(0, 0, false);
    assert_eq!(texts(&editor), "class A {}+class B1 {}");
    assert_eq!(paths(editor.work().sources(0)), ["A.java", "B1.java"]);
    editor.travel_in_file(0, 0, true);
    editor.travel_in_file(0, 1, false);
    assert_eq!(texts(&editor), "class A12 {}+import b; class B {}");
    assert_eq!(editor.saved.list().works[0].work.runs, editor.work().runs);
}

#[test]
fn every_starter_runs_in_both_languages() {
    let expected = [
        (Starter::MapReduce, "be\t2\nis\t1\nnot\t1\nor\t1\nquestion\t1\nthat\t1\nthe\t1\nto\t2\n"),
        (Starter::Writable, "ann\t176\t2\nbob\t132\t2\n"),
        (Starter::Partitioner, "be\t2\nis\t1\nnot\t1\nor\t1\n"),
        (Starter::Reader, "0\tann\n4\t91\n7\tbob\n11\t72\n14\tcarol\n20\t85\n23\tdave\n28\t60\n"),
    ];
    for (starter, output) in expected {
        for lang in Lang::ALL {
            let scenario = starter.scenario(lang);
            assert!(scenario.sources().iter().all(|file| !file.text.contains("starter.")));
            let timeline = Timeline::complete(&scenario).unwrap();
            timeline.go(Default::default(), Move::To(starter.place())).unwrap();
            let report = report(&timeline, lang).unwrap();
            assert_eq!(report["jobs"][0]["output"]["part-r-00000"], output, "{report}");
        }
    }
}

#[test]
fn a_whole_job_is_another_program_and_a_second_driver_is_not() {
    let open = Starter::MapReduce.scenario(Lang::En);
    let is_other = |text| sources::is_other_program(open.sources(), &split(text));
    assert!(is_other("class W { class M extends Mapper {} static void main() {} }"));
    assert!(!is_other("class W { static void main() {} }"));
    assert!(!is_other("class Driver { class M extends Mapper {} static void main() {} }"));
}

#[test]
fn a_breakpoint_follows_its_line_and_its_file() {
    let old = [file("src/A.java", "a\nb\nc")];
    let moved = |name, new| moved_breakpoint(name, &old, &[new]);
    assert_eq!(moved("A.java:2", file("src/B.java", "\na\nb\nc")).unwrap(), "B.java:3");
    assert_eq!(moved("A.java:2", file("src/A.java", "a\nc")), None);
    assert_eq!(moved("Mapper.run:while", file("A.java", "")).unwrap(), "Mapper.run:while");
}

#[test]
fn a_paste_past_the_limits_is_refused() {
    let work = Work::of(vec![Starter::Empty.scenario(Lang::En)]);
    let refusal = |text: String| work.with_sources(0, split(&text)).unwrap_err().id;
    assert_eq!(refusal("public class A {}".repeat(50_000)), "code.too-many-files");
    assert_eq!(refusal("// a comment\n".repeat(90_000)), "program.too-large");
}
