//! CBF, CCBridge's XML.

use roxmltree::{Document, Node, ParsingOptions};

use super::dhtmlxq::digit_move;
use crate::record::draft::{Draft, Preorder, ROOT};
use crate::record::parts::Part;
use crate::record::result::StatedResult;
use crate::record::{Cause, Failure, MOST_NODES};
use crate::rules::message;
use crate::rules::xiangqi::START_FEN;

/// Other formats may quote the root element in a title.
pub fn recognises(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("<ChineseChessRecord")
}

pub fn read(Part { text, .. }: Part) -> Result<Draft, Failure> {
    let unreadable = |reason: String| {
        Cause::UnreadableRecord.because(message!("The XML is broken: {reason}.", "XML 格式有误：{reason}。"))
    };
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
            ("RecordResult", number) => draft.result = number.parse().ok().and_then(StatedResult::numbered),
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
