//! What two people who are paired agree to play: always from the usual start.

use super::{Game, Line, Phase, Refusal, Seating, Settings, Snapshot, Time, TimeControl, UndoPolicy};
use crate::rules::{GameHistory, Setup, Side, Variant, message};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    variant: Variant,
    size: Option<usize>,
    control: Option<TimeControl>,
    is_rated: bool,
}

impl Terms {
    pub fn new(
        variant: Variant,
        size: Option<usize>,
        control: Option<TimeControl>,
        is_rated: bool,
    ) -> Result<Terms, Refusal> {
        let size = start(Setup { variant, size, fen: None })?.size();
        if is_rated && control.is_none() {
            let message = message!("A rated game needs a `clock`.", "计等级分的对局须设 `clock`。");
            return Err(Refusal::Invalid { field: "clock", message });
        }
        if is_rated && size != start(Setup { variant, size: None, fen: None })?.size() {
            let message = message!(
                "A rated game is played on the usual board. Leave out `size`.",
                "计等级分的对局须用标准棋盘，请去掉 `size`。"
            );
            return Err(Refusal::Invalid { field: "size", message });
        }
        Ok(Terms { variant, size, control, is_rated })
    }

    pub fn variant(self) -> Variant {
        self.variant
    }

    pub fn size(self) -> Option<usize> {
        self.size
    }

    pub fn control(self) -> Option<TimeControl> {
        self.control
    }

    pub fn is_rated(self) -> bool {
        self.is_rated
    }

    /// An online game that is under way.
    pub fn open_game(self, now: Time, chance: &mut impl rand::Rng) -> Result<Game, Refusal> {
        let Terms { variant, size, control, is_rated } = self;
        let history = start(Setup { variant, size, fen: variant.draw_start(chance).as_deref() })?;
        let usual = Settings::usual_for(variant);
        let undo = if is_rated { UndoPolicy::Off } else { usual.undo };
        let settings = Settings { seating: Seating::Online { host: Side::First }, control, undo, ..usual };
        let snapshot = Snapshot::new(Line::untimed(history), None).with_settings(settings);
        let mut game = Game::open(snapshot, None, now, chance);
        (game.state.phase, game.state.invite, game.state.is_rated) = (Phase::Playing, None, is_rated);
        Ok(game)
    }
}

fn start(setup: Setup) -> Result<GameHistory, Refusal> {
    GameHistory::new(setup).map_err(|error| Refusal::Invalid { field: "size", message: error.message() })
}
