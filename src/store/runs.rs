//! Joins like statements into one text, since a trip to SQLite's thread costs more than most statements.

use std::collections::HashMap;
use std::fmt::Write;
use std::sync::Arc;

use super::sql::Statement;

/// Only short runs of short patterns are joined, so that the joined texts are few enough to stay prepared.
const LONGEST_PATTERN: usize = 3;
const LONGEST_RUN: usize = 18;

/// How many statements at the start are repeats of one short pattern, with any `BEGIN` and `COMMIT` around them.
/// At least one.
pub fn repeating_run(statements: &[&Statement]) -> usize {
    let is = |place: usize, sql: &str| {
        usize::from(statements.get(place).is_some_and(|one| one.sql.starts_with(sql)))
    };
    let body = &statements[is(0, "BEGIN")..];
    let length = |period: usize| {
        let pairs = body.iter().zip(body.iter().skip(period)).take(LONGEST_RUN - period);
        let repeats = pairs.take_while(|(a, b)| std::ptr::eq(a.sql, b.sql)).count() / period;
        (repeats > 0).then_some((repeats + 1) * period)
    };
    let Some(length) = (1..=LONGEST_PATTERN).find_map(length) else { return 1 };
    let end = is(0, "BEGIN") + length;
    end + is(end, "COMMIT")
}

/// The texts that a connection has joined, by the addresses of their parts.
#[derive(Default)]
pub struct Joined(HashMap<Vec<(usize, usize)>, Arc<str>>);

impl Joined {
    pub fn text(&mut self, run: &[&Statement]) -> Arc<str> {
        let parts = run.iter().map(|one| (one.sql.as_ptr().addr(), one.sql.len())).collect();
        self.0.entry(parts).or_insert_with(|| join(run).into()).clone()
    }
}

/// One text for several statements, with their parameters numbered through.
fn join(statements: &[&Statement]) -> String {
    let (mut joined, mut earlier) = (String::new(), 0);
    for Statement { sql, arguments } in statements {
        let mut parts = sql.split('$');
        joined.extend(parts.next());
        for part in parts {
            let rest = part.trim_start_matches(|c: char| c.is_ascii_digit());
            let number: usize =
                part[..part.len() - rest.len()].parse().expect("our SQL has $ only in parameters");
            _ = write!(joined, "${}{rest}", earlier + number);
        }
        joined.push(';');
        earlier += arguments.len();
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::sql::statement;

    #[test]
    fn repeats_of_a_pattern_are_joined_with_their_parameters_numbered_through() {
        let (a, b) = (statement!("A $2, $1", 1, 2), statement!("B ($1)", 3));
        assert_eq!(repeating_run(&[&a, &b, &a]), 1);
        assert_eq!(repeating_run(&[&a; 7]), 7);
        assert_eq!(repeating_run(&[&a; 99]), LONGEST_RUN);
        assert_eq!(repeating_run(&[&statement!("BEGIN"), &a, &a, &statement!("COMMIT")]), 4);
        assert_eq!(repeating_run(&[&a, &b, &a, &b, &a]), 4);
        assert_eq!(join(&[&a, &b, &a, &b]), "A $2, $1;B ($3);A $5, $4;B ($6);");
    }
}
