//! Writing SVG. Nothing that a user wrote ever comes here.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;
use std::sync::LazyLock;

use super::art::{Outline, Paint, Shape};

/// Outlines by character, in a box of [`GLYPH_BOX`] around the origin. `tools/glyphs` writes the file.
pub const GLYPHS_JSON: &str = include_str!("glyphs.json");
const GLYPH_BOX: f32 = 1_000.0;

static GLYPHS: LazyLock<HashMap<&str, &str>> =
    LazyLock::new(|| serde_json::from_str(GLYPHS_JSON).unwrap_or_default());

/// What every shape inherits.
pub const ROOT_ATTRIBUTES: &str = r#"role="img" fill="none" stroke-linecap="round" stroke-linejoin="round""#;

pub type Place = (f32, f32);

/// Some shapes around a place, such as a piece. Equal elements look the same.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Element {
    /// Around the origin.
    pub shapes: String,
    /// The attribute that moves them to their place.
    pub placement: String,
    /// Those that the shapes refer to.
    pub glyphs: Vec<&'static str>,
}

impl Element {
    pub fn new(shapes: &[Shape], (x, y): Place) -> Element {
        let mut element = Element { shapes: String::new(), placement: translation(x, y), glyphs: Vec::new() };
        shapes.iter().for_each(|shape| element.add(shape));
        element
    }

    pub fn markup(&self) -> String {
        format!("<g{}>{}</g>", self.placement, self.shapes)
    }

    fn add(&mut self, Shape { outline: kind, x, y, paint }: &Shape) {
        _ = match kind {
            Outline::Circle { radius } => {
                write!(self.shapes, r#"<circle cx="{x}" cy="{y}" r="{radius}"{}/>"#, attributes(paint, 1.0))
            }
            Outline::Path { path } => {
                write!(self.shapes, r#"<path d="{path}"{}{}/>"#, translation(*x, *y), attributes(paint, 1.0))
            }
            Outline::Glyph { glyph, size } => {
                let Some((name, _)) = outline(glyph) else { return };
                self.glyphs.push(name);
                let (id, scale) = (id(name), size / GLYPH_BOX);
                let paint = attributes(paint, scale);
                write!(
                    self.shapes,
                    r##"<use href="#{id}" transform="translate({x:.3} {y:.3}) scale({scale:.6})"{paint}/>"##
                )
            }
        };
    }
}

/// A whole picture.
pub struct Figure {
    /// What is the same in every position of a game.
    pub ground: Vec<Element>,
    /// From the lowest to the topmost.
    pub above_ground: Vec<Element>,
    /// The top left corner, in the board's units.
    pub corner: Place,
    /// In pixels.
    pub size: Place,
    pub pixels_per_unit: f32,
}

impl Figure {
    pub fn view_box(&self) -> String {
        let Figure { corner: (left, top), size: (width, height), pixels_per_unit, .. } = self;
        format!("{left} {top} {} {}", width / pixels_per_unit, height / pixels_per_unit)
    }

    pub fn elements(&self) -> impl Iterator<Item = &Element> + Clone {
        self.ground.iter().chain(&self.above_ground)
    }

    /// A picture of the figure's size that has only these elements.
    pub fn svg_of<'a>(&self, elements: impl IntoIterator<Item = &'a Element> + Clone) -> String {
        let used: BTreeSet<_> = elements.clone().into_iter().flat_map(|element| &element.glyphs).collect();
        let glyphs: String = used.into_iter().map(|name| definition(name)).collect();
        let body: String = elements.into_iter().map(Element::markup).collect();
        let ((width, height), view_box) = (self.size, self.view_box());
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{view_box}" {ROOT_ATTRIBUTES}><defs>{glyphs}</defs>{body}</svg>"#
        )
    }
}

/// A glyph's name and path.
pub fn outline(name: &str) -> Option<(&'static str, &'static str)> {
    GLYPHS.get_key_value(name).map(|(&name, &path)| (name, path))
}

/// What an element that has this glyph refers to.
pub fn definition(name: &str) -> String {
    outline(name).map(|(_, path)| format!(r#"<path id="{}" d="{path}"/>"#, id(name))).unwrap_or_default()
}

fn id(name: &str) -> String {
    name.chars().map(|c| format!("g{:x}", u32::from(c))).collect()
}

fn translation(x: f32, y: f32) -> String {
    if (x, y) == (0.0, 0.0) { String::new() } else { format!(r#" transform="translate({x} {y})""#) }
}

/// For a shape that is drawn at this scale. Fill and stroke each get the opacity, since `opacity` itself costs a layer.
fn attributes(paint: &Paint, scale: f32) -> String {
    let length = |length: f32| ((length / scale * 1e4).round() / 1e4).to_string();
    let opacity_of = |colour: &Option<String>| colour.as_ref().and(paint.opacity).map(|it| it.to_string());
    let attributes = [
        ("fill", paint.fill.clone()),
        ("fill-opacity", opacity_of(&paint.fill)),
        ("stroke", paint.stroke.clone()),
        ("stroke-opacity", opacity_of(&paint.stroke)),
        ("stroke-width", paint.width.map(length)),
        ("stroke-dasharray", paint.dash.map(|dash| dash.map(length).join(" "))),
    ];
    attributes.into_iter().filter_map(|(name, value)| Some(format!(r#" {name}="{}""#, value?))).collect()
}
