//! Turns a draft into a record. Where the text could be more than one game or notation, legal moves decide.

use encoding_rs::Encoding;

use super::chess::{self, PieceLetters};
use super::draft::{Draft, ROOT};
use super::result::StatedResult;
use super::walk::{Attempt, End, walk};
use super::xiangqi::Dialect;
use super::{Cause, Failure, GameResult, Record, limits, tags};
use crate::rules::{Board, GameHistory, Message, MoveError, Setup, Side, Variant, excerpt, message};
use crate::text::Title;

/// A text that has begun as chess is taken for a game that looks like it only if that reads so many plies more.
/// Nearly any square is a legal stone of gomoku, and a typing error must not turn chess into that.
const CONVINCING_LEAD: usize = 4;

/// What the caller knows about a file, or wants of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    pub variant: Option<Variant>,
    pub encoding: Option<&'static Encoding>,
    /// Keep the legal beginning of a record that has a bad move.
    pub partial: bool,
}

pub struct Reading {
    pub record: Record,
    pub warnings: Vec<Message>,
}

pub fn resolve(mut draft: Draft, hints: Hints) -> Result<Reading, Failure> {
    // Before, since each attempt copies them, and after, since a bad variation becomes a comment.
    limits::check_comments(draft.nodes.iter().flat_map(|node| [&node.comment, &node.introduction]))?;
    let Attempt { history, notes, mut warnings, end } = best_attempt(&draft, hints.variant)?;
    limits::check_comments(notes.all_comments())?;
    if tags::title(&draft.tags).is_some_and(|title| !Title::fits(title)) {
        let longest = Title::LONGEST;
        warnings.push(message!(
            "The title is cut to {longest} characters. Its tag is kept as it is.",
            "标题只保留了前 {longest} 个字符，标签中的原文不变。"
        ));
    }
    let on_board = || history.standing().as_ref().and_then(GameResult::of);
    if let Some(reason) = draft.seems_foreign.take()
        && hints.variant.is_none()
        && (matches!(end, End::Refused(_)) || on_board().is_none())
    {
        return Err(Cause::UnreadableRecord.because(reason));
    }
    let result = match end {
        End::Complete if draft.result_is_on_board => on_board(),
        End::Complete => draft.result.and_then(|stated| stated.in_game(history.variant())),
        End::Foul(Message { en, zh }) => {
            warnings
                .push(message!("{en} The game ends there, and white wins.", "{zh}对局到此结束，白方胜。"));
            Some(GameResult::Win(Side::Second))
        }
        End::Refused(failure) if !hints.partial || history.ply() == 0 => return Err(failure),
        End::Refused(Failure { message: Message { en, zh }, .. }) => {
            warnings.push(message!(
                "{en} The record is kept up to there, without its result.",
                "{zh}棋谱只保留到此之前，不含结果。"
            ));
            None
        }
    };
    let fen = draft.fen.as_deref().filter(|_| history.variant() == Variant::Chess);
    if let Some(rights) = fen.and_then(chess::rights_only_in_chess960).map(excerpt) {
        warnings.push(message!(
            "Not all of the castling rights {rights} hold in chess. If this is Chess960, name that `variant`.",
            "易位权 {rights} 在国际象棋中不全成立。如果这是国际象棋 960，请用 `variant` 指明。"
        ));
    }
    // These have become the start and the result, which a stale copy could only contradict.
    draft.tags.retain(|name, _| !tags::OF_THE_START.contains(&name.as_str()));
    if result.is_some() || draft.tags.get("Result").is_some_and(|text| StatedResult::read(text).is_some()) {
        draft.tags.insert("Result".into(), GameResult::pgn_token(result).into());
    }
    Ok(Reading {
        record: Record::new(history, result, draft.tags, notes),
        warnings: warnings.into_messages(),
    })
}

/// The first attempt that reads the whole main line, or else the one that gets furthest.
fn best_attempt(draft: &Draft, named: Option<Variant>) -> Result<Attempt, Failure> {
    let variants = named.or(draft.variant).map_or_else(|| possible_variants(draft), |variant| vec![variant]);
    // Xiangqi's rarer notations come last, since one of them looks just like chess.
    let dialects = std::iter::once_with(|| Dialect::possible(draft))
        .filter(|_| variants.contains(&Variant::Xiangqi))
        .flatten()
        .map(|&dialect| (Variant::Xiangqi, Some(dialect)));
    let reach = |attempt: &Attempt| {
        (
            attempt.history.ply(),
            attempt.failure().is_none_or(|failure| failure.cause != Cause::UnreadableMove),
        )
    };
    let mut best: Option<Result<Attempt, Failure>> = None;
    for (variant, dialect) in variants.iter().map(|&variant| (variant, None)).chain(dialects) {
        let attempt = start(draft, variant).map(|start| attempt(draft, start, dialect));
        let is_better = match (&attempt, &best) {
            (_, None) | (Ok(_), Some(Err(_))) => true,
            (Err(_), _) => false,
            (Ok(new), Some(Ok(old))) => {
                let (plies, is_readable) = reach(old);
                let has_begun = plies >= 2 || is_readable && draft.tags.contains_key("White");
                let looks_like_chess = variant == Variant::Gomoku || dialect.is_some();
                if looks_like_chess && has_begun && old.history.variant() == Variant::Chess {
                    new.history.ply() >= old.history.ply() + CONVINCING_LEAD
                } else {
                    new.failure().is_none() || reach(new) > reach(old)
                }
            }
        };
        if is_better && attempt.as_ref().is_ok_and(|attempt| attempt.failure().is_none()) {
            return attempt;
        }
        best = if is_better { Some(attempt) } else { best };
    }
    best.unwrap_or_else(|| Err(Failure::no_game()))
}

