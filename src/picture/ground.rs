//! The empty board with its labels. These always stand beside it, where no piece can hide them.

use super::Scene;
use super::art::{Grid, Outline, Paint, Shape};
use super::canvas::{Element, Figure, Place};
use super::scene::Game;

/// In sizes of the labels: how much wider they make an edge, and how far from it their centres are.
const LABEL_BAND: f32 = 1.2;
const LABEL_INSET: f32 = 0.7;

/// Makes a board some 600 pixels wide, with its points on whole pixels.
const PIXELS_ACROSS: f32 = 560.0;

const CHESS_FRAME: f32 = 0.04;

const ORIGIN: Place = (0.0, 0.0);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Surface {
    Screen,
    /// Without wood or shadows, which a printer turns to grey.
    Paper,
}

/// The texts along three edges, from the left or from the top. An edge without labels has none.
struct Edges {
    top: Vec<String>,
    left: Vec<String>,
    bottom: Vec<String>,
}

impl Edges {
    fn of(scene: &Scene) -> Edges {
        let texts = |numerals: Vec<char>| numerals.into_iter().map(String::from).collect();
        match scene.numerals() {
            Some([far, near]) => Edges { top: texts(far), left: Vec::new(), bottom: texts(near) },
            None => Edges {
                top: Vec::new(),
                left: (0..scene.rows.len()).map(|row| scene.row_number(row).to_string()).collect(),
                bottom: (0..scene.columns()).map(|column| scene.column_name(column).into()).collect(),
            },
        }
    }
}

/// A figure with nothing above its ground.
pub fn empty_board(scene: &Scene, surface: Surface) -> Figure {
    let (art, edges, columns) = (scene.art(), Edges::of(scene), scene.columns() as f32);
    // A diagram is printed small, so its labels need to be larger.
    let label_size = art.labels.size * columns * if surface == Surface::Paper { 1.5 } else { 1.0 };
    let pixels_per_unit = (PIXELS_ACROSS / columns).floor();
    let frame = if scene.game == Game::Chess { 2.0 * CHESS_FRAME } else { 0.0 };
    let margin = |labels: &[String]| {
        let band = if labels.is_empty() { 0.0 } else { LABEL_BAND * label_size };
        ((art.margin + frame + band) * pixels_per_unit).round() / pixels_per_unit
    };
    let (left, top) = (-margin(&edges.left), -margin(&edges.top));
    let (right, bottom) =
        (columns - 1.0 + margin(&[]), scene.rows.len() as f32 - 1.0 + margin(&edges.bottom));

    let mut shapes = Vec::new();
    if surface == Surface::Screen {
        // It reaches beyond the edges, which rounding could otherwise leave translucent.
        let beyond = format!("M{} {}H{}V{}H{0}z", left - 1.0, top - 1.0, right + 1.0, bottom + 1.0);
        shapes.push(Shape::path(beyond, Paint::filled(&art.background)));
    }
    shapes.extend(art.ground.iter().cloned());
    if scene.game == Game::Chess {
        // The light squares are the background, and would run into the margin.
        let frame = format!("M-0.5 -0.5h{columns}v{columns}h-{columns}z");
        shapes.push(Shape::path(frame, Paint::stroked(&art.labels.fill, CHESS_FRAME)));
    }
    shapes.extend(art.grid.iter().flat_map(|grid| grid_of(grid, scene.columns())));

    let (mut ground, paint) = (vec![Element::new(&shapes, ORIGIN)], Paint::filled(&art.labels.fill));
    let inset = LABEL_INSET * label_size;
    let mut label = |texts: &[String], place: &dyn Fn(f32) -> Place| {
        let element = |(index, text): (usize, &String)| {
            Element::new(&Shape::label(text, label_size, &paint), place(index as f32))
        };
        ground.extend(texts.iter().enumerate().map(element));
    };
    label(&edges.top, &|column| (column, top + inset));
    label(&edges.left, &|row| (left + inset, row));
    label(&edges.bottom, &|column| (column, bottom - inset));

    let size = (((right - left) * pixels_per_unit).round(), ((bottom - top) * pixels_per_unit).round());
    Figure { ground, above_ground: Vec::new(), corner: (left, top), size, pixels_per_unit }
}

fn grid_of(grid: &Grid, size: usize) -> Vec<Shape> {
    let last = size - 1;
    let lines = (1..last).map(|index| format!("M0 {index}H{last}M{index} 0V{last}")).collect();
    let mut shapes = vec![
        Shape::path(lines, Paint::stroked(&grid.stroke, grid.width)),
        Shape::path(format!("M0 0H{last}V{last}H0z"), Paint::stroked(&grid.stroke, grid.frame_width)),
    ];
    let insets = grid
        .stars
        .iter()
        .find(|stars| stars.from_size <= size)
        .map(|stars| [stars.inset, last - stars.inset]);
    let corners =
        insets.into_iter().flat_map(|[near, far]| [(near, near), (near, far), (far, near), (far, far)]);
    shapes.extend(corners.chain(last.is_multiple_of(2).then_some((last / 2, last / 2))).map(
        |(column, row)| Shape {
            outline: Outline::Circle { radius: grid.star_radius },
            x: column as f32,
            y: row as f32,
            paint: Paint::filled(&grid.stroke),
        },
    ));
    shapes
}
