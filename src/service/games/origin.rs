//! Where a new game or a save comes from, and the settings that it takes.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::access::{load, load_own};
use crate::game::{
    GameId, Goal, GoalKind, Line, Millis, Mode, Refusal, Save, SaveId, Seating, Settings, ShareKey, Snapshot,
    Time, TimeControl, UndoPolicy,
};
use crate::library::{self, Aim, Entry, Kind};
use crate::rules::{BySide, Color, GameHistory, Message, Outcome, Setup, SetupError, Side, Variant, message};
use crate::service::problems::access::Opened;
use crate::service::{Caller, Error, Reader, Result, Viewer, problems};
use crate::store::Store;

const _: () = assert!(Settings::FULL_STRENGTH == crate::ai::MAX_LEVEL);

fn chance(seed: Option<u64>) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed.unwrap_or_else(|| rand::rng().random()))
}

/// A position as a caller describes it.
#[derive(Clone, Debug, Default)]
pub struct Described {
    pub variant: Variant,
    pub size: Option<usize>,
    pub fen: Option<String>,
    pub moves: Vec<String>,
}

impl Described {
    /// Draws the start, if the variant has a random one and no FEN or move depends on another.
    pub(super) fn draw_start(&mut self, seed: Option<u64>) {
        if self.fen.is_none() && self.moves.is_empty() {
            self.fen = self.variant.draw_start(&mut chance(seed));
        }
    }

    /// The position, and the ending that its last move brought.
    pub fn resolve(&self) -> std::result::Result<(GameHistory, Option<Outcome>), SetupError> {
        GameHistory::from_moves(
            Setup { variant: self.variant, size: self.size, fen: self.fen.as_deref() },
            &self.moves,
        )
    }
}

