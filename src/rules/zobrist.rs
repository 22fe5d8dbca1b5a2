//! Keys for hashing positions, fixed at compile time so that searches repeat on every machine.

/// `N` well-mixed keys, from the SplitMix64 sequence that starts at `seed`.
pub const fn keys<const N: usize>(seed: u64) -> [u64; N] {
    let mut keys = [0; N];
    let mut state = seed;
    let mut index = 0;
    while index < N {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut key = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        key = (key ^ (key >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        keys[index] = key ^ (key >> 31);
        index += 1;
    }
    keys
}
