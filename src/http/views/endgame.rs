//! What the endgame tables say.

use serde::Serialize;
use utoipa::ToSchema;

use crate::endgame::{Material, Value, Verdict};
use crate::http::request::Style;
use crate::rules::xiangqi::Move;
use crate::rules::{Board, MoveText, NotationText};
use crate::service::Truth;

/// With best play. It is `unknown` where the server has no table.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = Verdict)]
enum VerdictView {
    Win,
    Draw,
    Loss,
    Unknown,
}

#[derive(Serialize, ToSchema)]
struct Worth {
    verdict: VerdictView,
    /// The distance to mate or stalemate. Null in a draw, and where perpetual check decides.
    plies: Option<u16>,
    /// The loser can put off mate for ever, but only by perpetual check, which loses too.
    by_perpetual_check: bool,
}

impl Worth {
    fn of(value: Option<Value>) -> Worth {
        Worth {
            verdict: match value.map(Value::verdict) {
                Some(Verdict::Win) => VerdictView::Win,
                Some(Verdict::Draw) => VerdictView::Draw,
                Some(Verdict::Loss) => VerdictView::Loss,
                None => VerdictView::Unknown,
            },
            plies: value.and_then(Value::plies),
            by_perpetual_check: value.is_some_and(Value::rests_on_perpetual_check),
        }
    }
}

/// It is judged for the side that plays it, and counts itself.
#[derive(Serialize, ToSchema)]
struct EndgameMove {
    #[serde(rename = "move")]
    #[schema(value_type = String, examples("e4d6"))]
    text: MoveText,
    #[schema(value_type = String, examples("马五进六"))]
    notation: NotationText,
    #[serde(flatten)]
    worth: Worth,
}

/// The truth of a position, for the side to move.
#[derive(Serialize, ToSchema)]
#[schema(as = Endgame)]
pub struct EndgameView {
    /// Red's pieces and then black's, each in the order `K R N C P A B`.
    #[schema(examples("KN-KA"))]
    material: String,
    /// In the caller's language, with the stronger side first.
    #[schema(examples("单马对单士"))]
    name: String,
    #[serde(flatten)]
    worth: Worth,
    /// Every legal move, the best first.
    moves: Vec<EndgameMove>,
    /// Best play by both sides, to the end of a game that is not drawn.
    #[schema(value_type = Vec<String>)]
    pv: Vec<MoveText>,
    /// The limit on moves without capture, which the tables ignore, would draw the game before `pv` ends.
    passes_move_limit: bool,
}

impl EndgameView {
    pub fn new(Truth { history, known }: Truth, style: Style) -> EndgameView {
        let (board, (answer, line)) = (history.board(), known.unzip());
        let (material, line) = (Material::of(board), line.unwrap_or_default());
        let view = |mv: Move, value| EndgameMove {
            text: board.canonical(mv),
            notation: board.notation(mv, style.notation),
            worth: Worth::of(value),
        };
        EndgameView {
            material: material.to_string(),
            name: material.name().text(style.language).to_owned(),
            worth: Worth::of(answer.as_ref().map(|answer| answer.value)),
            moves: match answer {
                Some(answer) => {
                    answer.moves.iter().map(|judged| view(judged.mv, Some(judged.value))).collect()
                }
                None => board.legal_moves().into_iter().map(|mv| view(mv, None)).collect(),
            },
            pv: line.moves.into_iter().map(|mv| board.canonical(mv)).collect(),
            passes_move_limit: line.passes_move_limit,
        }
    }
}
