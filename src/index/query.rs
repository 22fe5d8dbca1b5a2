//! Finding games in segments.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::Numbers;
use super::folding::{Needle, fold};
use super::position::{Material, Position};
use super::segment::{Garbled, Segment};
use super::terms::{Field, Key, labelled, result_label, word};
use crate::game::{Mode, PlayerId, Status};
use crate::record::{Date, GameResult};
use crate::rules::{Color, MoveText, Side, Variant};

const COLORS: [Color; 3] = [Color::Red, Color::White, Color::Black];
const RESULTS: [GameResult; 3] =
    [GameResult::Win(Side::First), GameResult::Draw, GameResult::Win(Side::Second)];

/// A game has to meet all that are given.
#[derive(Clone, Debug, Default)]
pub struct Criteria {
    pub variant: Option<Variant>,
    pub mode: Option<Mode>,
    pub status: Option<Status>,
    pub your_turn: Option<bool>,
    /// Part of the title, of a player's name or of a tag.
    pub text: Option<String>,
    /// A whole name, and perhaps the colour that it played.
    pub player: Option<(String, Option<Color>)>,
    /// Part of its name.
    pub event: Option<String>,
    pub since: Option<Date>,
    pub until: Option<Date>,
    pub result: Option<GameResult>,
    /// The beginning of a code, or the id of one of our own openings.
    pub opening: Option<String>,
    pub position: Option<Position>,
    pub material: Option<Material>,
}

impl Criteria {
    pub fn names_anyone(&self) -> bool {
        self.text.is_some() || self.player.is_some()
    }

    pub fn reads_boards(&self) -> bool {
        self.position.is_some() || self.material.is_some()
    }

    /// Whether it takes more than the columns by which games are listed.
    pub fn needs_index(&self) -> bool {
        let Criteria { event, since, until, result, opening, .. } = self;
        let given = [event.is_some(), since.is_some(), until.is_some(), result.is_some(), opening.is_some()];
        self.names_anyone() || self.reads_boards() || given.contains(&true)
    }
}

/// What a query learns beside which games it finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Nothing,
    MovesAndResults,
    Dates,
    Fingerprints,
}

type Test = Box<dyn Fn(&[u8]) -> bool + Send + Sync>;

enum Term {
    /// The games with a value that passes the test.
    Having(Field, Test),
    /// The games without any.
    Lacking(Field),
    Key(Key),
}

