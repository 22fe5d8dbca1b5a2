//! The files of an import. They are gone through twice: first to hold them to the limits and count their records, so
//! that a refusal comes before anything is stored, and then a batch at a time.

use std::collections::HashSet;
use std::io::{BufReader, Cursor, Read, Seek};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::report::{Imported, Place, Report};
use crate::record::{
    Archive, Failure, File, Hints, MOST_RECORDS, MOST_RECORDS_IN_ARCHIVE, Reading, Visit, too_many_records,
    unpack,
};
use crate::rules::{Message, message};

const RECORDS_PER_BATCH: usize = 200;
const BYTES_PER_BATCH: usize = 256 << 10;

pub enum Content {
    Bytes(Vec<u8>),
    File(PathBuf),
}

pub struct Source {
    /// `None` for an upload.
    pub name: Option<String>,
    /// Those that it lies in.
    pub folders: Vec<String>,
    /// One that is refused counts as a record that has failed.
    pub content: Result<Content, Failure>,
}

trait Input: Read + Seek {}
impl<T: Read + Seek> Input for T {}

impl Source {
    fn open(&self) -> Result<Box<dyn Input + '_>, Failure> {
        Ok(match self.content.as_ref().map_err(Failure::clone)? {
            Content::Bytes(bytes) => Box::new(Cursor::new(bytes)),
            Content::File(path) => {
                Box::new(BufReader::new(std::fs::File::open(path).map_err(Failure::unreadable)?))
            }
        })
    }

    fn unpack(&self, hints: Hints, visit: Visit) -> Result<ControlFlow<()>, Failure> {
        unpack(self.open()?, hints, visit)
    }

    /// Of one of its files.
    fn name_of(&self, path: &[String]) -> Option<Arc<str>> {
        let parts = Vec::from_iter(self.name.iter().chain(path).map(String::as_str));
        (!parts.is_empty()).then(|| parts.join("/").into())
    }
}

pub struct Sources {
    all: Vec<Source>,
    /// Of each.
    archives: Vec<Option<Archive>>,
    hints: Hints,
}

/// What is known before any record is read.
pub(super) struct Survey {
    /// With its total, and without records.
    pub report: Report,
    /// Of the deepest folder.
    pub depth: usize,
}

/// A file, or a piece of a long one.
struct Opened {
    file: File,
    name: Option<Arc<str>>,
    folders: Arc<[String]>,
    /// The records of the pieces before it.
    earlier: usize,
}

/// A record that has not been read yet.
pub(super) struct Unread {
    opened: Arc<Opened>,
    index: usize,
    /// Among all of the import's.
    pub serial: usize,
}

impl Unread {
    pub fn read(&self) -> Result<Reading, Failure> {
        self.opened.file.read(self.index)
    }

    pub fn place(&self) -> Place {
        let Opened { file, name, earlier, .. } = &*self.opened;
        Place { file: name.clone(), number: (!file.is_refused()).then_some(earlier + self.index + 1) }
    }

    pub fn folders(&self) -> Arc<[String]> {
        self.opened.folders.clone()
    }
}

impl Sources {
    pub fn new(all: Vec<Source>, hints: Hints) -> Sources {
        Sources { all, archives: Vec::new(), hints }
    }

    pub fn upload(bytes: Vec<u8>, hints: Hints) -> Sources {
        Sources::new(
            vec![Source { name: None, folders: Vec::new(), content: Ok(Content::Bytes(bytes)) }],
            hints,
        )
    }

    /// What is in memory.
    pub(super) fn size(&self) -> usize {
        let size =
            |source: &Source| if let Ok(Content::Bytes(bytes)) = &source.content { bytes.len() } else { 0 };
        self.all.iter().map(size).sum()
    }

    pub(super) fn unpacked_size(&self) -> usize {
        self.archives.iter().flatten().map(|archive| archive.unpacked_size).sum()
    }

    /// An upload is refused whole, and one of a command's files alone.
    fn refuse(&mut self, index: usize, failure: Failure) -> Result<(), Failure> {
        self.all[index].content = Err(failure.clone());
        if self.all[index].name.is_some() { Ok(()) } else { Err(failure) }
    }

