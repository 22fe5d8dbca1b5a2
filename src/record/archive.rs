//! Zip and gzip. Nothing is unpacked to the disk, and an archive within an archive is not opened.

use std::io::{self, Read, Seek};
use std::ops::ControlFlow;

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;
use zip::read::Config;
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;

use super::pieces::read_in_pieces;
use super::{Cause, Failure, File, Hints, LARGEST_FILE, foreign};
use crate::rules::{excerpt, message};

pub const LARGEST_UNPACKED: usize = 512 << 20;
pub const MOST_ENTRIES: usize = 100_000;
pub const MOST_RECORDS_IN_ARCHIVE: usize = 250_000;
pub const DEEPEST_FOLDER: usize = 16;
const LONGEST_PATH: usize = 1_024;

/// Records pack to about a tenth. Beyond [`LARGEST_FILE`], what packs far better only makes work.
const GREATEST_RATIO: usize = 100;

/// What file managers leave in folders, beside hidden files.
const LITTER: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];

/// It is given each file, or each piece of a long one, with its folders and name within a zip.
pub type Visit<'a> = &'a mut dyn FnMut(&[String], File) -> ControlFlow<()>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Archive {
    pub is_zip: bool,
    pub unpacked_size: usize,
}

enum Packing {
    Plain,
    Gzip,
    Zip,
}

fn packing(source: &mut (impl Read + Seek)) -> Result<Packing, Failure> {
    let mut start = Vec::new();
    let mut peek = || {
        source.rewind()?;
        source.by_ref().take(4).read_to_end(&mut start)?;
        source.rewind()
    };
    peek().map_err(Failure::unreadable)?;
    Ok(match start[..] {
        [0x1f, 0x8b, ..] => Packing::Gzip,
        [b'P', b'K', 3, 4] | [b'P', b'K', 5, 6] => Packing::Zip,
        _ => Packing::Plain,
    })
}

impl Archive {
    /// Holds an archive to the limits, without reading any record. `None` if it is a plain file.
    pub fn check(source: &mut (impl Read + Seek)) -> Result<Option<Archive>, Failure> {
        let packed = source.seek(io::SeekFrom::End(0)).map_err(Failure::unreadable)? as usize;
        let most = packed.saturating_mul(GREATEST_RATIO).clamp(LARGEST_FILE, LARGEST_UNPACKED);
        let (is_zip, size) = match packing(source)? {
            Packing::Plain => return Ok(None),
            Packing::Zip => (true, declared_size(source)?),
            Packing::Gzip => {
                let mut unpacked = MultiGzDecoder::new(source).take(most as u64 + 1);
                (false, io::copy(&mut unpacked, &mut io::sink()).map_err(|error| damaged("gzip", error))?)
            }
        };
        if size > most as u64 {
            let message = message!(
                "This archive can unpack to {most} bytes: to {GREATEST_RATIO} times its size, but always to {LARGEST_FILE} and never past {LARGEST_UNPACKED}. Split it.",
                "这个压缩包解压后最大 {most} 字节（自身大小的 {GREATEST_RATIO} 倍，至少 {LARGEST_FILE}，至多 {LARGEST_UNPACKED}）。请分成几个文件。"
            );
            return Err(Failure::too_large(most, message));
        }
        Ok(Some(Archive { is_zip, unpacked_size: size as usize }))
    }
}

fn declared_size(mut source: impl Read + Seek) -> Result<u64, Failure> {
    // Counted before they are listed, which takes memory for each.
    if ZipIterable::try_new(&mut source, Config::default()).is_ok_and(|zip| zip.len() > MOST_ENTRIES) {
        let message =
            message!("A zip can have {MOST_ENTRIES} entries.", "一个 zip 最多 {MOST_ENTRIES} 个条目。");
        return Err(Failure::too_large(MOST_ENTRIES, message));
    }
    let zip = ZipArchive::new(source).map_err(|error| damaged("zip", error))?;
    if zip.index_for_name("[Content_Types].xml").is_some() {
        return Err(foreign::document("Microsoft Office"));
    }
    if zip.metadata().has_duplicate_names() {
        return Err(damaged("zip", "two files have the same name"));
    }
    (0..zip.len()).try_fold(0_u64, |sum, index| {
        let entry = zip.by_index_data(index).map_err(|error| damaged("zip", error))?;
        let path = path(entry.name_raw());
        if path.len() > DEEPEST_FOLDER + 1 || entry.name_raw().len() > LONGEST_PATH {
            let path = excerpt(&path.join("/"));
            let message = message!(
                "A zip's folders can be {DEEPEST_FOLDER} deep, in paths of {LONGEST_PATH} bytes, which {path} is not.",
                "zip 中的文件夹最多 {DEEPEST_FOLDER} 层，路径最长 {LONGEST_PATH} 字节，{path} 超出了限制。"
            );
            return Err(Failure::too_large(DEEPEST_FOLDER, message));
        }
        Ok(sum.saturating_add(entry.size()))
    })
}

