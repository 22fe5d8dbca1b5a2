//! Usernames, passwords, sessions and recovery.

use futures_util::future::join_all;
use qiju::http::{Policy, Signup};
use qiju::service::Limits;
use serde_json::{Value, json};

use crate::support::{App, Client, Events, PASSWORD, assert_has, eventually, path_of};

const LOGIN: &str = "/v1/players/me/login";

fn with(username: &str, password: &str) -> Value {
    json!({"username": username, "password": password})
}

async fn signed_in(server: &Client, username: &str, password: &str) -> Client {
    server.bearing(&server.post("/v1/sessions", with(username, password)).await.ok()["token"])
}

#[tokio::test]
async fn a_guest_takes_a_login_and_finds_its_games_on_a_second_device() {
    let app = App::guarded().await;
    let phone = app.bearing(&app.post("/v1/players", json!({})).await.ok()["token"]);
    let (id, game) = (phone.id().await, phone.new_game(json!({})).await);
    let login = phone.put(LOGIN, with(" Straße９ ", PASSWORD)).await.ok();
    assert_has!(phone.me().await, {"id": id, "username": "Straße９", "name": "Straße９", "has_login": true});

    app.pass_time(1);
    let session = app
        .post("/v1/sessions", json!({"username": "STRASSE9", "password": PASSWORD, "device": "平板"}))
        .await
        .ok();
    assert_has!(session, {"player": {"id": id, "username": "Straße９"}});
    let tablet = app.bearing(&session["token"]);
    assert_eq!(game.seen_by(&tablet).read().await, game.read().await);
    assert_has!(phone.get("/v1/sessions").await.ok(), {"items": [{"device": "平板", "current": false}, {"device": null, "current": true}]});

    let stored = app
        .database
        .texts("SELECT password_hash || recovery_hash FROM players WHERE id <> 'local'")
        .await
        .concat()
        + &app.database.texts("SELECT token_hash FROM sessions").await.concat();
    assert!(stored.starts_with("$argon2id$"));
    assert!(
        [PASSWORD, tablet.token(), login["recovery_code"].as_str().unwrap()]
            .iter()
            .all(|secret| !stored.contains(secret))
    );

    let (stream, mut kept) = (Events::of_player(&tablet).await, Events::of_player(&phone).await);
    app.new_player("客").await.delete(&path_of("sessions", &session)).await.refused(404, "not_found");
    phone.delete(&path_of("sessions", &session)).await.ok();
    tablet.get(&game.path).await.refused(401, "unauthorized");
    stream.until_ended().await;
    phone.post("/v1/seeks", json!({})).await.ok();
    kept.until("seek", json!({"status": "open"})).await;
}

#[tokio::test]
async fn a_session_shows_when_it_was_last_used() {
    let app = App::guarded().await;
    let player = app.new_player("甲").await;
    app.pass_time(3_600_000);
    let used = json!(["2027-01-15T09:00:00.000Z"]);
    eventually(async || (player.listed("/v1/sessions", "last_used_at").await == used).then_some(())).await;
}

#[tokio::test]
async fn of_those_who_want_one_username_in_any_spelling_one_gets_it() {
    let app = App::guarded().await;
    let take = async |name| app.new_player("客").await.put(LOGIN, with(name, PASSWORD)).await;
    let mut replies = join_all(["Élan", "E\u{301}LAN", "éｌａｎ", "élan "].map(take)).await;
    replies.sort_by_key(|reply| reply.status);
    replies.remove(0).ok();
    replies.into_iter().for_each(|reply| _ = reply.refused(409, "username_taken"));

    let guest = app.new_player("客").await;
    for unfit in
        ["马", &"马".repeat(31), "a\u{200b}b", "a\nb", "ab\u{3164}", "ab\u{fe0f}", "a  b", "..", "\u{202e}ab"]
    {
        assert_eq!(
            guest.put(LOGIN, with(unfit, PASSWORD)).await.refused(422, "invalid_request")["field"],
            "username"
        );
    }
    for unfit in ["1234567", &"x".repeat(257)] {
        assert_eq!(
            guest.put(LOGIN, with("नमस्ते", unfit)).await.refused(422, "invalid_request")["field"],
            "password"
        );
    }
    app.new_member("《O’Brien》").await;
    guest.put(LOGIN, with("नमस्ते", &"马".repeat(256))).await.ok();
    app.post("/v1/sessions", with("नमस्ते", &"马".repeat(257))).await.refused(401, "unauthorized");
}

#[tokio::test]
async fn a_new_password_takes_the_old_one_and_ends_the_other_sessions() {
    let app = App::guarded().await;
    let (first, second) = (app.new_member("甲方").await, signed_in(&app, "甲方", PASSWORD).await);
    let change = |username, password, current| json!({"username": username, "password": password, "current_password": current});
    first.put(LOGIN, with("甲方", "another one")).await.refused(401, "unauthorized");
    let wrong = first.put(LOGIN, change("甲方", "another one", "a guess")).await.refused(401, "unauthorized");
    assert_eq!(wrong["field"], "current_password");

    first.put(LOGIN, change("乙方", PASSWORD, PASSWORD)).await.ok();
    let stream = Events::of_player(&second).await;
    first.put(LOGIN, change("乙方", "another one", PASSWORD)).await.ok();
    stream.until_ended().await;
    second.get("/v1/games").await.refused(401, "unauthorized");
    app.post("/v1/sessions", with("乙方", PASSWORD)).await.refused(401, "unauthorized");
    assert_eq!(signed_in(&app, "乙方", "another one").await.id().await, first.id().await);
}

