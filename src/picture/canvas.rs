//! Writing SVG. Nothing that a user wrote ever comes here.

use std::collections::{BTreeSet, HashMap};
use std::fmt::{Arguments, Write};
use std::sync::LazyLock;

/// Outlines by character, in a box of [`GLYPH_BOX`] around the origin. `tools/glyphs` writes the file.
pub const GLYPHS_JSON: &str = include_str!("glyphs.json");
const GLYPH_BOX: f32 = 1_000.0;

static GLYPHS: LazyLock<HashMap<&str, &str>> =
    LazyLock::new(|| serde_json::from_str(GLYPHS_JSON).unwrap_or_default());

pub type Place = (f32, f32);

#[derive(Default)]
pub struct Canvas {
    body: String,
    used_glyphs: BTreeSet<&'static str>,
}

impl Canvas {
    /// Adds an element without children, from its name and attributes.
    pub fn add(&mut self, element: Arguments) {
        _ = write!(self.body, "<{element}/>");
    }

    pub fn circle(&mut self, (x, y): Place, radius: f32, style: &str) {
        self.add(format_args!(r#"circle cx="{x}" cy="{y}" r="{radius}" {style}"#));
    }

    pub fn square(&mut self, (x, y): Place, side: f32, style: &str) {
        self.add(format_args!(
            r#"rect x="{}" y="{}" width="{side}" height="{side}" {style}"#,
            x - side / 2.0,
            y - side / 2.0
        ));
    }

    pub fn line(&mut self, (x1, y1): Place, (x2, y2): Place, style: &str) {
        self.add(format_args!(r#"path d="M{x1} {y1}L{x2} {y2}" {style}"#));
    }

    pub fn glyph(&mut self, name: &str, (x, y): Place, size: f32, colour: &str) {
        if let Some((name, _)) = GLYPHS.get_key_value(name) {
            self.used_glyphs.insert(name);
            self.add(format_args!(
                r##"use href="#{}" transform="translate({x} {y}) scale({})" fill="{colour}""##,
                id(name),
                size / GLYPH_BOX
            ));
        }
    }

    /// Letters and digits, centred.
    pub fn label(&mut self, text: &str, (x, y): Place, size: f32, colour: &str) {
        let advance = size * 0.56;
        for (index, character) in text.split_inclusive(|_| true).enumerate() {
            self.glyph(
                character,
                (x + advance * (index as f32 - (text.len() - 1) as f32 / 2.0), y),
                size,
                colour,
            );
        }
    }

    pub fn finish(self, (width, height): Place, definitions: &str) -> String {
        let glyphs: String = self
            .used_glyphs
            .iter()
            .map(|name| format!(r#"<path id="{}" d="{}"/>"#, id(name), GLYPHS[name]))
            .collect();
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img"><defs>{definitions}{glyphs}</defs>{}</svg>"#,
            self.body
        )
    }
}

fn id(name: &str) -> String {
    name.chars().map(|c| format!("g{:x}", u32::from(c))).collect()
}
