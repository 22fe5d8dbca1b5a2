//! What chess records leave unsaid: the language of their piece letters, and that a start is one of Chess960.

use super::draft::Draft;
use crate::rules::{Board, GameHistory, IllegalMove, Message, MoveError, Setup, Variant, chess, message};

/// A language's letters for the king, queen, rook, bishop and knight. Alternatives are parted by `/`.
#[derive(Clone, Copy, Debug)]
pub struct PieceLetters(&'static str);

const ENGLISH: PieceLetters = PieceLetters("K Q R B N");

/// Typists mix Cyrillic letters with the Latin ones that look the same.
const RUSSIAN: PieceLetters = PieceLetters("Кр/Kp/Кp/Kр Ф Л С/C К/K");

const LANGUAGES: [PieceLetters; 13] = [
    PieceLetters("K D T L S"),               // German, the Scandinavian languages
    PieceLetters("R D T A C"),               // Spanish, Italian
    PieceLetters("R D T F C"),               // French
    PieceLetters("R D T B C"),               // Portuguese
    PieceLetters("R D T N C"),               // Romanian
    PieceLetters("K D T L P"),               // Dutch
    PieceLetters("K D T L R"),               // Finnish
    PieceLetters("K H W G S"),               // Polish
    PieceLetters("K D V S J"),               // Czech, Slovak
    PieceLetters("K V B F H"),               // Hungarian
    PieceLetters("Ş V K F A"),               // Turkish
    PieceLetters("王 后/後 车/車 象 马/馬"), // Chinese
    RUSSIAN,
];

impl PieceLetters {
    /// The languages that have all the letters of a game, unless English does. `Re1` is a king's move in Spanish, so
    /// one language is chosen for the whole game.
    pub fn possible(draft: &Draft) -> Vec<PieceLetters> {
        let moves = || draft.main_line().map(split);
        let has_all = |language: &PieceLetters| {
            let letters = moves().flat_map(|(piece, _, promoted)| [piece, promoted]);
            letters.filter(|letter| !letter.is_empty()).all(|letter| language.english(letter).is_some())
        };
        // Some programs write English with a P for every pawn. Where other pawns have no letter, P is Dutch.
        let has_bare_pawn =
            moves().any(|(piece, squares, _)| piece.is_empty() && !squares.contains(['O', '0']));
        let has_cyrillic = draft.main_line().any(|text| text.contains(|c| ('А'..='я').contains(&c)));
        if !has_cyrillic && (has_all(&ENGLISH) || !has_bare_pawn && moves().any(|(piece, ..)| piece == "P")) {
            return Vec::new();
        }
        let is_in_script = |language: &PieceLetters| (language.0 == RUSSIAN.0) == has_cyrillic;
        LANGUAGES.into_iter().filter(is_in_script).filter(has_all).collect()
    }

    fn english(self, letter: &str) -> Option<&'static str> {
        let mut pairs = self.0.split(' ').zip(ENGLISH.0.split(' '));
        pairs.find(|(own, _)| own.split('/').any(|own| own == letter)).map(|(_, english)| english)
    }

    pub fn read(self, board: &chess::Board, text: &str) -> Result<<chess::Board as Board>::Move, MoveError> {
        board.read_move(&self.translate(text)).map_err(|mut error| {
            if let MoveError::Illegal(IllegalMove { message, .. }) = &mut error {
                let (letters, Message { en, zh }) = (self.0, &*message);
                *message = message!(
                    "{en} The letters {letters} were read as K Q R B N.",
                    "{zh}棋子字母 {letters} 已当作 K Q R B N。"
                );
            }
            error
        })
    }

    fn translate(self, text: &str) -> String {
        let (piece, squares, promoted) = split(text);
        let latin = |c| "асех".chars().zip("acex".chars()).find(|pair| pair.0 == c).map_or(c, |pair| pair.1);
        let squares: String = squares.chars().map(latin).collect();
        let [piece, promoted] = [piece, promoted].map(|letter| self.english(letter).unwrap_or(letter));
        format!("{piece}{squares}{promoted}")
    }
}

/// The letter of the piece, the squares, and the letter of a promotion.
fn split(text: &str) -> (&str, &str, &str) {
    let text = text.trim_end_matches(['+', '#']);
    let is_letter = |c: char| c.is_alphabetic() && !c.is_lowercase() && c != 'O';
    let king = ["Кр", "Kp", "Кp", "Kр"].into_iter().find(|king| text.starts_with(king));
    let first = text.chars().next().filter(|&c| is_letter(c) && text.contains(char::is_lowercase));
    let (piece, rest) = text.split_at(king.map(str::len).or(first.map(char::len_utf8)).unwrap_or(0));
    let squares = rest.strip_suffix(is_letter).unwrap_or(rest);
    (piece, squares, &rest[squares.len()..])
}

/// The castling rights that a FEN claims, if the usual rules drop some that Chess960 keeps.
pub fn rights_only_in_chess960(fen: &str) -> Option<&str> {
    let claimed = fen.split_whitespace().nth(2)?;
    (kept_rights(fen, Variant::Chess960)? > kept_rights(fen, Variant::Chess)?).then_some(claimed)
}

/// Editors also leave `KQkq` in the FEN of an ordinary position whose kings have moved. In Chess960 every right that
/// is claimed holds, and the kings that have one stand on the same file.
pub fn is_chess960(fen: &str) -> bool {
    let Some(rows) = start(fen, Variant::Chess960).map(|history| history.rows()) else { return false };
    let kept = kept_rights(fen, Variant::Chess960);
    let is_unmoved = rows[0] == rows[7].to_lowercase() && rows[1] == "pppppppp" && rows[6] == "PPPPPPPP";
    let is_shuffled_start = is_unmoved && !rows[0].contains('.') && rows[0] != "rnbqkbnr" && kept == Some(4);
    is_shuffled_start
        || rights_only_in_chess960(fen).is_some_and(|claimed| {
            let names_files = claimed.contains(|c: char| !"KQkq".contains(c));
            names_files || kept == Some(claimed.len()) && rows[0].find('k') == rows[7].find('K')
        })
}

fn start(fen: &str, variant: Variant) -> Option<GameHistory> {
    GameHistory::compose(Setup { variant, size: None, fen: Some(fen) }).ok()
}

fn kept_rights(fen: &str, variant: Variant) -> Option<usize> {
    Some(start(fen, variant)?.fen().split(' ').nth(2)?.trim_matches('-').len())
}
