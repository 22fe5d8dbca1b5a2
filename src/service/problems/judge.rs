//! How a goal stands, and what the endgame tables have to say to that.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::ai::{Engine, SearchLimits};
use crate::endgame::{Tables, Verdict};
use crate::game::{Game, Goal, GoalKind, GoalState, Problem, Refusal, Slip, State};
use crate::library::{self, Entry};
use crate::rules::{GameHistory, MoveText, message};
use crate::service::endgames::ending_of;
use crate::service::pool::Lane;
use crate::service::searches::Searches;
use crate::service::study::fair_play::{self, Help};
use crate::service::{Caller, Result, goal_of};
use crate::store::Store;

/// For the better move, where only the position after the slip is in a table.
const BETTER_MOVE: SearchLimits =
    SearchLimits { nodes: 100_000, ..SearchLimits::within(Duration::from_millis(300)) };

pub struct Standing {
    pub goal: Goal,
    /// If it is one of the library's problems.
    pub entry: Option<&'static Entry>,
    /// The most moves that the solver may take.
    pub mate_in: Option<u8>,
    pub state: GoalState,
}

pub fn standing(game: &State, start_fen: &str, ply: usize) -> Option<Standing> {
    let goal = game.settings.goal?;
    let is_the_same =
        |entry: &&Entry| goal_of(entry).is_some_and(|own| (own.kind, own.side) == (goal.kind, goal.side));
    let entry = library::problem_at(start_fen).filter(is_the_same);
    let mate_in = entry.and_then(|entry| entry.mate_in);
    Some(Standing { goal, entry, mate_in, state: goal.state(game, ply, mate_in) })
}

/// After a move by either side: fails the game's goal if a table shows that it is out of reach.
pub async fn judge_move(searches: &Searches, holder: &str, game: &mut Game) -> Result<()> {
    let history = game.history();
    let Some(Standing { goal, mate_in, state, .. }) =
        standing(&game.state, &history.start_fen(), history.ply())
    else {
        return Ok(());
    };
    let is_in_doubt = state != GoalState::Achieved && goal.is_in_play(&game.state.settings);
    let Some(tables) =
        searches.endgames.tables.clone().filter(|_| is_in_doubt && ending_of(history).is_some())
    else {
        return Ok(());
    };
    // The solver's last move. It may have taken the computer's capture to bring the game into a table.
    let Some(before) = (0..history.ply()).rev().find(|&ply| history.turn_at(ply) == goal.side) else {
        return Ok(());
    };
    let (history, earlier) = (history.clone(), history.until(before));
    for position in [&history, &earlier] {
        searches.endgames.provide_regardless(holder, position).await?;
    }
    let engine = searches.engines.own();
    let find_slip = move |cancelled: &AtomicBool| {
        let is_lost = |position: &GameHistory| is_out_of_reach(&tables, position, goal, mate_in);
        is_lost(&history).then(|| {
            let best = (!is_lost(&earlier)).then(|| best_move(engine, &earlier, cancelled)).flatten();
            Slip { ply: before + 1, best: best.filter(|&best| best != history.texts()[before]) }
        })
    };
    if let Some(slip) = searches.pool.run(Lane::QuickReply, holder, find_slip).await? {
        game.lose_goal(slip);
    }
    Ok(())
}

fn best_move(mut engine: Engine, position: &GameHistory, cancelled: &AtomicBool) -> Option<MoveText> {
    engine.analyse(position, BETTER_MOVE, cancelled).lines.first().map(|line| line.moves[0])
}

/// Refuses a problem that a table shows to have no solution.
pub async fn require_solution(
    store: &Store,
    searches: &Searches,
    caller: &Caller,
    problem: &Problem,
) -> Result<()> {
    let (position, holder) = (problem.position.clone(), caller.player.as_str());
    let Some(tables) = searches.endgames.tables.clone().filter(|_| ending_of(&position).is_some()) else {
        return Ok(());
    };
    // A refusal would give the verdict away.
    fair_play::allow(store, &caller.player, &position, Help::Analysis).await?;
    let (_permit, goal) = (searches.admit(caller)?, Goal::new(problem.kind, position.turn()));
    searches.endgames.provide(holder, &position).await?;
    if searches
        .pool
        .run(Lane::Brief, holder, move |_| is_out_of_reach(&tables, &position, goal, None))
        .await?
    {
        let message = message!(
            "Against the best defence the side to move cannot reach this `goal`. POST /v1/endgame gives the verdict.",
            "对方应对正确时，走棋一方达不到这个 `goal`。POST /v1/endgame 可以查到结论。"
        );
        return Err(Refusal::Invalid { field: "goal", message }.into());
    }
    Ok(())
}

/// Without a table that can be read, nothing is.
fn is_out_of_reach(tables: &Tables, position: &GameHistory, goal: Goal, mate_in: Option<u8>) -> bool {
    let GameHistory::Xiangqi(history) = position else { return false };
    let Ok(value) = tables.probe(history.board()) else { return false };
    let (won, lost) = if position.turn() == goal.side {
        (Verdict::Win, Verdict::Loss)
    } else {
        (Verdict::Loss, Verdict::Win)
    };
    match goal.kind {
        GoalKind::Win => {
            let is_in_time = |moves: u8| {
                value
                    .plies()
                    .is_some_and(|plies| position.ply() + usize::from(plies) < 2 * usize::from(moves))
            };
            value.verdict() != won || !mate_in.is_none_or(is_in_time)
        }
        // The limit on moves without capture may yet save a lost position.
        GoalKind::Draw => {
            value.verdict() == lost && tables.line(history.board()).is_ok_and(|line| !line.passes_move_limit)
        }
    }
}
