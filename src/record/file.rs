//! A file of records: its format is told from its bytes, and it is split before any record is read, so that
//! the limits apply at once and the records can then be read a few at a time.

use std::ops::Range;

use encoding_rs::Encoding;

use super::draft::Draft;
use super::gomoku::{move_strings, psq, sgf};
use super::xiangqi::{cbf, cbl_old, cbr, dhtmlxq, xqf};
use super::{Cause, Failure, Record, encoding, judge, text};
use crate::rules::{Message, Variant, message};

/// In bytes, also after unpacking.
pub const LARGEST_FILE: usize = 64 << 20;
pub const MOST_RECORDS: usize = 100_000;

/// What the caller knows about a file, or wants of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    pub variant: Option<Variant>,
    pub encoding: Option<&'static Encoding>,
    /// Keep the legal beginning of a record that has a bad move.
    pub partial: bool,
}

pub struct Reading {
    pub record: Record,
    pub warnings: Vec<Message>,
}

pub(super) type Parts = Vec<Range<usize>>;
type Reader<T> = fn(&T) -> Result<Draft, Failure>;

enum Content {
    Text(String, Reader<str>),
    Binary(Vec<u8>, Reader<[u8]>),
}

pub struct File {
    pub format: &'static str,
    pub encoding: String,
    content: Content,
    parts: Parts,
    hints: Hints,
}

impl File {
    pub fn open(bytes: Vec<u8>, hints: Hints) -> Result<File, Failure> {
        if bytes.len() > LARGEST_FILE {
            return Err(too_many_bytes());
        }
        let binary = |format, encoding: &str, bytes, parts, reader| File {
            format,
            encoding: encoding.into(),
            content: Content::Binary(bytes, reader),
            parts,
            hints,
        };
        let whole = Parts::from_iter(Some(0..bytes.len()));
        let file = if xqf::recognises(&bytes) {
            binary("xqf", "gb18030", bytes, whole, xqf::read)
        } else if bytes.starts_with(cbr::RECORD_MAGIC) {
            binary("cbr", "utf-16le", bytes, whole, cbr::read)
        } else if bytes.starts_with(cbr::LIBRARY_MAGIC) {
            let parts = cbr::split_library(&bytes)?;
            binary("cbl", "utf-16le", bytes, parts, cbr::read)
        } else if bytes.starts_with(cbl_old::MAGIC) {
            let (unpacked, parts) = cbl_old::unpack(&bytes)?;
            binary("cbl", "gb18030", unpacked, parts, cbl_old::read)
        } else {
            File::of_text(bytes, hints)
        };
        if file.parts.len() > MOST_RECORDS {
            let message = message!(
                "A file can hold {MOST_RECORDS} records. Split it.",
                "一个文件最多 {MOST_RECORDS} 局棋，请分成几个文件。"
            );
            return Err(Failure::too_large(MOST_RECORDS, message));
        }
        Ok(file)
    }

    fn of_text(bytes: Vec<u8>, hints: Hints) -> File {
        let (text, encoding) = encoding::decode(bytes, hints.encoding);
        let whole = || Parts::from_iter(Some(0..text.len()));
        let (format, parts, reader): (_, _, Reader<str>) = if text.contains(cbf::MARK) {
            ("cbf", whole(), cbf::read)
        } else if dhtmlxq::recognises(&text) {
            ("dhtmlxq", dhtmlxq::split(&text), dhtmlxq::read)
        } else if psq::recognises(&text) {
            (if psq::has_header(&text) { "psq" } else { "rec" }, psq::split(&text), psq::read)
        } else if sgf::recognises(&text) {
            ("sgf", sgf::split(&text), sgf::read)
        } else if move_strings::recognises(&text, hints.variant) {
            ("moves", move_strings::split(&text), move_strings::read)
        } else {
            (text::format_name(&text), text::split(&text), text::read)
        };
        File {
            format,
            encoding: encoding.name().to_ascii_lowercase(),
            content: Content::Text(text, reader),
            parts,
            hints,
        }
    }

    pub fn count(&self) -> usize {
        self.parts.len()
    }

    /// `index` is below [`count`](File::count).
    pub fn read(&self, index: usize) -> Result<Reading, Failure> {
        let part = self.parts[index].clone();
        let draft = match &self.content {
            Content::Text(text, read) => read(&text[part]),
            Content::Binary(bytes, read) => read(bytes.get(part).ok_or_else(Failure::cut_short)?),
        };
        judge::judge(draft?, self.hints)
    }

    /// Why a file without any record is refused.
    pub fn emptiness() -> Failure {
        Cause::UnreadableRecord.because(message!(
            "No game was found. The file must be PGN, a list of moves, or one of XQF, CBR, CBL, CBF, DhtmlXQ, WXF, SGF and PSQ.",
            "没有找到棋谱。文件应为 PGN、着法列表，或 XQF、CBR、CBL、CBF、DhtmlXQ、WXF、SGF、PSQ 格式。"
        ))
    }
}

pub(super) fn too_many_bytes() -> Failure {
    Failure::too_large(
        LARGEST_FILE,
        message!(
            "A file can have {LARGEST_FILE} bytes, also once unpacked.",
            "文件（解压后）最大 {LARGEST_FILE} 字节。"
        ),
    )
}

/// The parts of a text that begin at `starts`. The first also takes whatever comes before it. One part more than
/// the limit is enough to refuse the file.
pub(super) fn parts_from(text: &str, starts: impl Iterator<Item = usize>) -> Parts {
    let mut bounds: Vec<usize> = starts.take(MOST_RECORDS + 1).chain([text.len()]).collect();
    if bounds.len() > 1 {
        bounds[0] = 0;
    }
    bounds.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// Each line with the offset at which it starts.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n')
        .scan(0, |offset, line| Some((std::mem::replace(offset, *offset + line.len()), line)))
}
