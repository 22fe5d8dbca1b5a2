//! Text as searches compare it. It is folded here and not in SQL, so that both databases find the same rows.

use std::collections::HashMap;
use std::sync::LazyLock;

use hanconv::RawDictionary;
use pinyin::ToPinyin;
use unicode_normalization::UnicodeNormalization;

/// Character by character, and never by phrase, so that a part of a text folds as it does within the whole.
static SIMPLIFIED: LazyLock<HashMap<char, char>> = LazyLock::new(|| {
    let first = |text: &str| text.chars().next();
    RawDictionary::TSCharacters.iter().filter_map(|(from, to)| first(from).zip(first(to))).collect()
});

/// Characters that are read otherwise as surnames.
#[rustfmt::skip]
const SURNAMES: [(char, &str); 14] = [
    ('曾', "zeng"), ('单', "shan"), ('解', "xie"), ('仇', "qiu"), ('区', "ou"), ('查', "zha"), ('朴', "piao"),
    ('乐', "yue"), ('盖', "ge"), ('缪', "miao"), ('翟', "zhai"), ('覃', "qin"), ('卜', "bu"), ('召', "shao"),
];

pub fn without_case_or_width(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    caseless::default_case_fold_str(&text.nfkc().collect::<String>())
}

/// Also in simplified characters, and without the spaces that typists put between those: 呂　欽 is 吕钦.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for word in without_case_or_width(text).split([' ', '\t']).filter(|word| !word.is_empty()) {
        if folded.ends_with(|c| !is_chinese(c)) && !word.starts_with(is_chinese) {
            folded.push(' ');
        }
        let simplified = |c| if is_chinese(c) { *SIMPLIFIED.get(&c).unwrap_or(&c) } else { c };
        folded.extend(word.chars().map(simplified));
    }
    folded
}

fn is_chinese(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{323af}')
}

/// The usual one first.
fn readings(c: char) -> impl Iterator<Item = &'static str> {
    let as_surname = SURNAMES.iter().find(|&&(surname, _)| surname == c).map(|&(_, reading)| reading);
    c.to_pinyin().map(|reading| reading.plain()).into_iter().chain(as_surname)
}

/// `ü` is typed in several ways, and passports leave its dots out.
fn undotted(pinyin: &str) -> impl Iterator<Item = char> {
    pinyin.chars().map(|letter| if matches!(letter, 'ü' | 'v') { 'u' } else { letter })
}

/// The pinyin of a folded name that is all Chinese, with each reading of its surname.
pub fn spellings(name: &str) -> Vec<String> {
    let mut characters = name.chars();
    let surname = characters.next();
    let rest: Option<String> = characters.map(|c| readings(c).next()).collect();
    let whole = |first: &str| Some(undotted(first).chain(undotted(rest.as_ref()?)).collect());
    surname.into_iter().flat_map(readings).filter_map(whole).collect()
}

/// What a user has typed.
#[derive(Clone, Debug)]
pub struct Needle {
    pub folded: String,
    /// If it can be pinyin.
    pub spelling: Option<String>,
}

impl Needle {
    pub fn new(text: &str) -> Needle {
        let folded = fold(text);
        let letters = folded.replace([' ', '\'', '-', ','], "").replace("lyu", "lu");
        let spelling = Some(String::from_iter(undotted(&letters)))
            .filter(|letters| letters.len() > 1 && letters.bytes().all(|byte| byte.is_ascii_lowercase()));
        Needle { folded, spelling }
    }

    /// Whether it is the whole of a folded name.
    pub fn names(&self, name: &str) -> bool {
        self.folded == name || self.spelling.as_ref().is_some_and(|typed| spellings(name).contains(typed))
    }

    /// Whether it is a part of a folded text. Pinyin has to begin with a character, and may end within one.
    pub fn is_in(&self, text: &str) -> bool {
        let is_spelt = |typed: &String| text.char_indices().any(|(start, _)| spells(typed, &text[start..]));
        text.contains(&self.folded) || self.spelling.as_ref().is_some_and(is_spelt)
    }
}

fn spells(mut typed: &str, text: &str) -> bool {
    for c in text.chars().take_while(|&c| is_chinese(c)) {
        let fits = |reading: &&str| undotted(reading).zip(typed.chars()).all(|(one, other)| one == other);
        let Some(length) = readings(c).filter(fits).map(|reading| reading.chars().count()).max() else {
            return false;
        };
        match typed.get(length..) {
            None | Some("") => return true,
            Some(rest) => typed = rest,
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_form_is_pinned() {
        assert_eq!(fold(" RÉTI,  Groß ＡＢ１ 許　銀川\n注"), "réti, gross ab1许银川\n注");
        assert_eq!(spellings("吕钦"), ["luqin"]);
        assert_eq!(spellings("单霞丽"), ["danxiali", "shanxiali"]);
        assert!(spellings("许 x").is_empty());
    }

    #[test]
    fn pinyin_is_found_as_people_type_it() {
        for typed in ["lvqin", "Lü Qin", "LYU QIN", "lu-qin", "呂 欽"] {
            assert!(Needle::new(typed).names("吕钦"), "{typed}");
        }
        assert!(!Needle::new("陆勤").names("吕钦"), "a name that sounds alike is another name");
        let is_found = |typed| Needle::new(typed).is_in("2009年广东曾国荣");
        assert_eq!(["zengguo", "guangd", "uangdong", "guorongx"].map(is_found), [true, true, false, false]);
    }
}
