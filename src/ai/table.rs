//! The transposition table: what earlier visits to a position found.

use super::score::{INFINITE, Score, is_mate};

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

#[derive(Clone, Copy, Debug)]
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

/// How far an attempt to force a win has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Proof {
    /// No length would be enough.
    Never,
    /// Not within the length that was tried.
    NotYet,
    Won,
}

/// Check, move, score, evaluation, depth, and flags with the age. Plain integers let the system hand out
/// zeroed pages as they are first touched, so a short search does not pay for a large table.
type Slot = (u32, u16, i16, i16, u8, u8);

const BOUNDS: [Option<Bound>; 4] = [None, Some(Bound::Exact), Some(Bound::AtLeast), Some(Bound::AtMost)];
const MAIN_LINE: u8 = BOUNDS.len() as u8;
const AGE_STEP: u8 = 2 * MAIN_LINE;

/// A result replaces one of the same search that is at most this much deeper.
const REPLACEMENT_SLACK: i32 = 3;

#[derive(Default)]
pub struct Table {
    slots: Vec<Slot>,
    age: u8,
}

impl Table {
    /// 24 MiB.
    const MOST_SLOTS: u64 = 1 << 21;
    const FEWEST_SLOTS: u64 = 1 << 10;

    pub fn for_nodes(nodes: u64) -> Table {
        let mut table = Table::default();
        table.make_room(nodes);
        table
    }

    /// Starts afresh if it is too small. A larger table than a search needs is slower, since less of it is cached.
    pub fn make_room(&mut self, nodes: u64) {
        let slots = nodes.clamp(Table::FEWEST_SLOTS, Table::MOST_SLOTS).next_power_of_two() as usize;
        if self.slots.len() < slots {
            self.slots = vec![Slot::default(); slots];
        }
    }

    /// Marks what is stored as left over from an earlier search.
    pub fn age(&mut self) {
        self.age = self.age.wrapping_add(AGE_STEP);
    }

    /// Starts fetching a position's slot from memory, ahead of a probe.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.slots[self.index(key)]);
    }

    #[inline]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let (check, packed_move, score, eval, depth, flags) = self.slots[self.index(key)];
        let bound = BOUNDS[usize::from(flags % MAIN_LINE)].filter(|_| check == (key >> 32) as u32)?;
        let score = shift_mate(score.into(), -(ply as Score));
        let was_main_line = flags & MAIN_LINE != 0;
        Some(Entry { packed_move, score, eval: eval.into(), depth: depth.into(), bound, was_main_line })
    }

    #[inline]
    pub fn store(&mut self, key: u64, ply: usize, entry: Entry) {
        let (index, check) = (self.index(key), (key >> 32) as u32);
        let (old_check, old_move, _, _, old_depth, old_flags) = self.slots[index];
        let is_fresh = old_flags - old_flags % AGE_STEP == self.age;
        if is_fresh && entry.bound != Bound::Exact && entry.depth + REPLACEMENT_SLACK < old_depth.into() {
            return;
        }
        let packed_move =
            if entry.packed_move == 0 && old_check == check { old_move } else { entry.packed_move };
        let score = shift_mate(entry.score, ply as Score) as i16;
        let flags = self.age + u8::from(entry.was_main_line) * MAIN_LINE + entry.bound as u8 + 1;
        self.slots[index] = (check, packed_move, score, entry.eval as i16, entry.depth as u8, flags);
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

    pub fn store_proof(&mut self, key: u64, length: i32, proof: Proof) {
        self.store(
            key,
            0,
            Entry { score: proof as Score, depth: length, bound: Bound::Exact, ..Entry::of_eval(0, false) },
        );
    }

    fn index(&self, key: u64) -> usize {
        key as usize & (self.slots.len() - 1)
    }
}

#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "the standard library has no safe way to prefetch")]
#[inline(always)]
fn prefetch(slot: &Slot) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 processor has this instruction, and it changes nothing that a program can see.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(slot).cast()) }
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch(_slot: &Slot) {}

/// Mates are stored as distances from their position, and searched as distances from the root.
fn shift_mate(score: Score, plies: Score) -> Score {
    if is_mate(score) { score + score.signum() * plies } else { score }
}