pub struct Query {
    /// A game has to meet one term of each.
    conditions: Vec<Vec<Term>>,
    position: Option<Position>,
    detail: Detail,
    pub reads_boards: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Hits {
    pub games: Numbers,
    /// By the move that they played in the position. The empty one stands for the games that ended there.
    pub moves: BTreeMap<MoveText, Numbers>,
    /// In the order of [`RESULTS`].
    results: [Numbers; 3],
    /// The date or the fingerprint of each game that has one.
    pub values: Vec<(u64, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub games: u64,
    pub first_wins: u64,
    pub draws: u64,
    pub second_wins: u64,
}

impl Hits {
    /// Those whose move only a replay can tell.
    pub fn without_moves(&self) -> Numbers {
        self.moves.values().fold(self.games.clone(), |rest, games| rest - games)
    }

    pub fn tally(&self, games: &Numbers) -> Tally {
        let [first_wins, draws, second_wins] = self.results.each_ref().map(|all| all.intersection_len(games));
        Tally { games: games.len(), first_wins, draws, second_wins }
    }
}

fn equal(field: Field, wanted: Vec<u8>) -> Vec<Term> {
    vec![Term::Having(field, Box::new(move |label| label == wanted))]
}

fn containing(field: Field, needle: Needle) -> Term {
    Term::Having(field, Box::new(move |label| str::from_utf8(label).is_ok_and(|text| needle.is_in(text))))
}

fn played_by(accounts: &[(PlayerId, String)], colors: &[Color], fits: impl Fn(&str) -> bool) -> Option<Term> {
    let named = accounts.iter().filter(|(_, name)| fits(&fold(name)));
    let labels: HashSet<_> =
        named.flat_map(|(id, _)| colors.iter().map(|&color| labelled(color, id.as_str()))).collect();
    (!labels.is_empty()).then(|| Term::Having(Field::Account, Box::new(move |label| labels.contains(label))))
}

fn number(label: &[u8]) -> u64 {
    label.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

impl Query {
    /// `accounts` has the present names of the games' owner and of their opponents.
    pub fn new(criteria: &Criteria, accounts: &[(PlayerId, String)], detail: Detail) -> Query {
        let text = criteria.text.as_deref().map(Needle::new).map(|needle| {
            let accounts = played_by(accounts, &COLORS, |name| needle.is_in(name));
            let fields = [Field::Text, Field::Event].map(|field| containing(field, needle.clone()));
            fields.into_iter().chain(accounts).collect()
        });
        let player = criteria.player.as_ref().map(|(name, color)| {
            let (needle, colors) =
                (Needle::new(name), color.as_ref().map_or(&COLORS[..], std::slice::from_ref));
            let keys = colors.iter().flat_map(|&color| {
                let spelt = needle.spelling.as_ref().map(|pinyin| Key::spelling(color, pinyin));
                spelt.into_iter().chain([Key::name(color, &needle.folded)])
            });
            keys.map(Term::Key).chain(played_by(accounts, colors, |name| needle.names(name))).collect()
        });
        let dates = criteria.since.or(criteria.until).map(|_| {
            let since = criteria.since.map_or(0, Date::first_day).into();
            let until = criteria.until.map_or(u32::MAX, Date::last_day);
            let is_within = move |label: &[u8]| number(label) >> 32 >= since && number(label) as u32 <= until;
            vec![Term::Having(Field::Date, Box::new(is_within))]
        });
        let opening = criteria.opening.as_deref().map(fold).map(|id| {
            let code = id.to_uppercase();
            let fits = move |label: &[u8]| label.starts_with(code.as_bytes()) || label == id.as_bytes();
            vec![Term::Having(Field::Opening, Box::new(fits))]
        });
        let turn = |is_wanted| match is_wanted {
            true => equal(Field::Turn, Vec::new()),
            false => vec![Term::Lacking(Field::Turn)],
        };
        // A position is of one variant already.
        let variant = criteria.variant.filter(|_| criteria.position.is_none());
        let conditions = [
            variant.map(|variant| equal(Field::Variant, word(variant))),
            criteria.mode.map(|mode| equal(Field::Mode, word(mode))),
            criteria.status.map(|status| equal(Field::Status, word(status))),
            criteria.result.map(|result| equal(Field::Result, result_label(result).into())),
            criteria.material.as_ref().map(|material| vec![Term::Key(Key::material(material))]),
            criteria.your_turn.map(turn),
            player,
            opening,
            dates,
            criteria.event.as_deref().map(|event| vec![containing(Field::Event, Needle::new(event))]),
            text,
        ];
        Query {
            conditions: conditions.into_iter().flatten().collect(),
            position: criteria.position.clone(),
            detail,
            reads_boards: criteria.reads_boards(),
        }
    }

    /// Of the position, and of its mirror image.
    fn position_keys(&self) -> impl Iterator<Item = Key> {
        self.position.iter().flat_map(|position| {
            let placements = [&position.placement].into_iter().chain(&position.mirrored);
            placements.map(|placement| Key::position(&position.variant().id(), placement))
        })
    }

    /// Those that it reads of a segment of this size.
    pub fn buckets(&self, size: u16) -> BTreeSet<u16> {
        let of_terms = self.conditions.iter().flatten().map(|term| match *term {
            Term::Having(field, _) | Term::Lacking(field) => field as u16,
            Term::Key(key) => key.bucket(size),
        });
        let of_detail = match self.detail {
            Detail::Nothing => None,
            Detail::MovesAndResults => Some(Field::Result as u16),
            Detail::Dates => Some(Field::Date as u16),
            Detail::Fingerprints => Some(Field::Fingerprint as u16),
        };
        of_terms.chain(self.position_keys().map(|key| key.bucket(size))).chain(of_detail).collect()
    }

    /// Whether those can be megabytes.
    pub fn reads_text(&self) -> bool {
        self.conditions.iter().flatten().any(|term| matches!(term, Term::Having(Field::Event, _)))
    }

    pub fn run(&self, segment: &Segment, hits: &mut Hits) -> Result<(), Garbled> {
        let mut games = segment.games.clone();
        for condition in &self.conditions {
            if games.is_empty() {
                return Ok(());
            }
            let mut meeting = Numbers::new();
            condition.iter().try_for_each(|term| term.add_games(segment, &mut meeting))?;
            games &= meeting;
        }
        if let Some(position) = &self.position {
            games = self.reaching(position, segment, &games, hits)?;
        }
        match self.detail {
            Detail::Nothing => {}
            Detail::MovesAndResults => {
                for group in segment.field(Field::Result)? {
                    let place = RESULTS.iter().position(|&result| Some(result_label(result)) == group.label);
                    hits.results[place.ok_or(Garbled)?] |= group.games()? & &games;
                }
            }
            Detail::Dates | Detail::Fingerprints => {
                let field = if self.detail == Detail::Dates { Field::Date } else { Field::Fingerprint };
                for group in segment.field(field)? {
                    let value = number(group.label.unwrap_or_default());
                    let found = group.games()?.into_iter().filter(|&game| games.contains(game));
                    hits.values.extend(found.map(|game| (value, game)));
                }
            }
        }
        hits.games |= games;
        Ok(())
    }

    /// Those of the `games` in which the position stood. Their moves go to `hits`.
    fn reaching(
        &self,
        position: &Position,
        segment: &Segment,
        games: &Numbers,
        hits: &mut Hits,
    ) -> Result<Numbers, Garbled> {
        let (mut reaching, mut moves) = ([Numbers::new(), Numbers::new()], Vec::new());
        for (is_mirrored, key) in [false, true].into_iter().zip(self.position_keys()) {
            for group in segment.key(key)? {
                let found = group.games()? & games;
                reaching[usize::from(is_mirrored)] |= &found;
                let Some(label) = group.label.filter(|_| self.detail == Detail::MovesAndResults) else {
                    continue;
                };
                let text =
                    str::from_utf8(label).ok().and_then(|text| MoveText::from(text).ok()).ok_or(Garbled)?;
                moves.push((if is_mirrored { position.mirror_move(&text) } else { text }, found));
            }
        }
        // The index does not know which of the two stood first.
        let [plain, mirrored] = reaching;
        let both = &plain & &mirrored;
        for (text, found) in moves {
            *hits.moves.entry(text).or_default() |= found - &both;
        }
        Ok(plain | mirrored)
    }
}

impl Term {
    fn add_games(&self, segment: &Segment, games: &mut Numbers) -> Result<(), Garbled> {
        match self {
            Term::Key(key) => segment.key(*key)?.iter().try_for_each(|group| group.add_to(games)),
            Term::Having(field, test) => {
                let groups = segment.field(*field)?;
                let mut passing = groups.iter().filter(|group| group.label.is_some_and(test));
                passing.try_for_each(|group| group.add_to(games))
            }
            Term::Lacking(field) => {
                let mut having = Numbers::new();
                segment.field(*field)?.iter().try_for_each(|group| group.add_to(&mut having))?;
                *games |= &segment.games - having;
                Ok(())
            }
        }
    }
}
