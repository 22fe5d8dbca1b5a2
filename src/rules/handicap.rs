//! Handicaps (让子), for players of unequal strength. Each is a start position, and a game has the handicap that
//! it starts from, so nothing else has to carry it through saves, restarts and files.

use super::{Message, Variant};

pub struct Handicap {
    pub id: &'static str,
    pub variant: Variant,
    english: &'static str,
    chinese: &'static str,
    /// The first side's rows of the FEN, and the fields after them.
    home: &'static str,
}

const fn xiangqi(
    id: &'static str,
    english: &'static str,
    chinese: &'static str,
    home: &'static str,
) -> Handicap {
    Handicap { id, variant: Variant::Xiangqi, english, chinese, home }
}

const fn chess(
    id: &'static str,
    english: &'static str,
    chinese: &'static str,
    home: &'static str,
) -> Handicap {
    Handicap { id, variant: Variant::Chess, english, chinese, home }
}

/// The giver moves first, and left and right are the giver's. Extra moves go to red, who is then the receiver,
/// and are the customary 炮二平五 and 马二进三.
#[rustfmt::skip]
static HANDICAPS: [Handicap; 14] = [
    xiangqi("two_moves", "Two moves", "让二先", "P1P1P1P1P/1C2C1N2/9/RNBAKAB1R b - - 0 1"),
    xiangqi("three_moves", "Three moves", "让三先", "P1P1P1P1P/1C2C1N2/9/RNBAKAB1R w - - 0 1"),
    xiangqi("left_horse", "Left horse", "让左马", "P1P1P1P1P/1C5C1/9/R1BAKABNR w - - 0 1"),
    xiangqi("right_horse", "Right horse", "让右马", "P1P1P1P1P/1C5C1/9/RNBAKAB1R w - - 0 1"),
    xiangqi("one_cannon", "One cannon", "让单炮", "P1P1P1P1P/1C7/9/RNBAKABNR w - - 0 1"),
    xiangqi("two_horses", "Both horses", "让双马", "P1P1P1P1P/1C5C1/9/R1BAKAB1R w - - 0 1"),
    xiangqi("two_cannons", "Both cannons", "让双炮", "P1P1P1P1P/9/9/RNBAKABNR w - - 0 1"),
    xiangqi("left_chariot", "Left chariot", "让左车", "P1P1P1P1P/1C5C1/9/1NBAKABNR w - - 0 1"),
    xiangqi("right_chariot", "Right chariot", "让右车", "P1P1P1P1P/1C5C1/9/RNBAKABN1 w - - 0 1"),
    xiangqi("nine_pieces", "Nine pieces", "让九子", "9/1C5C1/9/RN2K2NR w - - 0 1"),
    chess("pawn", "Pawn odds", "让兵", "PPPPP1PP/RNBQKBNR w KQkq - 0 1"),
    chess("knight", "Knight odds", "让马", "PPPPPPPP/R1BQKBNR w KQkq - 0 1"),
    chess("rook", "Rook odds", "让车", "PPPPPPPP/1NBQKBNR w Kkq - 0 1"),
    chess("queen", "Queen odds", "让后", "PPPPPPPP/RNB1KBNR w KQkq - 0 1"),
];

impl Handicap {
    pub fn all() -> impl Iterator<Item = &'static Handicap> {
        HANDICAPS.iter()
    }

    /// By its id or its Chinese name.
    pub fn named(name: &str) -> Option<&'static Handicap> {
        let name = [("让单马", "让左马"), ("让单车", "让左车")]
            .into_iter()
            .find(|&(alias, _)| alias == name)
            .map_or(name, |(_, usual)| usual);
        Handicap::all().find(|handicap| handicap.id == name || handicap.chinese == name)
    }

    pub fn of(variant: Variant, start_fen: &str) -> Option<&'static Handicap> {
        Handicap::all().find(|handicap| {
            handicap.variant == variant && start_fen.strip_prefix(handicap.far_side()) == Some(handicap.home)
        })
    }

    pub fn name(&self) -> Message {
        Message { en: self.english.into(), zh: self.chinese.into() }
    }

    pub fn fen(&self) -> String {
        [self.far_side(), self.home].concat()
    }

    fn far_side(&self) -> &'static str {
        if self.variant == Variant::Chess {
            "rnbqkbnr/pppppppp/8/8/8/8/"
        } else {
            "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/"
        }
    }
}
