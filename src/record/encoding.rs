//! Tells the encoding of a text file from its bytes.

use encoding_rs::{BIG5, Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// What xiangqi records are made of. Big5 read as GB18030 gives no error, but it gives none of these.
const TELLTALES: &str = "进進退平车車马馬炮兵卒红紅黑棋";

/// A legacy encoding is guessed from this much of the file, from its first byte that is not ASCII.
const SAMPLE: usize = 64 * 1024;

/// The text, with `\n` for every line end, and its encoding. A byte order mark overrules `named`.
pub fn decode(bytes: Vec<u8>, named: Option<&'static Encoding>) -> (String, &'static Encoding) {
    let encoding =
        Encoding::for_bom(&bytes).map(|(marked, _)| marked).or(named).unwrap_or_else(|| guess(&bytes));
    let text = match String::from_utf8(bytes) {
        Ok(text) if encoding == UTF_8 => text,
        Ok(text) => encoding.decode(text.as_bytes()).0.into_owned(),
        Err(error) => encoding.decode(error.as_bytes()).0.into_owned(),
    };
    // Marks also turn up in the middle, where files were joined, and old editors end a file with Ctrl-Z.
    let text =
        if text.contains(['\u{feff}', '\u{1a}']) { text.replace(['\u{feff}', '\u{1a}'], "") } else { text };
    (if text.contains('\r') { with_plain_line_ends(&text) } else { text }, encoding)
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

fn guess(bytes: &[u8]) -> &'static Encoding {
    // Every record has digits, spaces or line ends, and in UTF-16 each of those has a zero byte.
    let start = &bytes[..bytes.len().min(1_024)];
    let zeros = |parity| start.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    if zeros(0).abs_diff(zeros(1)) > start.len() / 20 {
        return if zeros(1) > zeros(0) { UTF_16LE } else { UTF_16BE };
    }
    // A file that was cut inside its last character is still UTF-8.
    if str::from_utf8(bytes).map_or_else(
        |error| error.error_len().is_none() && !bytes[..error.valid_up_to()].is_ascii(),
        |_| true,
    ) {
        return UTF_8;
    }
    let rest = &bytes[bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or(0)..];
    let sample = &rest[..rest.len().min(SAMPLE)];
    let telltales = |encoding: &'static Encoding| {
        encoding.decode_without_bom_handling(sample).0.chars().filter(|&c| TELLTALES.contains(c)).count()
    };
    let (unicode, simplified, traditional) = (telltales(UTF_8), telltales(GB18030), telltales(BIG5));
    if unicode > simplified.max(traditional) {
        return UTF_8;
    }
    let Pairs { both_high, second_low, broken } = Pairs::count(sample);
    match simplified.cmp(&traditional) {
        // Accented letters stand alone among ASCII ones, while a Chinese character mostly has two high bytes.
        _ if simplified.max(traditional) < 2 && (broken * 8 > both_high || both_high * 2 < second_low) => {
            WINDOWS_1252
        }
        std::cmp::Ordering::Greater => GB18030,
        std::cmp::Ordering::Less => BIG5,
        // Everyday GBK has no low second bytes, and two in five of Big5's are.
        std::cmp::Ordering::Equal if second_low * 8 > both_high => BIG5,
        std::cmp::Ordering::Equal => GB18030,
    }
}

/// The bytes that are not ASCII, read as the starts of two-byte characters.
#[derive(Default)]
struct Pairs {
    both_high: usize,
    second_low: usize,
    broken: usize,
}

impl Pairs {
    fn count(sample: &[u8]) -> Pairs {
        let (mut pairs, mut bytes) = (Pairs::default(), sample.iter());
        while bytes.any(|byte| !byte.is_ascii()) {
            *match bytes.next() {
                Some(0x80..) => &mut pairs.both_high,
                Some(0x40..) => &mut pairs.second_low,
                _ => &mut pairs.broken,
            } += 1;
        }
        pairs
    }
}

/// A field of a binary format, in GB18030. Writers cut fields in the middle of a character, which is dropped.
pub fn from_gbk(bytes: &[u8]) -> String {
    GB18030.decode_without_bom_handling(bytes).0.trim_end_matches(['\u{fffd}', '\0']).to_owned()
}
