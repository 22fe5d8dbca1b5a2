//! What the textbooks call a material: 单马对单士, 单车对士象全.

use super::Material;
use super::material::KINDS;
use crate::rules::xiangqi::{Kind, Piece};
use crate::rules::{Message, Side};

impl Material {
    /// The stronger side comes first and has red's characters, whichever colour it plays.
    pub fn name(self) -> Message {
        let [strong, weak] = Side::BOTH.map(|side| english(self.table(), side));
        let mut en = format!("{strong} against {weak}");
        en[..1].make_ascii_uppercase();
        Message { en, zh: Side::BOTH.map(|side| chinese(self.table(), side)).join("对") }
    }
}

fn chinese(material: Material, side: Side) -> String {
    let character = |kind| Piece { side, kind }.simplified();
    let count = |kind| material.count(Piece { side, kind });
    let list = |kinds: &[Kind]| -> String {
        let present = kinds.iter().filter(|&&kind| count(kind) > 0);
        present
            .map(|&kind| format!("{}{}", ["", "双", "三", "四", "五"][count(kind) - 1], character(kind)))
            .collect()
    };
    let (attackers, guards) = KINDS.split_at(4);
    let (advisor, elephant) = (character(Kind::Advisor), character(Kind::Elephant));
    let guard = match (count(Kind::Advisor), count(Kind::Elephant)) {
        (2, 2) => format!("{advisor}{elephant}全"),
        (1, 2) => format!("单缺{advisor}"),
        (2, 1) => format!("单缺{elephant}"),
        (1, 1) if !material.attacks(side) => format!("单{advisor}{elephant}"),
        _ => list(guards),
    };
    match KINDS.into_iter().map(count).sum() {
        0_usize => format!("单{}", character(Kind::General)),
        1 => format!("单{}", list(&KINDS)),
        _ => list(attackers) + &guard,
    }
}

fn english(material: Material, side: Side) -> String {
    let nouns = ["chariot", "horse", "cannon", "soldier", "advisor", "elephant"];
    let phrase = |(kind, noun): (Kind, &str)| match material.count(Piece { side, kind }) {
        0 => None,
        1 => Some(noun.to_owned()),
        count => Some(format!("{} {noun}s", ["two", "three", "four", "five"][count - 2])),
    };
    match Vec::from_iter(KINDS.into_iter().zip(nouns).filter_map(phrase)).as_slice() {
        [] => "bare general".into(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}