fn damaged(kind: &str, error: impl std::fmt::Display) -> Failure {
    Cause::UnreadableRecord.because(message!(
        "This {kind} archive is damaged or cut short: {error}.",
        "这个 {kind} 压缩包已损坏或不完整：{error}。"
    ))
}

/// Chinese Windows writes names in GBK, and some programs write them with backslashes.
fn path(name: &[u8]) -> Vec<String> {
    let name = str::from_utf8(name).map_or_else(|_| super::encoding::from_gbk(name), String::from);
    let parts = name.split(['/', '\\']).filter(|part| !matches!(part.trim(), "" | "." | ".."));
    parts.map(|part| part.replace(char::is_control, " ")).collect()
}

/// Whether a file or folder of this name is passed over.
pub fn is_litter(name: &str) -> bool {
    name.starts_with('.') || LITTER.contains(&name)
}

/// Goes through a plain file, or an archive that has passed its [check](Archive::check). In a zip, a file that cannot
/// be read is [refused](File::refused) alone.
pub fn unpack(mut source: impl Read + Seek, hints: Hints, visit: Visit) -> Result<ControlFlow<()>, Failure> {
    let mut zip = match packing(&mut source)? {
        Packing::Plain => return read_in_pieces(&mut source, hints, |file| visit(&[], file)),
        Packing::Gzip => {
            return read_in_pieces(&mut MultiGzDecoder::new(source), hints, |file| visit(&[], file));
        }
        Packing::Zip => ZipArchive::new(source).map_err(|error| damaged("zip", error))?,
    };
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index).map_err(|error| damaged("zip", error))?;
        let (path, size, is_locked) = (path(entry.name_raw()), entry.size(), entry.encrypted());
        if entry.is_dir() || path.is_empty() || path.iter().any(|name| is_litter(name)) {
            continue;
        }
        let mut records = 0;
        let read = zip.by_index(index).map_err(|error| unopened(error, is_locked)).and_then(|file| {
            read_in_pieces(&mut AsDeclared { file, left: size }, hints, |file| {
                records += file.count();
                visit(&path, file)
            })
        });
        let flow = match read {
            Ok(ControlFlow::Continue(())) if records == 0 => visit(&path, File::refused(File::emptiness())),
            Ok(flow) => flow,
            Err(failure) => visit(&path, File::refused(failure)),
        };
        if flow.is_break() {
            return Ok(flow);
        }
    }
    Ok(ControlFlow::Continue(()))
}

fn unopened(error: ZipError, is_locked: bool) -> Failure {
    Cause::UnreadableRecord.because(match error {
        _ if is_locked => message!(
            "It has a password. Pack it again without one.",
            "这个文件有密码，请去掉密码后重新压缩。"
        ),
        ZipError::CompressionMethodNotSupported(_) => message!(
            "It is packed by an unusual method. Pack it again with Deflate, the usual one.",
            "不支持这种压缩方法，请用常规的 Deflate 重新压缩。"
        ),
        _ => return damaged("zip", error),
    })
}

/// A zip's limits are checked on the sizes that it declares, so it is held to them.
struct AsDeclared<R> {
    file: R,
    left: u64,
}

impl<R: Read> Read for AsDeclared<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        let too_long = || io::Error::other("it is longer than its zip says");
        self.left = self.left.checked_sub(count as u64).ok_or_else(too_long)?;
        Ok(count)
    }
}
