//! The report of an import.

use serde::Serialize;
use utoipa::ToSchema;

use super::Instant;
use crate::record::Cause;
use crate::rules::Language;
use crate::service::{Counts, Progress, Report};

#[derive(Serialize, ToSchema)]
struct RecordError {
    code: Cause,
    detail: String,
    /// The ply of the move at fault, from 1.
    ply: Option<usize>,
    /// The line of a text file on which that move stands, from 1.
    line: Option<usize>,
    /// That move as the file has it.
    text: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct ImportedRecord {
    /// The new game's id. Null after an error, and in a dry run.
    game: Option<String>,
    /// True if it was skipped, since it is that `game` already.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    duplicate: Option<bool>,
    /// Its file, in a zip.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    file: Option<String>,
    /// What was left out, cut, or kept only as a comment.
    warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    error: Option<RecordError>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Import)]
pub struct ImportView {
    #[schema(examples("pgn"))]
    format: &'static str,
    #[schema(examples("gb18030"))]
    encoding: String,
    /// About the file as a whole, such as that its encoding was guessed.
    warnings: Vec<String>,
    imported: usize,
    /// Duplicates.
    skipped: usize,
    failed: usize,
    /// In the file's order.
    records: Vec<ImportedRecord>,
}

impl ImportView {
    pub fn new(report: &Report, language: Language) -> ImportView {
        let records = report.records.iter().map(|(place, record)| match record {
            Ok(imported) => ImportedRecord {
                game: imported.game.as_ref().map(ToString::to_string),
                duplicate: imported.is_duplicate.then_some(true),
                file: place.file.as_deref().map(String::from),
                warnings: imported.warnings.iter().map(|warning| warning.text(language).to_owned()).collect(),
                error: None,
            },
            Err(failure) => {
                let (ply, text) = failure.at.clone().unzip();
                let error = RecordError {
                    code: failure.cause,
                    detail: failure.message.text(language).to_owned(),
                    ply,
                    line: failure.line,
                    text,
                };
                let file = place.file.as_deref().map(String::from);
                ImportedRecord { game: None, duplicate: None, file, warnings: Vec::new(), error: Some(error) }
            }
        });
        let Counts { imported, skipped, failed, .. } = report.counts;
        let (format, encoding) = (report.format, report.encoding.clone());
        ImportView {
            format,
            encoding,
            warnings: report.warnings.iter().map(|warning| warning.text(language).to_owned()).collect(),
            imported,
            skipped,
            failed,
            records: records.collect(),
        }
    }
}

/// With `unreadable_record`, and when an import was cut short: the members of its report.
#[derive(Default, Serialize, ToSchema)]
pub(super) struct ReportMembers {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    format: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    encoding: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    warnings: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    imported: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    skipped: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    failed: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    records: Option<Vec<ImportedRecord>>,
}

impl From<ImportView> for ReportMembers {
    fn from(
        ImportView { format, encoding, warnings, imported, skipped, failed, records }: ImportView,
    ) -> ReportMembers {
        ReportMembers {
            format: Some(format),
            encoding: Some(encoding),
            warnings: Some(warnings),
            imported: Some(imported),
            skipped: Some(skipped),
            failed: Some(failed),
            records: Some(records),
        }
    }
}

/// An import that is under way. When every record is done, it is indexing them.
#[derive(Serialize, ToSchema)]
#[schema(as = ImportProgress)]
pub struct ProgressView {
    collection: Option<String>,
    started_at: Instant,
    /// How many records it has.
    total: usize,
    imported: usize,
    skipped: usize,
    failed: usize,
}

impl From<Progress> for ProgressView {
    fn from(Progress { collection, started_at, counts }: Progress) -> ProgressView {
        let (Counts { total, imported, skipped, failed }, started_at) = (counts, started_at.into());
        ProgressView {
            collection: collection.map(|id| id.to_string()),
            started_at,
            total,
            imported,
            skipped,
            failed,
        }
    }
}
