//! Makes a segment from games.

use std::collections::BTreeMap;

use super::Numbers;
use super::segment::{KeyBucketWriter, Segment, encode_groups};
use super::terms::{FIELDS, Key, Sitting};

/// The numbers of a segment's games lie within one multiple of this and the next.
pub const RANGE: u32 = 1 << 15;

/// A whole range of master games just fits.
const MOST_BYTES: usize = 60 << 20;
const BYTES_PER_LABEL: usize = 100;
const KEYS_PER_GAME: usize = 128;

/// That makes a bucket of some 16 KB.
const KEYS_PER_BUCKET: usize = 2_400;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Posting {
    key: Key,
    /// A move, padded with zeros.
    label: [u8; 6],
    lower_bits: u16,
}

pub struct Builder {
    reads_boards: bool,
    games: Numbers,
    fields: [BTreeMap<Vec<u8>, Vec<u32>>; FIELDS],
    postings: Vec<Posting>,
    bytes_of_fields: usize,
}

impl Builder {
    /// Without `reads_boards` it is much quicker, and knows nothing of positions and material.
    pub fn new(reads_boards: bool) -> Builder {
        let (games, fields, postings) = Default::default();
        Builder { reads_boards, games, fields, postings, bytes_of_fields: 0 }
    }

    /// For up to so many games. It takes its memory at once, since growing would for a moment take it twice.
    pub fn for_many(games: usize) -> Builder {
        let most = (MOST_BYTES + MOST_BYTES / 8) / size_of::<Posting>();
        Builder { postings: Vec::with_capacity(most.min(games * KEYS_PER_GAME)), ..Builder::new(true) }
    }

    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    pub fn is_full(&self) -> bool {
        size_of_val(self.postings.as_slice()) + self.bytes_of_fields >= MOST_BYTES
    }

    /// In the order of their numbers, which are of one [`RANGE`].
    pub fn add(&mut self, number: u32, sitting: &Sitting) {
        self.games.insert(number);
        sitting.fields(|field, label| match self.fields[field as usize].get_mut(label) {
            Some(games) => games.extend((games.last() != Some(&number)).then_some(number)),
            None => {
                self.bytes_of_fields += label.len() + BYTES_PER_LABEL;
                self.fields[field as usize].insert(label.to_vec(), vec![number]);
            }
        });
        let mut postings = Vec::new();
        let mut add = |key, text: &str| {
            let label = std::array::from_fn(|index| *text.as_bytes().get(index).unwrap_or(&0));
            postings.push(Posting { key, label, lower_bits: number as u16 });
        };
        sitting.name_keys(|key| add(key, ""));
        if self.reads_boards {
            sitting.board_keys(add);
        }
        // The sort is stable, so of a position that was repeated the first time counts.
        postings.sort_by_key(|posting| posting.key);
        postings.dedup_by_key(|posting| posting.key);
        self.postings.append(&mut postings);
    }

    pub fn finish(self) -> Segment {
        let Builder { games, fields, mut postings, .. } = self;
        let upper_bits = games.min().unwrap_or(0) & !u32::from(u16::MAX);
        let number = |posting: &Posting| upper_bits | u32::from(posting.lower_bits);
        let size = (FIELDS + 1 + postings.len() / KEYS_PER_BUCKET) as u16;
        let mut buckets = Vec::from_iter(fields.into_iter().map(|mut field| {
            encode_groups(field.iter_mut().map(|(label, games)| (label.as_slice(), std::mem::take(games))))
        }));

        postings.sort_unstable();
        let mut keys = postings.chunk_by(|one, next| one.key == next.key).peekable();
        for bucket in FIELDS as u16..size {
            let mut writer = KeyBucketWriter::default();
            while let Some(of_key) = keys.next_if(|of_key| of_key[0].key.bucket(size) == bucket) {
                if let [only] = of_key {
                    writer.add_single(only.key, number(only));
                    continue;
                }
                let groups = of_key.chunk_by(|one, next| one.label == next.label).map(|group| {
                    let label = group[0].label.split(|&byte| byte == 0).next().unwrap_or_default();
                    (label, group.iter().map(number).collect())
                });
                writer.add_shared(of_key[0].key, encode_groups(groups));
            }
            buckets.push(writer.finish());
        }
        Segment { games, size, buckets: (0..).zip(buckets).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Header, PlayerId, Seat, Time};
    use crate::record::tags;
    use crate::rules::{GameHistory, Outcome, Setup, Variant, xiangqi};

    #[test]
    fn the_format_is_pinned() {
        let start = crate::index::position::placement(xiangqi::START_FEN);
        assert_eq!(Key::position("xiangqi", start), Key(9_452_448_533_393_455_396));

        let tags = [("Red", "許銀川"), ("Event", "Cup"), ("Date", "1998.05.??"), ("ECCO", "c60")];
        let tags = tags.map(|(name, value)| (name.to_owned(), value.to_owned())).into();
        let header = Header { names: tags::players(&tags, Variant::Xiangqi), tags };
        let mut builder = Builder::new(true);
        for number in 70_000..70_100 {
            let moves = if number == 70_000 { &["h2e2", "h9g7", "e2e6"][..] } else { &["h2e2"] };
            let history = GameHistory::from_moves(Setup::default(), moves).unwrap().0;
            let (id, outcome) = ("id".parse().unwrap(), Some(Outcome::recorded(None)));
            let game = &Game::archive(id, history, outcome, header.clone(), None, Time(0));
            let player = &PlayerId::local();
            builder.add(number, &Sitting { game, player, seat: Seat::Owner, rivals: Default::default() });
        }
        let segment = builder.finish();
        let bytes = Vec::from_iter((0..segment.size).flat_map(|bucket| segment.buckets[&bucket].clone()));
        assert_eq!((bytes.len(), twox_hash::XxHash3_64::oneshot(&bytes)), (482, 5212171812851013355));
    }
}
