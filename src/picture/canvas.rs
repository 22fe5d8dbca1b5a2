//! Writing SVG. Nothing that a user wrote ever comes here.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Arguments;
use std::sync::LazyLock;

/// Outlines by character, in a box of [`GLYPH_BOX`] around the origin. `tools/glyphs` writes the file.
pub const GLYPHS_JSON: &str = include_str!("glyphs.json");
const GLYPH_BOX: f32 = 1_000.0;

static GLYPHS: LazyLock<HashMap<&str, &str>> =
    LazyLock::new(|| serde_json::from_str(GLYPHS_JSON).unwrap_or_default());

pub type Place = (f32, f32);

/// One shape. Equal elements look the same.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Element {
    markup: String,
    /// The outline that the markup refers to.
    glyph: Option<&'static str>,
}

#[derive(Default)]
pub struct Canvas {
    elements: Vec<Element>,
    ground: usize,
}

/// A finished canvas.
pub struct Figure {
    /// From the lowest to the topmost.
    elements: Vec<Element>,
    /// How many of them are the [ground](Canvas::end_ground).
    ground: usize,
    size: Place,
    definitions: &'static str,
}

impl Canvas {
    /// Adds an element without children, from its name and attributes.
    pub fn add(&mut self, element: Arguments) {
        self.elements.push(Element { markup: format!("<{element}/>"), glyph: None });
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
            let markup = format!(
                r##"<use href="#{}" transform="translate({x} {y}) scale({})" fill="{colour}"/>"##,
                id(name),
                size / GLYPH_BOX
            );
            self.elements.push(Element { markup, glyph: Some(name) });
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

    /// Declares that what has been drawn so far is opaque, and the same in every position of a game.
    pub fn end_ground(&mut self) {
        self.ground = self.elements.len();
    }

    pub fn finish(self, size: Place, definitions: &'static str) -> Figure {
        Figure { elements: self.elements, ground: self.ground, size, definitions }
    }
}

impl Figure {
    pub fn svg(&self) -> String {
        self.svg_of(&self.elements)
    }

    pub fn ground(&self) -> &[Element] {
        &self.elements[..self.ground]
    }

    pub fn above_ground(&self) -> &[Element] {
        &self.elements[self.ground..]
    }

    /// A picture of the figure's size that has only these elements.
    pub fn svg_of(&self, elements: &[Element]) -> String {
        let Figure { size: (width, height), definitions, .. } = self;
        let used_glyphs: BTreeSet<_> = elements.iter().filter_map(|element| element.glyph).collect();
        let glyphs: String = used_glyphs
            .iter()
            .map(|name| format!(r#"<path id="{}" d="{}"/>"#, id(name), GLYPHS[name]))
            .collect();
        let body: String = elements.iter().map(|element| element.markup.as_str()).collect();
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img"><defs>{definitions}{glyphs}</defs>{body}</svg>"#
        )
    }
}

fn id(name: &str) -> String {
    name.chars().map(|c| format!("g{:x}", u32::from(c))).collect()
}