    pub(super) fn check_archives(&mut self) -> Result<(), Failure> {
        for index in 0..self.all.len() {
            let checked = self.all[index].open().and_then(|mut input| Archive::check(&mut input));
            self.archives.push(checked.clone().ok().flatten());
            checked.map(drop).or_else(|failure| self.refuse(index, failure))?;
        }
        Ok(())
    }

    /// After [`check_archives`](Sources::check_archives).
    pub(super) fn survey(&mut self, cancelled: &AtomicBool) -> Result<Survey, Failure> {
        let (mut survey, mut encodings) = (Survey { report: Report::default(), depth: 0 }, HashSet::new());
        for index in 0..self.all.len() {
            let (source, archive, report) = (&self.all[index], self.archives[index], &mut survey.report);
            // An upload's report has a line for each record.
            let most = match (&source.name, archive) {
                (Some(_), _) => usize::MAX,
                (None, Some(_)) => MOST_RECORDS_IN_ARCHIVE,
                (None, None) => MOST_RECORDS,
            };
            let mut count = 0;
            let ended = source.unpack(self.hints, &mut |path, file| {
                count += file.count();
                survey.depth = survey.depth.max(source.folders.len() + path.len().saturating_sub(1));
                if report.encoding.is_empty() || report.format == "unknown" {
                    (report.format, report.encoding) = (file.format, file.encoding.clone());
                }
                // Of a thousand files in one encoding, the first shows whether the guess was right.
                if !file.warnings.is_empty() && encodings.insert(file.encoding) {
                    report
                        .warnings
                        .extend(file.warnings.into_iter().map(|one| about(source.name_of(path), one)));
                }
                if count > most || cancelled.load(Ordering::Relaxed) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            let refusal = match ended {
                Ok(_) if count > most => Some(too_many_records(most)),
                Ok(_) if count == 0 && source.name.is_some() => Some(File::emptiness()),
                ended => ended.err(),
            };
            report.counts.total += if refusal.is_some() { 1 } else { count };
            if archive.is_some_and(|archive| archive.is_zip) {
                report.format = "zip";
            }
            refusal.map_or(Ok(()), |failure| self.refuse(index, failure))?;
        }
        Ok(survey)
    }

    /// After the [survey](Sources::survey).
    pub(super) fn each_batch(
        &self,
        mut visit: impl FnMut(Vec<Unread>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (mut batch, mut bytes, mut serials) = (Vec::new(), 0, 0..);
        let mut last: Option<(Option<Arc<str>>, usize)> = None;
        for source in &self.all {
            let mut add = |path: &[String], file: File| {
                let (name, count) = (source.name_of(path), file.count());
                let earlier = last.take().filter(|(its, _)| *its == name).map_or(0, |(_, count)| count);
                last = Some((name.clone(), earlier + count));
                let folders =
                    source.folders.iter().chain(&path[..path.len().saturating_sub(1)]).cloned().collect();
                let opened = Arc::new(Opened { file, name, folders, earlier });
                for (index, serial) in (0..count).zip(&mut serials) {
                    bytes += opened.file.size(index);
                    batch.push(Unread { opened: opened.clone(), index, serial });
                    if batch.len() == RECORDS_PER_BATCH || bytes >= BYTES_PER_BATCH {
                        bytes = 0;
                        visit(std::mem::take(&mut batch))?;
                    }
                }
                ControlFlow::Continue(())
            };
            source.unpack(self.hints, &mut add).unwrap_or_else(|failure| add(&[], File::refused(failure)))?;
            last = None;
        }
        if batch.is_empty() { ControlFlow::Continue(()) } else { visit(batch) }
    }

    /// What an import would report, but for duplicates. It needs no database.
    pub fn dry_run(mut self, mut progress: impl FnMut(&mut Report)) -> Result<Report, Failure> {
        self.check_archives()?;
        let mut report = self.survey(&AtomicBool::new(false))?.report;
        _ = self.each_batch(|batch| {
            for record in batch {
                let read = |Reading { warnings, .. }| Imported { game: None, is_duplicate: false, warnings };
                report.push(record.place(), record.read().map(read));
            }
            progress(&mut report);
            ControlFlow::Continue(())
        });
        Ok(report)
    }
}

fn about(file: Option<Arc<str>>, warning: Message) -> Message {
    let (Some(file), Message { en, zh }) = (file, &warning) else { return warning };
    message!("{file}: {en}", "{file}：{zh}")
}
