//! Listings of `hdfs dfs -ls`, and the splits that they get.

#![cfg(not(target_arch = "wasm32"))]

use splitscope::forecast::{Directory, Forecast};
use splitscope::i18n::Lang;
use splitscope::scenario::Scenario;
use std::io::Write;
use std::process::{Command, Stdio};

const PASTED: &str = "\u{feff}[hadoop@master ~]$ hdfs dfs -ls -R hdfs://nn:8020/data\r
2026-03-01 09:31:02,114 WARN util.NativeCodeLoader: Unable to load native-hadoop library\r
-rw-r--r--   3 hadoop supergroup          0 2026-03-01 09:30 hdfs://nn:8020/data/_SUCCESS\r
-rw-r--r--+  3 hadoop Domain Users 314572800 2026-03-01 09:30 hdfs://nn:8020/data/a  b 日志.log\r
-rw-r--r--   3 hadoop supergroup  314572800 2026-03-01 09:30 hdfs://nn:8020/data/c.gz\r
-rw-r--r--   3 hadoop supergroup  314572800 2026-03-01 09:30 hdfs://nn:8020/data/d.snappy\r
drwxrwxrwt   - hadoop supergroup          0 2026-03-01 09:30 hdfs://nn:8020/data/old\r
-rw-r--r--   3 hadoop supergroup  140000000 2026-03-01 09:30 hdfs://nn:8020/data/old/e.bz2\r
[hadoop@master ~]$ ";

const RECURSIVE: (&str, &str) = ("mapreduce.input.fileinputformat.input.dir.recursive", "true");

fn entry(size: &str, path: &str) -> String {
    format!("-rw-r--r--   1 u g {size} 2026-03-01 09:30 {path}\n")
}

fn forecast(text: &str, conf: &[(&str, &str)]) -> Forecast {
    let conf = conf.iter().map(|&(key, value)| (key.into(), value.into())).collect();
    Directory::parse(text).unwrap().forecast(&Scenario { conf, ..Scenario::default() }, 9).unwrap()
}

#[test]
fn reads_a_listing_among_prompts_and_warnings() {
    let directory = Directory::parse(PASTED).unwrap();
    let paths: Vec<_> = directory.entries.iter().map(|entry| &*entry.path).collect();
    assert_eq!(paths, ["_SUCCESS", "a  b 日志.log", "c.gz", "d.snappy", "old", "old/e.bz2"]);
    assert_eq!([1, 4].map(|at| directory.entries[at].length), [Some(314_572_800), None]);
    assert_eq!((&*directory.base, directory.is_approximate), ("hdfs://nn:8020/data/", false));
    assert_eq!(Directory::parse(&[PASTED, PASTED].join("\n")).unwrap(), directory);
}

#[test]
fn reads_rounded_sizes_and_marks_them() {
    for (size, length, is_rounded) in [
        ("1.5 K", 1536, true),
        ("128 M", 128 << 20, true),
        ("2.5g", 5 << 29, true),
        ("512", 512, false),
    ] {
        let directory = Directory::parse(&entry(size, "a")).unwrap();
        assert_eq!((directory.bytes(), directory.is_approximate), (length, is_rounded));
    }
    assert_eq!(forecast(&entry("1 G", "a"), &[]).notes[1].id, "directory.approximate");
}

#[test]
fn drops_no_entry_without_a_word() {
    let refusal = |text: &str| Lang::En.text(&Directory::parse(text).unwrap_err());
    for size in ["12x", "-1", "99999999999999999999", "9 P", "1.25 K"] {
        assert!(
            refusal(&format!("Found 1 items\n{}", entry(size, "a"))).starts_with("Line 2 "),
            "{size}"
        );
    }
    assert_eq!(
        Directory::parse("d--------- - u g 0 2026-03-01 09:30 /a").unwrap().entries.len(),
        1
    );
    assert!(refusal(&entry("1", "")).starts_with("Line 1 "));
    assert!(refusal("ls: `/in': No such file or directory").starts_with("No line"));
    assert_eq!(
        Directory::parse(&format!("Found 3 items\n{}", entry("1", "a"))).unwrap().lacking,
        2
    );
}

#[test]
fn counts_the_map_tasks_of_each_format() {
    // 300 MiB is three splits unless a codec forbids it; 140 MB is within 1.1 blocks.
    let plans = forecast(PASTED, &[RECURSIVE]).plans;
    let maps: Vec<_> = plans.iter().map(|plan| plan.maps).collect();
    assert_eq!(maps, [Some(6), Some(1), None, Some(6), Some(10)]);
    assert_eq!(plans[2].remark.id, "directory.needs-contents");
    assert_eq!(Lang::En.text(&plans[0].splits[1]), "map 1: 300 MiB, d.snappy:0+314,572,800");
}

#[test]
fn tells_what_a_subdirectory_does() {
    assert_eq!(forecast(PASTED, &[]).plans[0].remark.id, "directory.subdirectory");
    let flat = "drwxr-xr-x   - u g 0 2026-03-01 09:30 /in/old";
    assert_eq!(forecast(flat, &[]).plans[0].remark.id, "directory.subdirectory");
    let plans = forecast(&flat.replace("/in/", "/logs/"), &[]).plans;
    let mut remarks = plans.iter().map(|plan| splitscope::i18n::Lang::En.text(&plan.remark));
    assert!(remarks.any(|remark| remark.ends_with("Not a file: /logs/old")));
    let recursive = forecast(flat, &[RECURSIVE]);
    assert_eq!((&*recursive.notes[1].id, recursive.plans[0].maps), ("directory.unlisted", Some(0)));
}

