//! The stored form of a segment: a bucket for each [`Field`], and then buckets that share out the [`Key`]s.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::Numbers;
use super::terms::{FIELDS, Field, Key};

/// So many bytes of a key's hash are stored. Other bits choose its bucket.
const CHECK_BYTES: usize = 5;
type Check = [u8; CHECK_BYTES];
const SINGLE_BYTES: usize = CHECK_BYTES + size_of::<u16>();

/// A smaller set is a plain list.
const FEWEST_IN_BITMAP: usize = 64;

/// A bucket is missing, or cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Garbled;

#[derive(Clone, Debug, Default)]
pub struct Segment {
    /// The games that it answers for. Their numbers differ only in the lower 16 bits, and the buckets hold only those.
    pub games: Numbers,
    /// How many buckets it has.
    pub size: u16,
    /// Those that have been fetched.
    pub buckets: HashMap<u16, Vec<u8>>,
}

#[derive(Serialize, Deserialize)]
enum Set<'a> {
    List(&'a [u8]),
    Bitmap(&'a [u8]),
}

/// Most positions stood in one game alone. Such a key is stored without its move, which a replay can find.
#[derive(Serialize, Deserialize)]
struct KeyBucket<'a> {
    /// A check and a number for each.
    singles: &'a [u8],
    /// Each with its groups.
    shared: Vec<(Check, &'a [u8])>,
}

impl Key {
    /// It rises with the hash, so sorted keys fill one bucket after another.
    pub(super) fn bucket(self, segment_size: u16) -> u16 {
        let choices = u64::from(segment_size).saturating_sub(FIELDS as u64);
        FIELDS as u16 + (((self.0 >> 48) * choices) >> 16) as u16
    }

    fn check(self) -> Check {
        let bytes = self.0.to_le_bytes();
        std::array::from_fn(|index| bytes[index])
    }
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("these types have no fallible parts")
}

/// Each label with its games, which are in order.
pub(super) fn encode_groups<'a>(groups: impl Iterator<Item = (&'a [u8], Vec<u32>)>) -> Vec<u8> {
    let packed = Vec::from_iter(groups.map(|(label, games)| {
        let (is_list, mut bytes) = (games.len() < FEWEST_IN_BITMAP, Vec::new());
        if is_list {
            bytes.extend(games.into_iter().flat_map(|number| (number as u16).to_le_bytes()));
        } else {
            let mut games = Numbers::from_iter(games);
            games.optimize();
            games.serialize_into(&mut bytes).expect("it writes to memory");
        }
        (label, is_list, bytes)
    }));
    let groups = packed.iter().map(|(label, is_list, bytes)| {
        (*label, if *is_list { Set::List(bytes) } else { Set::Bitmap(bytes) })
    });
    encode(&Vec::from_iter(groups))
}

#[derive(Default)]
pub(super) struct KeyBucketWriter {
    singles: Vec<u8>,
    shared: Vec<(Check, Vec<u8>)>,
}

impl KeyBucketWriter {
    pub fn add_single(&mut self, key: Key, number: u32) {
        self.singles.extend(key.check().into_iter().chain((number as u16).to_le_bytes()));
    }

    pub fn add_shared(&mut self, key: Key, groups: Vec<u8>) {
        self.shared.push((key.check(), groups));
    }

    pub fn finish(self) -> Vec<u8> {
        let shared = self.shared.iter().map(|(check, groups)| (*check, groups.as_slice())).collect();
        encode(&KeyBucket { singles: &self.singles, shared })
    }
}

/// The games that have one value of a field, or that played one move in a position.
pub(super) struct Group<'a> {
    /// `None` if it is not stored.
    pub label: Option<&'a [u8]>,
    set: Set<'a>,
    upper_bits: u32,
}

impl Group<'_> {
    pub fn add_to(&self, games: &mut Numbers) -> Result<(), Garbled> {
        match self.set {
            Set::Bitmap(bytes) => *games |= Numbers::deserialize_from(bytes).map_err(|_| Garbled)?,
            Set::List(bytes) => {
                for &lower_bits in bytes.as_chunks().0 {
                    games.insert(self.upper_bits | u32::from(u16::from_le_bytes(lower_bits)));
                }
            }
        }
        Ok(())
    }

    pub fn games(&self) -> Result<Numbers, Garbled> {
        let mut games = Numbers::new();
        self.add_to(&mut games).map(|()| games)
    }
}

impl Segment {
    pub(super) fn field(&self, field: Field) -> Result<Vec<Group<'_>>, Garbled> {
        self.groups(self.buckets.get(&(field as u16)).ok_or(Garbled)?)
    }

    pub(super) fn key(&self, key: Key) -> Result<Vec<Group<'_>>, Garbled> {
        let bucket = self.buckets.get(&key.bucket(self.size)).ok_or(Garbled)?;
        let KeyBucket { singles, shared } = postcard::from_bytes(bucket).map_err(|_| Garbled)?;
        let (check, upper_bits) = (key.check(), self.upper_bits());
        let singles = singles.as_chunks::<SINGLE_BYTES>().0.iter().filter_map(|one| one.strip_prefix(&check));
        let mut groups =
            Vec::from_iter(singles.map(|number| Group { label: None, set: Set::List(number), upper_bits }));
        for (_, bytes) in shared.into_iter().filter(|&(found, _)| found == check) {
            groups.extend(self.groups(bytes)?);
        }
        Ok(groups)
    }

    fn groups<'a>(&self, bytes: &'a [u8]) -> Result<Vec<Group<'a>>, Garbled> {
        let groups: Vec<(&[u8], Set)> = postcard::from_bytes(bytes).map_err(|_| Garbled)?;
        let upper_bits = self.upper_bits();
        Ok(groups.into_iter().map(|(label, set)| Group { label: Some(label), set, upper_bits }).collect())
    }

    fn upper_bits(&self) -> u32 {
        self.games.min().unwrap_or(0) & !u32::from(u16::MAX)
    }
}
