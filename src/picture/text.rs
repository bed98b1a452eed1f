//! Words as outlines of DejaVu Sans, which is built into the program.

use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::scene::{Anchor, Text};

/// In units of the font's size.
const DIGIT_HEIGHT: f32 = 0.73;

static FONT: LazyLock<Face> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the built-in font is sound"));

/// Each letter's glyph, and how far it moves the pen.
fn glyphs(words: &str) -> impl Iterator<Item = (GlyphId, f32)> {
    let glyphs = words.chars().map(|letter| FONT.glyph_index(letter).unwrap_or_default());
    glyphs.map(|glyph| (glyph, FONT.glyph_hor_advance(glyph).unwrap_or(0).into()))
}

/// The largest size, up to `size`, at which the words are no wider than `room`.
pub fn size_to_fit(words: &str, size: f32, room: f32) -> f32 {
    let width: f32 = glyphs(words).map(|(_, advance)| advance).sum();
    size.min(room * f32::from(FONT.units_per_em()) / width)
}

/// A number with a true minus sign.
pub fn signed(number: i64) -> String {
    number.to_string().replace('-', "\u{2212}")
}

pub fn outline(&Text { ref words, at: (x, y), anchor, size, .. }: &Text) -> Option<Path> {
    let mut pen = Pen { path: PathBuilder::new(), left: 0.0 };
    for (glyph, advance) in glyphs(words) {
        FONT.outline_glyph(glyph, &mut pen);
        pen.left += advance;
    }
    let (share_before, degrees) = match anchor {
        Anchor::Start => (0.0, 0.0),
        Anchor::Middle => (0.5, 0.0),
        Anchor::End => (1.0, 0.0),
        Anchor::Upright => (0.5, -90.0),
    };
    let em = f32::from(FONT.units_per_em());
    let place = Transform::from_translate(-share_before * pen.left, -DIGIT_HEIGHT * em / 2.0)
        .post_scale(size / em, -size / em)
        .post_rotate(degrees)
        .post_translate(x, y);
    pen.path.finish()?.transform(place)
}

struct Pen {
    path: PathBuilder,
    left: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x1, y1, self.left + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + x1, y1, self.left + x2, y2, self.left + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
