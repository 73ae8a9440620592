//! Suggests the name that a user meant.

/// Returns the name among `known` that `typed` is a misspelling or a shortening of, if any.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let most_edits = match typed.chars().count() {
        0..=5 => 1,
        6..=29 => 2,
        _ => 3,
    };
    let ending = format!(".{typed}");
    let distance = |name: &str| {
        let name = name.to_lowercase();
        if name.ends_with(&ending) {
            return Some(1);
        }
        (name.len().abs_diff(typed.len()) <= 3 * most_edits)
            .then(|| strsim::osa_distance(&typed, &name))
            .filter(|&edits| edits <= most_edits && edits < name.len())
    };
    let near = known.into_iter().filter_map(|name| Some((distance(name)?, name)));
    near.min_by_key(|&(distance, _)| distance).map(|(_, name)| name)
}
