//! Turns what trunk has built into the files that are both the site and an npm package. Trunk runs
//! it after every build, so `trunk serve` serves what a release holds.

use base64::prelude::*;
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

const LOADER_TAG: &str = r#"<script src="splitscope.js"></script>"#;
const PRELOAD_TAG: &str = r#"<link rel="preload" as="script" href="splitscope-app.js">"#;

fn main() -> Result<(), Box<dyn Error>> {
    let site = PathBuf::from(env::var("TRUNK_STAGING_DIR")?);
    let (glue_file, wasm_file) =
        (site.join("splitscope-web.js"), site.join("splitscope-web_bg.wasm"));
    let glue = fs::read_to_string(&glue_file)?;
    // Many static hosts compress nothing, and those that do also win back what base64 adds.
    let wasm = BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(
        &without_custom_sections(&fs::read(&wasm_file)?)?,
        9,
    ));
    // In a function of its own, the glue's global cannot clash with one of the host's.
    let app = ascii(&format!(
        "globalThis[Symbol.for(\"splitscope.code\")] = {{ glue: () => {{\n{glue}\nreturn wasm_bindgen; }}, wasm: \"{wasm}\" }};\n"
    ));
    let loader = ascii(&fs::read_to_string("www/splitscope.js")?);
    let whole = format!("{app}{loader}");
    let page = fs::read_to_string(site.join("index.html"))?;
    if !page.contains(LOADER_TAG) || !page.contains(PRELOAD_TAG) {
        return Err("index.html lacks a tag that splitscope.html has to replace".into());
    }
    let single_file =
        page.replace(PRELOAD_TAG, "").replace(LOADER_TAG, &format!("<script>{whole}</script>"));

    fs::remove_file(glue_file)?;
    fs::remove_file(wasm_file)?;
    fs::write(site.join("splitscope.js"), loader)?;
    fs::write(site.join("splitscope-app.js"), app)?;
    fs::write(site.join("splitscope-whole.js"), whole)?;
    fs::write(site.join("splitscope.html"), single_file)?;
    fs::write(site.join("package.json"), manifest())?;
    fs::copy("www/splitscope.d.ts", site.join("splitscope.d.ts"))?;
    fs::copy("LICENSE", site.join("LICENSE"))?;
    Ok(())
}

/// Custom sections hold the functions' names, which are a tenth of the download.
fn without_custom_sections(module: &[u8]) -> Result<Vec<u8>, leb128::read::Error> {
    const HEADER: usize = 8;
    const CUSTOM: u8 = 0;
    let (header, mut rest) = module.split_at(HEADER);
    let mut kept = header.to_vec();
    while let Some((&id, mut content)) = rest.split_first() {
        let length = leb128::read::unsigned(&mut content)? as usize;
        let section;
        (section, rest) = rest.split_at(rest.len() - content.len() + length);
        if id != CUSTOM {
            kept.extend(section);
        }
    }
    Ok(kept)
}

/// A script in ASCII reads the same in a page of any encoding.
fn ascii(script: &str) -> String {
    let mut escaped = String::new();
    for character in script.chars() {
        match character.is_ascii() {
            true => escaped.push(character),
            false => escaped.extend(character.escape_unicode()),
        }
    }
    escaped
}

fn manifest() -> String {
    format!(
        r#"{{
  "name": "splitscope",
  "version": "{}",
  "description": "Shows how Hadoop MapReduce turns files into map() calls, one record at a time",
  "license": "{}",
  "main": "splitscope-whole.js",
  "types": "splitscope.d.ts",
  "files": ["splitscope*.js", "splitscope.d.ts", "index.html"]
}}
"#,
        env!("CARGO_PKG_VERSION"),
        env!("CARGO_PKG_LICENSE"),
    )
}
