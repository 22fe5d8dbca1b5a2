//! Turns a draft into a record. Where the text could be more than one game or notation, legal moves decide.

use super::draft::{Draft, NodeId, ROOT, Warnings};
use super::xiangqi::Dialect;
use super::{Cause, Comments, Failure, Hints, Notes, Reading, Record, Variation, tags};
use crate::rules::{Board, History, MAX_PLIES, Message, MoveError, Position, Setup, Variant, message};

/// A draft as one game in one notation, as far as its main line is legal.
struct Attempt {
    position: Position,
    notes: Notes,
    warnings: Warnings,
    failure: Option<Failure>,
}

pub fn judge(mut draft: Draft, hints: Hints) -> Result<Reading, Failure> {
    let Attempt { position, notes, mut warnings, failure } = best_attempt(&draft, hints.variant)?;
    let mut result = draft.result;
    if let Some(failure) = failure {
        if !hints.partial || position.ply() == 0 {
            return Err(failure);
        }
        let Message { en, zh } = failure.message;
        warnings.push(message!(
            "{en} The record is kept up to there, without its result.",
            "{zh}棋谱只保留到此之前，不含结果。"
        ));
        result = None;
    } else if draft.result_is_on_board {
        result = position.standing().map(|outcome| outcome.winner);
    }
    // These have become the start and the result, which a stale copy could only contradict.
    for name in ["FEN", "SetUp", "Format", "Game", "Variant"] {
        draft.tags.remove(name);
    }
    if result.is_some() || tags::read_result(draft.tags.get("Result").map_or("", String::as_str)).is_some() {
        draft.tags.insert("Result".into(), tags::result_token(result).into());
    }
    Ok(Reading {
        record: Record { position, result, tags: draft.tags, notes },
        warnings: warnings.into_messages(),
    })
}

/// The first attempt that reads the whole main line, or else the one that gets furthest.
fn best_attempt(draft: &Draft, named: Option<Variant>) -> Result<Attempt, Failure> {
    let mut best: Option<Result<Attempt, Failure>> = None;
    let reach = |attempt: &Result<Attempt, Failure>| {
        let is_readable = |attempt: &Attempt| {
            attempt.failure.as_ref().is_none_or(|failure| failure.cause != Cause::UnreadableMove)
        };
        attempt.as_ref().ok().map(|attempt| (attempt.position.ply(), is_readable(attempt)))
    };
    let variants = named.or(draft.variant).map_or_else(|| possible_variants(draft), |variant| vec![variant]);
    // Xiangqi's rarer notations come last, since one of them looks just like chess.
    let rarer = Dialect::rarer(draft)
        .iter()
        .filter(|_| variants.contains(&Variant::Xiangqi))
        .map(|&dialect| (Variant::Xiangqi, dialect));
    for (variant, dialect) in variants.iter().map(|&variant| (variant, Dialect::Usual)).chain(rarer) {
        let attempt = start(draft, variant).map(|position| attempt(draft, position, dialect));
        if attempt.as_ref().is_ok_and(|attempt| attempt.failure.is_none()) {
            return attempt;
        }
        if best.as_ref().is_none_or(|best| reach(&attempt) > reach(best)) {
            best = Some(attempt);
        }
    }
    best.unwrap_or_else(|| Err(Failure::cut_short()))
}

fn possible_variants(draft: &Draft) -> Vec<Variant> {
    let has = |tag| draft.tags.contains_key(tag);
    match draft.fen.as_deref().map(|fen| fen.split_whitespace().next().unwrap_or_default()) {
        Some(board) if !board.contains(['k', 'K']) && board.contains(['b', 'w']) => vec![Variant::Gomoku],
        Some(board) if board.split('/').count() == 8 => vec![Variant::Chess, Variant::Chess960],
        Some(board) if board.contains(['x', 'X']) => vec![Variant::Jieqi],
        Some(_) => vec![Variant::Xiangqi],
        None if has("Red") => vec![Variant::Xiangqi],
        None if has("White") => vec![Variant::Chess, Variant::Xiangqi],
        None => vec![Variant::Xiangqi, Variant::Chess, Variant::Gomoku],
    }
}

fn start(draft: &Draft, variant: Variant) -> Result<Position, Failure> {
    let size =
        variant.sizes().map(|_| draft.size.unwrap_or_else(|| super::gomoku::size_for(draft.main_line())));
    let compose = |fen: Option<&str>| Position::compose(Setup { variant, size, fen });
    let fen = draft.fen.as_deref().map(|fen| {
        if draft.turn_is_unsure {
            super::xiangqi::with_turn_of_first_move(fen, draft)
        } else {
            fen.to_owned()
        }
    });
    compose(fen.as_deref()).map_err(|invalid| Cause::InvalidPosition.because(invalid.message))
}

