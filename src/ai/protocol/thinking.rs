//! A search that runs while we go on listening. It gives exactly one answer, and never before it may.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread::{self, JoinHandle};

use super::dialect::Dialect;
use super::go::Go;
use crate::ai::{Engine, SearchOptions};
use crate::rules::GameHistory;

pub struct Thinking {
    go: Go,
    signals: Arc<Signals>,
    thread: JoinHandle<Engine>,
}

#[derive(Default)]
struct Signals {
    stop: AtomicBool,
    clock_is_held: AtomicBool,
    answer_is_held: AtomicBool,
    has_answered: AtomicBool,
}

impl Signals {
    fn hold_for(&self, go: &Go) {
        self.clock_is_held.store(go.is_pondering || !go.is_timed, Ordering::SeqCst);
        self.answer_is_held.store(go.is_pondering || go.is_infinite, Ordering::SeqCst);
    }
}

impl Thinking {
    pub fn start(
        mut engine: Engine,
        threads: usize,
        history: GameHistory,
        go: Go,
        dialect: Dialect,
    ) -> Thinking {
        let signals = Arc::<Signals>::default();
        signals.hold_for(&go);
        let (heard, limits, root_moves) = (signals.clone(), go.limits, go.root_moves.clone());
        let thread = thread::spawn(move || {
            let helpers = AtomicUsize::new(threads - 1);
            let options = SearchOptions {
                root_moves: Some(&root_moves),
                clock_is_held: Some(&heard.clock_is_held),
                helpers: Some(&helpers),
                progress: Some(&mut |so_far| dialect.report(&so_far)),
            };
            let analysis = engine.analyse_with(&history, limits, &heard.stop, options);
            while heard.answer_is_held.load(Ordering::SeqCst) && !heard.stop.load(Ordering::SeqCst) {
                thread::park();
            }
            // Set first, so that whatever the manager says after reading the answer finds it set.
            heard.has_answered.store(true, Ordering::SeqCst);
            dialect.answer(&history, &analysis);
            engine
        });
        Thinking { go, signals, thread }
    }

    pub fn has_answered(&self) -> bool {
        self.signals.has_answered.load(Ordering::SeqCst)
    }

    /// The search goes on as an ordinary one, whose time starts now.
    pub fn ponder_hit(&mut self) {
        self.go.is_pondering = false;
        self.signals.hold_for(&self.go);
        self.thread.thread().unpark();
    }

    pub fn stop(&self) {
        self.signals.stop.store(true, Ordering::SeqCst);
        self.thread.thread().unpark();
    }

    /// Waits for the answer, and first stops the search if nothing else would.
    pub fn finish(self) -> Option<Engine> {
        if self.go.is_endless() {
            self.stop();
        }
        self.thread.join().ok()
    }
}
