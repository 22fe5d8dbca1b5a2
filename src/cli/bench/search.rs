//! Searches a few positions of each engine to a fixed depth. The counts of nodes are the same on every machine,
//! and nearly any change to a search or an evaluation changes them.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::anyhow;

use crate::ai::{Analysis, Engine, SearchLimits};
use crate::rules::{GameHistory, Setup, Variant};

/// Long enough that only the depth ends a search.
const UNHURRIED: Duration = Duration::from_secs(3_600);

struct Suite {
    variant: Variant,
    depth: u8,
    /// Each is a start, unless it is the usual one, and the moves from there.
    positions: &'static [(Option<&'static str>, &'static str)],
}

const GOMOKU_OPENINGS: &[(Option<&str>, &str)] =
    &[(None, "h8 i9 j7"), (None, "h8 h9 j10 i9 g9 i7 i8"), (None, "d4 e6 f5 g6 f6 f7")];

const SUITES: [Suite; 5] = [
    Suite {
        variant: Variant::Xiangqi,
        depth: 14,
        positions: &[
            (None, ""),
            (None, "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 h0h6 h7i7 h6g6 i7i8 b0c2 d9e8"),
            (Some("2bak4/4a4/4b1n2/p7p/6p2/2P6/P7P/2N1C4/4A4/2BAK4 w"), ""),
        ],
    },
    Suite {
        variant: Variant::Jieqi,
        depth: 4,
        positions: &[(None, ""), (None, "a3a4R c6c5n e3e4P g6g5b h2e2N b9c7a")],
    },
    Suite { variant: Variant::Gomoku, depth: 15, positions: GOMOKU_OPENINGS },
    Suite { variant: Variant::Renju, depth: 15, positions: GOMOKU_OPENINGS },
    Suite {
        variant: Variant::Chess,
        depth: 15,
        positions: &[
            (None, ""),
            (None, "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Be3 e5 Nb3 Be6 f3 Be7 Qd2 O-O"),
            (Some("8/5pk1/6p1/R6p/P6P/6P1/r4PK1/8 w"), ""),
        ],
    },
];

pub fn measure() -> anyhow::Result<String> {
    Ok(SUITES.iter().map(Suite::run).collect::<anyhow::Result<Vec<_>>>()?.join("\n"))
}

impl Suite {
    fn run(&self) -> anyhow::Result<String> {
        let Suite { variant, depth, positions } = *self;
        let (mut all_nodes, mut all_time) = (0, Duration::ZERO);
        for &(fen, moves) in positions {
            let moves: Vec<_> = moves.split_whitespace().collect();
            let (history, _) = GameHistory::from_moves(Setup { variant, size: None, fen }, &moves)
                .map_err(|error| anyhow!(error.message().en))?;
            let limits = SearchLimits { depth, ..SearchLimits::within(UNHURRIED) };
            let Analysis { nodes, time, .. } =
                Engine::default().analyse(&history, limits, &AtomicBool::new(false));
            all_nodes += nodes;
            all_time += time;
        }
        let speed = all_nodes as f64 / all_time.as_secs_f64();
        Ok(format!("{}: {all_nodes} nodes to depth {depth}, {speed:.0} a second", variant.id()))
    }
}
