//! What the server does with nobody asking.

mod scheduler;
mod timekeeper;

pub use scheduler::{Scheduler, Work};
pub use timekeeper::Timekeeper;
