//! Turns what trunk has built into the files that are both the site and an npm package. Trunk runs
//! it after every build, so `trunk serve` serves what a release holds.

use base64::prelude::*;
use lzma_rust2::{LzmaOptions, LzmaWriter};
use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

const LOADER_TAG: &str = r#"<script src="splitscope.js"></script>"#;
const PRELOAD_TAG: &str = r#"<link rel="preload" as="script" href="splitscope-app.js">"#;

fn main() -> Result<(), Box<dyn Error>> {
    let site = PathBuf::from(env::var("TRUNK_STAGING_DIR")?);
    let (glue, module) = take_module(&site, "splitscope-web")?;
    let (unpacker_glue, unpacker) = take_module(&site, "splitscope-unpack")?;
    // Many static hosts compress nothing, and those that do also win back what base64 adds.
    let [wasm, unpacker] = [compressed(&module)?, unpacker].map(|it| BASE64_STANDARD.encode(it));
    let app = ascii(&format!(
        "globalThis[Symbol.for(\"splitscope.code\")] = {{ glue: {glue}, wasm: \"{wasm}\", \
         unpackerGlue: {unpacker_glue}, unpacker: \"{unpacker}\" }};\n"
    ));
    let loader = ascii(&fs::read_to_string("www/splitscope.js")?);
    let whole = format!("{app}{loader}");
    let page = fs::read_to_string(site.join("index.html"))?;
    if !page.contains(LOADER_TAG) || !page.contains(PRELOAD_TAG) {
        return Err("index.html lacks a tag that splitscope.html has to replace".into());
    }
    let single_file =
        page.replace(PRELOAD_TAG, "").replace(LOADER_TAG, &format!("<script>{whole}</script>"));

    fs::write(site.join("splitscope.js"), loader)?;
    fs::write(site.join("splitscope-app.js"), app)?;
    fs::write(site.join("splitscope-whole.js"), whole)?;
    fs::write(site.join("splitscope.html"), single_file)?;
    fs::write(site.join("package.json"), manifest())?;
    fs::copy("www/splitscope.d.ts", site.join("splitscope.d.ts"))?;
    fs::copy("LICENSE", site.join("LICENSE"))?;
    Ok(())
}

/// Removes what wasm-bindgen has written for a package, and returns its glue and its module.
fn take_module(site: &Path, name: &str) -> Result<(String, Vec<u8>), Box<dyn Error>> {
    let [glue_file, wasm_file] = [".js", "_bg.wasm"].map(|end| site.join(format!("{name}{end}")));
    let glue = fs::read_to_string(&glue_file)?;
    let module = without_custom_sections(&fs::read(&wasm_file)?)?;
    fs::remove_file(glue_file)?;
    fs::remove_file(wasm_file)?;
    // In a function of its own, the glue's global cannot clash with one of the host's.
    Ok((format!("() => {{\n{glue}\nreturn wasm_bindgen; }}"), module))
}

fn compressed(module: &[u8]) -> io::Result<Vec<u8>> {
    // Nothing in wasm is aligned, so the position of a byte tells nothing about it.
    let options = LzmaOptions { pb: 0, lc: 4, nice_len: 273, ..LzmaOptions::with_preset(6) };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(module.len() as u64))?;
    writer.write_all(module)?;
    writer.finish()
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
