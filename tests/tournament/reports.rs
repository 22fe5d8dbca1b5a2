//! The spreadsheet and FIDE's report file.

use qiju::rules::{Language, Variant};
use qiju::tournament::{Day, Entry, Heading, Regulations, Schedule, Scoring, Tiebreak, Tournament, csv, trf};

use crate::support::{after, amend, join_team, named, play_out, swiss, with_entrants};

fn club() -> Tournament {
    let (schedule, scoring) = (Schedule::Swiss { rounds: 3 }, Scoring::usual_for(Variant::Xiangqi));
    let mut tournament =
        Tournament::new(Regulations::new(schedule, scoring, Some(vec![Tiebreak::Buchholz])).unwrap());
    for (name, rating) in [("甲", None), ("乙", Some(1_800)), ("丙", Some(950))] {
        tournament.enter(Entry { rating, ..named(name) }).unwrap();
    }
    join_team(&mut tournament, "一班", &[1]);
    after(tournament, &["2=3 1", "1]2"])
}

#[test]
fn the_csv_has_a_byte_order_mark_and_a_column_for_each_round() {
    let english = "\u{feff}Rank,No.,Name,Team,Rating,Round 1,Round 2,Points,Buchholz\r\n\
                   1,1,\"甲\",\"一班\",,bye,2f+,4,8\r\n\
                   2,2,\"乙\",,1800,3r=,1f-,1,1\r\n\
                   2,3,\"丙\",,950,2b=,absent,1,1\r\n";
    assert_eq!(csv(&club(), Variant::Xiangqi, Language::En), english);
    let chinese = csv(&club(), Variant::Xiangqi, Language::Zh);
    assert!(chinese.starts_with("\u{feff}名次,编号,姓名") && chinese.contains(",3先和,1弃权,"), "{chinese}");
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    for (name, cell) in [
        ("=1+1", r#""'=1+1""#),
        ("+1", r#""'+1""#),
        ("-1", r#""'-1""#),
        ("@A1", r#""'@A1""#),
        ("＝1", r#""'＝1""#),
        ("\u{200b}=1", "\"'\u{200b}=1\""),
        ("007", r#""'007""#),
        ("3-4", r#""'3-4""#),
        ("True", r#""'True""#),
        ("May 5", r#""'May 5""#),
        ("May", r#""May""#),
        ("a;=1", r#""a;'=1""#),
        ("a\r\n=1", r#""a  =1""#),
        (r#"a, "b""#, r#""a, ""b""""#),
    ] {
        let mut tournament = swiss(0, 1);
        tournament.enter(named(name)).unwrap();
        join_team(&mut tournament, name, &[1]);
        let file = csv(&tournament, Variant::Chess, Language::En);
        assert!(file.lines().nth(1).unwrap().starts_with(&format!("1,1,{cell},{cell},")), "{file}");
    }
}

/// The characters from one column to another, counted from 1 as FIDE does.
fn columns(line: &str, from: usize, to: usize) -> String {
    line.chars().take(to).skip(from - 1).collect()
}

fn players(file: &str) -> Vec<&str> {
    file.lines().filter(|line| line.starts_with("001 ")).collect()
}

#[test]
fn the_report_has_each_field_in_its_columns() {
    let first_day = Some(Day { year: 2026, month: 3, day: 7 });
    let file = trf(&club(), &Heading { name: "校赛\n001", first_day, ..Heading::default() });
    let header = "012 校赛 001\r\n042 2026/03/07\r\n062 3\r\n072 2\r\n092 Individual: Swiss-System\r\nXXR 3\r\nXXS WW=2.0 ";
    assert!(file.starts_with(header), "{file}");
    let spans = [(5, 8), (15, 47), (49, 52), (81, 84), (86, 89), (92, 99), (102, 109)];
    let fields = |line: &&str| spans.map(|(from, to)| columns(line, from, to).trim().to_owned());
    let expected = [
        ["1", "乙", "1800", "1.0", "2", "2 w =", "3 b -"],
        ["2", "丙", "950", "1.0", "2", "1 b =", "0000 - Z"],
        ["3", "甲", "", "4.0", "1", "0000 - U", "1 w +"],
    ];
    assert_eq!(Vec::from_iter(players(&file).iter().map(fields)), expected);
}

#[test]
fn a_long_name_or_a_high_score_shifts_no_column() {
    let schedule = Schedule::RoundRobin { rounds: None, is_double: true };
    let mut tournament =
        with_entrants(Regulations::new(schedule, Scoring::new([10.0, 9.5, 0.0]).unwrap(), None).unwrap(), 8);
    amend(&mut tournament, 1, |entry| *entry = named(&"长\u{2028}".repeat(25)));
    play_out(&mut tournament);
    let file = trf(&tournament, &Heading::default());
    assert!(file.contains("092 Individual: Double Round-Robin\r\n") && !file.contains('\u{2028}'));
    for line in players(&file) {
        assert_eq!((line.chars().count(), columns(line, 80, 85)), (89 + 14 * 10, "  133 ".to_owned()));
    }
}
