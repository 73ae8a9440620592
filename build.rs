//! Joins the text files of each folder under www/ into one, so that a teacher can add a file
//! without touching Rust.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let out = env::var("OUT_DIR").map_err(io::Error::other)?;
    let mut folders = ["listings", "lessons"].map(String::from).to_vec();
    println!("cargo::rerun-if-changed=www/locales");
    for language in fs::read_dir("www/locales")? {
        let language = language?;
        if language.path().is_dir() {
            folders.push(format!("locales/{}", language.file_name().display()));
        }
    }
    for folder in folders {
        let source = Path::new("www").join(&folder);
        println!("cargo::rerun-if-changed={}", source.display());
        let joined = joined(&source, folder == "lessons")?;
        fs::write(Path::new(&out).join(folder.replace('/', "-")), joined)?;
    }
    Ok(())
}

/// In name order, without comments, blank lines, BOMs or CRs. With `keeps_places`, each file
/// begins with a form feed and its name, and its lines keep their numbers.
fn joined(folder: &Path, keeps_places: bool) -> io::Result<String> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    let mut joined = String::new();
    for path in paths.iter().filter(|path| path.extension().is_some_and(|suffix| suffix == "txt")) {
        let text = fs::read_to_string(path)
            .map_err(|error| io::Error::other(format!("{}: {error}", path.display())))?;
        if keeps_places {
            joined.extend(["\x0c", &path.file_name().unwrap_or_default().to_string_lossy(), "\n"]);
        }
        for line in text.trim_start_matches('\u{feff}').lines().map(str::trim_end) {
            if !line.is_empty() && !line.starts_with('#') {
                joined.extend([line, "\n"]);
            } else if keeps_places {
                joined.push('\n');
            }
        }
    }
    Ok(joined)
}
