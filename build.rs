//! Joins the text files of each folder under www/ into one, so that a teacher can add a file
//! without touching Rust. Also writes the tables of src/i18n/encodings.rs.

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
    fs::write(Path::new(&out).join("encodings"), encoding_tables())
}

fn encoding_tables() -> Vec<u8> {
    let (leads, digits) = (0x81..0xff_u8, b'0'..=b'9');
    let mut codes = Vec::new();
    for lead in leads.clone() {
        codes.extend((0x40..0x7f).chain(0x80..0xff).flat_map(|trail| [lead, trail]));
    }
    let halves = || leads.clone().flat_map(|lead| digits.clone().map(move |digit| [lead, digit]));
    let quads = halves().flat_map(|first| halves().map(move |second| [first, second]));
    codes.extend(quads.take(39_420).flatten().flatten());
    let bytes = Vec::from_iter(0..=u8::MAX);
    let text = encoding_rs::GB18030.decode_without_bom_handling(&codes).0
        + encoding_rs::WINDOWS_1252.decode_without_bom_handling(&bytes).0;
    let previous = [0].into_iter().chain(text.encode_utf16());
    let differences = text.encode_utf16().zip(previous).map(|(code, last)| code.wrapping_sub(last));
    differences.flat_map(u16::to_le_bytes).collect()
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