fn possible_variants(draft: &Draft) -> Vec<Variant> {
    let has = |tag| draft.tags.contains_key(tag);
    let Some(fen) = draft.fen.as_deref() else {
        return match (has("Red"), has("White")) {
            (true, _) => vec![Variant::Xiangqi],
            (_, true) => vec![Variant::Chess, Variant::Xiangqi, Variant::Gomoku],
            _ => vec![Variant::Xiangqi, Variant::Chess, Variant::Gomoku],
        };
    };
    match fen.split_whitespace().next().unwrap_or_default() {
        board if !board.contains(['k', 'K']) && board.contains(['b', 'w']) => vec![Variant::Gomoku],
        _ if chess::is_chess960(fen) => vec![Variant::Chess960],
        board if board.split('/').count() == 8 => vec![Variant::Chess, Variant::Chess960],
        board if board.contains(['x', 'X']) => vec![Variant::Jieqi],
        _ => vec![Variant::Xiangqi],
    }
}

fn start(draft: &Draft, variant: Variant) -> Result<GameHistory, Failure> {
    let size =
        variant.sizes().map(|_| draft.size.unwrap_or_else(|| super::gomoku::size_for(draft.main_line())));
    let fen = draft.fen.as_deref().map(|fen| {
        if draft.turn_is_unsure {
            super::xiangqi::with_turn_of_first_move(fen, draft)
        } else {
            fen.to_owned()
        }
    });
    GameHistory::compose(Setup { variant, size, fen: fen.as_deref() })
        .map_err(|invalid| Cause::InvalidPosition.because(invalid.message))
}

fn attempt(draft: &Draft, start: GameHistory, dialect: Option<Dialect>) -> Attempt {
    match (start, dialect) {
        (GameHistory::Xiangqi(game), Some(dialect)) => {
            walk(draft, game, GameHistory::Xiangqi, |board, text| dialect.read(board, text))
        }
        (GameHistory::Xiangqi(game), None) => walk(draft, game, GameHistory::Xiangqi, Board::read_move),
        (GameHistory::Jieqi(game), _) => walk(draft, game, GameHistory::Jieqi, Board::read_move),
        (GameHistory::Gomoku(game), _) => walk(draft, game, GameHistory::Gomoku, Board::read_move),
        (GameHistory::Chess(game), _) => {
            let translated = PieceLetters::possible(draft).into_iter().map(|letters| {
                walk(draft, game.clone(), GameHistory::Chess, |board, text| letters.read(board, text))
            });
            let translated = translated.collect();
            choose_language(draft, translated, walk(draft, game, GameHistory::Chess, Board::read_move))
        }
    }
}

/// Languages share letters. Those in which the whole game is legal must agree on it.
fn choose_language(draft: &Draft, mut translated: Vec<Attempt>, english: Attempt) -> Attempt {
    translated.sort_by_key(|attempt| attempt.history.ply());
    let Some(mut best) = translated.pop() else { return english };
    let plies = best.history.ply();
    if english.failure().is_none() && best.failure().is_some() {
        return english;
    }
    let rivals = translated.iter().filter(|rival| rival.history.ply() == plies);
    let differs =
        |rival: &Attempt| rival.history.texts().iter().zip(best.history.texts()).position(|(a, b)| a != b);
    let disputed =
        rivals.filter_map(differs).min().and_then(|shared| draft.line(draft.nodes[ROOT].next).nth(shared));
    if let Some(node) = disputed.map(|id| &draft.nodes[id]) {
        let error = MoveError::Unreadable(message!(
            "Its letter names different pieces in different languages. Use K, Q, R, B and N.",
            "这个字母在不同语言中指不同的棋子。请使用 K、Q、R、B、N。"
        ));
        let failure = Failure::of_move(&error, node.ply, &node.text, node.source_line);
        best.history = best.history.until(node.ply - 1);
        best.notes = best.notes.until(node.ply - 1);
        best.end = End::Refused(Failure { cause: Cause::AmbiguousMove, ..failure });
    }
    best
}
