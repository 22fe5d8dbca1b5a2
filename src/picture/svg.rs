//! Draws a scene.

use super::Scene;
use super::canvas::{Canvas, Figure, Place};
use super::scene::{Game, Spot};

const WOOD: &str = "#ecc98b";
const INK: &str = "#5d3a1a";
const RED: &str = "#b3261e";
const BLACK: &str = "#1f1b16";
const IVORY: &str = "#fdf3dc";
const LAST_MOVE: &str = "#1769c2";
const TAKEN_BACK: &str = "#7b3fb0";
const GRID: &str = r##"stroke="#5d3a1a" stroke-width="1.4" stroke-linecap="square" fill="none""##;
const SHADOW: &str = r##"fill="#3b2208" opacity=".3""##;

const DEFINITIONS: &str = r##"<radialGradient id="b" cx=".36" cy=".3" r=".7"><stop stop-color="#6a6a6a"/><stop offset="1" stop-color="#0d0d0d"/></radialGradient><radialGradient id="w" cx=".36" cy=".3" r=".8"><stop stop-color="#fff"/><stop offset="1" stop-color="#d3d0c8"/></radialGradient><radialGradient id="check"><stop offset=".5" stop-color="#f01e10"/><stop offset="1" stop-color="#f01e10" stop-opacity="0"/></radialGradient>"##;

struct Drawing<'a> {
    scene: &'a Scene,
    canvas: Canvas,
    /// The distance between neighbouring points, and from the outer ones to the edge.
    step: f32,
    margin: f32,
}

pub fn svg(scene: &Scene) -> String {
    figure(scene).svg()
}

