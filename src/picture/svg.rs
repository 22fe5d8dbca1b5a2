//! Draws a scene: its pieces and marks, on the empty board.

use super::Scene;
use super::art::{ART, Paint, Shape};
use super::canvas::{Element, Figure, Place};
use super::ground::{Surface, empty_board};
use super::scene::Spot;

/// Of the number on a stone of the first side and of the second.
const NUMBER_COLOURS: [&str; 2] = ["#ffffff", "#000000"];

pub fn svg(scene: &Scene) -> String {
    let figure = figure(scene, Surface::Screen);
    figure.svg_of(figure.elements())
}

pub(super) fn figure(scene: &Scene, surface: Surface) -> Figure {
    let (marks, mut elements) = (&scene.art().marks, Vec::new());
    elements.extend(marked(&marks.last_under, &scene.last_move));
    elements.extend(marked(&marks.check, scene.checked_king.as_slice()));
    elements.extend(scene.pieces().filter_map(|(spot, letter)| piece(scene, spot, letter, surface)));
    // These marks would hide the numbers, which tell the same.
    if scene.numbered.is_empty() {
        if let [first, .., last] = scene.winning_line[..] {
            elements.push(line(place(first), place(last), &ART.strokes.five));
        }
        elements.extend(marked(&marks.last_over, &scene.last_move));
    }
    elements.extend((1..).zip(&scene.numbered).filter_map(|(count, &spot)| number(scene, spot, count)));
    elements.extend(marked(&marks.undone, scene.taken_back.last().copied().as_slice()));
    if let [from, to] = scene.taken_back[..] {
        elements.push(line_between(place(from), place(to), &ART.strokes.undone));
    }
    Figure { above_ground: elements, ..empty_board(scene, surface) }
}

fn place((column, row): Spot) -> Place {
    (column as f32, row as f32)
}

fn marked(mark: &[Shape], spots: &[Spot]) -> Vec<Element> {
    spots.iter().filter(|_| !mark.is_empty()).map(|&spot| Element::new(mark, place(spot))).collect()
}

fn piece(scene: &Scene, spot: Spot, letter: char, surface: Surface) -> Option<Element> {
    let piece = scene.art().pieces.get(&letter)?;
    let look = scene.art().looks.get(&piece.look)?.iter().map(|shape| shape.with_glyph(&piece.glyph));
    let shapes: Vec<_> = match surface {
        Surface::Screen => look.collect(),
        Surface::Paper => look.filter_map(Shape::on_paper).collect(),
    };
    Some(Element::new(&shapes, place(spot)))
}

fn number(scene: &Scene, (column, row): Spot, count: usize) -> Option<Element> {
    let colour = NUMBER_COLOURS.get(scene.art().pieces.get(&scene.rows[row][column])?.side)?;
    let bold = Paint { fill: Some((*colour).to_owned()), ..Paint::stroked(colour, 0.02) };
    let size = if count < 100 { 0.6 } else { 0.46 };
    Some(Element::new(&Shape::label(&count.to_string(), size, &bold), place((column, row))))
}

fn line((x1, y1): Place, (x2, y2): Place, paint: &Paint) -> Element {
    Element::new(&[Shape::path(format!("M0 0L{} {}", x2 - x1, y2 - y1), paint.clone())], (x1, y1))
}

/// It stops short of the pieces at its ends.
fn line_between((x1, y1): Place, (x2, y2): Place, paint: &Paint) -> Element {
    let inset = 0.45 / (x2 - x1).hypot(y2 - y1);
    let along = |share: f32| (x1 + (x2 - x1) * share, y1 + (y2 - y1) * share);
    line(along(inset), along(1.0 - inset), paint)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::raster::render;
    use crate::picture::text;
    use crate::rules::{GameHistory, Notation, Setup};

    fn start(is_flipped: bool, notation: Notation) -> Scene {
        Scene::new(&GameHistory::new(Setup::default()).unwrap(), is_flipped).with_notation(notation)
    }

    /// The labels in the order in which they are drawn: top, left and bottom.
    fn labels(scene: &Scene) -> String {
        figure(scene, Surface::Screen).ground[1..]
            .iter()
            .flat_map(|label| label.glyphs.iter().copied())
            .collect()
    }

    #[test]
    fn each_side_has_the_files_of_its_notation_on_its_own_edge() {
        assert_eq!(labels(&start(false, Notation::Chinese)), "123456789九八七六五四三二一");
        assert_eq!(labels(&start(true, Notation::Traditional)), "一二三四五六七八九987654321");
        assert_eq!(labels(&start(false, Notation::Wxf)), "123456789987654321");
        assert_eq!(labels(&start(false, Notation::Iccs)), "9876543210abcdefghi");
        assert_eq!(labels(&start(true, Notation::Iccs)), "0123456789ihgfedcba");

        let board = text(&start(false, Notation::Chinese), false);
        assert!(
            board.starts_with("   １ ２ ３") && board.contains("\n   九 八 七 六 五 四 三 二 一\n"),
            "{board}"
        );
    }

    #[test]
    fn the_sides_of_xiangqi_differ_in_greyscale() {
        let scene = start(false, Notation::Chinese);
        let (figure, pixels) = (figure(&scene, Surface::Screen), render(&scene, 1.0).unwrap());
        // Over the whole disc, from 0 to 255.
        let brightness_of_chariot = |row: f32| {
            let [x, y] = [-figure.corner.0, row - figure.corner.1]
                .map(|units| (units * figure.pixels_per_unit) as i32);
            let square = (-26..=26).flat_map(|dx| (-26..=26).map(move |dy| (dx, dy)));
            let disc = square.filter(|(dx, dy)| dx * dx + dy * dy <= 26 * 26);
            let colours = disc.map(|(dx, dy)| pixels.pixel((x + dx) as u32, (y + dy) as u32).unwrap());
            let greys: Vec<_> = colours
                .map(|it| {
                    0.3 * f32::from(it.red()) + 0.6 * f32::from(it.green()) + 0.1 * f32::from(it.blue())
                })
                .collect();
            greys.iter().sum::<f32>() / greys.len() as f32
        };
        let [red, black] = [9.0, 0.0].map(brightness_of_chariot);
        assert!(red > black + 64.0, "{red} against {black}");
    }
}
