//! A game, as one caller sees it.

use std::collections::BTreeMap;

use actix_web::{HttpResponse, HttpResponseBuilder};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::position::{OpeningView, PositionHead};
use super::ruling::RulingView;
use super::{Instant, MoveView, PositionView, by_color, negotiate, terminal};
use crate::game::{
    Game, GoalKind, GoalState, Millis, Mode, OfferKind, Progress, Settings, State, Status, Summary, Time,
    UndoPolicy,
};
use crate::http::request::Style;
use crate::rules::xiangqi::Opening;
use crate::rules::{BySide, Color, Handicap, Message, MoveText, Side, Variant};
use crate::service::{Seated, standing};

#[derive(Default, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum PlayerKind {
    #[default]
    Human,
    Ai,
}

/// Who plays a side.
#[derive(Default, Serialize, ToSchema)]
pub struct Participant {
    kind: PlayerKind,
    name: Option<String>,
    /// The computer's level.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    level: Option<u8>,
    /// The player's, in an online game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    id: Option<String>,
    /// True if a program plays under this account.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    bot: Option<bool>,
    /// Before a rated game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    rating: Option<i32>,
    /// Once it has been rated.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    rating_change: Option<i32>,
}

impl Participant {
    pub fn both(
        variant: Variant,
        settings: &Settings,
        names: &BySide<Option<String>>,
    ) -> BTreeMap<Color, Participant> {
        by_color(variant, |side| match settings.seating.computer() == Some(side) {
            true => {
                Participant { kind: PlayerKind::Ai, level: Some(settings.level), ..Participant::default() }
            }
            false => Participant { name: names[side].clone(), ..Participant::default() },
        })
    }

    /// With what an online game knows of them.
    fn seated<G>(variant: Variant, seated: &Seated<G>, state: &State) -> BTreeMap<Color, Participant> {
        let mut both = Participant::both(variant, &state.settings, &seated.names);
        for (side, one) in both.iter_mut().filter_map(|(color, one)| Some((variant.side(*color)?, one))) {
            let (rival, rating) = (seated.rivals[side].as_ref(), state.ratings.map(|ratings| ratings[side]));
            (one.id, one.bot) = rival.map(|rival| (rival.id.to_string(), rival.is_bot)).unzip();
            (one.rating, one.rating_change) =
                (rating.map(|rating| rating.before), rating.and_then(|rating| rating.by));
        }
        both
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Offer)]
struct OfferView {
    kind: OfferKind,
    by: Color,
}

/// What a problem asks of its solver. It is achieved only on the board, against the computer at full strength.
#[derive(Serialize, ToSchema)]
#[schema(as = Goal)]
struct GoalView {
    kind: GoalKind,
    /// The most moves that the solver may take.
    mate_in: Option<u8>,
    state: GoalState,
    /// The ply, from 1, of the move after which an endgame table shows the goal to be out of reach.
    lost_at: Option<usize>,
    /// What should have been played at that ply.
    #[schema(value_type = Option<String>)]
    best: Option<MoveText>,
    /// The shared save that this is a try at. Its owner can watch the game.
    save: Option<String>,
}

/// A time control.
#[derive(Clone, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ClockSettings {
    /// Each side's total (局时).
    #[schema(examples(600_000))]
    pub initial_ms: Millis,
    /// Added after each move (加秒).
    pub increment_ms: Option<Millis>,
    /// A hard cap on each move (步时).
    pub per_move_ms: Option<Millis>,
    /// By side, for one that starts with another time than `initial_ms`. Only for `POST /v1/games`.
    pub remaining_ms: Option<BTreeMap<Color, Millis>>,
}

/// A time control, and what the clocks showed at the instant `at`.
#[derive(Serialize, ToSchema)]
#[schema(as = Clock)]
pub struct ClockView {
    initial_ms: Millis,
    increment_ms: Millis,
    per_move_ms: Option<Millis>,
    remaining_ms: BTreeMap<Color, Millis>,
    /// How long the present move may still take: the lesser of the mover's time and what is left of `per_move_ms`.
    move_remaining_ms: Millis,
    running: Option<Color>,
    at: Instant,
}

impl ClockView {
    fn new(variant: Variant, state: &State, progress: Progress, now: Time) -> Option<ClockView> {
        let (control, reading) = state.settings.control.zip(state.reading(progress, now))?;
        Some(ClockView {
            initial_ms: control.initial,
            increment_ms: control.increment,
            per_move_ms: control.per_move,
            remaining_ms: by_color(variant, |side| reading.remaining[side]),
            move_remaining_ms: reading.for_this_move,
            running: reading.running.map(|side| variant.color(side)),
            at: if reading.running.is_some() { now } else { state.updated_at }.into(),
        })
    }
}

/// The part of a game that is not its position.
#[derive(Serialize, ToSchema)]
struct GameHead {
    #[schema(examples("x7KqT2mPa9Lw"))]
    id: String,
    title: Option<String>,
    /// Rises with every change, undo included.
    version: u64,
    mode: Mode,
    status: Status,
    /// By side.
    players: BTreeMap<Color, Participant>,
    rated: bool,
    /// The sides that the caller may move.
    you: Vec<Color>,
    /// False for one who only watches or reads it: by a key, in a tournament or a public collection, or as a teacher.
    yours: bool,
    undo: UndoPolicy,
    /// The moves that the last undo took back, until the next move.
    #[schema(value_type = Vec<String>)]
    undone: Vec<MoveText>,
    /// The receiver's move declines it. The asker's move withdraws a request for an undo, but not a draw offer.
    offer: Option<OfferView>,
    clock: Option<ClockView>,
    /// The id of the handicap that the game starts from.
    handicap: Option<&'static str>,
    goal: Option<GoalView>,
    think_ms: Option<Millis>,
    seed: Option<u64>,
    /// The invitation's code, for the creator of a game that is `waiting`.
    invite: Option<String>,
    /// The id of this online game's rematch.
    rematch: Option<String>,
    /// The id of the tournament in which it is played.
    tournament: Option<String>,
    /// What an arbiter has done to it, oldest first.
    rulings: Vec<RulingView>,
    /// A record's header, or a tournament's.
    tags: BTreeMap<String, String>,
    created_at: Instant,
    updated_at: Instant,
}

