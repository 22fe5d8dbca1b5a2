//! The practical endings (实用残局) that `qiju tables build --textbook` builds.
//!
//! With all that their captures lead into, they are as many as fit in a gigabyte of disk.

use super::Material;

const TEXTBOOK: [&str; 6] = [
    // Attackers against the full guard, and so against any part of it.
    "KR-KAABB KPP-KAABB KNP-KAABB KCP-KAABB KNN-KAABB KCC-KAABB KNC-KAABB",
    "KCAABB-KAABB KCPA-KAABB KCPB-KAABB KPPP-KAABB",
    // One attacker each, with guards.
    "KR-KNAABB KR-KCAABB KR-KPAABB KRAABB-KR KNAB-KP KN-KPAB KCAB-KP KCAB-KN KCAB-KC",
    // A chariot against lesser pieces.
    "KR-KNN KR-KCC KR-KNC KR-KNP KR-KCP",
    // A chariot and another attacker against a chariot.
    "KRR-KR KRN-KRA KRC-KRA KRP-KRAA KRP-KRB",
    // Two lesser attackers against one.
    "KPP-KP KNP-KP KCP-KP KCP-KN KCP-KC KNN-KN KNN-KC KCC-KN KCC-KC KNC-KN KNC-KC KNP-KNA KNP-KNB KNP-KCA KNP-KCB",
];

pub fn textbook() -> Vec<Material> {
    let materials = TEXTBOOK.into_iter().flat_map(str::split_whitespace);
    materials.map(|material| material.parse().expect("the textbook is spelt right")).collect()
}
