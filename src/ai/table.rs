//! The transposition table: what earlier visits to a position found. The threads of a search share it, without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::score::{INFINITE, Score, is_decisive, is_mate};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

impl Bound {
    pub fn of(score: Score, alpha: Score, beta: Score) -> Bound {
        match score {
            _ if score >= beta => Bound::AtLeast,
            _ if score <= alpha => Bound::AtMost,
            _ => Bound::Exact,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The best move, packed by its game, which never packs a move as zero.
    pub packed_move: u16,
    pub score: Score,
    pub eval: Score,
    pub depth: i32,
    pub bound: Bound,
    /// Whether the position has been on a principal variation.
    pub was_main_line: bool,
}

impl Entry {
    /// Says nothing of the score, and only saves evaluating the position again.
    pub fn of_eval(eval: Score, was_main_line: bool) -> Entry {
        Entry { packed_move: 0, score: -INFINITE, eval, depth: 0, bound: Bound::AtLeast, was_main_line }
    }

    /// Whether the stored score puts the position outside the window, or is exact.
    pub fn settles(&self, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::Exact => true,
            Bound::AtLeast => self.score >= beta,
            Bound::AtMost => self.score <= alpha,
        }
    }
}

/// The evaluation, unless an earlier search knows better.
#[inline]
pub fn estimate(eval: Score, entry: Option<Entry>) -> Score {
    entry
        .filter(|entry| !is_decisive(entry.score) && entry.settles(eval, eval))
        .map_or(eval, |entry| entry.score)
}

/// How far an attempt to force a win has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Proof {
    /// No length would be enough.
    Never,
    /// Not within the length that was tried.
    NotYet,
    Won,
}

/// An [`Entry`] in 64 bits: its move, score, evaluation and depth, and flags with the age. Zero is no entry.
#[derive(Clone, Copy)]
struct Packed(u64);

const BOUNDS: [Option<Bound>; 4] = [None, Some(Bound::Exact), Some(Bound::AtLeast), Some(Bound::AtMost)];
const MAIN_LINE: u8 = BOUNDS.len() as u8;
const AGE_STEP: u8 = 2 * MAIN_LINE;

impl Packed {
    #[inline]
    fn new(entry: Entry, age: u8) -> Packed {
        let flags = age + u8::from(entry.was_main_line) * MAIN_LINE + entry.bound as u8 + 1;
        let rest = u16::from_le_bytes([entry.depth as u8, flags]);
        let parts = [rest, entry.eval as u16, entry.score as u16, entry.packed_move];
        Packed(parts.into_iter().fold(0, |bits, part| bits << u16::BITS | u64::from(part)))
    }

    #[inline]
    fn entry(self) -> Option<Entry> {
        Some(Entry {
            bound: BOUNDS[usize::from(self.flags() % MAIN_LINE)]?,
            packed_move: self.0 as u16,
            score: ((self.0 >> 16) as i16).into(),
            eval: ((self.0 >> 32) as i16).into(),
            depth: self.depth(),
            was_main_line: self.flags() & MAIN_LINE != 0,
        })
    }

    fn depth(self) -> i32 {
        ((self.0 >> 48) as u8).into()
    }

    fn flags(self) -> u8 {
        (self.0 >> 56) as u8
    }

    /// How many searches ago it was stored.
    fn staleness(self, age: u8) -> i32 {
        (age.wrapping_sub(self.flags() / AGE_STEP * AGE_STEP) / AGE_STEP).into()
    }
}

/// The key is stored mixed with the entry, so that halves which two threads wrote match no position (Hyatt and Mann).
#[derive(Default)]
struct Slot {
    mixed_key: AtomicU64,
    packed: AtomicU64,
}

impl Slot {
    #[inline]
    fn read(&self) -> (u64, Packed) {
        let packed = self.packed.load(Relaxed);
        (self.mixed_key.load(Relaxed) ^ packed, Packed(packed))
    }

    #[inline]
    fn write(&self, key: u64, Packed(packed): Packed) {
        self.packed.store(packed, Relaxed);
        self.mixed_key.store(key ^ packed, Relaxed);
    }
}

/// One cache line.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

/// A result replaces one for its position, from the same search, that is at most this much deeper.
const REPLACEMENT_SLACK: i32 = 3;

/// When a bucket is full, an entry counts as this much shallower for each search that has begun since.
const DEPTH_PER_SEARCH: i32 = 4;

pub const MEGABYTE: usize = 1 << 20;

#[derive(Default)]
pub struct Table {
    buckets: Vec<Bucket>,
    age: u8,
}

impl Table {
    pub const USUAL_BYTES: usize = 32 * MEGABYTE;
    const FEWEST_SLOTS: u64 = 1 << 10;

    pub fn for_nodes(nodes: u64) -> Table {
        let mut table = Table::default();
        table.make_room(nodes, Table::USUAL_BYTES);
        table
    }

    /// Starts afresh if it is too small. A larger table than a search needs is slower, since less of it is cached.
    pub fn make_room(&mut self, nodes: u64, most_bytes: usize) {
        let slots = nodes.clamp(Table::FEWEST_SLOTS, u32::MAX.into()).next_power_of_two();
        let bytes = (slots * size_of::<Slot>() as u64).min(most_bytes as u64) as usize;
        if self.bytes() < bytes {
            self.buckets = Vec::new();
            self.buckets.resize_with(bytes.div_ceil(size_of::<Bucket>()), Bucket::default);
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.buckets.as_slice())
    }

