//! A tournament, its entrants, rounds and standings.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::{Instant, TermsView};
use crate::rules::Color;
use crate::service::{Board, Listed, Loaded, Seen};
use crate::tournament::{Fate, Number, PairingResult, RoundResult, Standing, Status, System, Tiebreak};

/// A whole number is written without a fraction.
#[derive(Serialize, ToSchema)]
#[schema(value_type = f64)]
struct Points(serde_json::Value);

impl From<f64> for Points {
    fn from(points: f64) -> Points {
        Points(if points.fract() == 0.0 { (points as u64).into() } else { points.into() })
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Tournament)]
pub struct TournamentView {
    id: String,
    name: String,
    status: Status,
    /// The latest that is paired, or 0.
    round: usize,
    /// How many it has in all. A round robin's can follow its entry list until it starts.
    rounds: usize,
    system: System,
    /// Whether all meet twice.
    double: bool,
    #[serde(flatten)]
    terms: TermsView,
    /// For a win, a draw and a loss.
    points: Vec<Points>,
    /// The one that counts first comes first.
    tiebreaks: Vec<Tiebreak>,
    /// Players' ids, the maker's first.
    arbiters: Vec<String>,
    /// For its arbiters: the code with which a player enters.
    invite: Option<String>,
    /// The id of the entrant that the caller is.
    entrant: Option<String>,
    created_at: Instant,
}

impl From<&Seen> for TournamentView {
    fn from(Seen { charter, is_arbiter }: &Seen) -> TournamentView {
        let regulations = &charter.regulations;
        TournamentView {
            id: charter.id.to_string(),
            name: charter.name.clone(),
            status: charter.status(),
            round: charter.paired,
            rounds: regulations.schedule().rounds().filter(|_| charter.paired == 0).unwrap_or(charter.length),
            system: regulations.system(),
            double: regulations.schedule().is_double(),
            terms: charter.terms.into(),
            points: regulations.scoring().to_f64s().map(Points::from).into(),
            tiebreaks: regulations.tiebreaks().to_vec(),
            arbiters: charter.arbiters.iter().map(ToString::to_string).collect(),
            invite: is_arbiter.then(|| charter.invite.to_string()),
            entrant: charter.own_entrant.as_ref().map(ToString::to_string),
            created_at: charter.created_at.into(),
        }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Entrant)]
pub struct EntrantView {
    id: String,
    /// From 1, in the order of entry. The crosstable names opponents by it.
    number: u32,
    name: String,
    /// Null for someone at a real board.
    player: Option<String>,
    bot: bool,
    rating: Option<u32>,
    team: Option<String>,
    /// The rounds in which the entrant is not to play.
    absent: Vec<usize>,
    withdrawn: bool,
}

impl From<Listed> for EntrantView {
    fn from(Listed { entrant, registration }: Listed) -> EntrantView {
        EntrantView {
            id: registration.id.to_string(),
            number: entrant.number,
            name: entrant.name,
            player: registration.player.as_ref().map(ToString::to_string),
            bot: registration.is_bot,
            rating: entrant.rating,
            team: entrant.team,
            absent: entrant.absent.into_iter().collect(),
            withdrawn: entrant.is_withdrawn,
        }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Pairing)]
pub struct PairingView {
    id: String,
    board: usize,
    /// The id of the entrant who moves first.
    first: String,
    first_name: String,
    /// Null in a bye.
    second: Option<String>,
    second_name: Option<String>,
    game: Option<String>,
    result: Option<PairingResult>,
}

impl PairingView {
    pub fn new(loaded: &Loaded, board: &Board) -> PairingView {
        let [first, second] = loaded
            .seats(board)
            .0
            .map(|seat| seat.map(|one| (one.registration.id.to_string(), one.entrant.name)));
        let ((first, first_name), (second, second_name)) = (first.unwrap_or_default(), second.unzip());
        let (game, result) = (board.game.as_ref().map(ToString::to_string), board.pairing.result());
        PairingView {
            id: board.id.to_string(),
            board: board.number,
            first,
            first_name,
            second,
            second_name,
            game,
            result,
        }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Round)]
pub struct RoundView {
    pub number: usize,
    /// By board. Byes come last.
    pairings: Vec<PairingView>,
}

/// For one that is loaded with the boards of one round.
impl From<&Loaded> for RoundView {
    fn from(loaded: &Loaded) -> RoundView {
        let pairings = loaded.boards.iter().map(|board| PairingView::new(loaded, board)).collect();
        RoundView { number: loaded.boards.first().map_or(0, |board| board.round), pairings }
    }
}

/// How one round went for one entrant.
#[derive(Serialize, ToSchema)]
#[schema(as = RoundResult)]
struct RoundResultView {
    round: usize,
    /// An entrant's id.
    opponent: Option<String>,
    side: Option<Color>,
    result: Fate,
    points: Points,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Standing)]
pub struct StandingView {
    entrant: String,
    name: String,
    team: Option<String>,
    bot: bool,
    withdrawn: bool,
    /// Those whom nothing separates share one.
    rank: usize,
    points: Points,
    /// Those that the tournament uses.
    tiebreaks: BTreeMap<Tiebreak, Points>,
    results: Vec<RoundResultView>,
}

impl StandingView {
    pub fn new(
        loaded: &Loaded,
        Standing { entrant, rank, points, tiebreaks, results }: Standing,
    ) -> StandingView {
        let id = |number: Number| loaded.registration(number).map(|registration| registration.id.to_string());
        let result = |(round, RoundResult { meeting, fate, points })| RoundResultView {
            round,
            opponent: meeting.and_then(|meeting| id(meeting.opponent)),
            side: meeting.map(|meeting| loaded.charter.terms.variant().color(meeting.side)),
            result: fate,
            points: points.to_f64().into(),
        };
        StandingView {
            entrant: id(entrant.number).unwrap_or_default(),
            name: entrant.name.clone(),
            team: entrant.team.clone(),
            bot: loaded.registration(entrant.number).is_some_and(|registration| registration.is_bot),
            withdrawn: entrant.is_withdrawn,
            rank,
            points: points.to_f64().into(),
            tiebreaks: tiebreaks
                .into_iter()
                .map(|(tiebreak, value)| (tiebreak, value.to_f64().into()))
                .collect(),
            results: (1..).zip(results).map(result).collect(),
        }
    }
}
