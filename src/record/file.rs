//! A file of records: its format is told from its bytes, and it is split before any record is read, so that
//! the limits apply at once and the records can then be read a few at a time.

use std::ops::Range;

use encoding_rs::Encoding;

use super::draft::Draft;
use super::encoding::{Decoded, decode};
use super::gomoku::{contest, move_strings, psq, sgf};
use super::parts::{LARGEST_FILE, MOST_RECORDS, Part, Parts, line_ends, too_many_bytes, too_many_records};
use super::resolve::{Hints, Reading, resolve};
use super::xiangqi::{cbf, cbl_old, cbr, dhtmlxq, xqf};
use super::{Failure, foreign, tags, text};
use crate::rules::{Message, excerpt, message};

type TextReader = fn(Part) -> Result<Draft, Failure>;
type BinaryReader = fn(&[u8]) -> Result<Draft, Failure>;

enum Content {
    Text {
        text: String,
        first_lines: Vec<usize>,
        read: TextReader,
    },
    Binary {
        bytes: Vec<u8>,
        read: BinaryReader,
    },
    /// Another kind of file, which counts as one record that cannot be read.
    Foreign(Failure),
}

pub struct File {
    pub format: &'static str,
    pub encoding: String,
    /// About the file as a whole.
    pub warnings: Vec<Message>,
    content: Content,
    parts: Parts,
    hints: Hints,
}

impl File {
    pub fn open(bytes: Vec<u8>, hints: Hints) -> Result<File, Failure> {
        if bytes.len() > LARGEST_FILE {
            return Err(too_many_bytes());
        }
        let binary = |format, encoding, bytes, parts, read| {
            File::new(format, encoding, Content::Binary { bytes, read }, parts, hints)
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
        } else if let Some(failure) = foreign::by_signature(&bytes) {
            File::refused(failure)
        } else {
            File::of_text(decode(bytes, hints.encoding), 1, hints)
        };
        file.within_limit()
    }

    pub(super) fn within_limit(self) -> Result<File, Failure> {
        if self.parts.len() > MOST_RECORDS { Err(too_many_records(MOST_RECORDS)) } else { Ok(self) }
    }

    /// One record, which cannot be read.
    pub fn refused(failure: Failure) -> File {
        File::new(
            "unknown",
            "binary",
            Content::Foreign(failure),
            Parts::from_iter(Some(0..0)),
            Hints::default(),
        )
    }

    pub fn is_refused(&self) -> bool {
        matches!(self.content, Content::Foreign(_))
    }

    /// Whether a file that begins so can be cut at any `\n`.
    pub(super) fn has_lines(start: &[u8], hints: Hints) -> bool {
        let magics = [cbr::RECORD_MAGIC, cbr::LIBRARY_MAGIC, cbl_old::MAGIC];
        let encoding = Encoding::for_bom(start).map(|(marked, _)| marked).or(hints.encoding);
        !xqf::recognises(start)
            && !magics.iter().any(|magic| start.starts_with(magic))
            && foreign::by_signature(start).is_none()
            && encoding.is_none_or(Encoding::is_ascii_compatible)
    }

    /// Takes back the text of the last record, with the line on which it begins. `None` if the file is not text.
    pub(super) fn take_last(&mut self) -> Option<(String, Option<usize>)> {
        let Content::Text { text, first_lines, .. } = &mut self.content else { return None };
        Some((text.split_off(self.parts.pop().map_or(0, |part| part.start)), first_lines.pop()))
    }

    fn new(format: &'static str, encoding: &str, content: Content, parts: Parts, hints: Hints) -> File {
        File { format, encoding: encoding.to_ascii_lowercase(), warnings: Vec::new(), content, parts, hints }
    }

    pub(super) fn of_text(
        Decoded { text, encoding, is_guess }: Decoded,
        first_line: usize,
        hints: Hints,
    ) -> File {
        let whole = || Parts::from_iter(Some(0..text.len()));
        let refused =
            |failure| File::new("unknown", encoding.name(), Content::Foreign(failure), whole(), hints);
        if let Some(failure) = foreign::by_content(&text) {
            return refused(failure);
        }
        let (format, parts, read): (_, _, TextReader) = if cbf::recognises(&text) {
            ("cbf", whole(), cbf::read)
        } else if contest::recognises(&text) {
            ("c5", contest::split(&text), contest::read)
        } else if dhtmlxq::recognises(&text) {
            ("dhtmlxq", dhtmlxq::split(&text), dhtmlxq::read)
        } else if sgf::recognises(&text) {
            ("sgf", sgf::split(&text), sgf::read)
        } else if psq::recognises(&text) {
            (if psq::has_header(&text) { "psq" } else { "rec" }, psq::split(&text), psq::read)
        } else if move_strings::recognises(&text, hints.variant) {
            ("moves", move_strings::split(&text), move_strings::read)
        } else {
            (text::format_name(&text), text::split(&text), text::read)
        };
        if let Some(failure) = parts.is_empty().then(|| foreign::without_moves(&text)).flatten() {
            return refused(failure);
        }
        let next_line = |line: &mut usize, part: &Range<usize>| {
            Some(std::mem::replace(line, *line + line_ends(&text[part.clone()])))
        };
        let first_lines = parts.iter().scan(first_line, next_line).collect();
        let mut file =
            File::new(format, encoding.name(), Content::Text { text, first_lines, read }, parts, hints);
        file.warnings.extend(is_guess.then(|| file.guess_warning()));
        file
    }

    fn guess_warning(&self) -> Message {
        let (encoding, sample) = (&self.encoding, excerpt(&self.telling_sample().unwrap_or_default()));
        message!(
            "The encoding was guessed to be {encoding}, which gives \"{sample}\". If that is garbled, name the right `encoding`.",
            "编码是推测的（{encoding}），读出的文字如“{sample}”。如果是乱码，请用 `encoding` 指明编码。"
        )
    }

    /// Text by which a person can check the encoding: a player's name if possible, and else anything but ASCII.
    fn telling_sample(&self) -> Option<String> {
        let Content::Text { text, .. } = &self.content else { return None };
        let first = text.find(|c: char| !c.is_ascii())?;
        let header =
            self.parts.iter().position(|part| part.contains(&first)).and_then(|index| self.draft(index).ok());
        let name = header.and_then(|draft| {
            let names = ["Red", "White", "Black"].into_iter().filter_map(|tag| tags::known(&draft.tags, tag));
            names.chain(tags::title(&draft.tags)).find(|name| !name.is_ascii()).map(String::from)
        });
        let word_start = text[..first].trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
        name.or_else(|| text[word_start..].lines().next().map(excerpt))
    }

    pub fn count(&self) -> usize {
        self.parts.len()
    }

    /// The bytes of a record.
    pub fn size(&self, index: usize) -> usize {
        self.parts[index].len()
    }

    /// `index` is below [`count`](File::count).
    pub fn read(&self, index: usize) -> Result<Reading, Failure> {
        resolve(self.draft(index)?, self.hints)
    }

    fn draft(&self, index: usize) -> Result<Draft, Failure> {
        let part = self.parts[index].clone();
        match &self.content {
            Content::Text { text, first_lines, read } => {
                read(Part { text: &text[part], first_line: first_lines[index] })
            }
            Content::Binary { bytes, read } => read(bytes.get(part).ok_or_else(Failure::cut_short)?),
            Content::Foreign(failure) => Err(failure.clone()),
        }
    }

    /// Why a file without any record is refused.
    pub fn emptiness() -> Failure {
        Failure::no_game()
    }
}
