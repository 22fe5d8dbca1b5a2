//! The `go` command of UCI and UCCI.

use std::time::Duration;

use crate::ai::SearchLimits;
use crate::rules::{GameHistory, MoveText};

/// A search without a limit on time shares out its memory and its first look for forced wins as if it had this.
const NOMINAL_TIME: Duration = Duration::from_secs(3);

/// Kept back from a fixed time for the way to the manager.
const TRANSIT: Duration = Duration::from_millis(3);

/// A mate may need a search this many times as deep as its moves, since pruning hides sacrifices.
const PLIES_PER_MATING_MOVE: u32 = 6;

pub struct Go {
    pub limits: SearchLimits,
    /// Whether the time in `limits` counts.
    pub is_timed: bool,
    /// The answer must wait for `stop`.
    pub is_infinite: bool,
    /// The clock and the answer must wait for `ponderhit`.
    pub is_pondering: bool,
    /// The legal moves, or those of them that `searchmoves` names.
    pub root_moves: Vec<MoveText>,
}

impl Go {
    /// `unit` is that of UCCI's times, which are seconds unless the manager has said otherwise.
    pub fn read(words: &[&str], history: &GameHistory, unit: Duration) -> Go {
        let after = |name: &'static str| words.iter().skip_while(move |&&word| word != name).skip(1);
        let number = |name| Some(after(name).next()?.parse::<i64>().ok()?.clamp(0, u32::MAX.into()) as u32);
        let millis = |name| number(name).map(|millis| Duration::from_millis(millis.into()));
        let time = |uci: [&'static str; 2], ucci| {
            millis(uci[history.turn() as usize]).or(number(ucci).map(|count| unit * count))
        };
        let on_clock = time(["wtime", "btime"], "time").map(|left| {
            SearchLimits::on_clock(
                left,
                time(["winc", "binc"], "increment").unwrap_or_default(),
                number("movestogo"),
            )
        });
        let is_infinite = words.contains(&"infinite");
        let fixed = millis("movetime").map(|time| SearchLimits::within(time.saturating_sub(TRANSIT)));
        let timed =
            [fixed, on_clock].into_iter().flatten().min_by_key(|limits| limits.time).filter(|_| !is_infinite);

        let mut limits = timed.unwrap_or(SearchLimits::within(NOMINAL_TIME));
        limits.nodes = number("nodes").map_or(limits.nodes, u64::from);
        let depth =
            number("depth").or(number("mate").map(|moves| moves.saturating_mul(PLIES_PER_MATING_MOVE)));
        limits.depth =
            depth.map_or(limits.depth, |depth| depth.clamp(1, SearchLimits::MAX_DEPTH.into()) as u8);

        // Every move has a digit, and no keyword does.
        let named: Vec<_> = after("searchmoves").take_while(|word| word.contains(char::is_numeric)).collect();
        let mut root_moves = history.legal_moves();
        root_moves.retain(|mv| named.is_empty() || named.iter().any(|word| word.eq_ignore_ascii_case(mv)));
        Go {
            limits,
            is_timed: timed.is_some(),
            is_infinite,
            is_pondering: words.contains(&"ponder"),
            root_moves,
        }
    }

    /// Whether the search may go on for ever if the manager says no more.
    pub fn is_endless(&self) -> bool {
        let has_limit =
            self.is_timed || self.limits.nodes < u64::MAX || self.limits.depth < SearchLimits::MAX_DEPTH;
        self.is_infinite || self.is_pondering || !has_limit
    }
}