pub(super) fn figure(scene: &Scene) -> Figure {
    let (step, margin) = match scene.game {
        Game::Xiangqi => (60.0, 60.0),
        Game::Chess => (68.0, 62.0),
        Game::Gomoku => {
            let step = (560.0 / scene.columns() as f32).floor();
            (step, (step / 2.0).floor() + 28.0)
        }
    };
    let mut drawing = Drawing { scene, canvas: Canvas::default(), step, margin };
    let (right, bottom) = drawing.at((scene.columns() - 1, scene.rows.len() - 1));
    let size = (right + margin, bottom + margin);
    let ground = if scene.game == Game::Chess { "#4a3526" } else { WOOD };
    drawing.canvas.add(format_args!(r#"rect width="{}" height="{}" fill="{ground}""#, size.0, size.1));
    match scene.game {
        Game::Xiangqi => drawing.xiangqi(),
        Game::Gomoku => drawing.gomoku(),
        Game::Chess => drawing.chess(),
    }
    drawing.taken_back();
    drawing.coordinates(size);
    drawing.canvas.finish(size, DEFINITIONS)
}

impl Drawing<'_> {
    fn at(&self, (column, row): Spot) -> Place {
        (self.margin + self.step * column as f32, self.margin + self.step * row as f32)
    }

    fn line(&mut self, from: Spot, to: Spot, style: &str) {
        self.canvas.line(self.at(from), self.at(to), style);
    }

    fn disc(&mut self, spot: Spot, radius: f32, style: &str) {
        let (x, y) = self.at(spot);
        self.canvas.circle((x + radius * 0.06, y + radius * 0.11), radius, SHADOW);
        self.canvas.circle((x, y), radius, style);
    }

    fn frame(&mut self, gap: f32) {
        let ((left, top), (right, bottom)) =
            (self.at((0, 0)), self.at((self.scene.columns() - 1, self.scene.rows.len() - 1)));
        let (x, y, width, height) =
            (left - gap, top - gap, right - left + 2.0 * gap, bottom - top + 2.0 * gap);
        self.canvas.add(format_args!(r#"rect x="{x}" y="{y}" width="{width}" height="{height}" fill="none" stroke="{INK}" stroke-width="3""#));
    }

    /// Four corners around a point: turned outwards they are the board's own marks, and inwards a frame.
    fn corners(&mut self, spot: Spot, (gap, arm): (f32, f32), style: &str) {
        let (x, y) = self.at(spot);
        let is_on_board = |dx: f32| {
            arm < 0.0 || (spot.0 > 0 || dx > 0.0) && (spot.0 + 1 < self.scene.columns() || dx < 0.0)
        };
        let corner = |(dx, dy): (f32, f32)| {
            format!("M{} {}v{}h{}", x + dx * gap, y + dy * (gap + arm), -dy * arm, dx * arm)
        };
        let path: String = [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)]
            .into_iter()
            .filter(|&(dx, _)| is_on_board(dx))
            .map(corner)
            .collect();
        self.canvas.add(format_args!(r#"path d="{path}" {style}"#));
    }

    fn xiangqi(&mut self) {
        self.frame(6.0);
        (0..10).for_each(|row| self.line((0, row), (8, row), GRID));
        for column in 0..9 {
            self.line((column, 0), (column, if column % 8 == 0 { 5 } else { 4 }), GRID);
            self.line((column, 5), (column, 9), GRID);
        }
        [(3, 5), (5, 3)].into_iter().for_each(|(from, to)| {
            [0, 7].into_iter().for_each(|top| self.line((from, top), (to, top + 2), GRID))
        });
        let posts = [(1, 2), (7, 2), (0, 3), (2, 3), (4, 3), (6, 3), (8, 3)];
        posts
            .into_iter()
            .flat_map(|(column, row)| [(column, row), (column, 9 - row)])
            .for_each(|post| self.corners(post, (4.0, 8.0), GRID));
        for (character, column) in ["楚", "河", "漢", "界"].into_iter().zip([1.5, 2.5, 5.5, 6.5]) {
            self.canvas.glyph(
                character,
                (self.margin + self.step * column, self.margin + self.step * 4.5),
                38.0,
                INK,
            );
        }
        self.canvas.end_ground();

        self.scene
            .checked_king
            .into_iter()
            .for_each(|king| self.canvas.circle(self.at(king), 40.0, r#"fill="url(#check)""#));
        for (spot, letter) in self.scene.pieces() {
            let colour = if letter.is_ascii_uppercase() { RED } else { BLACK };
            let character = "KABNRCPkabnrcp"
                .chars()
                .zip("帥仕相馬車炮兵將士象馬車砲卒".chars())
                .find(|&(known, _)| known == letter);
            // A piece that lies face down has no character.
            let face = if character.is_some() { IVORY } else { colour };
            self.disc(spot, 26.0, &format!(r##"fill="{face}" stroke="#8d6330" stroke-width="1.5""##));
            self.canvas.circle(
                self.at(spot),
                21.5,
                &format!(
                    r#"fill="none" stroke="{}" stroke-width="1.3""#,
                    if character.is_some() { colour } else { IVORY }
                ),
            );
            character.into_iter().for_each(|(_, character)| {
                self.canvas.glyph(&character.to_string(), self.at(spot), 33.0, colour)
            });
        }
        for &spot in &self.scene.last_move {
            self.corners(
                spot,
                (28.0, -10.0),
                &format!(r#"stroke="{LAST_MOVE}" stroke-width="3" fill="none""#),
            );
        }
    }

    fn gomoku(&mut self) {
        let last = self.scene.columns() - 1;
        self.frame(0.0);
        for index in 0..=last {
            self.line((index, 0), (index, last), GRID);
            self.line((0, index), (last, index), GRID);
        }
        let inset = if last >= 12 { 3 } else { 2 };
        let stars =
            [(inset, inset), (inset, last - inset), (last - inset, inset), (last - inset, last - inset)]
                .into_iter()
                .filter(|_| last >= 8);
        stars
            .chain(last.is_multiple_of(2).then_some((last / 2, last / 2)))
            .for_each(|star| self.canvas.circle(self.at(star), 4.0, &format!(r#"fill="{INK}""#)));
        self.canvas.end_ground();

        for (spot, letter) in self.scene.pieces() {
            self.disc(
                spot,
                self.step * 0.46,
                if letter == 'b' { r#"fill="url(#b)""# } else { r#"fill="url(#w)""# },
            );
        }
        if let [first, .., last] = self.scene.winning_line[..] {
            self.line(
                first,
                last,
                &format!(r##"stroke="#e5322d" stroke-width="{}" stroke-linecap="round""##, self.step / 8.0),
            );
        }
        self.scene
            .last_move
            .iter()
            .for_each(|&spot| self.canvas.circle(self.at(spot), self.step / 7.0, r##"fill="#e5322d""##));
    }

    fn chess(&mut self) {
        // The squares are no part of the ground, since they show the last move.
        self.canvas.end_ground();
        for spot in (0..64).map(|index| (index % 8, index / 8)) {
            let shades = if self.scene.last_move.contains(&spot) {
                ["#d3d977", "#adad45"]
            } else {
                ["#f1dcb8", "#b98c64"]
            };
            self.canvas.square(
                self.at(spot),
                self.step,
                &format!(r#"fill="{}""#, shades[(spot.0 + spot.1) % 2]),
            );
        }
        self.scene
            .checked_king
            .into_iter()
            .for_each(|king| self.canvas.circle(self.at(king), 36.0, r#"fill="url(#check)""#));
        for (spot, letter) in self.scene.pieces() {
            let figurine = super::text::figurine(letter);
            self.canvas.glyph(&format!("{figurine}#"), self.at(spot), 72.0, "#fff");
            self.canvas.glyph(&figurine.to_string(), self.at(spot), 72.0, BLACK);
        }
    }

    /// A dashed ring where the move had ended, and a dashed line back to where it began.
    fn taken_back(&mut self) {
        let style = format!(r#"stroke="{TAKEN_BACK}" stroke-width="3" stroke-dasharray="6 5" fill="none""#);
        self.scene
            .taken_back
            .last()
            .into_iter()
            .for_each(|&end| self.canvas.circle(self.at(end), self.step * 0.42, &style));
        if let [from, to] = self.scene.taken_back[..] {
            let ((x1, y1), (x2, y2)) = (self.at(from), self.at(to));
            let inset = self.step * 0.45 / (x2 - x1).hypot(y2 - y1);
            let along = |share: f32| (x1 + (x2 - x1) * share, y1 + (y2 - y1) * share);
            self.canvas.line(along(inset), along(1.0 - inset), &style);
        }
    }

    fn coordinates(&mut self, (_, height): Place) {
        const INSET: f32 = 15.0;
        let (scene, colour) = (self.scene, if self.scene.game == Game::Chess { "#f1dcb8" } else { INK });
        for column in 0..scene.columns() {
            let (x, _) = self.at((column, 0));
            self.canvas.label(&scene.column_name(column).to_string(), (x, height - INSET), 17.0, colour);
        }
        for row in 0..scene.rows.len() {
            self.canvas.label(&scene.row_number(row).to_string(), (INSET, self.at((0, row)).1), 17.0, colour);
        }
        // The files as the far side's notation counts them, from its own right.
        let files = if scene.is_flipped { "一二三四五六七八九" } else { "123456789" };
        for (column, number) in files.chars().enumerate().filter(|_| scene.game == Game::Xiangqi) {
            self.canvas.glyph(&number.to_string(), (self.at((column, 0)).0, INSET), 17.0, colour);
        }
    }
}
