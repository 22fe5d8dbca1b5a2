//! Cutting a file into its records, and the limits on both.

use std::ops::Range;

use super::Failure;
use crate::rules::message;

/// Of a file that has to be held whole: an upload, or one in a binary format.
pub const LARGEST_FILE: usize = 64 << 20;
pub const MOST_RECORDS: usize = 100_000;

/// Where each record lies in its file.
pub type Parts = Vec<Range<usize>>;

/// One record of a text file.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub text: &'a str,
    /// The line of the file on which it begins, from 1.
    pub first_line: usize,
}

pub fn too_many_bytes() -> Failure {
    Failure::too_large(
        LARGEST_FILE,
        message!(
            "A file can have {LARGEST_FILE} bytes, also once unpacked.",
            "文件（解压后）最大 {LARGEST_FILE} 字节。"
        ),
    )
}

pub fn too_many_records(most: usize) -> Failure {
    let message =
        message!("A file can hold {most} records. Split it.", "一个文件最多 {most} 局棋，请分成几个文件。");
    Failure::too_large(most, message)
}

/// The parts of a text that begin at `starts`. The first also takes whatever comes before it. One part more than
/// the limit is enough to refuse the file.
pub fn parts_from(text: &str, starts: impl Iterator<Item = usize>) -> Parts {
    let mut bounds: Vec<usize> = starts.take(MOST_RECORDS + 1).chain([text.len()]).collect();
    if bounds.len() > 1 {
        bounds[0] = 0;
    }
    bounds.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// Each line with the offset at which it starts.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n')
        .scan(0, |offset, line| Some((std::mem::replace(offset, *offset + line.len()), line)))
}

pub fn line_ends(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}
