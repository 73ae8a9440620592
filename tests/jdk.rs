//! The Java library: its text compiles, it prints what JDK 17 printed, and its docs are current.
//! `./dev conform jvm --record` records the JVM's output again.

#[path = "jdk/programs.rs"]
mod programs;

use programs::{PROGRAMS, RECORDED_ROUNDS, RECORDED_SEED};
use splitscope::hadoop::program::HADOOP;
use splitscope::java::library::JDK;
use splitscope::java::{Console, DiagnosticKind, Env, Program, Source, Stop, Vm};
use std::collections::BTreeMap;
use std::path::Path;

fn read(path: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

#[test]
fn prints_what_the_jvm_printed() {
    for program in PROGRAMS {
        let real = read(&format!("tests/jdk/{program}.txt"));
        let ours = programs::run(program, RECORDED_SEED, RECORDED_ROUNDS);
        for (ours, real) in ours.lines().zip(real.lines()) {
            assert_eq!(ours, real, "{program}");
        }
        assert_eq!(ours.lines().count(), real.lines().count(), "{program}");
    }
}

#[test]
fn the_whole_library_compiles() {
    assert_eq!(Program::compile(&[], &[]).unwrap().check_library(), [""; 0]);
}

#[test]
fn every_native_method_is_implemented() {
    // These need threads, and are refused by having no implementation.
    let refused = ["wait()", "wait(long)", "notify()", "notifyAll()"];
    let missing = Program::compile(&[], &[]).unwrap().missing_natives();
    assert_eq!(missing, refused.map(|method| format!("java.lang.Object.{method}")));
}

/// What the statements print, or how they end.
fn outcome(statements: &str) -> String {
    let text = format!(
        "import java.util.*; import org.apache.commons.lang3.StringUtils;
        public class Main {{
          public static class Bean {{
            private int age; private String name;
            public int getAge() {{ return age; }} public void setAge(int age) {{ this.age = age; }}
            public String getName() {{ return name; }} public void setName(String n) {{ name = n; }}
          }}
          public static void main(String[] args) throws Exception {{ {statements} }}
        }}"
    );
    let program = match Program::compile(&[Source { path: "Main.java".into(), text }], &[]) {
        Ok(program) => program,
        Err(diagnostic) if diagnostic.kind == DiagnosticKind::Error => return "error".into(),
        Err(_) => return "refused".into(),
    };
    let class = program.class("Main").unwrap();
    let (mut vm, mut console) = (Vm::new(program), Console::default());
    match Env::new(&mut vm, &mut console).run_main(class, &[]) {
        Ok(_) => String::from_utf8([console.out, console.err].concat()).unwrap(),
        Err(Stop::Refused(_)) => "refused".into(),
        Err(stop) => format!("{stop:?}"),
    }
}

#[test]
fn what_is_lacking_is_refused_and_what_is_wrong_is_an_error() {
    for statements in [
        "new BitSet();",
        "\"a\".stripIndent();",
        "new Random().nextLong(5);",
        "new Locale(\"de\", \"DE\", \"x\");",
        "StringUtils.split(\"a\", \",\", 2);",
        "new java.io.FileReader(\"absent.txt\");",
        "\"a\".getBytes(\"Big5\");",
        "String.format(\"%tY\", 0L);",
        "TimeZone.getTimeZone(\"Europe/Paris\");",
        "\"a\".repeat(60).matches(\"((?=a)a|aa)+(?<!a)\\\\1\");",
    ] {
        assert_eq!(outcome(statements), "refused", "{statements}");
    }
    for statements in ["\"a\".lenght();", "\"a\".substring(\"b\");", "new ArrayLsit();"] {
        assert_eq!(outcome(statements), "error", "{statements}");
    }
}

#[test]
fn the_common_libraries_work() {
    let statements = r#"
        Bean from = new Bean(), to = new Bean();
        from.setAge(7); from.setName(StringUtils.join(StringUtils.split(",a,,b", ','), "+"));
        org.apache.commons.beanutils.BeanUtils.copyProperties(to, from);
        org.slf4j.LoggerFactory.getLogger(Main.class).info("{} {} {}", to.age, to.name,
            com.google.common.collect.Lists.newArrayList(StringUtils.isNumeric(""),
                org.apache.commons.lang.StringUtils.isNumeric("")));"#;
    assert_eq!(outcome(statements), "INFO Main: 7 a+b [false, true]\n");
    let builders = r#"System.out.print(StringUtils.join("a", 1) + StringUtils.join(List.of(2, 3))
        + new org.apache.commons.lang3.builder.HashCodeBuilder().append(2).append("a").append(true).build()
        + new org.apache.commons.lang3.builder.EqualsBuilder().append(1, 1).append("a", null).build());"#;
    let hash = ((17 * 37 + 2) * 37 + 97) * 37;
    assert_eq!(outcome(builders), format!("a1[2, 3]{hash}false"));
}

/// Set UPDATE_DOCS=1 to write the table.
#[test]
fn the_docs_list_every_class() {
    const HEAD: &str = "| package | classes |\n|---|---|\n";
    let (mut packages, mut package) = (BTreeMap::<&str, Vec<&str>>::new(), "");
    for line in JDK.sources.iter().chain(HADOOP.sources).flat_map(|text| text.lines()) {
        let line =
            line.split_once("\") ").filter(|_| line.starts_with("@Lacks")).map_or(line, |it| it.1);
        if let Some(name) = line.strip_prefix("package ") {
            package = name.trim_end_matches(';');
        } else if line.starts_with("public ") {
            let name = line.split([' ', '<']).find(|word| word.starts_with(char::is_uppercase));
            packages.entry(package).or_default().push(name.unwrap());
        }
    }
    let docs = read("docs/java.md");
    let mut current = format!("{}{HEAD}", docs.split_once(HEAD).unwrap().0);
    for (package, mut names) in packages {
        names.sort_unstable();
        current += &format!("| `{package}` | {} |\n", names.join(", "));
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/java.md"), current).unwrap();
    } else {
        assert_eq!(docs, current, "run `UPDATE_DOCS=1 cargo test --test jdk`");
    }
}