impl GameHead {
    fn new<G>(
        seated: &Seated<G>,
        state: &State,
        (variant, start_fen): (Variant, &str),
        progress: Progress,
        now: Time,
    ) -> GameHead {
        let may_move = |&side: &Side| seated.seat.is_some_and(|seat| state.may_move(seat, side));
        let shows_invite = state.status() == Status::Waiting && seated.seat.is_some();
        GameHead {
            id: state.id.to_string(),
            title: state.title.clone(),
            version: state.version,
            mode: state.settings.seating.mode(),
            status: state.status(),
            players: Participant::seated(variant, seated, state),
            rated: state.is_rated,
            you: Side::BOTH.into_iter().filter(may_move).map(|side| variant.color(side)).collect(),
            yours: seated.seat.is_some(),
            undo: state.settings.undo,
            undone: state.undone.clone(),
            offer: state.offer.map(|offer| OfferView { kind: offer.kind, by: variant.color(offer.by) }),
            clock: ClockView::new(variant, state, progress, now),
            handicap: Handicap::of(variant, start_fen).map(|handicap| handicap.id),
            goal: standing(state, start_fen, progress.ply).map(|standing| GoalView {
                kind: standing.goal.kind,
                mate_in: standing.mate_in,
                state: standing.state,
                lost_at: standing.goal.slip.map(|slip| slip.ply),
                best: standing.goal.slip.and_then(|slip| slip.best),
                save: state.problem.as_ref().map(ToString::to_string),
            }),
            think_ms: state.settings.think,
            seed: state.settings.seed,
            invite: state.invite.as_ref().filter(|_| shows_invite).map(ToString::to_string),
            rematch: state.rematch.as_ref().map(ToString::to_string),
            tournament: state.tournament.as_ref().map(ToString::to_string),
            rulings: state.rulings.iter().map(|ruling| RulingView::new(ruling, variant)).collect(),
            tags: state.header.tags.clone(),
            created_at: state.created_at.into(),
            updated_at: state.updated_at.into(),
        }
    }
}

/// A position with its players, settings and state.
#[derive(Serialize, ToSchema)]
#[schema(as = Game)]
pub struct GameView {
    #[serde(flatten)]
    head: GameHead,
    /// In the answer that opens a game `from` another or a save: what it does not take with it, if anything.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    left_out: Vec<String>,
    #[serde(flatten)]
    position: PositionView,
}

impl GameView {
    pub fn new(seated: &Seated<Game>, style: Style, now: Time) -> GameView {
        let game = &seated.game;
        let mut position =
            PositionView::new(game.history(), game.state.outcome(), game.line.timings(), style);
        if game.state.status() != Status::Playing {
            position.legal_moves.clear();
        }
        GameView {
            head: GameHead::new(
                seated,
                &game.state,
                (game.history().variant(), &position.head.start_fen),
                game.progress(),
                now,
            ),
            left_out: Vec::new(),
            position,
        }
    }
}

/// A game in a list.
#[derive(Serialize, ToSchema)]
pub struct GameSummary {
    #[serde(flatten)]
    head: GameHead,
    #[serde(flatten)]
    position: PositionHead,
    last_move: Option<MoveView>,
    /// In a search by position: the ply after which it first stood.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    found_at: Option<usize>,
}

impl GameSummary {
    pub fn new(seated: &Seated<Summary>, style: Style, now: Time) -> GameSummary {
        let Summary { state, start_fen, ply, opening, tail } = &seated.game;
        let mut position = PositionHead::new(tail.history(), state.outcome(), style);
        let opening = Opening::all().iter().find(|known| Some(known.id) == opening.as_deref());
        position.opening = opening.map(|opening| OpeningView::new(opening, style));
        (position.start_fen, position.ply) = (start_fen.clone(), *ply);
        let last_move = tail
            .history()
            .moves(style.notation)
            .pop()
            .map(|facts| MoveView::new(facts, tail.timings().last()));
        let head =
            GameHead::new(seated, state, (tail.history().variant(), start_fen), seated.game.progress(), now);
        GameSummary { head, position, last_move, found_at: None }
    }

    pub(super) fn found_at(self, found_at: Option<usize>) -> GameSummary {
        GameSummary { found_at, ..self }
    }
}

pub fn game_answer(
    response: HttpResponseBuilder,
    seated: &Seated<Game>,
    style: Style,
    now: Time,
) -> HttpResponse {
    copy_answer(response, seated, &[], style, now)
}

pub fn copy_answer(
    response: HttpResponseBuilder,
    seated: &Seated<Game>,
    left_out: &[Message],
    style: Style,
    now: Time,
) -> HttpResponse {
    let remarks = || left_out.iter().map(|remark| remark.text(style.language).to_owned());
    let view = || GameView { left_out: remarks().collect(), ..GameView::new(seated, style, now) };
    negotiate(response, style, view, || {
        remarks().fold(terminal::game(seated, style, now), |text, remark| text + &remark + "\n")
    })
}
