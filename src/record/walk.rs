//! Plays a draft's tree of move texts through the referee, as one game in one notation.

use super::draft::{Draft, Node, NodeId, ROOT, Warnings};
use super::{Comments, Failure, Glyphs, Notes, Variation};
use crate::rules::{Board, Fault, GameHistory, History, MAX_PLIES, Message, MoveError, message};

/// A draft as far as its main line is legal.
pub struct Attempt {
    pub history: GameHistory,
    pub notes: Notes,
    pub warnings: Warnings,
    pub end: End,
}

pub enum End {
    Complete,
    /// The last move is one that renju forbids. Our games refuse it, but over the board it is played, and loses.
    Foul(Message),
    Refused(Failure),
}

impl Attempt {
    pub fn failure(&self) -> Option<&Failure> {
        if let End::Refused(failure) = &self.end { Some(failure) } else { None }
    }
}

/// Where alternatives to a move wait for their turn.
struct Fork<B> {
    board: B,
    /// The alternative to play next.
    first: NodeId,
    parent: Option<usize>,
}

/// A line as far as it is legal.
struct Walked<B: Board> {
    game: History<B>,
    comments: Comments,
    glyphs: Glyphs,
    forks: Vec<Fork<B>>,
    end: End,
}

pub fn walk<B: Board>(
    draft: &Draft,
    start: History<B>,
    of_its_variant: fn(History<B>) -> GameHistory,
    read: impl Fn(&B, &str) -> Result<B::Move, MoveError>,
) -> Attempt {
    let root = &draft.nodes[ROOT];
    let Walked { game, mut comments, glyphs, mut forks, end } =
        walk_line(draft, start, root.next, None, &read);
    comments.extend(filled(&root.comment).map(|comment| (0, comment)));
    let (mut variations, mut warnings) = (Vec::new(), draft.warnings.clone());
    while let Some(Fork { board, first, parent }) = forks.pop() {
        let Node { ply, sibling, ref introduction, .. } = draft.nodes[first];
        forks.extend(sibling.map(|first| Fork { board: board.clone(), first, parent }));
        let walked = walk_line(draft, History::new(board), Some(first), Some(variations.len()), &read);
        if let End::Refused(Failure { message: Message { en, zh }, .. }) = walked.end {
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
            introduction: filled(introduction),
            comments: walked.comments,
            glyphs: walked.glyphs,
            ..Variation::default()
        });
        forks.extend(walked.forks);
    }
    let notes = Notes { comments, glyphs, variations, ..Notes::default() };
    Attempt { history: of_its_variant(game), notes, warnings, end }
}

/// Its forks come back with the earliest last, which is the first that a stack gives back.
fn walk_line<B: Board>(
    draft: &Draft,
    game: History<B>,
    first: Option<NodeId>,
    variation: Option<usize>,
    read: &impl Fn(&B, &str) -> Result<B::Move, MoveError>,
) -> Walked<B> {
    let mut walked = Walked {
        game,
        comments: Comments::new(),
        glyphs: Glyphs::new(),
        forks: Vec::new(),
        end: End::Complete,
    };
    for id in draft.line(first) {
        let (node, board) = (&draft.nodes[id], walked.game.board());
        let reading = match &draft.objection {
            Some((at, reason)) if *at == id => Err(MoveError::Unreadable(reason.clone())),
            _ if node.ply > MAX_PLIES => Err(MoveError::Unreadable(message!(
                "A game can have {MAX_PLIES} plies.",
                "一局棋最多 {MAX_PLIES} 步。"
            ))),
            _ => read(board, &node.text),
        };
        let mv = match reading {
            Ok(mv) => mv,
            Err(error) => {
                let failure = Failure::of_move(&error, node.ply, &node.text, node.source_line);
                let Some(mv) = closing_foul(board, node, &error) else {
                    walked.end = End::Refused(failure);
                    break;
                };
                walked.end = End::Foul(failure.message);
                mv
            }
        };
        // The alternatives to a variation's first move belong to the line that it leaves.
        let alternative = node.sibling.filter(|_| variation.is_none() || Some(id) != first);
        walked.forks.extend(alternative.map(|first| Fork { board: board.clone(), first, parent: variation }));
        walked.comments.extend(filled(&node.comment).map(|comment| (node.ply, comment)));
        walked.glyphs.extend((!node.glyphs.is_empty()).then(|| (node.ply, node.glyphs.clone())));
        walked.game.push(mv);
    }
    walked.forks.reverse();
    walked
}

fn closing_foul<B: Board>(board: &B, node: &Node, error: &MoveError) -> Option<B::Move> {
    let MoveError::Illegal(illegal) = error else { return None };
    let is_foul = matches!(illegal.fault, Fault::Overline | Fault::DoubleFour | Fault::DoubleThree);
    board.stored_move(&node.text.to_ascii_lowercase()).filter(|_| is_foul && node.next.is_none())
}

fn filled(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.to_owned())
}
