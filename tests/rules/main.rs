//! The referee, tested without a server.

mod drawn;
mod perft;
mod properties;
mod xiangqi;
mod xiangqi_notation;
mod xiangqi_repetition;
