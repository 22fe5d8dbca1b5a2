//! Webhooks.

use std::collections::BTreeSet;

use qiju::http::Policy;
use qiju::service::{Options, Outbound, Receiver};
use serde_json::{Value, json};

use crate::app_users::{jwt, secret, trusting};
use crate::support::{App, Database, Peer, Process, assert_has, eventually};

const SECRET: &str = "whsec_a2tra2tra2tra2tra2tra2tra2tra2tra2tra2tra2s=";

pub async fn sending_to(receiver: &Peer) -> App {
    let webhooks = Some(Receiver::new(&receiver.url, SECRET, Outbound::new().unwrap()).unwrap().into());
    App::with_options(
        Database::new().await,
        Policy::default(),
        Options { webhooks, ..trusting(secret()).await },
    )
    .await
}

fn bodies(receiver: &Peer) -> Vec<Value> {
    receiver.visits().iter().map(|visit| serde_json::from_str(&visit.body).unwrap()).collect()
}

async fn until_none_waits(database: &Database) {
    eventually(async || (database.count("webhooks").await == 0).then_some(())).await;
}

#[tokio::test]
async fn each_player_is_told_what_concerns_them() {
    let receiver = Peer::silent().await;
    receiver.answer(204, "");
    let app = sending_to(&receiver).await;
    let (guest, user) = (app.new_player("客").await, app.bearing(&jwt(json!({"sub": "user"}))));
    guest.new_game(json!({})).await.play("h2e2").await.ok();
    let (red, black) = guest.challenge(&user, json!({})).await;
    red.play("h2e2").await.ok();
    red.play("h2e2").await.refused(409, "not_your_turn");
    black.offer("draw").await.ok();
    red.act("resign").await.ok();
    red.act("restart").await.ok();
    until_none_waits(&app.database).await;

    let line = |body: &Value| {
        format!("{} {} {}", body["data"]["version"], body["type"], body["data"]["subject"]).replace('"', "")
    };
    let mut told = Vec::from_iter(bodies(&receiver).iter().map(line));
    told.sort();
    #[rustfmt::skip]
    assert_eq!(told, [
        "1 game.started null", "1 game.started user", "1 game.your_turn null", "2 game.your_turn user", "3 game.offer null",
        "4 game.finished null", "4 game.finished user", "5 game.offer user", "null seek.received user",
    ]);
    let offer = bodies(&receiver).into_iter().find(|body| body["data"]["version"] == 3).unwrap();
    assert_has!(offer, {"timestamp": "2027-01-15T08:00:00.000Z", "data": {"game": red.first["id"], "player": guest.id().await}});
}

#[tokio::test]
async fn a_webhook_is_tried_again_under_its_id_and_given_up_after_a_day() {
    let receiver = Peer::silent().await;
    receiver.answer(500, "");
    let mut app = sending_to(&receiver).await;
    let challenge = json!({"opponent": app.new_player("乙").await.id().await});
    app.new_player("甲").await.post("/v1/seeks", challenge).await.ok();
    for visits in 1..=3 {
        eventually(async || {
            app.pass_time(100);
            (receiver.visits().len() >= visits).then_some(())
        })
        .await;
    }
    let header =
        |name: &str| BTreeSet::from_iter(receiver.visits().iter().map(|visit| visit.headers[name].clone()));
    assert!(header("webhook-id").len() == 1 && header("webhook-signature").len() >= 3);
    assert_eq!(app.database.count("webhooks").await, 1);

    app.stop().await;
    app.pass_time(86_400_000);
    app.resume().await;
    until_none_waits(&app.database).await;
}

#[tokio::test]
async fn a_receiver_that_never_answers_holds_up_no_move_and_a_kill_loses_no_webhook() {
    let (receiver, database) = (Peer::silent().await, Database::new().await);
    let start = || {
        Process::spawn(Process::command(&database).args([
            "--webhook",
            &receiver.url,
            "--webhook-secret",
            SECRET,
        ]))
    };
    let mut server = start();
    let (red, black) =
        server.new_player("红").await.challenge(&server.new_player("黑").await, json!({})).await;
    eventually(async || (receiver.visits().len() == 4).then_some(())).await;
    red.play("h2e2").await.ok();
    let player = black.client.id().await;
    server.kill();

    let before = receiver.visits().len();
    receiver.answer(200, "");
    // As if the leases of the dead server had lapsed.
    database.execute("UPDATE webhooks SET due_at = 0").await;
    let _server = start();
    until_none_waits(&database).await;
    let turn =
        bodies(&receiver).split_off(before).into_iter().find(|body| body["data"]["version"] == 2).unwrap();
    assert_has!(turn, {"type": "game.your_turn", "data": {"player": player}});
}
