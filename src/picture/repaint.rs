//! Draws one scene of a game after another, and of each only what differs from the one before.
//!
//! Elements are drawn whole and in their usual place, never clipped or shifted, so the pixels are exactly those
//! of a full [`render`](super::raster::render).

use std::collections::HashMap;

use resvg::tiny_skia::{IntRect, Pixmap, Transform};
use resvg::usvg::Tree;

use super::Scene;
use super::canvas::{Element, Figure};
use super::ground::Surface;
use super::raster::{parse, rasterise};
use super::svg::figure;

/// How many pixels beyond its outline the smoothed edge of a shape can reach.
const FRINGE: f32 = 1.0;

/// An element that is ready to be drawn.
struct Layer {
    tree: Tree,
    /// The pixels that it can touch.
    area: IntRect,
}

pub struct Repainter {
    transform: Transform,
    ground: Pixmap,
    pixels: Pixmap,
    /// What the last scene had above the ground. `None` before the first.
    layers: Option<HashMap<Element, Layer>>,
}

impl Repainter {
    /// For the scenes that have the same board as this one.
    pub fn new(scene: &Scene, scale: f32) -> Option<Repainter> {
        let figure = figure(scene, Surface::Screen);
        let ground = rasterise(&figure.svg_of(&figure.ground), scale)?;
        let transform = Transform::from_scale(scale, scale);
        Some(Repainter { transform, pixels: ground.clone(), ground, layers: None })
    }

    /// The areas that may have changed, which can overlap, and pixels that are true only within those areas.
    pub fn repaint(&mut self, scene: &Scene) -> Option<(Vec<IntRect>, &Pixmap)> {
        let figure = figure(scene, Surface::Screen);
        let mut changed = if self.layers.is_none() { vec![self.whole()?] } else { Vec::new() };
        let (mut earlier, mut layers) = (self.layers.take().unwrap_or_default(), HashMap::new());
        for element in &figure.above_ground {
            if let Some((element, layer)) = earlier.remove_entry(element) {
                layers.insert(element, layer);
            } else {
                let layer = self.layer(&figure, element)?;
                changed.push(layer.area);
                layers.insert(element.clone(), layer);
            }
        }
        changed.extend(earlier.values().map(|gone| gone.area));

        self.pixels.data_mut().copy_from_slice(self.ground.data());
        for layer in figure.above_ground.iter().map(|element| &layers[element]) {
            if changed.iter().any(|area| area.intersect(&layer.area).is_some()) {
                resvg::render(&layer.tree, self.transform, &mut self.pixels.as_mut());
            }
        }
        self.layers = Some(layers);
        Some((changed, &self.pixels))
    }

    fn whole(&self) -> Option<IntRect> {
        IntRect::from_xywh(0, 0, self.ground.width(), self.ground.height())
    }

    fn layer(&self, figure: &Figure, element: &Element) -> Option<Layer> {
        let tree = parse(&figure.svg_of([element]))?;
        let whole = self.whole()?;
        let area = || {
            let outline = tree.root().layer_bounding_box()?.to_rect().transform(self.transform)?;
            outline.outset(FRINGE, FRINGE)?.round_out()?.intersect(&whole)
        };
        let area = area().unwrap_or(whole);
        Some(Layer { tree, area })
    }
}
