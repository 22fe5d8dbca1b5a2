//! Endgame tables: their values, their files, and the commands that make them.

mod answers;
mod building;
mod commands;
mod course;
mod files;
mod folder;
mod materials;
mod perpetual;
mod plain;
mod play;
mod values;
