//! A record's header. Every format's fields are kept under PGN's names.

use std::collections::BTreeMap;

use crate::rules::{BySide, Color, Side, Variant};

pub type Tags = BTreeMap<String, String>;

/// The tag that names a side's player.
pub fn player_tag(variant: Variant, side: Side) -> &'static str {
    match variant.color(side) {
        Color::Red => "Red",
        Color::White => "White",
        Color::Black => "Black",
    }
}

/// A tag's value, unless it only stands for an unknown one.
pub fn known<'a>(tags: &'a Tags, name: &str) -> Option<&'a str> {
    tags.get(name).map(String::as_str).filter(|value| !value.trim_matches(['?', '.', '-']).is_empty())
}

pub fn player(tags: &Tags, variant: Variant, side: Side) -> Option<&str> {
    let tag = player_tag(variant, side);
    known(tags, tag).or_else(|| known(tags, "White").filter(|_| tag == "Red"))
}

pub fn title(tags: &Tags) -> Option<&str> {
    known(tags, "Title").or_else(|| known(tags, "Event"))
}

/// The tags that say which game a record is and where it starts. A [`Record`](super::Record) has its position instead.
pub(super) const OF_THE_START: [&str; 6] = ["FEN", "SetUp", "Format", "Game", "GameType", "Variant"];

/// Whether a tag is kept however many others come before it.
pub(super) fn is_essential(name: &str) -> bool {
    ["Title", "Event", "Site", "Date", "Round", "Red", "White", "Black", "Result"].contains(&name)
        || OF_THE_START.contains(&name)
}

/// The values of PGN's `Termination` that we write.
pub const NORMAL_END: &str = "normal";
pub const TIME_FORFEIT: &str = "time forfeit";
pub const RULES_INFRACTION: &str = "rules infraction";
pub const ADJUDICATION: &str = "adjudication";
pub const ABANDONED: &str = "abandoned";

/// The labels of Chinese text records. The first for each tag is the one that we write.
#[rustfmt::skip]
pub(super) const LABELS: [(&str, &str); 33] = [
    ("标题", "Title"), ("对局名称", "Title"), ("標題", "Title"), ("赛事", "Event"), ("賽事", "Event"), ("轮次", "Round"),
    ("日期", "Date"), ("比赛日期", "Date"), ("地点", "Site"), ("比赛地点", "Site"), ("地點", "Site"),
    ("红方", "Red"), ("红方姓名", "Red"), ("紅方", "Red"), ("黑方", "Black"), ("黑方姓名", "Black"), ("白方", "White"),
    ("红队", "RedTeam"), ("红方团体", "RedTeam"), ("黑队", "BlackTeam"), ("黑方团体", "BlackTeam"),
    ("结果", "Result"), ("比赛结果", "Result"), ("結果", "Result"), ("FEN", "FEN"), ("局面", "FEN"),
    ("布局", "Opening"), ("时间规则", "TimeControl"), ("记时规则", "TimeControl"),
    ("评论", "Annotator"), ("解说", "Annotator"), ("作者", "Author"), ("录入", "Author"),
];

pub fn players(tags: &Tags, variant: Variant) -> BySide<Option<String>> {
    BySide::from_fn(|side| player(tags, variant, side).map(String::from))
}
