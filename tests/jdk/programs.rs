//! The programs whose output is compared with the JVM's, shared by tests/jdk.rs and `./dev conform`.

use fastrand::Rng;
use splitscope::java::{Console, Env, Program, Source, Stop, Vm};

/// Each takes a seed and a count of rounds, and prints a line for each call that it makes.
pub const PROGRAMS: [&str; 5] = ["Containers", "Dates", "Numbers", "Texts", "Expressions"];
pub const RECORDED_SEED: u32 = 1;
pub const RECORDED_ROUNDS: u32 = 25;

pub fn sources(program: &str, seed: u32, rounds: u32) -> Vec<Source> {
    let text = match program {
        "Containers" => include_str!("Containers.java").into(),
        "Dates" => include_str!("Dates.java").into(),
        "Numbers" => include_str!("Numbers.java").into(),
        "Texts" => include_str!("Texts.java").into(),
        "Functions" => include_str!("Functions.java").into(),
        _ => expressions(seed, rounds),
    };
    let probe = Source { path: "Probe.java".into(), text: include_str!("Probe.java").into() };
    vec![probe, Source { path: format!("{program}.java"), text }]
}

/// What the program prints on splitscope's VM. A last line says why, if it ends early.
pub fn run(program: &str, seed: u32, rounds: u32) -> String {
    let compiled = match Program::compile(&sources(program, seed, rounds), &[]) {
        Ok(compiled) => compiled,
        Err(diagnostic) => return format!("{diagnostic:?}"),
    };
    let class = compiled.class(program).expect("the program's class");
    let (mut vm, mut console) = (Vm::new(compiled), Console::default());
    vm.set_fuel(i64::MAX / 2);
    let args = [seed.to_string(), rounds.to_string()];
    let ending = match Env::new(&mut vm, &mut console).run_main(class, &args) {
        Ok(_) => String::new(),
        Err(Stop::Throw(thrown)) => format!("{:?}", vm.exception(thrown)),
        Err(stop) => format!("{stop:?}"),
    };
    String::from_utf8_lossy(&console.out).into_owned() + &ending
}

const VARIABLES: [&str; 8] = ["b", "s", "c", "i", "l", "f", "d", "boxed"];
const TYPES: [&str; 7] = ["byte", "short", "char", "int", "long", "float", "double"];
const LITERALS: [&str; 12] = [
    "0",
    "1",
    "7",
    "33",
    "0x7fffffff",
    "0x80000000",
    "'a'",
    "5L",
    "1L << 62",
    "0.1",
    "2.5f",
    "1e19",
];

/// Ten expressions a round, over variables of every numeric type.
fn expressions(seed: u32, rounds: u32) -> String {
    let rng = &mut Rng::with_seed(seed.into());
    let (mut methods, mut calls) = (String::new(), String::new());
    for round in 0..rounds {
        calls += &format!("round{round}();\n");
        methods += &format!("static void round{round}() {{\n");
        for _ in 0..10 {
            let expression = expression(rng, 3);
            methods += &format!("show(\"{expression}\", () -> \"\" + ({expression}));\n");
        }
        methods += "}\n";
    }
    format!(
        "public class Expressions extends Probe {{
          static byte b; static short s; static char c; static int i; static long l;
          static float f; static double d; static Integer boxed;
          public static void main(String[] args) {{
            random = new java.util.Random({seed}L);
            {}
          }}
          static void reset() {{
            l = random.nextLong() >> below(64); boxed = i = random.nextInt() >> below(32);
            b = (byte) l; s = (short) i; c = (char) below(300); f = (float) number(); d = number();
          }}
          {methods}
        }}",
        calls.replace("round", "reset(); round")
    )
}

/// Draws a `u32`, because a `usize` would give other programs in wasm.
fn pick(rng: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[rng.u32(..choices.len() as u32) as usize]
}

fn expression(rng: &mut Rng, depth: u32) -> String {
    if depth == 0 {
        let choices: &[_] = if rng.bool() { &VARIABLES } else { &LITERALS };
        return format!("({})", pick(rng, choices));
    }
    let [a, b] = [depth - 1, rng.u32(..depth)].map(|depth| expression(rng, depth));
    let whole = pick(rng, &TYPES[..5]);
    match rng.u32(..9) {
        0 => format!("(({}) +{a})", pick(rng, &TYPES)),
        1 => format!(
            "(({whole}) +{a} {} (int) +{b})",
            pick(rng, &["<<", ">>", ">>>", "&", "|", "^"])
        ),
        2 => format!("({a} {} +{b} ? {a} : {b})", pick(rng, &["<", "<=", "==", "!=", ">", ">="])),
        3 => format!("({} {}= {a})", pick(rng, &VARIABLES[..7]), pick(rng, &["+", "-", "*", "/"])),
        4 => format!("({}{} - -{a})", pick(rng, &VARIABLES), pick(rng, &["++", "--"])),
        5 => format!("Math.{}({a}, {b})", pick(rng, &["max", "min"])),
        _ => format!("({a} {} {b})", pick(rng, &["+", "-", "*", "/", "%"])),
    }
}
