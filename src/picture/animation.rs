//! A game as an animated GIF. All frames share one palette, so nothing flickers, and each holds only what changed.

use std::sync::atomic::{AtomicBool, Ordering};

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use resvg::tiny_skia::{IntRect, Pixmap};

use super::Scene;
use super::palette::{Colour, Palette, TRANSPARENT, colour};
use super::raster::render;
use super::repaint::Repainter;
use crate::rules::{Board, GameHistory, History, Notation};

/// A longer game is shown in even steps of several plies.
pub const MOST_FRAMES: usize = 300;

const SCALE: f32 = 0.8;

/// In hundredths of a second.
const MOVE_DELAY: u16 = 90;
const FINAL_DELAY: u16 = 400;

/// `None` if it was cancelled.
pub fn gif(
    game: &GameHistory,
    is_flipped: bool,
    notation: Notation,
    cancelled: &AtomicBool,
) -> Option<Vec<u8>> {
    let mut position = game.until(0);
    let scene = |history: &GameHistory| Scene::new(history, is_flipped).with_notation(notation);
    let ends = samples(scene(&position), scene(game))?;
    let (width, height, palette) = (ends[0].width(), ends[0].height(), Palette::new(&ends));
    let mut encoder = Encoder::new(Vec::new(), width as u16, height as u16, &palette.table()).ok()?;
    encoder.set_repeat(Repeat::Infinite).ok()?;

    let mut repainter = Repainter::new(&scene(game), SCALE)?;
    let mut screen = Screen { palette, shown: vec![None; (width * height) as usize] };
    for ply in (0..game.ply()).step_by(game.ply().div_ceil(MOST_FRAMES - 1).max(1)).chain([game.ply()]) {
        if cancelled.load(Ordering::Relaxed) {
            return None;
        }
        advance(&mut position, game, ply)?;
        let (areas, pixels) = repainter.repaint(&scene(&position))?;
        let delay = if ply == game.ply() { FINAL_DELAY } else { MOVE_DELAY };
        encoder.write_frame(&Frame { delay, ..screen.update(&areas, pixels) }).ok()?;
    }
    encoder.into_inner().ok()
}

/// Pictures with all the colours of an animation. Few of its frames have a check, but its colours must stay true, so
/// each picture gets one, and on a chess board they are on squares of both shades.
fn samples(mut start: Scene, mut end: Scene) -> Option<[Pixmap; 2]> {
    (start.checked_king, end.checked_king) = (Some((1, 2)), Some((2, 2)));
    start.last_move = vec![(1, 4), (2, 4)];
    Some([render(&start, SCALE)?, render(&end, SCALE)?])
}

/// Plays the game's moves up to `ply`, from an earlier position of it. They are not judged again.
fn advance(position: &mut GameHistory, game: &GameHistory, ply: usize) -> Option<()> {
    fn push_moves<B: Board>(position: &mut History<B>, game: &History<B>, ply: usize) -> Option<()> {
        game.moves().get(position.moves().len()..ply)?.iter().for_each(|&mv| position.push(mv));
        Some(())
    }
    match (position, game) {
        (GameHistory::Xiangqi(position), GameHistory::Xiangqi(game)) => push_moves(position, game, ply),
        (GameHistory::Jieqi(position), GameHistory::Jieqi(game)) => push_moves(position, game, ply),
        (GameHistory::Gomoku(position), GameHistory::Gomoku(game)) => push_moves(position, game, ply),
        (GameHistory::Chess(position), GameHistory::Chess(game)) => push_moves(position, game, ply),
        _ => None,
    }
}

/// What the frames so far have left to be seen.
struct Screen {
    palette: Palette,
    shown: Vec<Option<Colour>>,
}

impl Screen {
    /// The frame that brings these areas up to date. It is transparent wherever nothing changes.
    fn update(&mut self, areas: &[IntRect], pixels: &Pixmap) -> Frame<'static> {
        // Where nothing has changed, a frame still needs one pixel.
        let left = areas.iter().map(IntRect::left).min().unwrap_or(0);
        let top = areas.iter().map(IntRect::top).min().unwrap_or(0);
        let width = areas.iter().map(IntRect::right).max().unwrap_or(1) - left;
        let height = areas.iter().map(IntRect::bottom).max().unwrap_or(1) - top;
        let mut indices = vec![TRANSPARENT; (width * height) as usize];
        for area in areas {
            for y in area.top()..area.bottom() {
                let on_screen = (y * pixels.width() as i32 + area.left()) as usize;
                let in_frame = ((y - top) * width + area.left() - left) as usize;
                let row = &pixels.pixels()[on_screen..][..area.width() as usize];
                let targets = self.shown[on_screen..].iter_mut().zip(&mut indices[in_frame..]);
                for (colour, (shown, index)) in row.iter().copied().map(colour).zip(targets) {
                    if shown.replace(colour) != Some(colour) {
                        *index = self.palette.nearest(colour);
                    }
                }
            }
        }
        Frame {
            dispose: DisposalMethod::Keep,
            transparent: Some(TRANSPARENT),
            left: left as u16,
            top: top as u16,
            width: width as u16,
            height: height as u16,
            buffer: indices.into(),
            ..Frame::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Setup, Variant};

