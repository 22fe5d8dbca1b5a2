//! The page for printing, read back as a tree of elements.

use std::collections::BTreeSet;

use qiju::booklet::Booklet;
use qiju::record::{File, Hints, Record};
use qiju::rules::{GameHistory, Language, Notation, Setup, Variant};
use qiju::tournament::{Heading, Tournament};
use roxmltree::{Document, Node};

use crate::support::{after, amend, join_team, named, play_out, round_robin, swiss};

fn record(text: &str) -> Record {
    File::open(text.into(), Hints::default()).unwrap().read(0).unwrap().record
}

fn page(text: &str) -> String {
    Booklet::of_game(&record(text), Language::En, Notation::Chinese)
}

fn tables_of(tournament: &Tournament, language: Language) -> String {
    let booklet = Booklet::new("校赛", language, Notation::Chinese);
    booklet.tournament_head(tournament, &Heading { variant: Variant::Chess, ..Heading::default() })
        + booklet.tail()
}

/// The body closes all its elements, so it is XML too.
fn body(page: &str) -> Document<'_> {
    Document::parse(&page[page.find("<body>").unwrap()..page.rfind("</html>").unwrap()]).unwrap()
}

/// The texts within each element of a tag or a class, parted by spaces.
fn texts(page: &str, name: &str) -> Vec<String> {
    let text = |node: Node| {
        let parts =
            node.descendants().filter(Node::is_text).flat_map(|part| part.text().unwrap().split_whitespace());
        Vec::from_iter(parts).join(" ")
    };
    let is_named = |node: &Node| node.has_tag_name(name) || node.attribute("class") == Some(name);
    body(page).descendants().filter(is_named).map(text).collect()
}

#[test]
fn moves_stand_in_rows_that_comments_and_variations_break() {
    let page = page(
        "1. e4! {Best by test. [%clk 0:05:00]} e5 (1... c5 2. Nf3 (2. c3 {quiet} d5) d6) 2. Nf3 {[%eval 0.2]} Nc6 $14 1-0",
    );
    assert_eq!(texts(&page, "row"), ["1. e4!", "1. … e5", "2. Nf3 Nc6 ⩲"]);
    assert_eq!(texts(&page, "comment"), ["Best by test."]);
    assert_eq!(texts(&page, "variation"), ["1…c5 2.Nf3 ( 2.c3 quiet 2…d5 ) 2…d6"]);
    assert_eq!(texts(&page, "figcaption"), ["After 2…Nc6 ⩲"]);
    assert_eq!(texts(&page, "result"), ["white wins"]);
}

#[test]
fn xiangqi_is_written_in_the_language_and_notation_asked_for() {
    let game = record("[Red \"甲\"]\n[Black \"乙\"]\n[Result \"0-1\"]\n\n1. 炮二平五 马8进7 0-1");
    let chinese = Booklet::of_game(&game, Language::Zh, Notation::Chinese);
    assert_eq!(texts(&chinese, "player"), ["红方 甲", "黑方 乙"]);
    assert_eq!(
        [texts(&chinese, "row"), texts(&chinese, "result")].concat(),
        ["1. 炮二平五 马8进7", "黑方胜"]
    );
    assert_eq!(texts(&Booklet::of_game(&game, Language::En, Notation::Wxf), "row"), ["1. C2=5 H8+7"]);
}

#[test]
fn gomoku_counts_stones_and_chess_goes_on_from_its_fen() {
    assert_eq!(texts(&page("(;GM[4]SZ[15];B[hh];W[ig];B[ih])"), "row"), ["1. h8 2. i9", "3. i8"]);
    let ending = page("[SetUp \"1\"]\n[FEN \"4k3/8/8/8/8/8/4P3/4K3 b - - 0 40\"]\n\n40... Kd7 41. e4 *");
    assert_eq!(texts(&ending, "row"), ["40. … Kd7", "41. e4"]);
    assert_eq!(texts(&ending, "figcaption"), ["The starting position", "After 41.e4"]);
}

#[test]
fn a_game_full_of_comments_has_a_few_diagrams() {
    let moves = "b0c2 b9c7 c2b0 c7b9 ".repeat(100);
    let start = GameHistory::new(Setup::default()).unwrap().fen();
    let mut game = record("1. 炮二平五");
    game.history = GameHistory::restore(Variant::Xiangqi, &start, moves.split_whitespace()).unwrap();
    game.notes.comments = (0..=400).map(|ply| (ply, "注".to_owned())).collect();
    assert_eq!(texts(&Booklet::of_game(&game, Language::Zh, Notation::Chinese), "figure").len(), 9);
}

