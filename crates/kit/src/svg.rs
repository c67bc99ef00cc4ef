//! A small SVG writer. A picture has its own background, so it reads on light and dark pages.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use super::{Cell, Ink};

/// A position in pixels from the top left of the drawing.
pub type Point = (f64, f64);

const MARGIN: f64 = 20.0;
const HEADING: f64 = 34.0;
const CAPTION_LINE: f64 = 20.0;
/// A generous guess at the width of a caption's average character.
const CHARACTER: f64 = 7.0;

/// Which part of a label stands at its position.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// A picture: a heading, a drawing, and captions below it.
pub struct Svg {
    heading: String,
    size: Point,
    body: String,
    caption_lines: usize,
}

impl Svg {
    /// An empty picture whose drawing has that width and height.
    pub fn new(heading: &str, (width, height): Point) -> Self {
        let width = width.max(540.0).max(heading.chars().count() as f64 * 9.5);
        Self {
            heading: escape(heading),
            size: (width, height),
            body: String::new(),
            caption_lines: 0,
        }
    }

    /// A filled rectangle.
    pub fn rect(&mut self, (x, y): Point, (width, height): Point, ink: Ink) {
        let fill = ink.hex();
        self.add(format_args!(
            r#"<rect x="{x:.0}" y="{y:.0}" width="{width:.0}" height="{height:.0}" fill="{fill}"/>"#
        ));
    }

    /// The cells of a grid as filled squares, `pitch` apart. Large ones get a gap between them.
    pub fn squares(&mut self, cells: impl IntoIterator<Item = Cell>, pitch: usize, ink: Ink) {
        let side = pitch - usize::from(pitch >= 8);
        let mut path = String::new();
        for (row, column) in cells {
            let _ = write!(path, "M{} {}h{side}v{side}h-{side}z", column * pitch, row * pitch);
        }
        if !path.is_empty() {
            self.add(format_args!(r#"<path d="{path}" fill="{}"/>"#, ink.hex()));
        }
    }

    /// A disc with a rim.
    pub fn disc(&mut self, (x, y): Point, radius: f64, fill: Ink, rim: Ink) {
        let (fill, rim, rim_width) = (fill.hex(), rim.hex(), (radius / 6.0).min(2.0));
        self.add(format_args!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}" stroke="{rim}" stroke-width="{rim_width:.1}"/>"#
        ));
    }

    /// A line through `points`, solid or dotted.
    pub fn line(&mut self, points: &[Point], width: f64, ink: Ink, dotted: bool) {
        let points: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        let dots = if dotted {
            format!(r#" stroke-dasharray="0.1 {:.1}""#, width * 1.8)
        } else {
            String::new()
        };
        self.add(format_args!(
            r#"<polyline points="{}" fill="none" stroke="{}" stroke-width="{width:.1}"{dots}/>"#,
            points.join(" "),
            ink.hex()
        ));
    }

    /// Text, centred on `y`.
    pub fn label(
        &mut self,
        (x, y): Point,
        anchor: Anchor,
        size: f64,
        ink: Ink,
        text: impl Display,
    ) {
        let anchor = ["start", "middle", "end"][anchor as usize];
        self.add(format_args!(
            r#"<text x="{x:.1}" y="{:.1}" text-anchor="{anchor}" font-size="{size:.0}" fill="{}">{}</text>"#,
            y + size * 0.35,
            ink.hex(),
            escape(&text.to_string())
        ));
    }

    /// Adds a paragraph below the drawing, after a swatch if it explains a colour.
    pub fn caption(&mut self, swatch: Option<Ink>, text: &str) {
        let indent = if swatch.is_some() { 20.0 } else { 0.0 };
        let columns = ((self.size.0 - indent) / CHARACTER) as usize;
        for (index, line) in super::wrapped(text, columns).lines().enumerate() {
            self.caption_lines += 1;
            let y = self.size.1 + CAPTION_LINE * self.caption_lines as f64;
            if let (0, Some(ink)) = (index, swatch) {
                self.rect((0.0, y - 6.0), (12.0, 12.0), ink);
            }
            self.label((indent, y), Anchor::Start, 13.0, Ink::Dark, line);
        }
    }

    /// Makes what `draw` adds appear at step `step` of `steps`, in a loop. Each round opens on
    /// the finished picture, which is also what a viewer that does not animate shows.
    pub fn appear(&mut self, step: usize, steps: usize, draw: impl FnOnce(&mut Self)) {
        const HOLD: f64 = 3.0;
        let play = (0.5 * steps as f64).min(10.0);
        let whole = HOLD + play;
        let (hide, show) = (HOLD / whole, (HOLD + play * step as f64 / (steps + 1) as f64) / whole);
        self.add(format_args!(
            r#"<g><animate attributeName="opacity" calcMode="discrete" values="1;0;1" keyTimes="0;{hide:.4};{show:.4}" dur="{whole}s" repeatCount="indefinite"/>"#
        ));
        draw(self);
        self.add("</g>");
    }

    /// Writes the document.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { heading, body, .. } = self;
        let width = (self.size.0 + 2.0 * MARGIN).ceil();
        let captions = CAPTION_LINE * self.caption_lines as f64;
        let height = (HEADING + self.size.1 + captions + 2.0 * MARGIN).ceil();
        let (paper, dark, top) = (Ink::Paper.hex(), Ink::Dark.hex(), MARGIN + HEADING);
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" stroke-linecap="round" stroke-linejoin="round">
<title>{heading}</title>
<rect width="{width}" height="{height}" rx="8" fill="{paper}"/>
<text x="{MARGIN}" y="34" font-size="17" font-weight="bold" fill="{dark}">{heading}</text>
<g transform="translate({MARGIN} {top})">
{body}</g>
</svg>"#
        )
    }

    fn add(&mut self, element: impl Display) {
        let _ = writeln!(self.body, "{element}");
    }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[test]
fn text_stays_text() {
    let mut svg = Svg::new("<script>", (10.0, 10.0));
    svg.caption(None, "a & <b>");
    let mut document = Vec::new();
    svg.write(&mut document).unwrap();
    let document = String::from_utf8(document).unwrap();
    assert!(document.contains("<title>&lt;script&gt;</title>"));
    assert!(document.contains(">a &amp; &lt;b&gt;</text>"));
}
