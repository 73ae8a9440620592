//! Joins the text files of each folder under www/ into one, so that a teacher can add a file
//! without touching Rust.

use std::path::Path;
use std::{env, fs, io};

const FOLDERS: [&str; 3] = ["locales/en", "locales/zh", "listings"];

fn main() -> io::Result<()> {
    let out = env::var("OUT_DIR").map_err(io::Error::other)?;
    for folder in FOLDERS {
        let source = Path::new("www").join(folder);
        println!("cargo::rerun-if-changed={}", source.display());
        fs::write(Path::new(&out).join(folder.replace('/', "-")), joined(&source)?)?;
    }
    Ok(())
}

/// In name order, without comments, blank lines, BOMs or CRs.
fn joined(folder: &Path) -> io::Result<String> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    let mut joined = String::new();
    for path in paths.iter().filter(|path| path.extension().is_some_and(|suffix| suffix == "txt")) {
        let text = fs::read_to_string(path)
            .map_err(|error| io::Error::other(format!("{}: {error}", path.display())))?;
        for line in text.trim_start_matches('\u{feff}').lines().map(str::trim_end) {
            if !line.is_empty() && !line.starts_with('#') {
                joined.extend([line, "\n"]);
            }
        }
    }
    Ok(joined)
}
