//! The `go` command of UCI and UCCI.

use std::time::Duration;

use crate::ai::Limits;
use crate::rules::Side;

/// Stands for no limit: only `stop` ends such a search.
const A_WEEK: Duration = Duration::from_secs(7 * 24 * 3_600);

/// Kept back from a fixed time for the way to the manager.
const TRANSIT: Duration = Duration::from_millis(3);

pub struct Go {
    pub limits: Limits,
    /// The answer must wait for `stop`.
    pub is_open_ended: bool,
}

impl Go {
    /// `unit` is that of UCCI's times, which are seconds unless the manager has said otherwise.
    pub fn read(words: &[&str], mover: Side, unit: Duration) -> Go {
        let number = |name: &str| {
            let value = words.iter().skip_while(|&&word| word != name).nth(1)?.parse::<i64>().ok()?;
            Some(value.clamp(0, u32::MAX.into()) as u32)
        };
        let time = |uci: [&str; 2], ucci| {
            number(uci[mover as usize])
                .map(|millis| Duration::from_millis(millis.into()))
                .or(number(ucci).map(|count| unit * count))
        };
        let is_open_ended = words.contains(&"infinite") || words.contains(&"ponder");
        let mut limits = match (number("movetime"), time(["wtime", "btime"], "time")) {
            _ if words.contains(&"infinite") => Limits::within(A_WEEK),
            (Some(millis), _) => Limits::within(Duration::from_millis(millis.into()).saturating_sub(TRANSIT)),
            (None, Some(left)) => Limits::on_clock(
                left,
                time(["winc", "binc"], "increment").unwrap_or_default(),
                number("movestogo"),
            ),
            (None, None) => Limits::within(A_WEEK),
        };
        limits.nodes = number("nodes").map_or(limits.nodes, u64::from);
        let depth = number("depth").or(number("mate").map(|moves| moves.saturating_mul(6)));
        limits.depth = depth.map_or(limits.depth, |depth| depth.clamp(1, Limits::MAX_DEPTH.into()) as u8);
        Go { limits, is_open_ended }
    }
}
