//! The computer player, tested by node budgets so that a slow machine gives the same answers.

mod bench;
mod protocols;
mod review;
mod search;
mod threads;
