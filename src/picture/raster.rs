//! Scenes as pixels.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use super::{Scene, svg};

/// Large enough to stay sharp on a phone.
const PNG_SCALE: f32 = 1.5;

pub(super) fn parse(svg: &str) -> Option<Tree> {
    Tree::from_str(svg, &Options::default(), &Resolvers::default()).ok()
}

/// The picture is opaque, so its premultiplied pixels are plain ones.
pub(super) fn render(scene: &Scene, scale: f32) -> Option<Pixmap> {
    rasterise(&svg(scene), scale)
}

pub(super) fn rasterise(svg: &str, scale: f32) -> Option<Pixmap> {
    let tree = parse(svg)?;
    let mut pixels =
        Pixmap::new((tree.size().width() * scale) as u32, (tree.size().height() * scale) as u32)?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    Some(pixels)
}

pub fn png(scene: &Scene) -> Option<Vec<u8>> {
    render(scene, PNG_SCALE)?.encode_png().ok()
}