fn text_maps(listing: &str, conf: &[(&str, &str)]) -> Option<usize> {
    let plan = forecast(listing, conf).plans.remove(0);
    assert_eq!(plan.remark.id, "directory.lengths");
    plan.maps
}

#[test]
fn the_matches_of_a_glob_are_each_input() {
    let glob = ["/t/dt=1/p0", "/t/dt=2/p0", "/t/_tmp/p0"].map(|path| entry("300 M", path)).concat();
    assert_eq!(text_maps(&glob, &[]), Some(6));
    let plans = forecast(&glob, &[]).plans;
    assert_eq!(Lang::En.text(&plans[0].splits[2]), "map 2: 128 MiB, dt=2/p0:0+134,217,728");
    let nested = glob + "drwxr-xr-x - u g 0 2026-03-01 09:30 /t/dt=2/old";
    assert!(Lang::En.text(&forecast(&nested, &[]).plans[0].remark).contains("dt=2/old"));
    let buckets = entry("1", "s3a://east/in/a.log") + &entry("1", "s3a://west/in/a.log");
    assert_eq!(text_maps(&buckets, &[]), Some(2));
    assert_eq!(text_maps(&entry("1", "s3a://east/in/09:30.log"), &[]), Some(1));
}

#[test]
fn each_file_system_has_its_own_block_size() {
    for (path, maps) in [
        ("/a", 8),
        ("hdfs://nn/a", 8),
        ("file:///a", 32),
        ("file:/a", 32),
        ("s3a://b/a", 32),
        ("gs://b/a", 16),
    ] {
        assert_eq!(text_maps(&entry("1 G", path), &[]), Some(maps), "{path}");
    }
    let bucket = entry("1 G", "s3a://b/a");
    assert_eq!(text_maps(&bucket, &[("dfs.blocksize", "1g")]), Some(32));
    assert_eq!(text_maps(&bucket, &[("fs.s3a.block.size", "256M")]), Some(4));
    assert_eq!(forecast(&entry("1", "oss://b/a"), &[]).notes[1].id, "directory.unknown-scheme");
    let mixed = Directory::parse(&(bucket + &entry("1", "/a"))).unwrap();
    assert_eq!(
        mixed.forecast(&Scenario::default(), 0).err().unwrap().id,
        "directory.mixed-schemes"
    );
}

#[test]
fn reads_a_listing_however_it_was_saved() {
    let text = "Found 2 items\n-rw-r--r--+100 u g 7 2026-03-01 09:30 /in/日\n".to_owned()
        + &entry("5", "/in/b");
    let directory = Directory::parse(&text).unwrap();
    assert_eq!((directory.bytes(), directory.lacking), (12, 0));
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let [little, big] = [u16::to_le_bytes, u16::to_be_bytes]
        .map(|to_bytes| windows.encode_utf16().flat_map(to_bytes).collect());
    for bytes in [little, big, windows.into_bytes(), text.replace('\n', "\r").into_bytes()] {
        assert_eq!(Directory::from_bytes(&bytes).unwrap(), directory);
    }
}

#[test]
fn damaged_listings_are_read_or_refused() {
    let scraps = [
        " ", "\n", "/", "//", "://", "..", "日", "\u{a0}", "K", "0", "99999999", ".", "-", "+",
        "Found ",
    ];
    let mut random = fastrand::Rng::with_seed(7);
    let (mut read, mut refused) = (0, 0);
    for _ in 0..3000 {
        let mut text: Vec<char> = PASTED.chars().collect();
        for _ in 0..random.usize(1..6) {
            let from = random.usize(..text.len());
            let to = text.len().min(from + random.usize(..4));
            text.splice(from..to, scraps[random.usize(..scraps.len())].chars());
        }
        let text = String::from_iter(text);
        let Ok(directory) = Directory::parse(&text) else {
            refused += 1;
            continue;
        };
        assert!(directory.entries.is_sorted_by(|a, b| a.path < b.path), "{text}");
        assert!(directory.entries.iter().all(|entry| text.contains(&entry.path)), "{text}");
        // Thousands of splits would only take time.
        let is_small = directory.bytes() < 1 << 34;
        read += usize::from(is_small && directory.forecast(&Scenario::default(), 3).is_ok());
    }
    assert!(read > 500 && refused > 500, "{read} read, {refused} refused");
}

#[test]
fn the_command_line_takes_a_listing_and_settings() {
    let run = |listing: &str| {
        let mut child = Command::new(env!("CARGO_BIN_EXE_splitscope"))
            .args(["splits", "-", "-D", "dfs.blocksize=100m"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(listing.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        (output.status.code(), String::from_utf8(output.stdout).unwrap())
    };
    let (status, out) = run(&entry("250 M", "/in/a"));
    assert_eq!(status, Some(0));
    assert!(out.contains("map 2: 50 MiB, a:209,715,200+52,428,800"), "{out}");
    assert_eq!(run("total 0"), (Some(2), String::new()));
}
