//! CCBridge's formats: CBR, one game, and CBL, a library of them in blocks.

use encoding_rs::UTF_16LE;

use super::{Bytes, Point, from_top, move_text};
use crate::record::draft::{Draft, Preorder, ROOT};
use crate::record::parts::Parts;
use crate::record::result::StatedResult;
use crate::record::{Failure, MOST_RECORDS};

pub const RECORD_MAGIC: &[u8] = b"CCBridge Record\0";
pub const LIBRARY_MAGIC: &[u8] = b"CCBridgeLibrary\0";

const VERSION: usize = 19;

/// The tag, its size, and its offset in versions 1 and 2.
#[rustfmt::skip]
const FIELDS: [(&str, usize, [usize; 2]); 12] = [
    ("Title", 128, [52, 180]), ("Event", 64, [564, 692]), ("Round", 64, [628, 756]), ("Date", 64, [756, 884]),
    ("Site", 64, [820, 948]), ("TimeControl", 64, [884, 1012]), ("Red", 64, [948, 1076]), ("RedTeam", 64, [1012, 1140]),
    ("Black", 64, [1172, 1300]), ("BlackTeam", 64, [1236, 1364]), ("Annotator", 64, [1396, 1652]), ("Author", 64, [1524, 1780]),
];
const RESULT: [usize; 2] = [1820, 2076];
const TURN: [usize; 2] = [1856, 2112];
const BOARD: [usize; 2] = [1864, 2120];
const MOVES: [usize; 2] = [1958, 2214];

const IS_LAST: u8 = 1;
const HAS_SIBLING: u8 = 2;
const HAS_COMMENT: u8 = 4;

/// Up to its first zero. What follows that is rubbish.
fn text(bytes: &[u8]) -> String {
    UTF_16LE.decode_without_bom_handling(bytes).0.split('\0').next().unwrap_or_default().to_owned()
}

/// Version 1 has the file in the high four bits and the row in the low ones.
pub(super) fn nibble_point(byte: u8) -> Point {
    from_top(byte >> 4, byte & 0xf)
}

fn indexed_point(index: u8) -> Point {
    from_top(index % 9, index / 9)
}

pub fn read(bytes: &[u8]) -> Result<Draft, Failure> {
    if !bytes.starts_with(RECORD_MAGIC) {
        return Err(Failure::cut_short());
    }
    let byte = |offset| Bytes::at(bytes, offset).array().map(|[byte]| byte);
    let layout = usize::from(byte(VERSION)? != 1);
    let piece = |(&code, index): (&u8, u8)| {
        let letter = b"RNBAKCP".get(usize::from(code & 0xf).checked_sub(1)?)?;
        Some((if code >> 4 == 1 { *letter } else { letter.to_ascii_lowercase() }, indexed_point(index)))
    };
    let mut draft = super::draft(
        Bytes::at(bytes, BOARD[layout]).take(90)?.iter().zip(0..).filter_map(piece),
        byte(TURN[layout])? != 2,
    );
    draft.result = StatedResult::numbered(byte(RESULT[layout])?.into());
    for (name, size, offsets) in FIELDS {
        draft.tag(name, &text(Bytes::at(bytes, offsets[layout]).take(size)?));
    }

    let point = [nibble_point, indexed_point][layout];
    let (mut body, mut tree, mut is_root) = (Bytes::at(bytes, MOVES[layout]), Preorder::default(), true);
    while !tree.is_complete
        && let Ok([flags, _, from, to]) = body.array()
        && (is_root || from != to)
    {
        let node = if std::mem::take(&mut is_root) {
            tree.is_complete = flags & IS_LAST != 0;
            ROOT
        } else {
            tree.add(
                &mut draft,
                &move_text(point(from), point(to)),
                flags & IS_LAST == 0,
                flags & HAS_SIBLING != 0,
            )?
        };
        if flags & HAS_COMMENT != 0 {
            let length = body.number()?;
            draft.comment(node, &text(body.take(length)?));
        }
    }
    Ok(tree.finish(draft))
}

/// The live records. Deleted ones still take up their blocks.
pub fn split_library(bytes: &[u8]) -> Result<Parts, Failure> {
    const SLOT_COUNT: usize = 60;
    const INDEX: usize = 66_624;
    const SLOT: usize = 276;
    const BLOCK: usize = 4_096;
    const LIVE: usize = 7;

    let index = Bytes::at(bytes, INDEX).take(Bytes::at(bytes, SLOT_COUNT).number()?.saturating_mul(SLOT))?;
    let (mut parts, mut start) = (Parts::new(), INDEX + index.len());
    for mut slot in index.chunks(SLOT).map(Bytes) {
        let [state, _, blocks, length] = [slot.number()?, slot.number()?, slot.number()?, slot.number()?];
        let room = blocks.saturating_mul(BLOCK);
        if state == LIVE && parts.len() <= MOST_RECORDS {
            parts.push(start..start.saturating_add(length.min(room)));
        }
        start = start.saturating_add(if state == 0 { 0 } else { room });
    }
    Ok(parts)
}
