//! The start of a table's file: its format, material and statistics, and the length and checksum of each block.
//!
//! `docs/endgames.md` has the layout. Any change to it, or to the index, needs a new version.

use crate::endgame::{Damage, LongestMate, Material, Tally};
use crate::rules::BySide;

const MAGIC: [u8; 8] = *b"QIJUEGTB";
pub const VERSION: u16 = 1;

const MATERIAL_BYTES: usize = 12;
const TALLY_BYTES: usize = 5 * size_of::<u64>() + size_of::<u16>();

#[derive(PartialEq, Eq)]
pub struct Header {
    pub tallies: BySide<Tally>,
    pub blocks: Vec<Seal>,
}

/// What a packed block has to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seal {
    pub length: u32,
    pub checksum: u32,
}

impl Seal {
    pub fn of(packed: &[u8]) -> Seal {
        Seal { length: packed.len() as u32, checksum: crc32fast::hash(packed) }
    }
}

impl Header {
    pub fn length(blocks: usize) -> usize {
        MAGIC.len()
            + size_of_val(&VERSION)
            + MATERIAL_BYTES
            + 2 * TALLY_BYTES
            + blocks * size_of::<Seal>()
            + size_of::<u32>()
    }

    pub fn write(&self, table: Material) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), table.counts()].concat();
        for Tally { wins, draws, losses, by_perpetual_check, longest_mate } in self.tallies.0 {
            let LongestMate { plies, slot } = longest_mate.unwrap_or(LongestMate { plies: 0, slot: 0 });
            bytes
                .extend([wins, draws, losses, by_perpetual_check, slot].map(u64::to_le_bytes).as_flattened());
            bytes.extend(plies.to_le_bytes());
        }
        bytes.extend(
            self.blocks.iter().flat_map(|seal| [seal.length, seal.checksum]).flat_map(u32::to_le_bytes),
        );
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The one field that every format will have in the same place.
    pub fn version(bytes: &[u8]) -> Result<u16, Damage> {
        Fields(bytes.strip_prefix(&MAGIC).ok_or(Damage::NotATable)?).take().map(u16::from_le_bytes)
    }

    pub fn read(bytes: &[u8], table: Material, blocks: usize) -> Result<Header, Damage> {
        let mut fields = Fields(bytes);
        fields.take::<{ MAGIC.len() + size_of::<u16>() }>()?;
        if fields.take::<MATERIAL_BYTES>()? != table.counts() {
            return Err(Damage::OtherMaterial);
        }
        let tallies = BySide([fields.tally()?, fields.tally()?]);
        let blocks = (0..blocks).map(|_| fields.seal()).collect::<Result<_, _>>()?;
        let checksum = crc32fast::hash(&bytes[..bytes.len() - fields.0.len()]);
        if fields.take()? == checksum.to_le_bytes() {
            Ok(Header { tallies, blocks })
        } else {
            Err(Damage::Header)
        }
    }
}

/// The bytes that have not been read yet.
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn take<const LENGTH: usize>(&mut self) -> Result<[u8; LENGTH], Damage> {
        let (field, rest) = self.0.split_first_chunk().ok_or(Damage::Length)?;
        self.0 = rest;
        Ok(*field)
    }

    fn seal(&mut self) -> Result<Seal, Damage> {
        Ok(Seal { length: u32::from_le_bytes(self.take()?), checksum: u32::from_le_bytes(self.take()?) })
    }

    fn tally(&mut self) -> Result<Tally, Damage> {
        let mut count = || self.take().map(u64::from_le_bytes);
        let [wins, draws, losses, by_perpetual_check, slot] =
            [count()?, count()?, count()?, count()?, count()?];
        let plies = u16::from_le_bytes(self.take()?);
        let longest_mate = (plies > 0).then_some(LongestMate { plies, slot });
        Ok(Tally { wins, draws, losses, by_perpetual_check, longest_mate })
    }
}
