//! Reads a text of any length as several files of whole records, so that little of it is in memory at a time.

use std::io::Read;
use std::ops::ControlFlow;

use super::encoding::{Decoded, decode};
use super::parts::too_many_bytes;
use super::{Failure, File, Hints, LARGEST_FILE};

pub(super) const PIECE: usize = 4 << 20;

/// Says whether there may be more.
fn read_more(source: &mut dyn Read, bytes: &mut Vec<u8>, count: usize) -> Result<bool, Failure> {
    Ok(source.take(count as u64).read_to_end(bytes).map_err(Failure::unreadable)? == count)
}

pub(super) fn read_in_pieces(
    source: &mut dyn Read,
    mut hints: Hints,
    mut visit: impl FnMut(File) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, Failure> {
    let mut bytes = Vec::new();
    let mut has_more = read_more(source, &mut bytes, PIECE)?;
    if !has_more || !File::has_lines(&bytes, hints) {
        read_more(source, &mut bytes, LARGEST_FILE + 1 - PIECE)?;
        return Ok(visit(File::open(bytes, hints)?));
    }
    // The last record of a piece may go on in the next.
    let (mut unfinished, mut line) = (String::new(), 1);
    loop {
        let end = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        let rest = bytes.split_off(if has_more { end } else { bytes.len() });
        let Decoded { text, encoding, is_guess } =
            decode(std::mem::replace(&mut bytes, rest), hints.encoding);
        hints.encoding = hints.encoding.or(is_guess.then_some(encoding));
        let decoded = Decoded { text: unfinished + &text, encoding, is_guess };
        let mut file = File::of_text(decoded, line, hints).within_limit()?;
        let Some((last, its_line)) = has_more.then(|| file.take_last()).flatten() else {
            return Ok(visit(file));
        };
        (unfinished, line) = (last, its_line.unwrap_or(line));
        if visit(file).is_break() {
            return Ok(ControlFlow::Break(()));
        }
        let held = unfinished.len() + bytes.len();
        if held > LARGEST_FILE {
            return Err(too_many_bytes());
        }
        // Doubling, so that a record without an end is not looked through again and again.
        has_more = read_more(source, &mut bytes, held.min(LARGEST_FILE - held).max(PIECE))?;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_give_the_records_that_the_whole_gives() {
        let game = |number| {
            let comment = format!("{}\r\n\r\n[Event \"引文\"]\r\n{number}", "中炮对屏风马。".repeat(3_000));
            format!(
                "[Event \"第{number}局\"]\r\n\r\n1. 炮二平五 {{{comment}}} 马8进7\r\n2. 帅五进三 *\r\n\r\n"
            )
        };
        let bytes = encoding_rs::GBK.encode(&String::from_iter((0..220).map(game))).0.into_owned();
        let hints = Hints { partial: true, ..Hints::default() };
        let read = |file: &File| {
            let readings = (0..file.count()).map(|index| file.read(index).unwrap());
            Vec::from_iter(readings.map(|one| (one.record.tags, one.record.notes, one.warnings)))
        };
        let mut pieces = Vec::new();
        let ended = read_in_pieces(&mut &bytes[..], hints, |file| {
            pieces.push(read(&file));
            ControlFlow::Continue(())
        });
        assert_eq!((ended, pieces.len()), (Ok(ControlFlow::Continue(())), 3));
        assert!(pieces.concat() == read(&File::open(bytes, hints).unwrap()));
    }
}
