//! The boards and pieces as `src/web/art.json` describes them, for these pictures and the web page alike.
//!
//! One unit is the distance between two points, and the top left point is the origin.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::scene::Game;

pub static ART: LazyLock<Art> =
    LazyLock::new(|| serde_json::from_str(include_str!("../web/art.json")).unwrap_or_default());

#[derive(Default, Deserialize)]
pub struct Art {
    boards: Boards,
    pub strokes: Strokes,
}

#[derive(Default, Deserialize)]
struct Boards {
    xiangqi: BoardArt,
    gomoku: BoardArt,
    chess: BoardArt,
}

impl Art {
    pub fn board(&self, game: Game) -> &BoardArt {
        match game {
            Game::Xiangqi => &self.boards.xiangqi,
            Game::Gomoku => &self.boards.gomoku,
            Game::Chess => &self.boards.chess,
        }
    }
}

#[derive(Default, Deserialize)]
pub struct BoardArt {
    pub lowest_rank: usize,
    pub background: String,
    /// From the outer points to the edge, where it has no labels.
    pub margin: f32,
    pub labels: Labels,
    pub ground: Vec<Shape>,
    /// For a board whose size varies.
    pub grid: Option<Grid>,
    /// By FEN letter.
    pub pieces: HashMap<char, Piece>,
    pub looks: HashMap<String, Vec<Shape>>,
    pub marks: Marks,
}

#[derive(Default, Deserialize)]
pub struct Labels {
    /// As a share of the number of columns.
    pub size: f32,
    pub fill: String,
    /// The numerals of the first and the second side, from the first side's left.
    pub files: Option<[String; 2]>,
}

#[derive(Deserialize)]
pub struct Grid {
    pub stroke: String,
    pub width: f32,
    pub frame_width: f32,
    pub star_radius: f32,
    /// The first that fits the board is used.
    pub stars: Vec<Stars>,
}

#[derive(Deserialize)]
pub struct Stars {
    pub from_size: usize,
    pub inset: usize,
}

#[derive(Deserialize)]
pub struct Piece {
    pub side: usize,
    pub look: String,
    /// What `$` stands for in its look.
    #[serde(default)]
    pub glyph: String,
}

/// Each is drawn around a point.
#[derive(Default, Deserialize)]
pub struct Marks {
    pub last_under: Vec<Shape>,
    pub last_over: Vec<Shape>,
    pub check: Vec<Shape>,
    pub undone: Vec<Shape>,
}

#[derive(Default, Deserialize)]
pub struct Strokes {
    pub undone: Paint,
    pub five: Paint,
}

#[derive(Clone, Deserialize)]
pub struct Shape {
    #[serde(flatten)]
    pub outline: Outline,
    #[serde(default)]
    pub x: f32,
    #[serde(default)]
    pub y: f32,
    #[serde(flatten)]
    pub paint: Paint,
}

#[derive(Clone, Deserialize)]
#[serde(untagged)]
pub enum Outline {
    Circle { radius: f32 },
    Path { path: String },
    Glyph { glyph: String, size: f32 },
}

#[derive(Clone, Default, Deserialize)]
pub struct Paint {
    pub fill: Option<String>,
    pub stroke: Option<String>,
    pub width: Option<f32>,
    pub dash: Option<[f32; 2]>,
    pub opacity: Option<f32>,
}

impl Shape {
    pub fn path(path: String, paint: Paint) -> Shape {
        Shape { outline: Outline::Path { path }, x: 0.0, y: 0.0, paint }
    }

    /// A text of narrow characters or a single wide one, centred on the origin.
    pub fn label(text: &str, size: f32, paint: &Paint) -> Vec<Shape> {
        const ADVANCE: f32 = 0.56;
        let middle = (text.chars().count() as f32 - 1.0) / 2.0;
        let character = |(index, character): (usize, char)| Shape {
            outline: Outline::Glyph { glyph: character.into(), size },
            x: (index as f32 - middle) * ADVANCE * size,
            y: 0.0,
            paint: paint.clone(),
        };
        text.chars().enumerate().map(character).collect()
    }

    /// As it is printed: not at all if it is a shadow or a gleam, and a disc with an edge that stays visible.
    pub fn on_paper(mut self) -> Option<Shape> {
        const THINNEST_EDGE: f32 = 0.05;
        if matches!(self.outline, Outline::Circle { .. }) && self.paint.fill.is_some() {
            self.paint.width = self.paint.width.map(|width| width.max(THINNEST_EDGE));
        }
        self.paint.opacity.is_none().then_some(self)
    }

    /// The shape of a look, as a piece with this glyph has it.
    pub fn with_glyph(&self, own: &str) -> Shape {
        let mut shape = self.clone();
        if let Outline::Glyph { glyph, .. } = &mut shape.outline {
            *glyph = glyph.replace('$', own);
        }
        shape
    }
}

impl Paint {
    pub fn filled(colour: &str) -> Paint {
        Paint { fill: Some(colour.to_owned()), ..Paint::default() }
    }

    pub fn stroked(colour: &str, width: f32) -> Paint {
        Paint { stroke: Some(colour.to_owned()), width: Some(width), ..Paint::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::Scene;
    use crate::picture::canvas::outline;
    use crate::rules::{GameHistory, Setup, Variant};

    #[test]
    fn every_piece_of_every_game_has_its_look_and_glyphs() {
        for variant in Variant::ALL {
            let scene = Scene::new(&GameHistory::new(Setup { variant, ..Setup::default() }).unwrap(), false);
            let art = scene.art();
            assert!(
                art.pieces.len() >= 2 && scene.pieces().all(|(_, letter)| art.pieces.contains_key(&letter))
            );
            let looks = art
                .pieces
                .values()
                .flat_map(|piece| art.looks[&piece.look].iter().map(|it| it.with_glyph(&piece.glyph)));
            for shape in looks.chain(art.ground.clone()) {
                if let Outline::Glyph { glyph, .. } = shape.outline {
                    assert!(outline(&glyph).is_some(), "{glyph}");
                }
            }
        }
    }
}
