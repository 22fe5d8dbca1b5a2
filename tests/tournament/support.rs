//! Short ways to set a tournament up and to play it.

use qiju::rules::Variant;
use qiju::tournament::{
    Conflict, EntrantName, Entry, Number, Pairing, PairingResult, Refusal, Regulations, Round, Schedule,
    Scoring, TeamName, Tiebreak, Tournament,
};

pub type Seats = (Number, Option<Number>);

pub fn named(name: &str) -> Entry {
    Entry { name: EntrantName::start_of(name), ..Entry::default() }
}

/// With the points of chess.
pub fn regulations(schedule: Schedule, tiebreaks: Option<&[Tiebreak]>) -> Regulations {
    Regulations::new(schedule, Scoring::usual_for(Variant::Chess), tiebreaks.map(Vec::from)).unwrap()
}

pub fn with_entrants(regulations: Regulations, count: usize) -> Tournament {
    let mut tournament = Tournament::new(regulations);
    for number in 1..=count {
        tournament.enter(named(&format!("Entrant {number}"))).unwrap();
    }
    tournament
}

pub fn swiss(entrants: usize, rounds: usize) -> Tournament {
    with_entrants(regulations(Schedule::Swiss { rounds }, None), entrants)
}

pub fn round_robin(entrants: usize, is_double: bool) -> Tournament {
    with_entrants(regulations(Schedule::RoundRobin { rounds: None, is_double }, None), entrants)
}

pub fn amend(tournament: &mut Tournament, number: Number, change: impl FnOnce(&mut Entry)) {
    let mut entry = tournament.entrant(number).unwrap().entry();
    change(&mut entry);
    tournament.amend(number, entry).unwrap();
}

pub fn join_team(tournament: &mut Tournament, team: &str, numbers: &[Number]) {
    for &number in numbers {
        amend(tournament, number, |entry| entry.team = Some(TeamName::start_of(team)));
    }
}

pub fn seats(round: &Round) -> Vec<Seats> {
    round.pairings.iter().map(|pairing| (pairing.first(), pairing.second())).collect()
}

/// As `1-4 2-3 5`.
pub fn written(round: &Round) -> String {
    let board =
        |(first, second): Seats| second.map_or(first.to_string(), |second| format!("{first}-{second}"));
    Vec::from_iter(seats(round).into_iter().map(board)).join(" ")
}

/// Pairs a round and returns it [`written`].
pub fn pair(tournament: &mut Tournament) -> String {
    written(tournament.pair_round().unwrap())
}

/// Gives a result to each game of the last round that lacks one.
pub fn finish(tournament: &mut Tournament, mut result: impl FnMut() -> PairingResult) {
    let (number, round) = (tournament.rounds().len(), tournament.rounds().last().unwrap().clone());
    for (board, _) in (1..).zip(round.pairings).filter(|(_, pairing)| pairing.is_pending()) {
        tournament.set_result(number, board, Some(result())).unwrap();
    }
}

/// Pairs and draws every round that is left, and returns them [`written`].
pub fn play_out(tournament: &mut Tournament) -> Vec<String> {
    let left = tournament.rounds().len()..tournament.length();
    let play = |_| {
        let round = pair(tournament);
        finish(tournament, || PairingResult::Draw);
        round
    };
    left.map(play).collect()
}

/// Reads boards such as `1-2` (no result), `1>2`, `1=2`, `1<2`, `1]2` (2 is absent), `1[2`, `1x2` (both are) and `1`.
pub fn read(boards: &str) -> Round {
    use PairingResult::{BothAbsent, Draw, First, FirstAbsent, Second, SecondAbsent};
    let signs = [
        ('>', First),
        ('=', Draw),
        ('<', Second),
        (']', SecondAbsent),
        ('[', FirstAbsent),
        ('x', BothAbsent),
    ];
    let board = |text: &str| {
        let mut numbers = text.split(|c: char| !c.is_ascii_digit()).map(|number| number.parse().unwrap());
        let result = signs.into_iter().find(|&(sign, _)| text.contains(sign)).map(|(_, result)| result);
        Pairing::new(numbers.next().unwrap(), numbers.next(), result)
    };
    Round { pairings: boards.split_whitespace().map(board).collect() }
}

pub fn give(tournament: &mut Tournament, boards: &str) -> Result<String, Refusal> {
    tournament.give_round(&seats(&read(boards))).map(written)
}

/// The tournament with these further rounds, as [`read`] takes them.
pub fn after(tournament: Tournament, rounds: &[&str]) -> Tournament {
    let rounds =
        tournament.rounds().iter().cloned().chain(rounds.iter().map(|boards| read(boards))).collect();
    Tournament::restore(tournament.regulations().clone(), tournament.entrants().to_vec(), rounds).unwrap()
}

#[track_caller]
pub fn conflict<T: std::fmt::Debug>(answer: Result<T, Refusal>) -> Conflict {
    match answer {
        Err(Refusal::Conflict(conflict, _)) => conflict,
        other => panic!("no conflict: {other:?}"),
    }
}

/// The field at fault, and the reason in English.
#[track_caller]
pub fn invalid<T: std::fmt::Debug>(answer: Result<T, Refusal>) -> (&'static str, String) {
    match answer {
        Err(Refusal::Invalid { field, message }) => (field, message.en),
        other => panic!("not invalid: {other:?}"),
    }
}
