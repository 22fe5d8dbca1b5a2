//! The crosstable: a grid for a small round robin, and otherwise a column for each round.

use super::html::{Cell, table};
use crate::rules::{Language, Message, Variant, message};
use crate::tournament::{Column, Crosstable, Fate, Points, RoundResult, Standing, System, Tournament};

/// The most columns that leave the names room on A4, in a table of rounds and in a grid, whose columns are narrower.
const WIDEST_TABLE: usize = 15;
const WIDEST_GRID: usize = 20;

/// What a table repeats when the crosstable is too wide to be one.
const WHO: [Column; 3] = [Column::Rank, Column::Number, Column::Name];

pub fn write(tournament: &Tournament, variant: Variant, language: Language) -> String {
    let writer = Writer { crosstable: Crosstable::new(tournament, variant, language), language };
    let Crosstable { columns, rows, .. } = &writer.crosstable;
    let is_empty = |column| rows.iter().all(|row| writer.crosstable.cell(row, column).is_empty());
    let is_needless = |&column: &Column| matches!(column, Column::Team | Column::Rating) && is_empty(column);
    let shown: Vec<_> = columns.iter().copied().filter(|column| !is_needless(column)).collect();
    let is_grid =
        tournament.regulations().system() == System::RoundRobin && WHO.len() + rows.len() <= WIDEST_GRID;
    let (tables, legend) = if is_grid {
        let legend = message!(
            "A cell gives the points won against the entrant of that number. + and − mark forfeits.",
            "格内是与该编号的对手对局的得分，+ 为不战胜，− 为弃权。"
        );
        (writer.by_opponent(&shown), legend)
    } else {
        (writer.by_round(&shown), writer.crosstable.legend())
    };
    let (title, key) = (message!("Standings", "成绩表"), key(tournament));
    let [title, legend, key] = [&title, &legend, &key].map(|message| message.text(language));
    format!("<h2>{title}</h2>\n{tables}<p class=\"legend\">{legend}</p>\n<p class=\"legend\">{key}</p>\n")
}

/// The points, and what the heads of the tie-breaks stand for. In Chinese they are not abbreviated.
fn key(tournament: &Tournament) -> Message {
    let [win, draw, loss] = tournament.regulations().scoring().to_f64s();
    let tiebreaks = tournament.regulations().tiebreaks().iter();
    let names: String = tiebreaks.map(|it| format!(" {}: {}.", it.abbreviation().en, it.name().en)).collect();
    message!(
        "A win or a bye scores {win}, a draw {draw} and a loss {loss}.{names}",
        "胜局或轮空得 {win} 分，和局得 {draw} 分，负局得 {loss} 分。"
    )
}

struct Writer<'a> {
    crosstable: Crosstable<'a>,
    language: Language,
}

impl Writer<'_> {
    fn by_round(&self, columns: &[Column]) -> String {
        if columns.len() <= WIDEST_TABLE {
            return self.table(columns);
        }
        let (rounds, others): (Vec<_>, Vec<_>) = columns.iter().partition(|column| is_round(column));
        let parts = rounds.len().div_ceil(WIDEST_TABLE - WHO.len()).max(1);
        let parts =
            rounds.chunks(rounds.len().div_ceil(parts).max(1)).map(|part| self.table(&[&WHO, part].concat()));
        self.table(&others) + &String::from_iter(parts)
    }

    fn by_opponent(&self, columns: &[Column]) -> String {
        let others: Vec<_> = columns.iter().copied().filter(|column| !is_round(column)).collect();
        if others.len() + self.crosstable.rows.len() <= WIDEST_GRID {
            return self.grid(&others);
        }
        self.table(&others) + &self.grid(&WHO)
    }

    fn table(&self, columns: &[Column]) -> String {
        table(self.heads(columns), self.crosstable.rows.iter().map(|row| self.cells(row, columns)))
    }

    /// With a column for each opponent before the points.
    fn grid(&self, columns: &[Column]) -> String {
        let rows = &self.crosstable.rows;
        let at = columns.iter().take_while(|&&column| column != Column::Points).count();
        let widened = |mut cells: Vec<Cell>, against: &dyn Fn(&Standing) -> Cell| {
            cells.splice(at..at, rows.iter().map(against));
            cells
        };
        let head = widened(self.heads(columns), &|opponent| Cell::new("grid", opponent.entrant.number));
        table(
            head,
            rows.iter().map(|row| widened(self.cells(row, columns), &|opponent| encounters(row, opponent))),
        )
    }

    fn heads(&self, columns: &[Column]) -> Vec<Cell> {
        let head = |&column: &Column| {
            let name = match column {
                Column::Round(number) => message!("R{number}", "第{number}轮"),
                Column::Tiebreak(tiebreak) => tiebreak.abbreviation(),
                _ => column.name(),
            };
            Cell::new(class(column), name.text(self.language))
        };
        columns.iter().map(head).collect()
    }

    fn cells(&self, row: &Standing, columns: &[Column]) -> Vec<Cell> {
        columns.iter().map(|&column| Cell::new(class(column), self.crosstable.cell(row, column))).collect()
    }
}

fn is_round(column: &Column) -> bool {
    matches!(column, Column::Round(_))
}

fn class(column: Column) -> &'static str {
    match column {
        Column::Name | Column::Team => "name",
        Column::Points => "points",
        _ => "",
    }
}

fn encounters(row: &Standing, opponent: &Standing) -> Cell {
    if row.entrant.number == opponent.entrant.number {
        return Cell::new("grid self", "");
    }
    let is_against =
        |result: &&RoundResult| result.meeting.is_some_and(|it| it.opponent == opponent.entrant.number);
    let scores = row.results.iter().filter(is_against).map(|result| score(result.fate, result.points));
    Cell::new("grid", Vec::from_iter(scores).join(" "))
}

/// One side's result in a game.
pub fn score(fate: Fate, points: Points) -> String {
    let points = points.to_string();
    let sign = match fate {
        Fate::ForfeitWin => "+",
        Fate::ForfeitLoss => "−",
        Fate::Pending => "",
        _ if points == "0.5" => "½",
        _ => return points,
    };
    sign.to_owned()
}
