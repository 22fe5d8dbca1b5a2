//! What the index says about a game.

use serde::Serialize;
use twox_hash::XxHash3_64;

use super::folding::{fold, spellings};
use super::position::{Material, placement};
use crate::game::{Game, PlayerId, Seat, Status};
use crate::record::{Date, GameResult, tags};
use crate::rules::{BySide, Color, Side};

/// Something of which a search looks at every value. Its number is that of its bucket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Variant,
    Mode,
    Status,
    Result,
    /// Only games in which their owner is to move have it.
    Turn,
    /// The first and the last day that it can mean.
    Date,
    Opening,
    Event,
    /// The title, the names, and the tags but for the event.
    Text,
    /// A colour, and the id of who played it. A name can change, so a search looks it up.
    Account,
    Fingerprint,
}

pub(super) const FIELDS: usize = Field::Fingerprint as usize + 1;

/// The hash of something that a search looks up exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(pub u64);

impl Key {
    fn of(kind: &str, value: &[u8]) -> Key {
        Key(XxHash3_64::oneshot_with_seed(XxHash3_64::oneshot(kind.as_bytes()), value))
    }

    /// `variant` is its id.
    pub fn position(variant: &str, placement: &str) -> Key {
        Key::of(variant, placement.as_bytes())
    }

    pub fn material(material: &Material) -> Key {
        Key::of("material", &material.0)
    }

    pub fn name(color: Color, folded: &str) -> Key {
        Key::of("name", folded.as_bytes()).playing(color)
    }

    pub fn spelling(color: Color, pinyin: &str) -> Key {
        Key::of("spelling", pinyin.as_bytes()).playing(color)
    }

    /// The keys of all colours share a bucket.
    fn playing(self, color: Color) -> Key {
        Key(self.0 ^ XxHash3_64::oneshot(&word(color)) >> 32)
    }
}

/// A value as the API spells it, which never changes.
pub(super) fn word(value: impl Serialize) -> Vec<u8> {
    serde_json::to_vec(&value).unwrap_or_default()
}

pub(super) fn labelled(color: Color, text: &str) -> Vec<u8> {
    [&word(color), text.as_bytes()].concat()
}

pub(super) fn result_label(result: GameResult) -> &'static [u8] {
    match result {
        GameResult::Win(Side::First) => b"first",
        GameResult::Draw => b"draw",
        GameResult::Win(Side::Second) => b"second",
    }
}

/// A game as one player has it.
pub struct Sitting<'a> {
    pub game: &'a Game,
    pub player: &'a PlayerId,
    pub seat: Seat,
    /// Of an online game.
    pub rivals: BySide<Option<PlayerId>>,
}

impl Sitting<'_> {
    pub(super) fn fields(&self, mut add: impl FnMut(Field, &[u8])) {
        let (game, state) = (self.game, &self.game.state);
        let (header, variant) = (&state.header, game.history().variant());
        add(Field::Variant, &word(variant));
        add(Field::Mode, &word(state.settings.seating.mode()));
        add(Field::Status, &word(state.status()));
        if let Some(result) = state.outcome().and_then(GameResult::of) {
            add(Field::Result, result_label(result));
        }
        if state.status() == Status::Playing && state.may_move(self.seat, game.progress().turn) {
            add(Field::Turn, b"");
        }

        let tag = |name| tags::known(&header.tags, name);
        let date = match state.is_record() {
            true => tag("Date").and_then(Date::read),
            false => Date::read(&state.created_at.to_string()),
        };
        if let Some(date) = date {
            add(Field::Date, [date.first_day(), date.last_day()].map(u32::to_be_bytes).as_flattened());
        }
        for code in ["ECCO", "ECO"].into_iter().filter_map(tag) {
            add(Field::Opening, fold(code).to_uppercase().as_bytes());
        }
        if let Some(opening) = game.history().opening() {
            add(Field::Opening, opening.id.as_bytes());
        }

        let event = tag("Event").or(state.title.as_deref().filter(|_| !state.is_record()));
        if let Some(event) = event {
            add(Field::Event, fold(event).as_bytes());
        }
        let tags = header.tags.iter().filter(|(name, _)| *name != "Result").map(|(_, value)| value);
        let names = header.names.0.iter().flatten().filter(|_| !state.is_record());
        for text in tags.chain(names).chain(&state.title).filter(|text| Some(text.as_str()) != event) {
            add(Field::Text, fold(text).as_bytes());
        }
        for side in Side::BOTH {
            if let Some(account) = self.account(side) {
                add(Field::Account, &labelled(variant.color(side), account.as_str()));
            }
        }
        if state.is_record() {
            add(Field::Fingerprint, &Identity::of(game).fingerprint().to_be_bytes());
        }
    }

    /// Whose name stands for that side.
    fn account(&self, side: Side) -> Option<&PlayerId> {
        let state = &self.game.state;
        match self.seat {
            _ if state.is_record() || state.tournament.is_some() => None,
            Seat::Owner => Some(self.player).filter(|_| state.may_move(Seat::Owner, side)),
            Seat::Side(_) => self.rivals[side].as_ref(),
        }
    }

    pub(super) fn name_keys(&self, mut add: impl FnMut(Key)) {
        for side in Side::BOTH {
            let Some(name) = self.game.state.header.names[side].as_deref().map(fold) else { continue };
            let color = self.game.history().variant().color(side);
            add(Key::name(color, &name));
            spellings(&name).iter().for_each(|pinyin| add(Key::spelling(color, pinyin)));
        }
    }

    /// Each position in turn with the move that was played in it, and each set of pieces.
    pub(super) fn board_keys(&self, mut add: impl FnMut(Key, &str)) {
        let history = self.game.history();
        let (variant, has_pieces, mut checksum) = (history.variant().id(), history.size().is_none(), 0);
        for (ply, fen) in history.fens().enumerate() {
            add(Key::position(&variant, placement(&fen)), history.texts().get(ply).map_or("", |text| text));
            let pieces = Material::checksum(&fen);
            if has_pieces && std::mem::replace(&mut checksum, pieces) != pieces {
                add(Key::material(&Material::of(&fen)), "");
            }
        }
    }
}

/// What makes two records the same game: the start, the moves, the players and the result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity(Vec<u8>);

impl Identity {
    pub fn of(game: &Game) -> Identity {
        let history = game.history();
        let names = game.state.header.names.0.each_ref().map(|name| name.as_deref().map(fold));
        let result = game.state.outcome().and_then(GameResult::of).map_or(&b""[..], result_label);
        Identity([&word((history.variant(), history.start_fen(), history.texts(), names)), result].concat())
    }

    /// It only says which games are worth comparing.
    pub fn fingerprint(&self) -> u32 {
        self.hash() as u32
    }

    pub fn hash(&self) -> u64 {
        XxHash3_64::oneshot(&self.0)
    }
}
