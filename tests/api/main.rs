//! The API, tested over HTTP against a real server and a real database file.

mod clocks;
mod computer;
mod events;
mod games;
mod guards;
mod journeys;
mod library;
mod online;
mod openapi;
mod players;
mod process;
mod readme;
mod records;
mod requests;
mod retries;
mod saves;
mod study;
mod support;