#[test]
fn diagrams_share_their_shapes_and_refer_to_nothing_else() {
    let games = ["1. 炮二平五 马8进7", "1. e4 e5", "(;GM[4]SZ[15];B[hh];W[ig])"].map(record);
    let mut booklet = Booklet::new("Games", Language::En, Notation::Chinese);
    let pieces: Vec<_> = games.iter().chain(&games).map(|game| booklet.game(game)).collect();
    assert!(pieces[3..].iter().all(|again| again.len() < 3_000 && !again.contains("<defs>")));

    let page = booklet.head() + &pieces.concat() + booklet.tail();
    let body = body(&page);
    let ids: Vec<_> = body.descendants().filter_map(|node| node.attribute("id")).collect();
    let wanted = body.descendants().filter_map(|node| node.attribute("href"));
    let wanted: BTreeSet<_> = wanted.map(|link| link.strip_prefix('#').unwrap()).collect();
    assert_eq!((ids.len(), BTreeSet::from_iter(ids)), (wanted.len(), wanted));
    assert!(["<script", "src=", "url(", "@import", "://"].iter().all(|way_out| !page.contains(way_out)));
}

#[test]
fn what_users_write_stays_text() {
    const MARKUP: &str = "</title><img src=\"x\">&amp;";
    let mut game = record("1. e4 (1. d4) e5");
    for tag in ["Title", "Event", "Site", "Date", "Round", "Board", "White", "Black", "Opening"] {
        game.tags.insert(tag.to_owned(), format!("{MARKUP}{tag}\0"));
    }
    game.notes.comments = [0, 1].map(|ply| (ply, MARKUP.to_owned())).into();
    game.notes.variations[0].introduction = Some(MARKUP.to_owned());
    game.notes.variations[0].comments.insert(1, MARKUP.to_owned());
    let mut tournament = after(swiss(2, 1), &["1>2"]);
    amend(&mut tournament, 1, |entry| *entry = named(MARKUP));
    join_team(&mut tournament, MARKUP, &[1]);

    let mut booklet = Booklet::new(MARKUP, Language::Zh, Notation::Chinese);
    let head = booklet.tournament_head(&tournament, &Heading { arbiter: Some(MARKUP), ..Heading::default() });
    let page = head + &booklet.game(&game) + booklet.tail();
    assert!(!page.contains("<img"));
    // The title, the arbiter, the name twice and the team; nine tags; and four comments.
    assert_eq!(texts(&page, "body")[0].matches(MARKUP).count(), 5 + 9 + 4);
}

#[test]
fn a_swiss_shows_its_rounds_in_the_table_and_as_pairings() {
    let rows = texts(&tables_of(&after(swiss(3, 3), &["1=2 3", "3]1 2"]), Language::En), "tr");
    assert_eq!(rows[0], "Rank No. Name R1 R2 Points BH BH-C1 SB PS");
    assert_eq!(rows[1], "1 3 Entrant 3 bye 1f+ 2 4 2 4 3");
    assert_eq!(rows[5..7], ["1 Entrant 1 (1) ½ : ½ Entrant 2 (2)", "2 Entrant 3 (3) 1 bye"]);
    assert_eq!(rows[8], "1 Entrant 3 (3) + : − Entrant 1 (1)");
}

#[test]
fn a_small_round_robin_is_a_grid_and_a_long_table_is_split() {
    let rows = texts(&tables_of(&after(round_robin(2, true), &["1>2", "2=1"]), Language::Zh), "tr");
    assert!(
        rows[0].starts_with("名次 编号 姓名 1 2 积分") && rows[2].starts_with("2 2 Entrant 2 0 ½ 0.5"),
        "{rows:?}"
    );

    let mut long = round_robin(18, false);
    play_out(&mut long);
    let heads = texts(&tables_of(&long, Language::En), "thead");
    assert_eq!(
        heads[1..3],
        ["Rank No. Name R1 R2 R3 R4 R5 R6 R7 R8 R9", "Rank No. Name R10 R11 R12 R13 R14 R15 R16 R17"]
    );
    assert_eq!(texts(&tables_of(&swiss(0, 1), Language::En), "tr").len(), 1);
}
