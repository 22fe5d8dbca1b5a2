//! Why the referee refuses a move or a position.

use serde::Serialize;
use utoipa::ToSchema;

use super::text::excerpt;
use super::{Board, Message, MoveText, Notation, NotationText, message};

/// The rule that a move breaks. Of several, the first in this order is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    GameOver,
    OffBoard,
    NoPiece,
    NotYourPiece,
    OwnPieceOnTarget,
    Occupied,
    BadPattern,
    LeavesPalace,
    ElephantCrossesRiver,
    SoldierBeforeRiver,
    HorseLegBlocked,
    ElephantEyeBlocked,
    PathBlocked,
    CannonNeedsOneScreen,
    CastlingNotAllowed,
    PromotionRequired,
    GeneralsFacing,
    KingInCheck,
    Overline,
    DoubleFour,
    DoubleThree,
}

impl Fault {
    pub fn at<S: ToString>(self, squares: impl IntoIterator<Item = S>, message: Message) -> IllegalMove {
        IllegalMove { fault: self, squares: names(squares), message }
    }

    pub fn because(self, message: Message) -> IllegalMove {
        IllegalMove { fault: self, squares: Vec::new(), message }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IllegalMove {
    pub fault: Fault,
    /// The points that cause the fault, such as a horse's blocked leg.
    pub squares: Vec<String>,
    pub message: Message,
}

impl IllegalMove {
    pub(super) fn no_piece(square: impl ToString) -> IllegalMove {
        let square = square.to_string();
        Fault::NoPiece.at([&square], message!("There is no piece on {square}.", "{square} 上没有棋子。"))
    }

    pub(super) fn not_your_piece(square: impl ToString) -> IllegalMove {
        let square = square.to_string();
        let message = message!(
            "The piece on {square} belongs to the side that is not to move.",
            "{square} 上是对方的棋子，现在不轮到它走。"
        );
        Fault::NotYourPiece.at([&square], message)
    }

    pub(super) fn own_piece_on_target(square: impl ToString) -> IllegalMove {
        let square = square.to_string();
        let message = message!("Your own piece stands on {square}.", "{square} 上是己方棋子，不能走到那里。");
        Fault::OwnPieceOnTarget.at([&square], message)
    }

    pub(super) fn path_blocked<S: ToString>(blockers: impl IntoIterator<Item = S>) -> IllegalMove {
        let blockers = names(blockers);
        let list = blockers.join(", ");
        Fault::PathBlocked
            .at(blockers, message!("The way is blocked on {list}.", "去路被 {list} 上的棋子挡住了。"))
    }

    /// `square` is not among the points from `a` and the lowest rank to `last`.
    pub(super) fn off_board(square: &str, first: &str, last: &str) -> IllegalMove {
        let square = excerpt(square);
        let message = message!(
            "{square} is off the board, which runs from {first} to {last}.",
            "{square} 不在棋盘上，棋盘范围是 {first} 到 {last}。"
        );
        Fault::OffBoard.at([square], message)
    }
}

/// One of the moves that an ambiguous text fits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub text: MoveText,
    notations: [NotationText; Notation::ALL.len()],
}

impl Candidate {
    pub fn notation(&self, notation: Notation) -> NotationText {
        self.notations[notation as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MoveError {
    Unreadable(Message),
    Ambiguous(Vec<Candidate>),
    Illegal(IllegalMove),
}

impl MoveError {
    pub fn message(&self) -> Message {
        match self {
            MoveError::Unreadable(message) | MoveError::Illegal(IllegalMove { message, .. }) => {
                message.clone()
            }
            MoveError::Ambiguous(candidates) => {
                let list = candidates.iter().map(|one| one.text.as_str()).collect::<Vec<_>>().join(", ");
                message!(
                    "More than one move fits: {list}. Name one of them.",
                    "这个着法有歧义，请从中指明一个：{list}。"
                )
            }
        }
    }

    pub fn unreadable(text: &str, examples: &str) -> MoveError {
        let text = excerpt(text);
        MoveError::Unreadable(message!(
            "\"{text}\" is not a move in this game. Write it like one of these: {examples}.",
            "“{text}”不是这种棋的着法。请写成这样：{examples}。"
        ))
    }

    /// Picks the move that a text means from the attempts that fit it.
    ///
    /// With no legal one, the attempt that came nearest to being legal explains the refusal.
    pub fn choose<B: Board>(
        board: &B,
        attempts: impl IntoIterator<Item = Result<B::Move, IllegalMove>>,
        nothing_fits: impl FnOnce() -> IllegalMove,
    ) -> Result<B::Move, MoveError> {
        let (mut legal, mut refused) = (Vec::new(), Vec::new());
        for attempt in attempts {
            match attempt {
                Ok(mv) => legal.push(mv),
                Err(illegal) => refused.push(illegal),
            }
        }
        let candidate = |&mv| Candidate {
            text: board.canonical(mv),
            notations: Notation::ALL.map(|notation| board.notation(mv, notation)),
        };
        match legal[..] {
            [mv] => Ok(mv),
            [] => {
                Err(refused.into_iter().max_by_key(|move_| move_.fault).unwrap_or_else(nothing_fits).into())
            }
            _ => Err(MoveError::Ambiguous(legal.iter().map(candidate).collect())),
        }
    }
}

impl From<IllegalMove> for MoveError {
    fn from(illegal: IllegalMove) -> MoveError {
        MoveError::Illegal(illegal)
    }
}

/// What is wrong with a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Flaw {
    UnreadableFen,
    MissingKing,
    TooManyPieces,
    MisplacedPiece,
    GeneralsFacing,
    OpponentInCheck,
    AlreadyWon,
}

impl Flaw {
    pub fn at<S: ToString>(self, squares: impl IntoIterator<Item = S>, message: Message) -> InvalidPosition {
        InvalidPosition { flaw: self, squares: names(squares), message }
    }

    pub fn because(self, message: Message) -> InvalidPosition {
        InvalidPosition { flaw: self, squares: Vec::new(), message }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidPosition {
    pub flaw: Flaw,
    pub squares: Vec<String>,
    pub message: Message,
}

impl InvalidPosition {
    pub(super) fn opponent_in_check<S: ToString>(attackers: impl IntoIterator<Item = S>) -> InvalidPosition {
        let message = message!(
            "The side that is not to move is in check. Change the side to move, or the pieces.",
            "不轮到走棋的一方正被将军。请更改走棋方或棋子位置。"
        );
        Flaw::OpponentInCheck.at(attackers, message)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SetupError {
    Size(Message),
    Position(InvalidPosition),
    /// `ply` counts the list of moves from 1.
    Move {
        ply: usize,
        error: MoveError,
    },
}

impl SetupError {
    pub fn message(&self) -> Message {
        match self {
            SetupError::Size(message) | SetupError::Position(InvalidPosition { message, .. }) => {
                message.clone()
            }
            SetupError::Move { ply, error } => {
                let Message { en, zh } = error.message();
                message!("Ply {ply}: {en}", "第 {ply} 步：{zh}")
            }
        }
    }
}

impl From<InvalidPosition> for SetupError {
    fn from(invalid: InvalidPosition) -> SetupError {
        SetupError::Position(invalid)
    }
}

fn names<S: ToString>(squares: impl IntoIterator<Item = S>) -> Vec<String> {
    squares.into_iter().map(|square| square.to_string()).collect()
}