    /// Marks what is stored as left over from an earlier search.
    pub fn age(&mut self) {
        self.age = self.age.wrapping_add(AGE_STEP);
    }

    /// Starts fetching a position's bucket from memory, ahead of a probe.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    #[inline]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        // Which slot matches cannot be predicted, so all are read, without a branch.
        let matching = |(stored, Packed(packed))| std::hint::select_unpredictable(stored == key, packed, 0);
        let found = self.bucket(key).0.iter().map(|slot| matching(slot.read())).fold(0, u64::max);
        let entry = Packed(found).entry()?;
        Some(Entry { score: shift_mate(entry.score, -(ply as Score)), ..entry })
    }

    #[inline]
    pub fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        let Bucket(slots) = self.bucket(key);
        // With the slot's place in the low bits, so that the one to replace is a plain minimum.
        let worth = |(place, slot): (i32, &Slot)| {
            let (stored, old) = slot.read();
            let worth = old.depth() - DEPTH_PER_SEARCH * old.staleness(self.age) + i32::from(old.0 != 0);
            std::hint::select_unpredictable(stored == key, i16::MIN.into(), worth) * slots.len() as i32
                + place
        };
        let slot = &slots[(0..).zip(slots).map(worth).fold(i32::MAX, i32::min) as usize % slots.len()];
        let (stored, old) = slot.read();
        if stored == key {
            let is_shallow = entry.bound != Bound::Exact && entry.depth + REPLACEMENT_SLACK < old.depth();
            if is_shallow && old.staleness(self.age) == 0 {
                return;
            }
            if entry.packed_move == 0 {
                entry.packed_move = old.0 as u16;
            }
        }
        entry.score = shift_mate(entry.score, ply as Score);
        slot.write(key, Packed::new(entry, self.age));
    }

    /// What is known about a win within `length`, in a table that holds only proofs.
    pub fn proof(&self, key: u64, length: i32) -> Option<Proof> {
        let entry = self.probe(key, 0)?;
        match [Proof::Never, Proof::NotYet, Proof::Won].get(entry.score as usize)? {
            Proof::NotYet if entry.depth < length => None,
            Proof::Won if entry.depth > length => None,
            &proof => Some(proof),
        }
    }

    pub fn store_proof(&self, key: u64, length: i32, proof: Proof) {
        self.store(
            key,
            0,
            Entry { score: proof as Score, depth: length, bound: Bound::Exact, ..Entry::of_eval(0, false) },
        );
    }

    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> u64::BITS) as usize]
    }
}

#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "the standard library has no safe way to prefetch")]
#[inline(always)]
fn prefetch(bucket: &Bucket) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 processor has this instruction, and it changes nothing that a program can see.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(bucket).cast()) }
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch(_bucket: &Bucket) {}

/// Mates are stored as distances from their position, and searched as distances from the root.
fn shift_mate(score: Score, plies: Score) -> Score {
    if is_mate(score) { score + score.signum() * plies } else { score }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::score::mated_at;

    fn entry(key: u64, depth: i32) -> Entry {
        let (score, eval) = ((key % 2_000) as Score - 1_000, 500 - (key % 1_000) as Score);
        Entry { packed_move: key as u16 | 1, score, eval, depth, bound: Bound::AtMost, was_main_line: true }
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry_or_one_of_an_earlier_search() {
        // Small keys all belong to the first bucket.
        let mut table = Table::for_nodes(0);
        let kept = |table: &Table| Vec::from_iter((1..9).filter(|&key| table.probe(key, 0).is_some()));
        (1..).zip([9, 2, 7, 8, 1]).for_each(|(key, depth)| table.store(key, 0, entry(key, depth)));
        assert_eq!(kept(&table), [1, 3, 4, 5]);
        table.age();
        (6..).zip([4, 4]).for_each(|(key, depth)| table.store(key, 0, entry(key, depth)));
        assert_eq!(kept(&table), [1, 4, 6, 7]);
    }

    #[test]
    fn a_mate_keeps_its_distance_from_its_own_position() {
        let table = Table::for_nodes(0);
        table.store(1, 4, Entry { score: mated_at(7), ..entry(1, 3) });
        assert_eq!(table.probe(1, 2).unwrap().score, mated_at(5));
    }

    #[test]
    fn threads_that_fight_over_a_bucket_never_read_another_positions_entry() {
        let table = &Table::for_nodes(0);
        let fight = |thread: u64| {
            let mut hits = 0;
            for step in 0..200_000 {
                let key = (step % 7 + 1) * 0x0001_9e37_79b9_7f4b;
                table.store(key, 0, entry(key, (step + thread) as i32 % 3));
                if let Some(found) = table.probe(key, 0) {
                    assert_eq!(found, entry(key, found.depth));
                    hits += 1;
                }
            }
            assert!(hits > 0);
        };
        std::thread::scope(|scope| (0..4).for_each(|thread| drop(scope.spawn(move || fight(thread)))));
    }
}
