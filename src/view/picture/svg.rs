//! Writes SVG. All text is escaped.

use std::fmt::Write;

#[derive(Default)]
pub struct Svg(String);

impl Svg {
    pub fn rect(&mut self, class: &str, (left, right): (i32, i32), top: i32, height: i32) {
        let width = (right - left).max(1);
        let _ = write!(
            self.0,
            "<rect class=\"{class}\" x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\"/>"
        );
    }

    pub fn rounded(&mut self, class: &str, across: (i32, i32), top: i32, height: i32) {
        self.rect(class, across, top, height);
        self.add_attribute("rx", "4");
    }

    /// A rounded box that the page finds by its `data-item` when it is clicked.
    pub fn clickable(
        &mut self,
        class: &str,
        item: &str,
        across: (i32, i32),
        top: i32,
        height: i32,
    ) {
        self.rounded(class, across, top, height);
        self.add_attribute("data-item", item);
    }

    pub fn path(&mut self, class: &str, path: &str) {
        let _ = write!(self.0, "<path class=\"{class}\" d=\"{path}\"/>");
    }

    pub fn clickable_path(&mut self, class: &str, item: &str, path: &str) {
        self.path(class, path);
        self.add_attribute("data-item", item);
    }

    /// To the shape that was written last.
    fn add_attribute(&mut self, name: &str, value: &str) {
        self.0.insert_str(self.0.len() - "/>".len(), &format!(" {name}=\"{}\"", escape(value)));
    }

    pub fn line(&mut self, class: &str, (x1, y1): (i32, i32), (x2, y2): (i32, i32)) {
        self.path(class, &format!("M{x1} {y1}L{x2} {y2}"));
    }

    /// A triangle whose tip is at the point.
    pub fn pointer(&mut self, class: &str, x: i32, y: i32) {
        self.path(class, &format!("M{x} {y}l5 9h-10z"));
    }

    pub fn text(&mut self, class: &str, x: i32, baseline: i32, text: &str) {
        let _ = write!(
            self.0,
            "<text class=\"{class}\" x=\"{x}\" y=\"{baseline}\">{}</text>",
            escape(text)
        );
    }

    /// Another picture, cut off at its own edges.
    pub fn inset(&mut self, inside: &str, top: i32, width: i32, height: i32) {
        let _ =
            write!(self.0, "<svg y=\"{top}\" width=\"{width}\" height=\"{height}\">{inside}</svg>");
    }

    /// Each layer is a line of the text. The page lays out again only those that have changed.
    pub fn next_layer(&mut self) {
        self.0.push('\n');
    }

    pub fn hatching(&mut self) {
        self.0 += "<pattern id=\"hatch\" width=\"7\" height=\"7\" patternUnits=\"userSpaceOnUse\" \
                   patternTransform=\"rotate(45)\"><rect class=\"hatch\" width=\"2\" height=\"7\"/></pattern>";
    }

    pub fn into_text(self) -> String {
        self.0
    }
}

pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            _ => escaped.push(character),
        }
    }
    escaped
}

/// Of a label, a little on the wide side.
pub fn text_width(text: &str) -> i32 {
    text.chars().map(|character| if character >= '\u{2190}' { 122 } else { 65 }).sum::<i32>() / 10
}
