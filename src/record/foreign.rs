//! Files that hold no record. Each is refused as what it seems to be, so that its sender knows what to do.

use serde::de::IgnoredAny;

use super::{Cause, Failure};
use crate::rules::{Message, message};

const ARCHIVES: [(&[u8], &str); 7] = [
    (b"\x1f\x8b", "gzip"),
    (b"PK\x03\x04", "zip"),
    (b"Rar!\x1a", "RAR"),
    (b"7z\xbc\xaf", "7z"),
    (b"\xfd7zXZ", "xz"),
    (b"BZh9", "bzip2"),
    (b"\x28\xb5\x2f\xfd", "zstd"),
];

const DOCUMENTS: [(&[u8], &str); 7] = [
    (b"%PDF-", "PDF"),
    (b"{\\rtf", "RTF"),
    (b"\xd0\xcf\x11\xe0", "Microsoft Office"),
    (b"\x89PNG", "PNG"),
    (b"\xff\xd8\xff", "JPEG"),
    (b"GIF8", "GIF"),
    (b"SQLite format 3", "SQLite"),
];

fn refusal(Message { en, zh }: Message) -> Failure {
    Cause::UnreadableRecord.because(message!("No game was found. {en}", "没有找到棋谱。{zh}"))
}

pub fn document(kind: &str) -> Failure {
    refusal(message!(
        "This seems to be {kind}. Send the record itself, as its program saves it or as plain text.",
        "这似乎是 {kind} 内容。请直接发送棋谱文件或纯文本。"
    ))
}

pub fn by_signature(bytes: &[u8]) -> Option<Failure> {
    let kind = |kinds: [(&[u8], &'static str); 7]| {
        kinds.into_iter().find_map(|(signature, kind)| bytes.starts_with(signature).then_some(kind))
    };
    let archive = |kind| {
        refusal(message!(
            "This seems to be a {kind} archive. Unpack it first.",
            "这似乎是 {kind} 压缩包，请先解压。"
        ))
    };
    let is_tar = bytes.get(257..262) == Some(b"ustar");
    kind(ARCHIVES).or(is_tar.then_some("tar")).map(archive).or_else(|| kind(DOCUMENTS).map(document))
}

/// Whatever moves such a text seems to hold are there by chance, or quoted.
pub fn by_content(text: &str) -> Option<Failure> {
    const SAMPLE: usize = 1_024;
    // Some programs pad a file with zeros.
    let start = || text.trim_end_matches('\0').chars().take(SAMPLE);
    let controls = start().filter(|&c| c.is_control() && !c.is_whitespace() && c != '\u{1b}').count();
    if controls > 2 && controls * 20 > start().count() {
        return Some(refusal(message!(
            "This seems to be binary data, or UTF-16 without a byte order mark, for which `encoding` must be utf-16le or utf-16be.",
            "这似乎是二进制数据，或是没有字节序标记的 UTF-16 文本（请把 `encoding` 设为 utf-16le 或 utf-16be）。"
        )));
    }
    // JSON Lines and a body that was cut short begin with a key too. `{}` and `[1]` can begin a list of moves.
    let text = text.trim_start();
    let has_key = text.trim_start_matches(['[', ' ', '\n']).strip_prefix('{').is_some_and(|members| {
        let key = members.trim_start().strip_prefix('"').and_then(|rest| rest.split_once('"'));
        key.is_some_and(|(_, after)| after.trim_start().starts_with(':'))
    });
    let is_json = has_key || text.starts_with(['{', '[']) && serde_json::from_str::<IgnoredAny>(text).is_ok();
    is_json.then(|| document("JSON"))
}

/// For a text in which no reader found a record.
pub fn without_moves(text: &str) -> Option<Failure> {
    let text = text.trim_start();
    if text.starts_with("http://") || text.starts_with("https://") {
        return Some(refusal(message!(
            "This seems to be a link, and links are not followed. Send the record itself.",
            "这似乎是一个网址。服务器不会访问网址，请直接发送棋谱内容。"
        )));
    }
    text.starts_with('<').then(|| document("HTML / XML"))
}