    fn game(variant: Variant, size: Option<usize>, moves: &str) -> GameHistory {
        let mut game = GameHistory::new(Setup { variant, size, fen: None }).unwrap();
        for text in moves.split_whitespace() {
            game.play(text).unwrap();
        }
        game
    }

    /// Plays the GIF as a viewer would, and returns the number of frames. Each frame for which `ply_of` names a
    /// ply must leave that position on the screen, as it looks when it is drawn afresh.
    fn watch(game: &GameHistory, is_flipped: bool, ply_of: impl Fn(usize) -> Option<usize>) -> usize {
        let scene = |ply| Scene::new(&game.until(ply), is_flipped).with_notation(Notation::Chinese);
        let draw = |ply| render(&scene(ply), SCALE).unwrap();
        let mut palette = Palette::new(&samples(scene(0), scene(game.ply())).unwrap());
        let bytes = gif(game, is_flipped, Notation::Chinese, &AtomicBool::new(false)).unwrap();
        let mut decoder = gif::Decoder::new(&bytes[..]).unwrap();
        assert_eq!(decoder.global_palette(), Some(&palette.table()[..]));
        let width = usize::from(decoder.width());
        let (mut screen, mut frames) = (vec![TRANSPARENT; width * usize::from(decoder.height())], 0);
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            assert_eq!(frame.dispose, DisposalMethod::Keep);
            for (row, y) in frame.buffer.chunks(frame.width.into()).zip(usize::from(frame.top)..) {
                let pixels = row.iter().zip(&mut screen[y * width + usize::from(frame.left)..]);
                pixels.filter(|(new, _)| Some(**new) != frame.transparent).for_each(|(new, old)| *old = *new);
            }
            if let Some(ply) = ply_of(frames) {
                let fresh: Vec<_> =
                    draw(ply).pixels().iter().map(|&it| palette.nearest(colour(it))).collect();
                assert!(screen == fresh, "{:?} at ply {ply}", game.variant());
            }
            frames += 1;
        }
        frames
    }

    #[test]
    fn every_frame_leaves_the_picture_of_its_position() {
        // Between them: captures, checks that come and go, castling, en passant, a promotion, a winning line.
        for (game, is_flipped) in [
            (game(Variant::Xiangqi, None, "h2e2 h7e7 e2e6 f9e8 c0e2 b9c7 e6a6 a9a6 b2b6"), false),
            (game(Variant::Jieqi, None, "a3a4R c6c5n e3e4P g6g5b h2e2N b9c7a"), true),
            (
                game(Variant::Chess, None, "e4 Nf6 e5 d5 exd6 e6 Bb5+ c6 Nf3 Be7 dxe7 a6 exd8=Q+ Kxd8 O-O"),
                true,
            ),
            (game(Variant::Gomoku, None, "h8 a1 i8 a2 j8 o15 k8 i9 l8"), false),
            (game(Variant::Gomoku, Some(5), "a1 a2 b2 a3 c3 e1 d4 a5 e5"), true),
            (game(Variant::Chess, None, ""), false),
        ] {
            assert_eq!(watch(&game, is_flipped, Some), game.ply() + 1);
        }
    }

    #[test]
    fn a_long_game_is_shown_in_steps_and_ends_on_its_final_position() {
        // Its steps are of four plies, so that most frames change nothing.
        let game = game(Variant::Xiangqi, None, &("b0c2 b9c7 c2b0 c7b9 ".repeat(250) + "h2e2"));
        let ply_of =
            |frame| [(1, 4), (250, 1_000), (251, 1_001)].iter().find(|it| it.0 == frame).map(|it| it.1);
        assert_eq!(watch(&game, false, ply_of), 252);
    }

    #[test]
    fn a_cancelled_animation_is_given_up() {
        assert_eq!(
            gif(&game(Variant::Chess, None, "e4"), false, Notation::Iccs, &AtomicBool::new(true)),
            None
        );
    }
}
