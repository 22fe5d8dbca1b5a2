//! The stored form of what is not a plain column. These types are the format: a release has to read what every earlier
//! one wrote, so a name in here never changes, whatever the domain calls the thing.

mod game;
mod notes;
mod review;
mod terms;
mod tournament;
mod words;

pub use game::{GameDetails, SaveDetails};
pub use notes::StoredNotes;
pub use review::StoredFinding;
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use terms::{read_terms, terms_text};
pub use tournament::{read_regulations, regulations_text};
pub use words::Word;

use super::StoreError;

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("these types have no fallible parts")
}

pub fn from_json<T: DeserializeOwned>(column: &str, text: &str) -> Result<T, StoreError> {
    serde_json::from_str(text).map_err(|_| StoreError::damaged(column))
}

/// An id or a key.
pub fn parse<T: std::str::FromStr>(column: &str, text: &str) -> Result<T, StoreError> {
    text.parse().map_err(|_| StoreError::damaged(column))
}

pub fn word<T: Word>(column: &str, text: &str) -> Result<T, StoreError> {
    T::from_word(text).ok_or_else(|| StoreError::damaged(column))
}

pub fn count<T: TryFrom<i64>>(column: &str, number: i64) -> Result<T, StoreError> {
    number.try_into().map_err(|_| StoreError::damaged(column))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Snapshot, State, Time};
    use crate::record::Notes;

    const SETTINGS: &str = r#""settings":{"seating":{"mode":"ai","human":"second"},"level":7,"think":500,"seed":9,"undo":"once","control":{"initial":60000,"increment":2000,"per_move":30000},"goal":{"kind":"draw","side":"second","spoiled":true,"slip":[3,"h2e2"]}}"#;

    /// Each text goes through the domain's types, and must come back as it was.
    #[test]
    fn the_format_is_pinned() {
        let game = format!(
            r#"{{{SETTINGS},"phase":{{"finished":{{"winner":"first","reason":"five_in_a_row","line":["h8"]}}}},"offer":{{"kind":"undo","by":"first"}},"undo_withdrawn_by":"second","undone":["h2e2"],"clock":{{"left":[1,2],"opened_at":3,"left_when_opened":[4,5],"started":true}},"banked":6,"rematch":"abc","header":{{"tags":{{"Red":"甲"}},"names":["甲",null]}},"rated":true,"ratings":[[1500,162],[1400,null]],"tournament":"t","rulings":[{{"decision":"start","ply":0,"at":1,"note":"注"}},{{"decision":{{"add_time":["first",5]}},"ply":2,"at":3}},{{"decision":{{"undo":2}},"ply":2,"at":4}},{{"decision":{{"result":null}},"ply":0,"at":5}}],"problem":"s","opening":"central-cannon"}}"#
        );
        let details: GameDetails = from_json("", &game).unwrap();
        let opening = details.opening.clone();
        let state: State = details.into_state("id".parse().unwrap(), Time(0)).unwrap();
        assert_eq!(to_json(&GameDetails::new(&state, opening)), game);

        let save =
            format!(r#"{{{SETTINGS},"time_left":[7,8],"outcome":{{"winner":null,"reason":"agreement"}}}}"#);
        let line = crate::game::Line::untimed(crate::rules::GameHistory::new(Default::default()).unwrap());
        let snapshot: Snapshot = from_json::<SaveDetails>("", &save).unwrap().into_snapshot(line);
        assert_eq!(to_json(&SaveDetails::from(&snapshot)), save);

        let notes = r#"{"comments":{"0":"序"},"glyphs":{"1":[3]},"serials":{"1":9},"variations":[{"parent":null,"ply":2,"moves":["h7e7"],"introduction":"或","comments":{"2":"顺炮"},"glyphs":{"2":[5]},"serials":{"2":1}}]}"#;
        let read = Notes::from(from_json::<StoredNotes>("", notes).unwrap());
        assert_eq!(to_json(&StoredNotes::from(read)), notes);

        let terms = r#"{"variant":"renju","size":15,"control":{"initial":1,"increment":2,"per_move":3},"rated":true}"#;
        assert_eq!(terms_text(read_terms(terms).unwrap()), terms);

        let regulations = r#"{"system":"round_robin","rounds":null,"double":true,"points":[1.0,0.5,0.0],"tiebreaks":["wins_second"]}"#;
        assert_eq!(regulations_text(&read_regulations(regulations).unwrap()), regulations);

        let finding = r#"{"score":{"mate":-2},"best":"a3a4","before_luck":{"cp":5}}"#;
        let read = crate::ai::review::Finding::from(from_json::<StoredFinding>("", finding).unwrap());
        assert_eq!(to_json(&StoredFinding::from(read)), finding);
    }
}
