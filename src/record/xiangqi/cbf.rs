//! CBF, CCBridge's XML.

use roxmltree::{Document, Node, ParsingOptions};

use super::dhtmlxq::digit_move;
use crate::record::draft::{Draft, Preorder, ROOT};
use crate::record::tags::numbered_result;
use crate::record::{Cause, Failure, MOST_NODES};
use crate::rules::message;
use crate::rules::xiangqi::START_FEN;

pub const MARK: &str = "<ChineseChessRecord";

/// The format nests three deep, and the XML parser recurses.
const DEEPEST: i32 = 32;

pub fn read(text: &str) -> Result<Draft, Failure> {
    let unreadable = |reason: String| {
        Cause::UnreadableRecord.because(message!("The XML is broken: {reason}.", "XML 格式有误：{reason}。"))
    };
    if depth(text) > DEEPEST {
        return Err(unreadable("its elements nest too deeply".into()));
    }
    let options = ParsingOptions { nodes_limit: 4 * MOST_NODES as u32, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), options)
        .map_err(|error| unreadable(error.to_string()))?;
    let elements = |name| {
        document
            .root_element()
            .children()
            .filter(move |part| part.has_tag_name(name))
            .flat_map(|part| part.children())
            .filter(Node::is_element)
    };

    let mut draft = super::from_fen(START_FEN.into());
    for field in elements("Head") {
        match (field.tag_name().name(), field.text().unwrap_or_default().trim()) {
            (_, "") => {}
            ("FEN", fen) => draft.fen = Some(fen.to_owned()),
            ("RecordResult", number) => draft.result = number.parse().ok().and_then(numbered_result),
            ("Name", title) => draft.tag("Title", title),
            ("Contest", event) => draft.tag("Event", event),
            (name, value) => draft.tag(name, value),
        }
    }
    let mut tree = Preorder::default();
    for (index, entry) in elements("MoveList").enumerate() {
        let is_set = |flag| entry.attribute(flag) == Some("1");
        let text = digit_move(&entry.attribute("value").unwrap_or_default().replace('-', ""));
        let node =
            if index == 0 { ROOT } else { tree.add(&mut draft, &text, !is_set("end"), is_set("branch"))? };
        draft.comment(node, entry.text().unwrap_or_default());
        if tree.is_complete {
            break;
        }
    }
    Ok(draft)
}

/// An upper bound on how deeply the elements nest. What only looks like a closing tag, inside a comment or a
/// quoted value, does not count.
fn depth(text: &str) -> i32 {
    let (mut rest, mut depth, mut deepest) = (text, 0, 0);
    while let Some((_, tag)) = rest.split_once('<') {
        let skipped = [("![CDATA[", "]]>"), ("!--", "-->"), ("?", "?>")]
            .into_iter()
            .find(|(start, _)| tag.starts_with(start));
        if let Some((start, end)) = skipped {
            rest = tag[start.len()..].split_once(end).map_or("", |(_, after)| after);
            continue;
        }
        let mut quote = None;
        let end = tag.find(|c| {
            quote =
                if quote == Some(c) { None } else { quote.or(Some(c).filter(|c| matches!(c, '"' | '\''))) };
            c == '>' && quote.is_none()
        });
        let (inside, after) = tag.split_at(end.unwrap_or(tag.len()));
        depth += if inside.starts_with('/') { -1 } else { i32::from(!inside.ends_with('/')) };
        (rest, deepest) = (after, deepest.max(depth));
    }
    deepest
}
