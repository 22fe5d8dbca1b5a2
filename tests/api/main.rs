//! The API, tested over HTTP against a real server and a real database.

mod backups;
mod clocks;
mod cluster;
mod computer;
mod events;
mod faults;
mod games;
mod guards;
mod journeys;
mod library;
mod monitoring;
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
