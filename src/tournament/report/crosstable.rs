//! The standings as a table of texts, with a column for each round. The spreadsheet and the booklet both show it.

use crate::rules::{Color, Language, Message, Side, Variant, message};
use crate::tournament::{Fate, Meeting, RoundResult, Standing, Tiebreak, Tournament};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Rank,
    /// The entrant's own, by which the rounds name opponents.
    Number,
    Name,
    Team,
    Rating,
    /// Counted from 1.
    Round(usize),
    Points,
    Tiebreak(Tiebreak),
}

impl Column {
    pub fn name(self) -> Message {
        match self {
            Column::Rank => message!("Rank", "名次"),
            Column::Number => message!("No.", "编号"),
            Column::Name => message!("Name", "姓名"),
            Column::Team => message!("Team", "单位"),
            Column::Rating => message!("Rating", "等级分"),
            Column::Round(number) => message!("Round {number}", "第{number}轮"),
            Column::Points => message!("Points", "积分"),
            Column::Tiebreak(tiebreak) => tiebreak.name(),
        }
    }

    /// Whether its cells are what a user wrote.
    pub fn is_free_text(self) -> bool {
        matches!(self, Column::Name | Column::Team)
    }
}

pub struct Crosstable<'a> {
    pub columns: Vec<Column>,
    pub rows: Vec<Standing<'a>>,
    variant: Variant,
    language: Language,
}

impl Crosstable<'_> {
    pub fn new(tournament: &Tournament, variant: Variant, language: Language) -> Crosstable<'_> {
        let mut columns = vec![Column::Rank, Column::Number, Column::Name, Column::Team, Column::Rating];
        columns.extend((1..=tournament.rounds.len()).map(Column::Round));
        columns.push(Column::Points);
        columns.extend(tournament.regulations.tiebreaks().iter().copied().map(Column::Tiebreak));
        Crosstable { columns, rows: tournament.standings(), variant, language }
    }

    pub fn cell(&self, row: &Standing, column: Column) -> String {
        let text = match column {
            Column::Rank => Some(row.rank.to_string()),
            Column::Number => Some(row.entrant.number.to_string()),
            Column::Name => Some(row.entrant.name.clone()),
            Column::Team => row.entrant.team.clone(),
            Column::Rating => row.entrant.rating.map(|rating| rating.to_string()),
            Column::Round(number) => row.results.get(number.wrapping_sub(1)).map(|result| self.round(result)),
            Column::Points => Some(row.points.to_string()),
            Column::Tiebreak(wanted) => row
                .tiebreaks
                .iter()
                .find(|(tiebreak, _)| *tiebreak == wanted)
                .map(|(_, value)| value.to_string()),
        };
        text.unwrap_or_default()
    }

    /// How to read a round's cell.
    pub fn legend(&self) -> Message {
        let [first, second] =
            self.variant.colors().0.map(|color| format!("{} {}", initial(color), color.name().en));
        message!(
            "A round gives the opponent's number, the entrant's colour ({first}, {second}) and the result \
             (+ win, = draw, - loss). f marks a forfeit.",
            "每轮依次为对手编号、本人先后手和结果。"
        )
    }

    /// Such as `5w+` or `5先胜`, which no spreadsheet takes for a number, a date or a formula.
    fn round(&self, result: &RoundResult) -> String {
        let (en, zh) = match result.fate {
            Fate::Win => ("+", "胜"),
            Fate::Draw => ("=", "和"),
            Fate::Loss => ("-", "负"),
            Fate::ForfeitWin => ("f+", "不战胜"),
            Fate::ForfeitLoss => ("f-", "弃权"),
            Fate::Pending | Fate::NotEntered => ("", ""),
            Fate::Bye => ("bye", "轮空"),
            Fate::Absent => ("absent", "缺席"),
        };
        let fate = if self.language == Language::En { en } else { zh };
        let Some(Meeting { opponent, side }) = result.meeting else { return fate.to_owned() };
        let side = match (result.fate, self.language, side) {
            (Fate::ForfeitWin | Fate::ForfeitLoss, ..) => "",
            (_, Language::En, _) => initial(self.variant.color(side)),
            (_, Language::Zh, Side::First) => "先",
            (_, Language::Zh, Side::Second) => "后",
        };
        format!("{opponent}{side}{fate}")
    }
}

fn initial(color: Color) -> &'static str {
    match color {
        Color::Red => "r",
        Color::White => "w",
        Color::Black => "b",
    }
}
