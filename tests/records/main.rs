//! Reading and writing records, without a server.

mod encodings;
mod furniture;
mod games;
mod gomoku;
mod mutations;
mod pasted;
mod positions;
mod round_trips;
mod samples;
mod text;
mod trees;
mod writing;

use qiju::record::{Failure, File, Hints, Reading, Record};

pub fn read_with(bytes: impl AsRef<[u8]>, hints: Hints) -> Vec<Result<Reading, Failure>> {
    match File::open(bytes.as_ref().to_vec(), hints) {
        Ok(file) => (0..file.count()).map(|index| file.read(index)).collect(),
        Err(failure) => vec![Err(failure)],
    }
}

#[track_caller]
pub fn read_one(bytes: impl AsRef<[u8]>) -> Reading {
    let mut readings = read_with(&bytes, Hints::default());
    assert_eq!(readings.len(), 1, "{}", String::from_utf8_lossy(bytes.as_ref()));
    readings
        .remove(0)
        .unwrap_or_else(|failure| panic!("{failure:?} in {}", String::from_utf8_lossy(bytes.as_ref())))
}

#[track_caller]
pub fn refusal(bytes: impl AsRef<[u8]>) -> Failure {
    let failure = read_with(&bytes, Hints::default()).into_iter().find_map(Result::err);
    failure.unwrap_or_else(|| panic!("{} was not refused", String::from_utf8_lossy(bytes.as_ref())))
}

pub fn moves(record: &Record) -> String {
    record.history.texts().iter().map(|text| text.as_str()).collect::<Vec<_>>().join(" ")
}
