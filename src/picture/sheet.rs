//! Diagrams for one HTML page, which draws each board, piece and glyph once and refers to it from then on.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use super::Scene;
use super::canvas::{Element, ROOT_ATTRIBUTES, definition};
use super::ground::Surface;
use super::svg::figure;

/// Remembers what the page has so far. That is bounded by the art, however many diagrams there are.
#[derive(Default)]
pub struct Sheet {
    glyphs: HashSet<&'static str>,
    /// The number of each group of shapes, by its markup.
    groups: HashMap<String, usize>,
}

impl Sheet {
    /// An `svg` element for printing. It needs the sheet's earlier diagrams on the same page.
    pub fn diagram(&mut self, scene: &Scene) -> String {
        let figure = figure(scene, Surface::Paper);
        let glyphs = figure.elements().flat_map(|element| &element.glyphs);
        let mut new: String =
            glyphs.filter(|name| self.glyphs.insert(name)).map(|name| definition(name)).collect();
        let mut body = String::new();
        let mut stamp = |shapes: String, placement: &str| {
            let next = self.groups.len();
            let number = self.groups.entry(shapes).or_insert_with_key(|shapes| {
                _ = write!(new, r#"<g id="s{next}">{shapes}</g>"#);
                next
            });
            _ = write!(body, r##"<use href="#s{number}"{placement}/>"##);
        };
        stamp(figure.ground.iter().map(Element::markup).collect(), "");
        figure.above_ground.iter().for_each(|element| stamp(element.shapes.clone(), &element.placement));
        let definitions = if new.is_empty() { new } else { format!("<defs>{new}</defs>") };
        format!(r#"<svg viewBox="{}" {ROOT_ATTRIBUTES}>{definitions}{body}</svg>"#, figure.view_box())
    }
}
