//! Tournaments without a server: pairing, standings, reports and the booklet.

mod arbiter;
mod booklet;
mod entries;
mod judge;
mod properties;
mod reports;
mod round_robin;
mod standings;
mod support;
mod swiss;
