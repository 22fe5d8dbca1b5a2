//! Shares something scarce out among those who ask for it.
//!
//! Whoever has the fewest turns goes next. Someone who has none does not even wait for another's to end, but gets
//! one of the spare ones. So however much one caller asks for, it holds up nobody else.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};

use tokio::sync::oneshot;

use super::{Error, Result, lock};
use crate::rules::message;

#[derive(Clone)]
pub struct Turns(Arc<Mutex<State>>);

struct State {
    usual: usize,
    with_spares: usize,
    longest_queue: usize,
    running: HashMap<String, usize>,
    total: usize,
    waiting: VecDeque<(String, oneshot::Sender<Turn>)>,
}

/// It lasts until it is dropped.
pub struct Turn {
    turns: Turns,
    holder: String,
}

impl Turns {
    pub fn new(usual: usize, spare: usize, longest_queue: usize) -> Turns {
        let (running, waiting) = Default::default();
        Turns(Arc::new(Mutex::new(State {
            usual,
            with_spares: usual + spare,
            longest_queue,
            running,
            total: 0,
            waiting,
        })))
    }

    /// Refuses if the queue is full. One holder can fill only half of it.
    pub fn require_room(&self, holder: &str) -> Result<()> {
        lock(&self.0).require_room(holder)
    }

    pub async fn take(&self, holder: &str) -> Result<Turn> {
        self.wait(holder, true).await
    }

    /// For work that was admitted earlier, and can no longer be refused.
    pub async fn take_regardless(&self, holder: &str) -> Result<Turn> {
        self.wait(holder, false).await
    }

    async fn wait(&self, holder: &str, can_refuse: bool) -> Result<Turn> {
        let (give, given) = oneshot::channel();
        {
            let mut state = lock(&self.0);
            if can_refuse {
                state.require_room(holder)?;
            }
            state.waiting.push_back((holder.to_owned(), give));
        }
        self.hand_out();
        given.await.map_err(|_| Error::bug("a turn was never given"))
    }

    fn hand_out(&self) {
        // Outside the lock, since a turn that nobody waits for any more is dropped, and so given back.
        let next = || lock(&self.0).next();
        while let Some((holder, give)) = next() {
            _ = give.send(Turn { turns: self.clone(), holder });
        }
    }
}

impl State {
    fn require_room(&mut self, holder: &str) -> Result<()> {
        self.waiting.retain(|(_, give)| !give.is_closed());
        let most = self.longest_queue.div_ceil(2);
        match self.waiting.iter().filter(|(waiter, _)| waiter == holder).count() {
            _ if self.waiting.len() >= self.longest_queue => Err(Error::Busy),
            own if own >= most => Err(Error::TooMany(message!(
                "{most} such requests of yours are waiting already. Wait for their answers.",
                "你已有 {most} 个同类请求在排队，请等它们完成。"
            ))),
            _ => Ok(()),
        }
    }

    fn next(&mut self) -> Option<(String, oneshot::Sender<Turn>)> {
        self.waiting.retain(|(_, give)| !give.is_closed());
        let held = self.waiting.iter().map(|(holder, _)| self.running.get(holder).copied().unwrap_or(0));
        let (place, held) = held.enumerate().min_by_key(|&(_, held)| held)?;
        if self.total >= if held == 0 { self.with_spares } else { self.usual } {
            return None;
        }
        let (holder, give) = self.waiting.remove(place)?;
        self.running.insert(holder.clone(), held + 1);
        self.total += 1;
        Some((holder, give))
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        {
            let mut state = lock(&self.turns.0);
            state.total -= 1;
            match state.running.get_mut(&self.holder) {
                Some(held @ 2..) => *held -= 1,
                _ => drop(state.running.remove(&self.holder)),
            }
        }
        self.turns.hand_out();
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_newcomer_goes_at_once_and_then_whoever_has_least() {
        let turns = Turns::new(3, 1, 4);
        let at_once = |holder| turns.take(holder).now_or_never().map(Result::unwrap);
        let queued = |holder| {
            let mut turn = Box::pin(turns.take(holder));
            assert!((&mut turn).now_or_never().is_none());
            turn
        };
        let [first, second, _third] = ["greedy"; 3].map(|holder| at_once(holder).unwrap());
        let mut greedy = [queued("greedy"), queued("greedy")];
        assert!(matches!(turns.require_room("greedy"), Err(Error::TooMany(_))));

        let spare = at_once("other").unwrap();
        let mut late = queued("late");
        drop(first);
        let late = (&mut late).now_or_never().unwrap();
        drop(second);
        assert!((&mut greedy[0]).now_or_never().is_none(), "a spare turn is not for one who has some");
        drop((spare, late));
        assert!(greedy.iter_mut().all(|turn| turn.now_or_never().is_some()));
    }
}
