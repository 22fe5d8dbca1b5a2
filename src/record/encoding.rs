//! Bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GB18030, GBK, UTF_8};

/// The detector is slow, so it sees this much of a file, from the first byte that is not ASCII.
const SAMPLE: usize = 64 * 1024;

pub struct Decoded {
    /// With `\n` for every line end.
    pub text: String,
    pub encoding: &'static Encoding,
    pub is_guess: bool,
}

/// A byte order mark overrules `named`. Without either, bytes that are not UTF-8 are left to the detector.
pub fn decode(bytes: Vec<u8>, named: Option<&'static Encoding>) -> Decoded {
    let stated = Encoding::for_bom(&bytes).map(|(marked, _)| marked).or(named);
    let (text, encoding, is_guess) = match String::from_utf8(bytes) {
        Ok(text) if stated.is_none_or(|encoding| encoding == UTF_8) => (text, UTF_8, false),
        other => {
            let bytes = other.map_or_else(|error| error.into_bytes(), String::into_bytes);
            let encoding = stated.unwrap_or_else(|| detect(&bytes));
            (encoding.decode(&bytes).0.into_owned(), encoding, stated.is_none())
        }
    };
    // Marks also turn up in the middle, where files were joined, and old editors end a file with Ctrl-Z.
    let text =
        if text.contains(['\u{feff}', '\u{1a}']) { text.replace(['\u{feff}', '\u{1a}'], "") } else { text };
    Decoded { text: if text.contains('\r') { with_plain_line_ends(&text) } else { text }, encoding, is_guess }
}

pub fn with_plain_line_ends(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let (body, end) =
            line.strip_suffix('\n').map_or((line, ""), |body| (body.trim_end_matches('\r'), "\n"));
        plain.extend(body.chars().map(|c| if c == '\r' { '\n' } else { c }));
        plain.push_str(end);
    }
    plain
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE)], false);
    // The two decode alike, and GB18030 is the name that covers all of it.
    Some(detector.guess(None, Utf8Detection::Allow)).filter(|&guess| guess != GBK).unwrap_or(GB18030)
}

/// A field of a binary format, in GB18030. Writers cut fields in the middle of a character, which is dropped.
pub fn from_gbk(bytes: &[u8]) -> String {
    GB18030.decode_without_bom_handling(bytes).0.trim_end_matches(['\u{fffd}', '\0']).to_owned()
}
