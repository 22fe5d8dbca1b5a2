//! The course of endings (实用残局): each has a rule, its table's figures, and positions from easy to hard.

use super::{Aim, Entry, Kind, position, rows};
use crate::rules::{Message, Variant, message};

/// What the positions of one ending share.
pub struct Ending {
    /// Such as `KN-KA`. The stronger side is red.
    pub material: &'static str,
    pub name: Message,
    pub rule: Message,
}

pub(super) fn entries() -> Option<Vec<Entry>> {
    let mut entries = Vec::new();
    for lesson in rows(include_str!("endings.txt")) {
        let [material, _, name, name_zh, rule, rule_zh] = *lesson else { return None };
        let mut mined = rows(include_str!("course.txt")).filter(|row| row[0] == material);
        let [_, with, without, longest] = *mined.next()? else { return None };
        let moves = longest.parse::<u16>().ok()?.div_ceil(2);
        let description = message!(
            "{rule} Of all positions, red wins {with}% with the move and {without}% without it. The longest win takes {moves} moves.",
            "{rule_zh}在全部局面中，红先胜占 {with}%，黑先红胜占 {without}%，最长 {moves} 步取胜。"
        );
        for (row, number) in mined.zip(1..) {
            let [_, goal, difficulty, fen] = *row else { return None };
            let (aim, Message { en, zh }) = match goal {
                "win" => (Aim::Win, message!("red wins", "红先胜")),
                _ => (Aim::Draw, message!("black holds", "黑先和")),
            };
            entries.push(Entry {
                id: format!("ending-{}-{number}", material.to_ascii_lowercase()),
                kind: Kind::Endgame,
                title: message!("{name}, no. {number}: {en}", "{name_zh} 第 {number} 题（{zh}）"),
                description: description.clone(),
                difficulty: difficulty.parse().ok()?,
                aim: Some(aim),
                mate_in: None,
                ending: Some(Ending {
                    material,
                    name: message!("{name}", "{name_zh}"),
                    rule: message!("{rule}", "{rule_zh}"),
                }),
                history: position(Variant::Xiangqi, fen)?,
            });
        }
    }
    Some(entries)
}
