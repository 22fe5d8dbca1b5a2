//! Positions drawn as text, and short ways to ask the referee about them.

use qiju::rules::{Fault, Flaw, GameHistory, MoveError, Outcome, Setup, SetupError, Variant};

/// The FEN of a drawing that has a letter or a dot for each point.
pub fn fen(drawing: &str, fields: &str) -> String {
    let row = |row: &str| {
        let points: Vec<&str> = row.split_whitespace().collect();
        let runs = points.chunk_by(|a, b| *a == "." && *b == ".");
        runs.map(|run| if run[0] == "." { run.len().to_string() } else { run[0].to_owned() })
            .collect::<String>()
    };
    format!("{} {fields}", drawing.trim().lines().map(row).collect::<Vec<_>>().join("/"))
}

#[derive(Clone, Copy)]
pub struct Start<'a>(pub Variant, pub Option<&'a str>);

impl Start<'_> {
    pub fn check_move(self, moves: &str) -> Result<(GameHistory, Option<Outcome>), SetupError> {
        let moves: Vec<&str> = moves.split_whitespace().collect();
        GameHistory::from_moves(Setup { variant: self.0, size: None, fen: self.1 }, &moves)
    }

    pub fn after(self, moves: &str) -> GameHistory {
        self.check_move(moves).expect("the moves are legal").0
    }

    pub fn outcome(self, moves: &str) -> Option<Outcome> {
        self.check_move(moves).expect("the moves are legal").1
    }

    pub fn error(self, moves: &str) -> MoveError {
        match self.check_move(moves) {
            Err(SetupError::Move { error, .. }) => error,
            other => panic!("{moves} should be refused, but gave {other:?}"),
        }
    }

    /// Why the last of `moves` is illegal, and the squares that cause it.
    pub fn fault(self, moves: &str) -> (Fault, String) {
        match self.error(moves) {
            MoveError::Illegal(illegal) => (illegal.fault, illegal.squares.join(" ")),
            other => panic!("{moves} should be illegal, but gave {other:?}"),
        }
    }

    pub fn flaw(self) -> Flaw {
        match self.check_move("") {
            Err(SetupError::Position(invalid)) => invalid.flaw,
            other => panic!("{:?} should be invalid, but gave {other:?}", self.1),
        }
    }

    /// Where the piece on `from` can go.
    pub fn targets(self, from: &str) -> String {
        let moves = self.after("").legal_moves();
        moves.iter().filter_map(|mv| mv.strip_prefix(from)).collect::<Vec<_>>().join(" ")
    }
}
