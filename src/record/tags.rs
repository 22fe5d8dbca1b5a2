//! A record's header. Every format's fields are kept under PGN's names.

use std::collections::BTreeMap;

use super::GameResult;
use super::result::StatedResult;
use crate::rules::{BySide, Color, Message, Side, Variant, excerpt, message};

pub type Tags = BTreeMap<String, String>;

/// A game's tags travel with every answer about it, so they stay small.
pub(super) const MOST_TAGS: usize = 100;
pub(super) const MOST_TAG_BYTES: usize = 16 << 10;
pub(super) const LONGEST_TAG_NAME: usize = 50;
pub(super) const LONGEST_TAG: usize = 1_000;

/// Tags to set. `None` or a blank value removes one.
pub type Changes = BTreeMap<String, Option<String>>;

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

/// A record's tags and result after the changes. The tag `Result` sets the result.
pub fn edit(
    (old, mut result): (&Tags, Option<GameResult>),
    changes: &Changes,
    variant: Variant,
) -> Result<(Tags, Option<GameResult>), Message> {
    let mut tags = old.clone();
    for (name, value) in changes {
        let mut value = value.as_deref().unwrap_or_default().trim().replace(char::is_control, " ");
        if name == "Result" {
            let unknown = || {
                message!("`Result` must be 1-0, 0-1, 1/2-1/2 or *.", "`Result` 应为 1-0、0-1、1/2-1/2 或 *。")
            };
            let stated = || StatedResult::read(&value)?.in_game(variant);
            result = (!matches!(&*value, "" | "*")).then(|| stated().ok_or_else(unknown)).transpose()?;
            value = result.map_or("", |_| GameResult::pgn_token(result)).into();
        }
        if value.is_empty() {
            tags.remove(name);
        } else {
            check(name, &value)?;
            tags.insert(name.clone(), value);
        }
    }
    let bytes = |tags: &Tags| tags.values().map(String::len).sum::<usize>();
    if tags.len() > MOST_TAGS.max(old.len()) || bytes(&tags) > MOST_TAG_BYTES.max(bytes(old)) {
        return Err(message!(
            "A record keeps {MOST_TAGS} tags or {MOST_TAG_BYTES} bytes of them.",
            "每局最多 {MOST_TAGS} 个标签、{MOST_TAG_BYTES} 字节。"
        ));
    }
    Ok((tags, result))
}

fn check(name: &str, value: &str) -> Result<(), Message> {
    let is_word =
        name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let (length, name) = (name.chars().count(), excerpt(name));
    if !is_word || length > LONGEST_TAG_NAME {
        Err(message!(
            "\"{name}\" cannot name a tag. Use up to {LONGEST_TAG_NAME} letters, digits and underscores.",
            "“{name}”不能用作标签名。请使用字母、数字和下划线，最多 {LONGEST_TAG_NAME} 个。"
        ))
    } else if OF_THE_START.iter().any(|reserved| reserved.eq_ignore_ascii_case(&name)) {
        Err(message!(
            "The tag {name} follows from the game and its start, and cannot be set.",
            "标签 {name} 由棋种和起始局面决定，不能修改。"
        ))
    } else if value.chars().count() > LONGEST_TAG {
        Err(message!(
            "The tag {name} can have {LONGEST_TAG} characters.",
            "标签 {name} 最多 {LONGEST_TAG} 个字符。"
        ))
    } else {
        Ok(())
    }
}
