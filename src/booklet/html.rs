//! The little of HTML that needs care.

use std::fmt::{self, Write};

/// Shows a text as itself, between tags or in an attribute.
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\n' => f.write_char('\n'),
            // Embeddings, overrides and isolates of direction would turn round the text that follows.
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => Ok(()),
            _ if character.is_control() => f.write_char(' '),
            _ => f.write_char(character),
        })
    }
}

pub struct Cell {
    /// Of the style sheet, or empty.
    pub class: &'static str,
    pub text: String,
}

impl Cell {
    pub fn new(class: &'static str, text: impl ToString) -> Cell {
        Cell { class, text: text.to_string() }
    }
}

/// Its head is printed again on each page that it runs on to.
pub fn table(head: Vec<Cell>, rows: impl Iterator<Item = Vec<Cell>>) -> String {
    let body: String = rows.map(|cells| row("td", &cells)).collect();
    format!("<table>\n<thead>{}</thead>\n<tbody>\n{body}</tbody>\n</table>\n", row("th", &head))
}

fn row(tag: &str, cells: &[Cell]) -> String {
    let cell = |Cell { class, text }: &Cell| match *class {
        "" => format!("<{tag}>{}</{tag}>", Escaped(text)),
        _ => format!("<{tag} class=\"{class}\">{}</{tag}>", Escaped(text)),
    };
    format!("<tr>{}</tr>\n", String::from_iter(cells.iter().map(cell)))
}
