//! The move generators against published counts.

use crate::drawn::Start;

#[test]
fn move_counts_match_the_published_ones() {
    for line in include_str!("../data/perft.txt").lines().filter(|line| !line.starts_with('#')) {
        let [variant, fen, counts] = line.split("; ").collect::<Vec<_>>()[..] else {
            panic!("bad line {line}")
        };
        let position = Start(variant.parse().unwrap(), Some(fen)).after("");
        for (depth, count) in (1..).zip(counts.split(' ')) {
            assert_eq!(position.perft(depth).to_string(), count, "depth {depth} of {fen}");
        }
    }
}
