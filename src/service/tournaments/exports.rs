//! A tournament as a file: its games, its crosstable, FIDE's report, or a booklet of it all.

use futures_util::StreamExt;
use futures_util::stream::{self, LocalBoxStream};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{Loaded, Tournaments};
use crate::game::{Time, TournamentId};
use crate::record::{Format, GameResult, Tags, tags};
use crate::rules::{Language, Notation, Outcome, Side};
use crate::service::records::{Entry, Output, Writer};
use crate::service::{Board, Result, Viewer};
use crate::tournament::{self, Day, Fate, Heading};

/// `pgn` (the games), `csv` (the crosstable), `trf` (FIDE's report file) or `html` (a booklet of it all).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum TournamentFormat {
    #[default]
    Pgn,
    Csv,
    Trf,
    Html,
}

pub type TournamentFile = LocalBoxStream<'static, Result<Vec<u8>>>;

impl Tournaments {
    pub async fn export(
        &self,
        viewer: Viewer,
        id: &TournamentId,
        format: TournamentFormat,
        (notation, language): (Notation, Language),
    ) -> Result<TournamentFile> {
        let begin = move |loaded: Loaded| {
            let (Loaded { tournament, charter, .. }, heading) = (&loaded, loaded.heading());
            let output =
                if format == TournamentFormat::Html { Output::Booklet } else { Output::File(Format::Pgn) };
            let writer = Writer::new(output, &charter.name, notation, language);
            let (head, entries) = match format {
                TournamentFormat::Csv => (tournament::csv(tournament, heading.variant, language), Vec::new()),
                TournamentFormat::Trf => (tournament::trf(tournament, &heading), Vec::new()),
                TournamentFormat::Pgn | TournamentFormat::Html => {
                    (writer.tournament_head(tournament, &heading), loaded.entries())
                }
            };
            (writer, head, entries)
        };
        let (writer, head, entries) = self.with_whole(&viewer, id, begin).await?;
        let entries = stream::iter(entries).map(Ok);
        Ok(self.records.clone().write_many(viewer, writer, head, entries).boxed_local())
    }
}

impl Loaded {
    /// What a game's record says of its place in the tournament.
    pub(super) fn tags_of(&self, board: &Board) -> Tags {
        let place = [
            ("Event", self.charter.name.clone()),
            ("Round", board.round.to_string()),
            ("Board", board.number.to_string()),
        ];
        place.into_iter().map(|(tag, value)| (tag.to_owned(), value)).collect()
    }

    fn heading(&self) -> Heading<'_> {
        let [first_day, last_day] =
            [self.boards.first(), self.boards.last()].map(|board| day(board?.paired_at));
        Heading {
            name: &self.charter.name,
            variant: self.charter.terms.variant(),
            arbiter: None,
            first_day,
            last_day,
        }
    }

    /// The names and results are the tournament's, whatever a record says.
    fn entries(&self) -> Vec<Entry> {
        let mut entries = Vec::new();
        let played =
            Vec::from_iter(self.boards.iter().filter_map(|board| Some((board, board.game.clone()?))));
        for round in played.chunk_by(|(one, _), (other, _)| one.round == other.round) {
            entries.push(Entry::Round(round[0].0.round));
            for (board, id) in round {
                let (mut labels, seats) = (self.tags_of(board), self.seats(board));
                let name = |side| {
                    Some((
                        tags::player_tag(self.charter.terms.variant(), side).to_owned(),
                        seats[side].clone()?.entrant.name,
                    ))
                };
                labels.extend(Side::BOTH.into_iter().filter_map(name));
                entries.push(Entry::Paired { id: id.clone(), labels, result: result_of(board) });
            }
        }
        entries
    }
}

fn result_of(board: &Board) -> Option<GameResult> {
    let fates = board.pairing.result()?.fates();
    let winner = Side::BOTH.into_iter().find(|&side| matches!(fates[side], Fate::Win | Fate::ForfeitWin));
    GameResult::of(&Outcome::recorded(winner))
        .filter(|_| winner.is_some() || fates[Side::First] == Fate::Draw)
}

fn day(time: Time) -> Option<Day> {
    let date = jiff::tz::TimeZone::UTC.to_datetime(jiff::Timestamp::from_millisecond(time.0).ok()?).date();
    Some(Day { year: date.year(), month: date.month(), day: date.day() })
}
