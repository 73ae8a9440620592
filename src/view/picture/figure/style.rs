//! Writes the pictures' style sheets onto their shapes. Slide programs read no style sheet.

use crate::view::picture::svg::escape;
use crate::view::picture::{STYLE, shuffle};
use std::collections::BTreeMap;

/// The sheets use only selectors of the forms `.a.b` and `.picture .a.b`.
struct Rule {
    classes: Vec<&'static str>,
    specificity: usize,
    body: &'static str,
}

fn rules() -> Vec<Rule> {
    let mut rules = Vec::new();
    for rule in [STYLE, shuffle::STYLE].into_iter().flat_map(|sheet| sheet.split('}')) {
        let Some((selectors, body)) = rule.split_once('{') else { continue };
        let without_comments = selectors.rsplit("*/").next().unwrap_or_default();
        for selector in without_comments.split(',') {
            let subject = selector.split_whitespace().last().unwrap_or_default();
            let classes = subject.split('.').skip(1).collect();
            rules.push(Rule { classes, specificity: selector.matches('.').count(), body });
        }
    }
    rules.sort_by_key(|rule| rule.specificity);
    rules
}

/// The presentation attributes of a shape with these classes, in the light theme.
fn attributes(classes: &str, rules: &[Rule]) -> String {
    // `:root` has no classes, so every shape gets its variables.
    let applies =
        |rule: &&Rule| rule.classes.iter().all(|class| classes.split(' ').any(|it| it == *class));
    let declarations = rules.iter().filter(applies).flat_map(|rule| rule.body.split(';'));
    let properties: BTreeMap<&str, &str> = declarations
        .filter_map(|it| it.split_once(':'))
        .map(|(name, value)| (name.trim(), value.trim()))
        .collect();
    let attribute = |(name, value): (&&str, &&str)| {
        let mut value = *value;
        while let Some(variable) = value.strip_prefix("var(") {
            value = properties.get(variable.trim_end_matches(')'))?;
        }
        let value = value.replace('"', "'").replace("url('", "url(").replace("')", ")");
        let value = value.split_whitespace().collect::<Vec<_>>().join(" ");
        Some(format!(" {name}=\"{}\"", escape(&value)))
    };
    let is_drawn = |(name, _): &(&&str, _)| {
        !name.starts_with("--") && !["cursor", "pointer-events"].contains(name)
    };
    properties.iter().filter(is_drawn).filter_map(attribute).collect()
}

/// Slide programs know no `paint-order`, so a halo covers its text. A plain copy goes on top.
fn with_texts_over_halos(svg: &str) -> String {
    let with_copy = |part: &str| match part.rsplit_once("<text class=\"") {
        Some((_, text)) if text.split('"').next().is_some_and(|it| it.contains("halo")) => {
            format!("{part}<text aria-hidden=\"true\" class=\"{}", text.replacen("halo", "", 1))
        }
        _ => part.to_owned(),
    };
    svg.split_inclusive("</text>").map(with_copy).collect()
}

/// Replaces each `class` by what it stands for. Text in the picture has its quotes escaped, so it
/// cannot pass for an attribute.
pub fn inline(svg: &str) -> String {
    let (rules, mut known) = (rules(), BTreeMap::new());
    let svg = with_texts_over_halos(svg);
    let mut parts = svg.split(" class=\"");
    let mut styled = parts.next().unwrap_or_default().to_owned();
    for (classes, rest) in parts.filter_map(|part| part.split_once('"')) {
        styled += known.entry(classes).or_insert_with(|| attributes(classes, &rules)).as_str();
        styled += rest;
    }
    styled
}