#[tokio::test]
async fn a_recovery_code_works_once_however_it_is_typed() {
    let app = App::guarded().await;
    let lost = app.new_player("甲").await;
    let code =
        lost.put(LOGIN, with("甲方", PASSWORD)).await.ok()["recovery_code"].as_str().unwrap().to_owned();
    let recover = async |code: &str| {
        app.post(
            "/v1/sessions/recover",
            json!({"username": "甲方", "recovery_code": code, "password": "a new one"}),
        )
        .await
    };
    recover("").await.refused(401, "unauthorized");
    let typed = code.to_lowercase().replace('-', " ").replace('0', "o");
    let mut replies = join_all([recover(&typed), recover(&typed)]).await;
    replies.sort_by_key(|reply| reply.status);
    let recovered = replies.remove(0).ok();
    replies.remove(0).refused(401, "unauthorized");

    lost.get("/v1/games").await.refused(401, "unauthorized");
    assert_eq!(
        app.bearing(&recovered["token"]).id().await,
        signed_in(&app, "甲方", "a new one").await.id().await
    );
    recover(recovered["recovery_code"].as_str().unwrap()).await.ok();
}

#[tokio::test]
async fn guessing_is_slowed_down_alike_for_any_name_and_the_owner_still_gets_in() {
    let policy = Policy { trusted_proxies: vec!["127.0.0.1/32".parse().unwrap()], ..Policy::default() };
    let app = App::with(policy, Limits::default()).await;
    app.new_member("甲方").await;
    let (stranger, mut refusals) = (app.header("x-forwarded-for", "203.0.113.9"), Vec::new());
    for name in ["甲方", "没有这人"] {
        let mut replies =
            join_all((0..30).map(|_| stranger.post("/v1/sessions", with(name, "a guess!")))).await;
        replies.retain(|reply| reply.status != 429);
        assert!((10..=12).contains(&replies.len()), "{} guesses were judged", replies.len());
        refusals.push(replies.remove(0).refused(401, "unauthorized"));
    }
    assert_eq!(refusals[0], refusals[1]);
    let slowed = stranger.post("/v1/sessions", with("甲方", PASSWORD)).await;
    let seconds: i64 = slowed.header("retry-after").parse().unwrap();
    slowed.refused(429, "rate_limited");

    signed_in(&app.header("x-forwarded-for", "198.51.100.7"), "甲方", PASSWORD).await;
    app.pass_time(seconds * 1_000);
    signed_in(&stranger, "甲方", PASSWORD).await;
}

#[tokio::test]
async fn one_session_too_many_ends_the_one_unused_longest() {
    let app = App::guarded().await;
    let oldest = app.new_member("甲方").await;
    let id = oldest.id().await;
    app.pass_time(1);
    for _ in 1..qiju::service::MOST_SESSIONS {
        app.services().accounts.add_token(&id.parse().unwrap(), false).await.unwrap();
    }
    let newest = signed_in(&app, "甲方", PASSWORD).await;
    assert_eq!(newest.listed("/v1/sessions?limit=200", "id").await.as_array().unwrap().len(), 100);
    oldest.get("/v1/games").await.refused(401, "unauthorized");
}

#[tokio::test]
async fn with_sign_up_closed_members_still_sign_in() {
    let mut open = App::guarded().await;
    open.new_member("甲方").await;
    open.stop().await;
    let closed = Policy { signup: Signup::Closed, ..Policy::default() };
    let app = App::on(open.database.same(), closed, Limits::default()).await;
    app.post("/v1/players", json!({})).await.refused(403, "forbidden");
    assert_eq!(app.get("/v1/info").await.ok()["takes_new_players"], false);
    signed_in(&app, "甲方", PASSWORD).await;
}

#[tokio::test]
async fn two_devices_do_not_overwrite_a_save_in_silence_even_without_patch() {
    let app = App::start().await;
    let save = app.new_game(json!({})).await.save("残局").await;
    let (path, mini_program) = (path_of("saves", &save), app.header("x-http-method-override", "PATCH"));
    app.pass_time(1_000);
    let edit = |note| mini_program.post(&path, json!({"note": note, "version": save["version"]}));
    let mut replies = join_all(["一", "二"].map(edit)).await;
    replies.sort_by_key(|reply| reply.status);
    let kept = replies.remove(0).ok();
    replies.remove(0).refused(409, "stale_version");
    assert_has!(app.get(&path).await.ok(), {"note": kept["note"], "version": 2, "updated_at": "2027-01-15T08:00:01.000Z"});
    app.header("x-http-method-override", "TRACE")
        .post("/v1/games", json!({}))
        .await
        .refused(422, "invalid_request");
}
