//! dpxq's variations, which follow the game under headings such as `变②接主变第19回合` and `变③接变②第21回合`.

use super::furniture::CIRCLED_DIGITS;
use crate::record::draft::{Draft, NodeId, ROOT};
use crate::rules::message;

#[derive(Default)]
pub struct NamedLines {
    /// The lines that have ended, each by its digit and with its last move. The main line has no digit.
    ended: Vec<(Option<char>, NodeId)>,
    present: Option<char>,
    /// The line that the present one leaves, until its first move number says where.
    leaves: Option<NodeId>,
}

impl NamedLines {
    pub fn has_begun(&self) -> bool {
        self.present.is_some()
    }

    pub fn awaits_number(&self) -> bool {
        self.leaves.is_some()
    }

    /// The offset of the first heading in a text.
    pub fn first_heading(text: &str) -> Option<usize> {
        crate::record::parts::lines(text).find(|(_, line)| is_heading(line.trim())).map(|(offset, _)| offset)
    }

    /// Says whether `line` was a heading. `last` is the last move of the line that it ends.
    pub fn begin(&mut self, line: &str, last: NodeId) -> bool {
        if !is_heading(line) || self.ended.len() > CIRCLED_DIGITS.count() {
            return false;
        }
        let mut digits = line.chars().filter(|c| CIRCLED_DIGITS.contains(c));
        self.ended.push((std::mem::replace(&mut self.present, digits.next()), last));
        let parent = digits.next();
        self.leaves = self.ended.iter().find(|(name, _)| *name == parent).map(|&(_, last)| last);
        true
    }

    /// The move that the present line follows, if this is its first number.
    pub fn branch_point(&mut self, draft: &mut Draft, round: usize, is_second_move: bool) -> Option<NodeId> {
        let last = self.leaves.take()?;
        let shared_plies = round.saturating_sub(1).saturating_mul(2).saturating_add(is_second_move.into());
        let mut line =
            std::iter::successors(Some(last), |&node| (node != ROOT).then(|| draft.nodes[node].parent));
        line.find(|&node| draft.nodes[node].ply == shared_plies).or_else(|| {
            draft.warnings.push(message!(
                "A variation starts at move {round}, which its line does not reach.",
                "有一个变着从第 {round} 回合开始，但它所接的着法没有那么长。"
            ));
            Some(ROOT)
        })
    }
}

fn is_heading(line: &str) -> bool {
    line.strip_prefix(['变', '變'])
        .is_some_and(|rest| rest.trim_start_matches(['着', ' ']).starts_with(|c| CIRCLED_DIGITS.contains(&c)))
}
