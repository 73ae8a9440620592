//! The condensed Java of www/listings; docs/translating.md gives its syntax.

use crate::scenario::ReaderSwitches;
use crate::timeline::recorder::method_of;
use std::sync::OnceLock;

const SOURCE: &str = "https://github.com/apache/hadoop/blob/rel/release-3.5.0";

/// One method.
pub struct Listing {
    /// `Mapper.run`.
    pub method: &'static str,
    /// With its package's folders if it is Hadoop's; a bare name if it is the job's own.
    pub path: &'static str,
    pub lines: Vec<Line<'static>>,
}

pub struct Line<'a> {
    /// In Hadoop 3.5.0.
    pub number: Option<u32>,
    /// The line is there only while this switch of the whole-file reader is so.
    pub switch: Option<(&'static str, bool)>,
    pub code: &'a str,
    /// The names of its sites, each with the template of the live value beside it, or "".
    pub sites: Vec<(&'static str, &'static str)>,
}

pub fn all() -> &'static [Listing] {
    static PARSED: OnceLock<Vec<Listing>> = OnceLock::new();
    PARSED.get_or_init(|| {
        let (mut listings, mut path) = (Vec::new(), "");
        for line in include_str!(concat!(env!("OUT_DIR"), "/listings")).lines() {
            if let Some(file) = line.strip_prefix("== ") {
                path = file;
            } else if let Some(method) = line.strip_prefix("-- ") {
                listings.push(Listing { method, path, lines: Vec::new() });
            } else if let Some(listing) = listings.last_mut() {
                listing.lines.push(Line::parse(line));
            }
        }
        listings
    })
}

/// The listing that has a site, or a method.
pub fn of(site: &str) -> Option<&'static Listing> {
    let method = method_of(site);
    all().iter().find(|listing| listing.method == method)
}

impl Line<'_> {
    fn parse(line: &'static str) -> Self {
        let (margin, rest) = line.split_once('|').unwrap_or(("", line));
        let (code, sites) = rest.split_once(" @ ").unwrap_or((rest, ""));
        let site = |site: &'static str| site.trim().split_once(": ").unwrap_or((site.trim(), ""));
        Self {
            number: margin.trim().parse().ok(),
            switch: margin
                .trim()
                .strip_prefix('?')
                .map(|name| (name.trim_start_matches('!'), !name.starts_with('!'))),
            code: code.strip_prefix(' ').unwrap_or(code).trim_end(),
            sites: sites.split(" ; ").filter(|site| !site.is_empty()).map(site).collect(),
        }
    }

    /// The template of a site's live value, if the site is on this line.
    pub fn note(&self, site: &str) -> Option<&'static str> {
        let name = site.split_once(':')?.1;
        self.sites.iter().find(|known| known.0 == name).map(|known| known.1)
    }

    pub fn is_there(&self, switches: ReaderSwitches) -> bool {
        let mut each = ReaderSwitches::NAMES.into_iter().zip(switches.each());
        self.switch.is_none_or(|wanted| each.any(|switch| switch == wanted))
    }
}

impl Listing {
    pub fn file_name(&self) -> &'static str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    pub fn is_hadoops(&self) -> bool {
        self.path.contains('/')
    }

    pub fn line_of(&self, site: &str) -> Option<&Line<'static>> {
        self.lines.iter().find(|line| line.note(site).is_some())
    }

    /// The real source, at the line of `site` or else at the method's first.
    pub fn url(&self, site: &str) -> Option<String> {
        let number = self
            .line_of(site)
            .and_then(|line| line.number)
            .or_else(|| self.lines.iter().find_map(|line| line.number))?;
        let module = match self.path.strip_prefix("org/apache/hadoop/")? {
            path if path.starts_with("mapred") => {
                "hadoop-mapreduce-project/hadoop-mapreduce-client/hadoop-mapreduce-client-core"
            }
            _ => "hadoop-common-project/hadoop-common",
        };
        Some(format!("{SOURCE}/{module}/src/main/java/{}#L{number}", self.path))
    }
}

/// `Mapper.java:144`.
pub fn source_line(site: &str) -> Option<String> {
    let listing = of(site)?;
    Some(format!("{}:{}", listing.file_name(), listing.line_of(site)?.number?))
}
