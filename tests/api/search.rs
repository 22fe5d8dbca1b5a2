//! Searching games, before and after they have been indexed.

use serde_json::{Value, json};

use crate::support::{App, Client, assert_has, eventually};

const GAMES: &str = r#"
[Title "一"] [Event "五羊杯"] [Red "許銀川"] [Black "呂　欽"] [Date "19980507"] [ECCO "C60"] [Site "廣州"]
1. 炮二平五 马8进7 2. 兵七进一 车9平8 1-0

[Title "二"] [Event "全國個人賽"] [Red "吕钦"] [Black "许银川"] [Date "1998.05.??"] [ECCO "C05"]
1. 兵七进一 马8进7 2. 炮二平五 卒7进1 1/2-1/2

[Title "三"] [Red "许银川之友"] [Black "陆勤"] [Date "2001年10月3日"] [ECCO "B20"]
1. 炮八平五 马2进3 2. 炮五进四 马3进5 0-1

[Title "四"] [White "Réti, Richard"] [Black "ＬＡＳＫＥＲ"] [ECO "C60"]
1. e4 e5 1-0

"#;

/// Enough for the index to be built.
fn padding() -> String {
    "[Title \"填\"] [Game \"Gomoku\"]\n1. h8 i9 *\n\n".repeat(70)
}

async fn finds_by_every_filter(coach: &Client, collection: &str) {
    let after = |moves: &str| format!("fen=startpos moves {moves}");
    for (query, titles) in [
        ("player=许银川", "一二"),
        ("player=許銀川&side=black", "二"),
        ("player=Xu Yinchuan&side=red", "一"),
        ("player=呂欽", "一二"),
        ("player=lvqin", "一二三"),
        ("player=lasker&side=black", "四"),
        ("player=许银", ""),
        ("q=许银", "一二三"),
        ("q=yinchuan", "一二三"),
        ("q=RÉTI", "四"),
        ("q=广州", "一"),
        ("q=%25", ""),
        ("event=个人", "二"),
        ("event=wuyang", "一"),
        ("since=1998-05-01&until=1998-05-31", "一二"),
        ("since=1998-05-07", "一三"),
        ("until=1998年5月7日", "一"),
        ("result=first", "一四"),
        ("result=second&player=陆勤", "三"),
        ("opening=c", "一二四"),
        ("opening=C60&variant=xiangqi", "一"),
        ("opening=central-cannon&result=draw", ""),
        (&after("h2e2 h9g7 c3c4"), "一二"),
        (&after("h2e2 h9g7"), "一"),
        (&(after("h2e2 h9g7") + "&mirror=true"), "一三"),
        ("variant=chess&fen=rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b - - 9 9", "四"),
        ("material=KRRNNCPPPPPAABB-KRRNNCCPPPPAABB", "三"),
        ("player=&q=&since=&fen=", "一二三四"),
        ("sort=date", "三一二四"),
        ("sort=created", "四三二一"),
    ] {
        let sort = if query.contains("sort=") { "" } else { "&sort=order" };
        let found =
            coach.get(&format!("/v1/games?collection={collection}&count=true&{query}{sort}")).await.ok();
        let items = found["items"].as_array().unwrap();
        assert_eq!(
            String::from_iter(items.iter().map(|game| game["title"].as_str().unwrap())),
            titles,
            "{query}"
        );
        assert_eq!(found["total"], items.len(), "{query}");
    }
    let path = format!("/v1/games?{}&mirror=true", after("h2e2 h9g7 c3c4"));
    assert_eq!(coach.listed(&path, "found_at").await, json!([3, 3]));
}

#[tokio::test]
async fn every_filter_finds_the_same_games_with_the_index_without_it_and_when_it_is_damaged() {
    let app = App::guarded().await;
    let coach = app.new_player("教练").await;
    let (collection, _) = coach.collect(GAMES, "").await;
    assert_eq!(app.database.count("segments").await, 0);
    finds_by_every_filter(&coach, &collection).await;

    coach.send("POST", "/v1/imports", padding()).await.ok();
    assert_eq!(app.database.count("players WHERE indexed_to = 74").await, 1);
    finds_by_every_filter(&coach, &collection).await;

    app.database.execute("DELETE FROM buckets").await;
    finds_by_every_filter(&coach, &collection).await;
    eventually(async || (app.database.count("buckets").await > 0).then_some(())).await;
}

#[tokio::test]
async fn a_filter_that_cannot_be_read_is_refused_by_name() {
    let app = App::start().await;
    for (query, field) in [
        ("since=1998-13-01", "since"),
        ("until=yesterday", "until"),
        ("side=red", "side"),
        ("material=KN", "material"),
        ("result=1-0", "result"),
        ("sort=name", "sort"),
    ] {
        assert_has!(app.get(&format!("/v1/games?{query}")).await.refused(422, "invalid_request"), {"field": field});
    }
    app.get("/v1/explorer?fen=nonsense").await.refused(422, "invalid_position");
}

#[tokio::test]
async fn pages_cover_every_order_once_although_games_are_deleted_on_the_way() {
    let app = App::start().await;
    let game = |number: usize| format!("[Title \"{number}\"] [Date \"200{}\"]\n1. h2e2 *\n\n", number % 3);
    let (collection, _) = app.collect(String::from_iter((0..90).map(game)), "&duplicates=keep").await;
    let mut left = Vec::from_iter(0..90);
    for (sort, rank) in
        [("order", (|n| n) as fn(i64) -> i64), ("created", |n| -n), ("date", |n| -(n % 3 * 100 + n))]
    {
        left.sort_by_key(|&number| rank(number));
        let (wanted, mut seen, mut cursor) = (left.clone(), Vec::new(), json!(""));
        while let Some(after) = cursor.as_str() {
            let page = app
                .get(&format!("/v1/games?collection={collection}&sort={sort}&limit=20&cursor={after}"))
                .await
                .ok();
            let number = |game: &Value| game["title"].as_str().unwrap().parse::<i64>().unwrap();
            seen.extend(page["items"].as_array().unwrap().iter().map(number));
            app.delete(&app.game(page["items"][0].clone()).path).await.ok();
            left.retain(|&kept| kept != number(&page["items"][0]));
            cursor = page["next"].clone();
        }
        assert_eq!(seen, wanted, "{sort}");
    }
}

#[tokio::test]
async fn a_game_that_was_played_here_is_found_by_its_players_present_names() {
    let app = App::guarded().await;
    let (red, black) = app.online_game(json!({"title": "约战"})).await;
    black.act("resign").await.ok();
    red.client.send("POST", "/v1/imports", padding()).await.ok();
    black.client.patch("/v1/players/me", json!({"name": "趙國榮"})).await.ok();
    for (query, is_found) in [
        ("player=赵国荣&side=black&result=first", true),
        ("q=guorong", true),
        ("player=红&since=2027-01-15&until=2027-01-15", true),
        ("player=赵国荣&side=red", false),
        ("player=黑", false),
    ] {
        assert_eq!(
            red.client.titles(query).await,
            json!(Vec::from_iter(is_found.then_some("约战"))),
            "{query}"
        );
    }
    black.client.patch(&black.path, json!({"title": "重赛"})).await.ok();
    assert_eq!(red.client.titles("q=重赛").await, json!(["重赛"]));
}
