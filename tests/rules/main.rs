//! The referee, tested without a server.

mod chess;
mod drawn;
mod gomoku;
mod jieqi;
mod perft;
mod properties;
mod xiangqi;
mod xiangqi_notation;
mod xiangqi_repetition;
