//! The stage's picture as a file of its own, for slides and printed notes.

mod style;

use super::Options;
use super::svg::{self, Svg};
use crate::i18n::Message;
use crate::i18n::glyphs::visible;
use crate::timeline::recorder::method_of;
use crate::view::viewer::{Picture, RunView};

const MARGIN: i32 = 10;
/// Where the byte view's own drawing begins.
const INDENT: i32 = 5;

/// What a figure says below its picture.
pub enum Caption {
    /// The call chain and the narration.
    Step,
    Question(Message),
}

/// One picture for each run, top to bottom.
pub fn figure(
    title: &str,
    views: &[RunView],
    picture: Picture,
    options: &Options,
    caption: Option<&Caption>,
) -> String {
    let tells_step = matches!(caption, Some(Caption::Step));
    let (lang, width) = (options.lang, options.width as i32);
    let mut page = Page { svg: Svg::default(), width, height: MARGIN };
    let unmarked = Options { flags: Vec::new(), ..options.clone() };
    for (run, run_view) in views.iter().enumerate() {
        let summary = &run_view.summary;
        if tells_step || views.len() > 1 {
            let format = summary.format.map_or("?", |format| format.simple_name());
            let job = lang.text(&message!("ui.job", job = summary.job.name()));
            let parts = [format, &job, &lang.text(&run_view.location())];
            // A program's format and job are in its sources.
            let parts = &parts[if summary.is_program { 2 } else { 0 }..];
            page.paragraph("heading", 13, &parts.join(" · "));
        }
        let options = if run == 0 { options } else { &unmarked };
        if let Some(shuffle) = run_view.shuffle.as_ref().filter(|_| picture == Picture::Shuffle) {
            page.picture(super::shuffle::draw(shuffle, options));
        } else {
            if run_view.bytes.window.cells < run_view.bytes.total {
                page.picture(super::overview(run_view, options));
            }
            page.picture(super::bytes(run_view, options));
        }
        if tells_step {
            let chain = run_view.step.frames.iter().map(|frame| method_of(&frame.site));
            page.paragraph("note", 12, &chain.collect::<Vec<_>>().join(" › "));
            let sentences = run_view.narration().into_iter().map(|sentence| lang.text(sentence));
            page.paragraph("sentence", 16, &sentences.collect::<Vec<_>>().join(" "));
        }
    }
    if let Some(Caption::Question(question)) = caption {
        page.paragraph("sentence", 16, &lang.text(question));
    }
    let (inside, width, height) = (page.svg.into_text(), width + 2 * MARGIN, page.height + MARGIN);
    let title = svg::escape(&visible(title.as_bytes(), 200));
    style::inline(&format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"picture\" width=\"{width}\" \
         height=\"{height}\" viewBox=\"0 0 {width} {height}\"><title>{title}</title>\
         <rect class=\"paper\" width=\"{width}\" height=\"{height}\"/>\
         <g transform=\"translate({MARGIN})\">{inside}</g></svg>\n"
    ))
}

struct Page {
    svg: Svg,
    width: i32,
    height: i32,
}

impl Page {
    fn picture(&mut self, (inside, height): (String, i32)) {
        self.svg.inset(&inside, self.height, self.width, height);
        self.height += height + 4;
    }

    /// Breaks lines after a space or a wide character, and within a word only where it must.
    fn paragraph(&mut self, class: &str, size: i32, text: &str) {
        let room = (self.width - 2 * INDENT) * 12 / size;
        let mut rest = text.trim();
        while !rest.is_empty() {
            let (mut end, mut gap) = (0, None);
            for (at, character) in rest.char_indices() {
                let next = at + character.len_utf8();
                if at > 0 && svg::text_width(&rest[..next]) > room {
                    end = gap.unwrap_or(at);
                    break;
                }
                let may_break = character == ' ' || character > '\u{2e80}';
                if may_break && !rest[next..].starts_with(['，', '。', '；', '：', '、', '）'])
                {
                    gap = Some(next);
                }
                end = next;
            }
            self.svg.text(class, INDENT, self.height + size, rest[..end].trim_end());
            (self.height, rest) = (self.height + size * 7 / 5, rest[end..].trim_start());
        }
        self.height += 6;
    }
}
