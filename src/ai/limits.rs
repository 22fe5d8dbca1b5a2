//! What a search may use. Every way of playing on a clock gets its share of the time here.

use std::time::Duration;

/// About what one thread searches, to size the memory of a search that is limited by time.
const NODES_PER_MILLISECOND: u64 = 1_500;

/// The same for a limit on depth, each ply of which about doubles the nodes.
const NODES_AT_DEPTH_ZERO: u64 = 64;

const MOVES_TO_PLAN_FOR: u32 = 25;
const CLOCK_RESERVE: Duration = Duration::from_millis(30);

/// The share of the usual time after which no deeper search is begun, in percent, by how many depths in a row
/// have confirmed the best move.
const PERCENT_BY_STABILITY: [u32; 8] = [150, 120, 100, 85, 72, 62, 55, 50];

#[derive(Clone, Copy, Debug)]
pub struct SearchLimits {
    pub time: Duration,
    /// What a move should take where time that is saved can be used later. Without it, all of `time` is used.
    pub usual_time: Option<Duration>,
    pub nodes: u64,
    /// After this many nodes, no deeper search is begun.
    pub enough_nodes: u64,
    pub depth: u8,
    /// How many of the best moves get an exact score.
    pub lines: usize,
}

impl SearchLimits {
    pub const MAX_DEPTH: u8 = 64;
    pub const MAX_LINES: usize = 10;

    pub const fn within(time: Duration) -> SearchLimits {
        SearchLimits {
            time,
            usual_time: None,
            nodes: u64::MAX,
            enough_nodes: u64::MAX,
            depth: SearchLimits::MAX_DEPTH,
            lines: 1,
        }
    }

    /// A share of the time on a clock: less if the best move is stable, and more if it changes.
    pub fn on_clock(left: Duration, increment: Duration, moves_to_go: Option<u32>) -> SearchLimits {
        let left = left.saturating_sub(CLOCK_RESERVE.min(left / 2));
        let share =
            left / moves_to_go.unwrap_or(MOVES_TO_PLAN_FOR).clamp(1, MOVES_TO_PLAN_FOR) + increment * 3 / 4;
        SearchLimits { usual_time: Some(share), ..SearchLimits::within((share * 3).min(left * 3 / 4)) }
    }

    #[must_use]
    pub fn at_most(self, time: Duration) -> SearchLimits {
        SearchLimits { time: self.time.min(time), ..self }
    }

    /// For a search that does not stop early, and so must not overrun either.
    pub fn even_time(&self) -> Duration {
        self.usual_time.map_or(self.time, |usual| usual.min(self.time))
    }

    /// Whether nothing but time ends the search, so that nobody expects the same answer twice.
    pub fn is_by_time_alone(&self) -> bool {
        self.nodes.min(self.enough_nodes) == u64::MAX && self.depth == SearchLimits::MAX_DEPTH
    }

    /// The time after which no deeper search is begun, once so many depths in a row have confirmed the best move.
    pub(super) fn enough_time(&self, stability: usize) -> Duration {
        let percent = PERCENT_BY_STABILITY[stability.min(PERCENT_BY_STABILITY.len() - 1)];
        self.usual_time.map_or(self.time, |usual| self.time.min(usual * percent / 100))
    }

    pub(super) fn expected_nodes(&self) -> u64 {
        let by_depth = (NODES_AT_DEPTH_ZERO * self.lines as u64).saturating_mul(1 << self.depth.min(32));
        self.nodes
            .min(by_depth)
            .min((self.even_time().as_millis() as u64).saturating_mul(NODES_PER_MILLISECOND))
    }
}

#[test]
fn on_a_clock_a_stable_move_takes_less_than_its_share_and_a_changing_one_more() {
    let seconds = Duration::from_secs;
    let limits = SearchLimits::on_clock(seconds(100), seconds(2), None);
    let times: Vec<_> = (0..12).map(|stability| limits.enough_time(stability)).collect();
    assert!(times.iter().rev().is_sorted() && times[0] <= limits.time, "{times:?}");
    assert!(times[11] < limits.even_time() && limits.even_time() < times[0], "{times:?}");
    assert_eq!(limits.at_most(seconds(1)).enough_time(11), seconds(1));
    assert_eq!(SearchLimits::within(seconds(1)).enough_time(11), seconds(1));
}
