//! Builds the tree from a list of moves.

use super::tokens::{Token, Tokens, holds_moves};
use crate::record::Failure;
use crate::record::draft::{Draft, NodeId, ROOT};
use crate::rules::{excerpt, half_width, message};

/// dpxq prints no more variations than it has circled digits for.
const CIRCLED_DIGITS: std::ops::RangeInclusive<char> = '①'..='⑳';

/// The reader's place in the tree.
#[derive(Default)]
struct Cursor {
    /// The next move follows this one.
    node: NodeId,
    /// Where each open bracket will return to.
    brackets: Vec<NodeId>,
    /// A comment at the start of a variation is about the move that is still to come.
    early_comments: Option<Vec<String>>,
    /// dpxq's variations by their digit, each with its last move. The main line has none.
    named_lines: Vec<(Option<char>, NodeId)>,
    name: Option<char>,
    /// The line that a variation of dpxq's leaves, until its first move number says where.
    leaves: Option<NodeId>,
}

/// In PGN every word must be a move. Elsewhere, prose among the moves is a comment.
pub fn read(text: &str, is_pgn: bool, draft: &mut Draft) -> Result<(), Failure> {
    let (mut tokens, mut cursor, mut at_line_start) = (Tokens { rest: text }, Cursor::default(), true);
    loop {
        if at_line_start && (tokens.rest.starts_with('%') || !is_pgn && !holds_moves(tokens.rest)) {
            let line = tokens.take_line();
            if !line.starts_with('%') && !cursor.start_named_line(line.trim()) {
                let is_numbered = matches!(Tokens { rest: line }.next(), Some(Token::Number(_)));
                if is_numbered && has_move(line) {
                    let line = excerpt(line.trim());
                    draft.warnings.push(message!(
                        "The line \"{line}\" is kept as a comment, and its moves are not played.",
                        "“{line}”这一行当作注释保留，其中的着法没有走。"
                    ));
                }
                cursor.comment(draft, line);
            }
        }
        let rest_of_line = tokens.clone();
        let Some(token) = tokens.next() else { return Ok(()) };
        at_line_start = token == Token::LineEnd;
        match token {
            Token::Word(word) if !is_pgn && word.chars().any(|c| !half_width(c).is_ascii()) => {
                tokens = rest_of_line;
                cursor.comment(draft, tokens.take_line());
            }
            Token::Move(text) | Token::Word(text) => cursor.play(draft, text)?,
            // dpxq draws the position of a variation as a FEN with spaces.
            Token::Comment(text) if cursor.leaves.is_some() && text.contains('/') => {}
            Token::Comment(text) => {
                if tokens.rest.is_empty()
                    && rest_of_line.rest.contains('{')
                    && !rest_of_line.rest.contains('}')
                {
                    draft.warnings.push(message!(
                        "A comment is never closed, so all that follows its {{ is part of it.",
                        "有一条注释缺少右括号，{{ 之后的内容都当作了注释。"
                    ));
                }
                cursor.comment(draft, text);
            }
            Token::Number(round) => {
                cursor.find_branch(draft, round, tokens.clone().next() == Some(Token::Ellipsis))
            }
            Token::Open => {
                cursor.brackets.push(cursor.node);
                (cursor.node, cursor.early_comments) = (draft.nodes[cursor.node].parent, Some(Vec::new()));
            }
            Token::Close => cursor.close(draft),
            Token::Result(result) if cursor.brackets.is_empty() && cursor.name.is_none() => {
                draft.result = draft.result.or(result);
                // Some programs put their last comment after the result. Others put an advertisement there.
                let after_result = tokens.rest;
                if let Some(Token::Comment(text)) = tokens.next() {
                    cursor.comment(draft, text);
                }
                if is_pgn || !tokens.rest.contains(|c| CIRCLED_DIGITS.contains(&c)) {
                    if after_result.lines().any(|line| holds_moves(line) && has_move(line)) {
                        draft.warnings.push(message!(
                            "There are moves after the result, which are left out.",
                            "结果之后还有着法，未予导入。"
                        ));
                    }
                    return Ok(());
                }
                cursor.named_lines.push((None, cursor.node));
                cursor.name = Some(' ');
            }
            Token::Result(_) | Token::Ellipsis | Token::LineEnd => {}
        }
        if cursor.brackets.len() > crate::record::MOST_NODES {
            return Err(Failure::cut_short());
        }
    }
}

fn has_move(line: &str) -> bool {
    Tokens { rest: line }.any(|token| matches!(token, Token::Move(_)))
}

impl Cursor {
    fn play(&mut self, draft: &mut Draft, text: &str) -> Result<(), Failure> {
        self.node = if text.contains(|c| half_width(c) != c) {
            draft.add(self.node, &text.chars().map(half_width).collect::<String>())
        } else {
            draft.add(self.node, text)
        }?;
        self.early_comments
            .take()
            .into_iter()
            .flatten()
            .for_each(|comment| draft.comment(self.node, &comment));
        Ok(())
    }

    fn comment(&mut self, draft: &mut Draft, text: &str) {
        match &mut self.early_comments {
            Some(early) => early.push(text.to_owned()),
            None => draft.comment(self.node, text),
        }
    }

    fn close(&mut self, draft: &mut Draft) {
        self.node = self.brackets.pop().unwrap_or(self.node);
        self.early_comments
            .take()
            .into_iter()
            .flatten()
            .for_each(|comment| draft.comment(self.node, &comment));
    }

    /// Recognises dpxq's `变②接主变第19回合` and `变③接变②第21回合`.
    fn start_named_line(&mut self, line: &str) -> bool {
        let mut digits = line.chars().filter(|c| CIRCLED_DIGITS.contains(c));
        let Some(name) = digits
            .next()
            .filter(|_| line.starts_with(['变', '變']) && self.named_lines.len() <= CIRCLED_DIGITS.count())
        else {
            return false;
        };
        self.named_lines.push((self.name.replace(name), self.node));
        let parent = digits.next();
        self.leaves = self.named_lines.iter().find(|(name, _)| *name == parent).map(|&(_, last)| last);
        self.early_comments = Some(Vec::new());
        true
    }

    fn find_branch(&mut self, draft: &mut Draft, round: usize, is_second_move: bool) {
        let Some(last) = self.leaves.take() else { return };
        let line: Vec<NodeId> =
            std::iter::successors(Some(last), |&node| (node != ROOT).then(|| draft.nodes[node].parent))
                .collect();
        let shared_plies = round.saturating_sub(1).saturating_mul(2).saturating_add(is_second_move.into());
        self.node = line.iter().rev().nth(shared_plies).copied().unwrap_or_else(|| {
            draft.warnings.push(message!(
                "A variation starts at move {round}, which its line does not reach.",
                "有一个变着从第 {round} 回合开始，但它所接的着法没有那么长。"
            ));
            ROOT
        });
    }
}
