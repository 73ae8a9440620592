#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    splitscope::cli::main()
}

/// There is no command line in a browser, but `--all-targets` builds this for wasm too.
#[cfg(target_arch = "wasm32")]
fn main() {}
