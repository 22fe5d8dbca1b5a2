//! FIDE's tournament report file, TRF16, in UTF-8. Its columns are counted in characters, and the first mover is white.

use std::collections::HashMap;

use super::{Day, Heading, on_one_line};
use crate::rules::Side;
use crate::tournament::{Fate, Number, Points, RoundResult, Scoring, Standing, System, Tournament, berger};

const NAME_WIDTH: usize = 33;

pub fn trf(tournament: &Tournament, heading: &Heading) -> String {
    let mut rows = tournament.standings();
    match tournament.regulations.system() {
        System::Swiss => rows.sort_by_key(|row| row.entrant.seed()),
        System::RoundRobin => rows.sort_by_key(|row| row.entrant.number),
    }
    let starting_ranks: HashMap<Number, usize> = rows.iter().map(|row| row.entrant.number).zip(1..).collect();
    let rated = rows.iter().filter(|row| row.entrant.rating.is_some()).count();
    let header = [
        ("012", Some(on_one_line(heading.name))),
        ("042", heading.first_day.map(date)),
        ("052", heading.last_day.map(date)),
        ("062", Some(rows.len().to_string())),
        ("072", Some(rated.to_string())),
        ("092", Some(format!("Individual: {}", kind(tournament, rows.len())))),
        ("102", heading.arbiter.map(on_one_line)),
        // Pairing programs have added these two, for the number of rounds and for unusual points.
        ("XXR", Some(tournament.length().to_string())),
        ("XXS", Some(tournament.regulations.scoring()).filter(|&it| it != Scoring::CHESS).map(scoring)),
    ];
    let header = header.into_iter().filter_map(|(code, value)| Some(format!("{code} {}", value?)));
    let players =
        rows.iter().zip(1..).map(|(row, starting_rank)| player(row, starting_rank, &starting_ranks));
    header.chain(players).map(|line| line + "\r\n").collect()
}

fn date(Day { year, month, day }: Day) -> String {
    format!("{year:04}/{month:02}/{day:02}")
}

fn kind(tournament: &Tournament, starters: usize) -> &'static str {
    match tournament.regulations.system() {
        System::Swiss => "Swiss-System",
        System::RoundRobin if tournament.length() > berger::cycle_length(starters) => "Double Round-Robin",
        System::RoundRobin => "Round-Robin",
    }
}

fn scoring(scoring: Scoring) -> String {
    let [win, draw, loss] = scoring.to_f64s();
    format!(
        "WW={win:.1} BW={win:.1} WD={draw:.1} BD={draw:.1} WL={loss:.1} BL={loss:.1} FW={win:.1} PAB={win:.1}"
    )
}

/// Sex, title, federation, FIDE number and date of birth are not known here, and stay blank.
fn player(row: &Standing, starting_rank: usize, starting_ranks: &HashMap<Number, usize>) -> String {
    let (name, rank, points) = (on_one_line(&row.entrant.name), row.rank, in_four_columns(row.points));
    let rating = row.entrant.rating.map(|rating| rating.to_string()).unwrap_or_default();
    let rounds: String = row.results.iter().map(|result| round(result, starting_ranks)).collect();
    format!(
        "001 {starting_rank:4} {:4} {name:NAME_WIDTH$.NAME_WIDTH$} {rating:>4} {:26} {points:>4} {rank:4}{rounds}",
        "", ""
    )
}

/// From 100 on there is no room for a decimal.
fn in_four_columns(points: Points) -> String {
    let (whole, tenth) = (points.tenths() / 10, points.tenths() % 10);
    if whole < 100 { format!("{whole}.{tenth}") } else { whole.to_string() }
}

fn round(result: &RoundResult, starting_ranks: &HashMap<Number, usize>) -> String {
    let code = match result.fate {
        Fate::Win => '1',
        Fate::Draw => '=',
        Fate::Loss => '0',
        Fate::ForfeitWin => '+',
        Fate::ForfeitLoss => '-',
        Fate::Pending => ' ',
        Fate::Bye => 'U',
        Fate::Absent | Fate::NotEntered => 'Z',
    };
    match result.meeting.and_then(|meeting| Some((starting_ranks.get(&meeting.opponent)?, meeting.side))) {
        Some((opponent, Side::First)) => format!("  {opponent:4} w {code}"),
        Some((opponent, Side::Second)) => format!("  {opponent:4} b {code}"),
        None => format!("  0000 - {code}"),
    }
}
