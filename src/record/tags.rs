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

/// Reads a result as any format writes it, with the first mover as red. `Some(None)` is a draw.
pub(super) fn read_result(text: &str) -> Option<Option<Side>> {
    match text
        .trim()
        .replace(['方', '先', ' '], "")
        .replace('紅', "红")
        .replace('勝', "胜")
        .replace('負', "负")
        .as_str()
    {
        "1-0" | "1:0" | "红胜" | "黑负" => Some(Some(Side::First)),
        "0-1" | "0:1" | "黑胜" | "红负" => Some(Some(Side::Second)),
        "1/2-1/2" | "½-½" | "1/2" | "0.5-0.5" | "和" | "和棋" | "和局" | "红和" | "黑和" => {
            Some(None)
        }
        _ => None,
    }
}

pub(super) fn result_token(result: Option<Option<Side>>) -> &'static str {
    match result {
        Some(Some(Side::First)) => "1-0",
        Some(Some(Side::Second)) => "0-1",
        Some(None) => "1/2-1/2",
        None => "*",
    }
}

pub(super) fn chinese_result(result: Option<Option<Side>>) -> &'static str {
    match result {
        Some(Some(Side::First)) => "红胜",
        Some(Some(Side::Second)) => "黑胜",
        Some(None) => "和棋",
        None => "未知",
    }
}

/// The results that XQF, CBR and CBF number from 1.
pub(super) const NUMBERED_RESULTS: [Option<Side>; 4] = [Some(Side::First), Some(Side::Second), None, None];

pub(super) fn numbered_result(number: usize) -> Option<Option<Side>> {
    NUMBERED_RESULTS.get(number.checked_sub(1)?).copied()
}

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
