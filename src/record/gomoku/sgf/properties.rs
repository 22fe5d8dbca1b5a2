//! What SGF's properties are called in a record.

use crate::rules::Variant;

#[rustfmt::skip]
pub const TAGS: [(&str, &str); 17] = [
    ("GN", "Title"), ("EV", "Event"), ("PC", "Site"), ("DT", "Date"), ("RO", "Round"), ("PB", "Black"), ("PW", "White"),
    ("BR", "BlackRank"), ("WR", "WhiteRank"), ("BT", "BlackTeam"), ("WT", "WhiteTeam"), ("AN", "Annotator"), ("US", "Author"),
    ("CP", "Copyright"), ("SO", "Source"), ("ON", "Opening"), ("TM", "TimeControl"),
];

pub const RULES: [(&str, Variant); 3] =
    [("Freestyle", Variant::Gomoku), ("Standard", Variant::GomokuExact), ("Renju", Variant::Renju)];

/// A property and its value for each of the glyphs `!`, `?`, `!!`, `??`, `!?` and `?!`, which are numbered from 1.
pub const GLYPHS: [(&str, &str); 6] =
    [("TE", "1"), ("BM", "1"), ("TE", "2"), ("BM", "2"), ("IT", ""), ("DO", "")];

/// They say how the file was written or is to be shown, or are Go's and mean nothing here.
pub const IDLE: [&str; 14] =
    ["GM", "FF", "CA", "AP", "ST", "SZ", "PL", "KM", "HA", "FG", "PM", "VW", "MN", "KO"];

/// A label on a point is kept as a line of its move's comment, such as `[%label h8 A]`.
pub const LABEL_OPENING: &str = "[%label ";

/// What follows the seconds of an increment in `OT`.
pub const INCREMENT: &str = " fischer";
