//! XQF, the format of XQStudio: a header of 1,024 bytes, then the tree. From version 11 on it is obfuscated.

use encoding_rs::GB18030;

use super::{Bytes, Point, SLOTS, move_points, move_text, slots};
use crate::record::draft::{Draft, Preorder, ROOT};
use crate::record::encoding::from_gbk;
use crate::record::fit::Capacity;
use crate::record::result::StatedResult;
use crate::record::tree::Tree;
use crate::record::{Failure, GameResult, Record};
use crate::rules::{Notation, Side};

const HEADER: usize = 1_024;
const VERSION: usize = 2;
const PIECES: usize = 16;
const TURN: usize = 50;
const RESULT: usize = 51;

const LAST_PLAIN_VERSION: u8 = 10;
const FIRST_ROTATED_VERSION: u8 = 12;

/// Added to the points of a move.
const FROM_BIAS: u8 = 24;
const TO_BIAS: u8 = 32;

/// The tag, the offset of its length byte, and its capacity.
#[rustfmt::skip]
const FIELDS: [(&str, usize, usize); 11] = [
    ("Title", 80, 63), ("Event", 208, 63), ("Date", 272, 15), ("Site", 288, 15), ("Red", 304, 15), ("Black", 320, 15),
    ("TimeControl", 336, 63), ("RedTime", 400, 15), ("BlackTime", 416, 15), ("Annotator", 464, 15), ("Author", 480, 15),
];

#[derive(Default)]
struct Keys {
    pieces: u8,
    from: u8,
    to: u8,
    comments: usize,
    pad: [u8; 32],
}

impl Keys {
    fn of(header: &[u8; HEADER]) -> Keys {
        let (mask, ors, seeds) = (header[3], &header[8..12], &header[12..16]);
        let mix = |seed: u8, factor: u8| ((54 * u32::from(seed).pow(2) + 221) * u32::from(factor)) as u8;
        let pieces = mix(seeds[1], seeds[1]);
        let from = mix(seeds[2], pieces);
        Keys {
            pieces,
            from,
            to: mix(seeds[3], from),
            comments: (256 * usize::from(seeds[0]) + usize::from(seeds[1])) % 32_000 + 767,
            pad: std::array::from_fn(|index| {
                b"[(C) Copyright Mr. Dong Shiwei.]"[index] & (seeds[index % 4] & mask | ors[index % 4])
            }),
        }
    }
}

fn point(byte: u8) -> Point {
    (byte / 10, byte % 10)
}

/// A text can start with `XQ` too, but not with a control code after it.
pub fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(b"XQ")
        && bytes.get(VERSION).is_some_and(|&version| version < b' ')
        && bytes.contains(&0)
}

pub fn read(bytes: &[u8]) -> Result<Draft, Failure> {
    let header: [u8; HEADER] = Bytes(bytes).array()?;
    let is_plain = header[VERSION] <= LAST_PLAIN_VERSION;
    let keys = if is_plain { Keys::default() } else { Keys::of(&header) };
    let rotation = if header[VERSION] >= FIRST_ROTATED_VERSION { usize::from(keys.pieces) + 1 } else { 0 };
    let pieces = (0..SLOTS.len()).map(|index| {
        (SLOTS[(index + rotation) % SLOTS.len()], point(header[PIECES + index].wrapping_sub(keys.pieces)))
    });
    let mut draft = super::draft(pieces, header[TURN] == 0);
    draft.result = StatedResult::numbered(header[RESULT].into());
    for (name, offset, capacity) in FIELDS {
        draft.tag(name, &from_gbk(&header[offset + 1..][..capacity.min(header[offset].into())]));
    }

    let body: Vec<u8> = bytes[HEADER..]
        .iter()
        .zip(keys.pad.iter().cycle())
        .map(|(byte, pad)| byte.wrapping_sub(*pad))
        .collect();
    let (mut body, mut tree, mut is_root) = (Bytes(&body), Preorder::default(), true);
    let (next_flag, sibling_flag) = if is_plain { (0xf0, 0x0f) } else { (0x80, 0x40) };
    // Real files end where they have promised another move.
    while !tree.is_complete
        && let Ok([from, to, flags, _]) = body.array()
    {
        let has_next = flags & next_flag != 0;
        let node = if std::mem::take(&mut is_root) {
            tree.is_complete = !has_next;
            ROOT
        } else {
            let (from, to) = (
                from.wrapping_sub(FROM_BIAS).wrapping_sub(keys.from),
                to.wrapping_sub(TO_BIAS).wrapping_sub(keys.to),
            );
            tree.add(&mut draft, &move_text(point(from), point(to)), has_next, flags & sibling_flag != 0)?
        };
        if (is_plain || flags & 0x20 != 0) && !body.0.is_empty() {
            let length = body.number()?.saturating_sub(keys.comments);
            draft.comment(node, &from_gbk(body.take(length)?));
        }
    }
    Ok(tree.finish(draft))
}

pub const CAPACITY: Capacity = Capacity {
    tag: |name, value| {
        let (.., capacity) = FIELDS.into_iter().find(|&(known, ..)| known == name)?;
        let mut size = 0;
        let fits = |character: &&str| {
            size += GB18030.encode(character).0.len();
            size <= capacity
        };
        Some(encodable(value).split_inclusive(|_| true).take_while(fits).collect())
    },
    comment: Some(encodable),
    ..Capacity::BARE
};

/// GB18030 lacks one private character, and a reader takes a last U+FFFD for half of a character.
fn encodable(text: &str) -> String {
    text.trim_end_matches('\u{fffd}').replace('\u{e5e5}', "?")
}

/// Writes the last plain version, which every reader takes.
pub fn write(record: &Record) -> Vec<u8> {
    let byte = |(file, rank): Point| file * 10 + rank;
    let mut bytes = vec![0; HEADER];
    bytes[..=VERSION].copy_from_slice(&[b'X', b'Q', LAST_PLAIN_VERSION]);
    bytes[PIECES..][..SLOTS.len()]
        .copy_from_slice(&slots(&record.history).map(|point| point.map_or(u8::MAX, byte)));
    bytes[TURN] = u8::from(record.history.turn_at(0) == Side::Second);
    bytes[RESULT] = GameResult::NUMBERED
        .iter()
        .position(|&result| Some(result) == record.result)
        .map_or(0, |index| index as u8 + 1);
    for (name, offset, _) in FIELDS {
        let field = GB18030.encode(record.tags.get(name).map_or("", String::as_str)).0;
        bytes[offset] = field.len() as u8;
        bytes[offset + 1..][..field.len()].copy_from_slice(&field);
    }

    for (node, _, has_sibling) in Tree::of(record, Notation::Iccs).preorder() {
        let [from, to] = move_points(&node.text).map(byte);
        let flags = if node.children.is_empty() { 0 } else { 0xf0 } | if has_sibling { 0x0f } else { 0 };
        let comment = node.comment.unwrap_or_default().replace('\n', "\r\n");
        let comment = GB18030.encode(&comment).0;
        bytes.extend([from + FROM_BIAS, to + TO_BIAS, flags, if node.ply == 0 { u8::MAX } else { 0 }]);
        bytes.extend((comment.len() as u32).to_le_bytes().iter().chain(&*comment));
    }
    bytes
}
