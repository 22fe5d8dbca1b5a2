//! The values of a run of rows, as they are compressed and as they are cached.
//!
//! A block goes lane by lane, which packs better than row by row: where the generals stand matters more to a value
//! than where an advisor does. It has the low byte of each value's code, and then the high bytes unless all are zero.

use std::io;

use crate::endgame::Value;
use crate::endgame::index::{Lane, Row};
use crate::endgame::value::Level;

/// Larger blocks would make a probe that misses the cache slower.
pub const BLOCK_ROWS: usize = 256;
/// Level 16 saves a tenth of the size, and nearly triples the time of a build.
const ZSTD_LEVEL: i32 = 7;

pub struct Block {
    bytes: Vec<u8>,
    rows: usize,
}

impl Block {
    pub const MOST_BYTES: usize = BLOCK_ROWS * size_of::<Row>();

    pub fn pack(rows: &[Row]) -> io::Result<Vec<u8>> {
        let mut codes = Vec::with_capacity(rows.len() * Lane::COUNT);
        (0..Lane::COUNT).for_each(|lane| codes.extend(rows.iter().map(|row| code(row[lane]))));
        let mut bytes = Vec::from_iter(codes.iter().map(|code| code.to_le_bytes()[0]));
        if codes.iter().fold(0, |bits, code| bits | code) > u8::MAX.into() {
            bytes.extend(codes.iter().map(|code| code.to_le_bytes()[1]));
        }
        zstd::bulk::compress(&bytes, ZSTD_LEVEL)
    }

    pub fn unpack(packed: &[u8], rows: usize) -> Option<Block> {
        let slots = rows * Lane::COUNT;
        let bytes = zstd::bulk::decompress(packed, 2 * slots).ok()?;
        [slots, 2 * slots].contains(&bytes.len()).then_some(Block { bytes, rows })
    }

    /// `row` may be counted from the start of the block or of the table's half.
    #[inline]
    pub fn value(&self, row: usize, lane: Lane) -> Value {
        let place = lane.index() * self.rows + row % BLOCK_ROWS;
        let high = self.bytes.get(self.rows * Lane::COUNT + place).copied().unwrap_or(0);
        Value(Level(u16::from_le_bytes([self.bytes[place], high]).wrapping_sub(1)))
    }

    pub fn copy_to(&self, rows: &mut [Row]) {
        for (row, values) in rows.iter_mut().enumerate() {
            Lane::all().for_each(|lane| values[lane.index()] = self.value(row, lane));
        }
    }
}

/// Zero for a draw, and otherwise one more than the level.
fn code(Value(Level(level)): Value) -> u16 {
    level.wrapping_add(1)
}
