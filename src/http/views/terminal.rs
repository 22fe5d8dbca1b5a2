//! Positions, games and saves as text for a terminal.

use crate::game::{Game, Millis, OfferKind, Save, Status, Time};
use crate::http::request::Style;
use crate::picture::{self, Scene};
use crate::rules::{Ending, GameHistory, Message, Outcome, Side, message};
use crate::service::Seated;

/// How many of the last moves are listed under the board.
const RECENT_MOVES: usize = 2;

pub fn position(position: &GameHistory, outcome: Option<&Outcome>, style: Style) -> String {
    page(None, position, standing(position, outcome), style)
}

pub fn game(seated: &Seated<Game>, style: Style, now: Time) -> String {
    let (state, position) = (&seated.game.state, seated.game.history());
    let name = |side| position.variant().color(side).name();
    let mut notes = standing(position, state.outcome());
    match (state.status(), state.invite.as_ref().filter(|_| seated.seat.is_some())) {
        (Status::Waiting, Some(code)) => {
            notes = vec![message!("Waiting for an opponent. Invitation: {code}", "等待对手。邀请码：{code}")]
        }
        (Status::Waiting, None) => notes = vec![message!("Waiting for an opponent.", "等待对手。")],
        (Status::Paused, _) => notes.push(message!("Paused.", "已暂停。")),
        _ => {}
    }
    if let Some(offer) = state.offer {
        let Message { en, zh } = name(offer.by);
        notes.push(match offer.kind {
            OfferKind::Draw => message!("A draw is offered by {en}.", "{zh}提和。"),
            OfferKind::Undo => message!("An undo is asked for by {en}.", "{zh}请求悔棋。"),
        });
    }
    if let Some(reading) = state.reading(seated.game.progress(), now) {
        notes.extend(Side::BOTH.map(|side| {
            let (Message { en, zh }, time) = (name(side), minutes_and_seconds(reading.remaining[side]));
            message!("Clock of {en}: {time}", "{zh}剩余时间：{time}")
        }));
    }
    let (id, version, title) =
        (&state.id, state.version, printable(state.title.as_deref().unwrap_or_default()));
    page(
        Some(message!("Game {id}, version {version}  {title}", "对局 {id}，版本 {version}  {title}")),
        position,
        notes,
        style,
    )
}

pub fn save(save: &Save, style: Style) -> String {
    let (id, name, position) = (&save.id, printable(&save.name), save.snapshot.line.history());
    let notes = standing(position, save.snapshot.outcome.as_ref());
    page(Some(message!("Save {id}  {name}", "存档 {id}  {name}")), position, notes, style)
}

fn page(heading: Option<Message>, position: &GameHistory, notes: Vec<Message>, style: Style) -> String {
    let heading =
        heading.map(|heading| format!("{}\n\n", heading.text(style.language).trim_end())).unwrap_or_default();
    let moves =
        position.moves(style.notation).into_iter().zip(1..).skip(position.ply().saturating_sub(RECENT_MOVES));
    let moves = moves.map(|(facts, ply)| format!("{ply}. {} ({})\n", facts.notation, facts.text));
    let notes = notes.iter().map(|note| format!("{}\n", note.text(style.language)));
    format!(
        "{heading}{}\n{}",
        picture::text(&Scene::new(position, false), false),
        moves.chain(notes).collect::<String>()
    )
}

/// Whose turn it is, or how the game ended.
fn standing(position: &GameHistory, outcome: Option<&Outcome>) -> Vec<Message> {
    let name = |side| position.variant().color(side).name();
    if let Some(outcome) = outcome {
        let Message { en: reason_en, zh: reason_zh } = match outcome.reason {
            // In xiangqi it loses, and has another name.
            Ending::Stalemate if outcome.winner.is_none() => message!("stalemate", "逼和"),
            reason => reason.name(),
        };
        return vec![match outcome.winner.map(name) {
            Some(Message { en, zh }) => message!("Won by {en}: {reason_en}.", "{zh}胜：{reason_zh}。"),
            None => message!("No winner: {reason_en}.", "不分胜负：{reason_zh}。"),
        }];
    }
    let Message { en, zh } = name(position.turn());
    let check = position.in_check().then(|| message!("Check!", "将军！"));
    let warning = position.repetition().map(|repetition| match repetition.offender.map(name) {
        Some(Message { en, zh }) => {
            message!("Repetition: {en} loses unless the moves change.", "局面重复：{zh}不变着将判负。")
        }
        None => message!("Repetition: once more is a draw.", "局面重复：再重复将判和。"),
    });
    check.into_iter().chain(warning).chain([message!("To move: {en}.", "轮到{zh}走棋。")]).collect()
}

fn minutes_and_seconds(Millis(millis): Millis) -> String {
    format!("{}:{:02}", millis / 60_000, millis / 1_000 % 60)
}

/// Another player's text must not be able to send commands to the reader's terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