#[derive(Clone, Debug)]
pub enum Origin {
    Described(Described),
    Game { id: GameId, ply: Option<usize> },
    Save { id: SaveId, ply: Option<usize> },
    Library { id: String, ply: Option<usize> },
    SharedGame { id: GameId, key: ShareKey, ply: Option<usize> },
    SharedSave { id: SaveId, key: ShareKey, ply: Option<usize> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SideChoice {
    Color(Color),
    Random,
}

impl SideChoice {
    pub(in crate::service) fn resolve(
        self,
        variant: Variant,
        seed: Option<u64>,
    ) -> std::result::Result<Side, Refusal> {
        match self {
            SideChoice::Random => Ok(if chance(seed).random() { Side::First } else { Side::Second }),
            SideChoice::Color(color) => side_of(variant, color, "side"),
        }
    }
}

pub fn side_of(variant: Variant, color: Color, field: &'static str) -> std::result::Result<Side, Refusal> {
    variant.side(color).ok_or_else(|| {
        let ([first, second], Message { en, zh }) =
            (variant.colors().0.map(|color| color.name().en), variant.name());
        let message = message!(
            "{en} has the sides `{first}` and `{second}`.",
            "{zh}的两方是 `{first}` 和 `{second}`。"
        );
        Refusal::Invalid { field, message }
    })
}

/// The settings that a caller names. `None` keeps the origin's, and `Some(None)` takes it away.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub mode: Option<Mode>,
    pub side: Option<SideChoice>,
    pub level: Option<u8>,
    pub think: Option<Option<Millis>>,
    pub seed: Option<Option<u64>>,
    pub undo: Option<UndoPolicy>,
    pub control: Option<Option<TimeControl>>,
    /// For the sides that are to start with another time than the control's.
    pub times: Vec<(Color, Millis)>,
}

impl Choices {
    pub(super) fn over(self, snapshot: Snapshot) -> Result<Snapshot> {
        if self.mode == Some(Mode::Record) {
            return Err(Error::bug("a record is not opened to be played"));
        }
        let (old, history) = (snapshot.settings, snapshot.line.history());
        let side = self
            .side
            .map(|side| side.resolve(history.variant(), self.seed.unwrap_or(old.seed)))
            .transpose()?;
        let side = side.or(old.seating.side()).unwrap_or(history.turn());
        let variant = history.variant();
        let mut snapshot = snapshot.with_settings(Settings {
            seating: Seating::new(self.mode.unwrap_or(old.seating.mode()), side),
            level: self.level.unwrap_or(old.level),
            think: self.think.unwrap_or(old.think),
            seed: self.seed.unwrap_or(old.seed),
            undo: self.undo.unwrap_or(old.undo),
            control: self.control.unwrap_or(old.control),
            goal: old.goal,
        });
        if let Some(control) = snapshot.settings.control.filter(|_| !self.times.is_empty()) {
            let times = snapshot.time_left.insert(BySide([control.initial; 2]));
            for (color, time) in self.times {
                times[side_of(variant, color, "clock.remaining_ms")?] = time;
            }
        }
        Ok(snapshot)
    }
}

pub fn goal_of(entry: &Entry) -> Option<Goal> {
    let kind = match entry.aim? {
        Aim::Win => GoalKind::Win,
        Aim::Draw => GoalKind::Draw,
    };
    Some(Goal::new(kind, entry.history.turn()))
}

/// Against the computer, which defends a problem at full strength.
fn from_library(id: &str, ply: Option<usize>) -> Result<Snapshot> {
    let entry = library::entry(id).ok_or_else(|| Error::NotFound(library::no_such_entry()))?;
    let mut snapshot = Snapshot::new(Line::untimed(entry.history.clone()), None)
        .at(ply.or((entry.kind != Kind::Opening).then_some(0)))?;
    let (goal, seating) = (goal_of(entry), Seating::Ai { human: snapshot.line.history().turn() });
    let level = if goal.is_some() { Settings::FULL_STRENGTH } else { snapshot.settings.level };
    snapshot.settings = Settings { seating, goal, level, ..snapshot.settings };
    Ok(snapshot)
}

/// A problem opens as a try, unless a `ply` of its solution is named.
async fn from_shared_save(
    store: &Store,
    caller: &Caller,
    (id, key): (&SaveId, &ShareKey),
    ply: Option<usize>,
) -> Result<Snapshot> {
    let reader = Reader::Key(key.clone(), caller.is_proven().then(|| caller.player.clone()));
    let Opened { save, hides_solution } = problems::access::open(store, &reader, id).await?;
    match save.problem.filter(|_| ply.is_none() || hides_solution) {
        Some(problem) if caller.is_proven() => Ok(problem.snapshot().at(ply)?),
        Some(_) => Err(Error::needs_token(message!(
            "Whoever has set a problem learns the id of each try, so that takes a token.",
            "出题人会知道每次作答的对局编号，所以作答需要令牌。"
        ))),
        None => Ok(without_goal(save.snapshot.at(ply)?)),
    }
}

/// Another player's moves achieve nothing for the one who copies them.
fn without_goal(snapshot: Snapshot) -> Snapshot {
    Snapshot { settings: Settings { goal: None, ..snapshot.settings }, ..snapshot }
}

impl Origin {
    pub(in crate::service) async fn snapshot(
        &self,
        store: &Store,
        caller: &Caller,
        now: Time,
    ) -> Result<Snapshot> {
        Ok(match self {
            Origin::Described(described) => {
                let (history, outcome) = described.resolve()?;
                Snapshot::new(Line::untimed(history), outcome)
            }
            Origin::Game { id, ply } => {
                load_own(store, caller, id, None).await?.game.snapshot(now).at(*ply)?
            }
            Origin::Library { id, ply } => from_library(id, *ply)?,
            Origin::Save { id, ply } => match problems::access::own(store, caller, id).await? {
                Save { problem: Some(problem), .. } if ply.is_none() => problem.snapshot(),
                save => save.snapshot.at(*ply)?,
            },
            Origin::SharedSave { id, key, ply } => from_shared_save(store, caller, (id, key), *ply).await?,
            Origin::SharedGame { id, key, ply } => {
                let game = load(store, &Viewer::Spectator(key.clone()), id).await?.game;
                if game.state.outcome().is_none() && !game.state.is_record() {
                    return Err(Error::from(Refusal::Forbidden(message!(
                        "A shared game can be copied once it is over.",
                        "分享的对局结束之后才能复制。"
                    ))));
                }
                without_goal(game.snapshot(now).at(*ply)?)
            }
        })
    }
}
