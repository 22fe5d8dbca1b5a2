//! Games and tournaments on paper: one HTML page for A4, with no script and nothing to fetch. Pure.
//!
//! A page is a head, any number of games, and a tail. Each is written by itself, so a booklet of any length takes the
//! memory of one game. Whatever a user wrote goes through [`html::Escaped`].

mod diagrams;
mod game;
mod html;
mod moves;
mod pairings;
mod standings;

use self::html::Escaped;
use crate::picture::Sheet;
use crate::record::{Record, tags};
use crate::rules::{Language, Message, Notation, message};
use crate::tournament::{Day, Heading, Tournament};

/// All that the page needs to be allowed. It carries this itself, for when it is opened as a file.
pub const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

const STYLE: &str = include_str!("print.css");

/// Writes the pieces of one page. Later games borrow the shapes of earlier diagrams, so no piece may be left out.
pub struct Booklet {
    language: Language,
    notation: Notation,
    /// The games do not repeat it.
    title: String,
    sheet: Sheet,
}

impl Booklet {
    pub fn new(title: &str, language: Language, notation: Notation) -> Booklet {
        Booklet { language, notation, title: title.to_owned(), sheet: Sheet::default() }
    }

    /// The whole page of a single game.
    pub fn of_game(record: &Record, language: Language, notation: Notation) -> String {
        let variant = record.history.variant().name();
        let mut booklet =
            Booklet::new(tags::title(&record.tags).unwrap_or(variant.text(language)), language, notation);
        booklet.head() + &booklet.game(record) + booklet.tail()
    }

    /// Opens a page of games.
    pub fn head(&self) -> String {
        self.head_with("")
    }

    /// Opens a page with a tournament's crosstable and the pairings of its rounds.
    pub fn tournament_head(&self, tournament: &Tournament, heading: &Heading) -> String {
        let tables = [
            format!("<p class=\"facts\">{}</p>\n", Escaped(&self.facts(tournament, heading))),
            standings::write(tournament, heading.variant, self.language),
            pairings::write(tournament, heading.variant, self.language),
        ];
        self.head_with(&tables.concat())
    }

    /// Stands above the games of a round.
    pub fn round(&self, number: usize) -> String {
        format!("<h2>{}</h2>\n", round_name(number).text(self.language))
    }

    pub fn game(&mut self, record: &Record) -> String {
        game::write(self, record)
    }

    /// Stands among the games, as for one that is missing.
    pub fn remark(&self, message: &Message) -> String {
        format!("<p class=\"remark\">{}</p>\n", Escaped(message.text(self.language)))
    }

    pub fn tail(&self) -> &'static str {
        "</main>\n</body>\n</html>\n"
    }

    fn head_with(&self, tables: &str) -> String {
        let language = match self.language {
            Language::En => "en",
            Language::Zh => "zh-Hans",
        };
        let title = Escaped(&self.title);
        format!(
            "<!DOCTYPE html>\n<html lang=\"{language}\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"{CONTENT_SECURITY_POLICY}\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>\n{tables}<main>"
        )
    }

    fn facts(&self, tournament: &Tournament, heading: &Heading) -> String {
        let (paired, length) = (tournament.rounds().len(), tournament.length());
        let date = |Day { year, month, day }| format!("{year:04}-{month:02}-{day:02}");
        let mut days = Vec::from_iter([heading.first_day, heading.last_day].into_iter().flatten().map(date));
        days.dedup();
        let facts = [
            Some(heading.variant.name()),
            Some(tournament.regulations().system().name()),
            Some(message!("Round {paired} of {length}", "第 {paired} 轮，共 {length} 轮")),
            heading.arbiter.map(|name| message!("Arbiter: {name}", "裁判：{name}")),
        ];
        let facts = facts.iter().flatten().map(|fact| fact.text(self.language).to_owned());
        Vec::from_iter(facts.chain((!days.is_empty()).then(|| days.join(" – ")))).join(" · ")
    }
}

fn round_name(number: impl std::fmt::Display) -> Message {
    message!("Round {number}", "第 {number} 轮")
}
