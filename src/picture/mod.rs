//! Boards for people to look at. Pure. A position becomes a plain [`Scene`], and each output draws that.
//!
//! Characters are drawn from outlines, so neither the server nor the viewer needs a font.

mod animation;
mod art;
mod canvas;
mod ground;
mod palette;
mod raster;
mod repaint;
mod scene;
mod sheet;
mod svg;
mod text;

pub use animation::{MOST_FRAMES, gif};
pub use canvas::GLYPHS_JSON;
pub use raster::png;
pub use scene::Scene;
pub use sheet::Sheet;
pub use svg::svg;
pub use text::text;
