//! CCBridge's older library: one zlib stream, with texts in GBK.

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::cbr::nibble_point;
use super::{Bytes, SLOTS, move_text};
use crate::record::draft::{Draft, ROOT};
use crate::record::encoding::from_gbk;
use crate::record::parts::{Parts, too_many_bytes};
use crate::record::result::StatedResult;
use crate::record::{Failure, LARGEST_FILE, MOST_RECORDS};

pub const MAGIC: &[u8] = b"CCBridge\x15\0\0\0";

const STREAM: usize = 20;
const DATES: usize = 38;
const MOVE_SIZE: usize = 6;

fn text(bytes: &mut Bytes) -> Result<String, Failure> {
    let length = bytes.number()?;
    bytes.take(length).map(from_gbk)
}

fn texts<const N: usize>(bytes: &mut Bytes) -> Result<[String; N], Failure> {
    let texts = (0..N).map(|_| text(bytes)).collect::<Result<Vec<_>, _>>()?;
    texts.try_into().map_err(|_| Failure::cut_short())
}

pub fn unpack(bytes: &[u8]) -> Result<(Vec<u8>, Parts), Failure> {
    let unpacked = decompress_to_vec_zlib_with_limit(Bytes::at(bytes, STREAM).0, LARGEST_FILE);
    let unpacked = unpacked.map_err(|error| {
        if error.status == TINFLStatus::HasMoreOutput { too_many_bytes() } else { Failure::cut_short() }
    })?;
    let mut library = Bytes(&unpacked);
    texts::<5>(&mut library)?;
    library.take(DATES)?;
    let count = library.number()?;
    text(&mut library)?;

    let (mut parts, mut start) = (Parts::new(), unpacked.len() - library.0.len());
    // A game whose size is lost is still listed, so that it is reported. The games after it cannot be found.
    while parts.len() < count.min(MOST_RECORDS + 1) && start <= unpacked.len() {
        let size =
            Bytes::at(&unpacked, start).number().ok().filter(|&size| size > 4).unwrap_or(unpacked.len());
        parts.push(start..start.saturating_add(size));
        start = start.saturating_add(size);
    }
    Ok((unpacked, parts))
}

pub fn read(bytes: &[u8]) -> Result<Draft, Failure> {
    let mut game = Bytes::at(bytes, 4);
    let points: [u8; 32] = game.array()?;
    game.take(12)?;
    let [title, .., red, black] = texts::<7>(&mut game)?;
    let result = StatedResult::numbered(game.number()?);
    let [annotator, _, author, _, introduction] = texts::<5>(&mut game)?;
    let [red_moves] = game.array()?;
    game.take(DATES)?;

    // Both halves of a piece's byte count from 1, which leaves zero for a piece that is absent.
    let pieces = SLOTS
        .iter()
        .zip(points)
        .filter(|&(_, byte)| byte != 0)
        .map(|(&letter, byte)| (letter, nibble_point(byte.wrapping_sub(0x11))));
    let mut draft = Draft { result, ..super::draft(pieces, red_moves == 1) };
    for (name, value) in
        [("Title", title), ("Red", red), ("Black", black), ("Annotator", annotator), ("Author", author)]
    {
        draft.tag(name, &value);
    }
    draft.comment(ROOT, &introduction.replace("||", "\n"));

    let count = game.number()?;
    let (moves, comments) = (game.take(count.saturating_mul(MOVE_SIZE))?, from_gbk(game.0));
    let (mut comments, mut line) = (comments.split("\r\n"), vec![ROOT]);
    for entry in moves.chunks_exact(MOVE_SIZE) {
        line.truncate(u16::from_le_bytes([entry[0], entry[1]]).into());
        let node = draft.add(
            *line.last().ok_or_else(Failure::cut_short)?,
            &move_text(nibble_point(entry[2]), nibble_point(entry[3])),
        )?;
        draft.comment(node, &comments.next().unwrap_or_default().replace("||", "\n"));
        line.push(node);
    }
    Ok(draft)
}