fn attempt(draft: &Draft, start: Position, dialect: Dialect) -> Attempt {
    match start {
        Position::Xiangqi(game) => {
            Walk::new(draft, |board, text| dialect.read(board, text)).run(game, Position::Xiangqi)
        }
        Position::Jieqi(game) => Walk::new(draft, Board::read_move).run(game, Position::Jieqi),
        Position::Gomoku(game) => Walk::new(draft, Board::read_move).run(game, Position::Gomoku),
        Position::Chess(game) => Walk::new(draft, Board::read_move).run(game, Position::Chess),
    }
}

/// Where alternatives to a move wait to be judged.
struct Fork<B> {
    board: B,
    /// The alternative to judge next.
    first: NodeId,
    ply: usize,
    parent: Option<usize>,
}

/// A line as far as it is legal.
struct Walked<B: Board> {
    game: History<B>,
    comments: Comments,
    forks: Vec<Fork<B>>,
    failure: Option<Failure>,
}

struct Walk<'a, R> {
    draft: &'a Draft,
    read: R,
}

impl<'a, R> Walk<'a, R> {
    fn new<B: Board>(draft: &'a Draft, read: R) -> Self
    where
        R: Fn(&B, &str) -> Result<B::Move, MoveError>,
    {
        Walk { draft, read }
    }

    fn run<B: Board>(self, start: History<B>, position: fn(History<B>) -> Position) -> Attempt
    where
        R: Fn(&B, &str) -> Result<B::Move, MoveError>,
    {
        let root = &self.draft.nodes[ROOT];
        let Walked { game, mut comments, mut forks, failure } = self.line(start, root.next, 1, None);
        comments.extend((!root.comment.is_empty()).then(|| (0, root.comment.clone())));
        let (mut variations, mut warnings) = (Vec::new(), self.draft.warnings.clone());
        while let Some(Fork { board, first, ply, parent }) = forks.pop() {
            forks.extend(self.draft.nodes[first].sibling.map(|first| Fork {
                board: board.clone(),
                first,
                ply,
                parent,
            }));
            let walked = self.line(History::new(board), Some(first), ply, Some(variations.len()));
            if let Some(Failure { message: Message { en, zh }, .. }) = walked.failure {
                warnings.push(message!(
                    "The variation from ply {ply} is left out. {en}",
                    "从第 {ply} 步开始的变着未保留。{zh}"
                ));
                continue;
            }
            variations.push(Variation {
                parent,
                ply,
                moves: walked.game.texts().to_vec(),
                comments: walked.comments,
            });
            forks.extend(walked.forks);
        }
        Attempt { position: position(game), notes: Notes { comments, variations }, warnings, failure }
    }

    /// Its forks come back with the earliest last, which is the first that a stack gives back.
    fn line<B: Board>(
        &self,
        game: History<B>,
        first: Option<NodeId>,
        first_ply: usize,
        own_index: Option<usize>,
    ) -> Walked<B>
    where
        R: Fn(&B, &str) -> Result<B::Move, MoveError>,
    {
        let mut walked = Walked { game, comments: Comments::new(), forks: Vec::new(), failure: None };
        for (id, ply) in self.draft.line(first).zip(first_ply..) {
            let (node, board) = (&self.draft.nodes[id], walked.game.board());
            let mv = match (self.read)(board, &node.text) {
                Ok(mv) if ply <= MAX_PLIES => mv,
                refused => {
                    let too_long = || {
                        MoveError::Unreadable(message!(
                            "A game can have {MAX_PLIES} plies.",
                            "一局棋最多 {MAX_PLIES} 步。"
                        ))
                    };
                    walked.failure =
                        Some(Failure::of_move(&refused.err().unwrap_or_else(too_long), ply, &node.text));
                    break;
                }
            };
            // The alternatives to a variation's first move belong to the line that it leaves.
            let alternative = node.sibling.filter(|_| own_index.is_none() || ply > first_ply);
            walked.forks.extend(alternative.map(|first| Fork {
                board: board.clone(),
                first,
                ply,
                parent: own_index,
            }));
            walked.comments.extend((!node.comment.is_empty()).then(|| (ply, node.comment.clone())));
            walked.game.push(mv);
        }
        walked.forks.reverse();
        walked
    }
}
