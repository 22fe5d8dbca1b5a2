//! The OpenAPI document, and a walk through all of its routes by people who have no business there.

use serde_json::{Value, json};

use crate::support::{App, path_of};

/// The only routes that need no token. A new one has to be added here on purpose.
const PUBLIC: [&str; 15] = [
    "GET /healthz",
    "GET /readyz",
    "GET /v1/board.png",
    "GET /v1/board.svg",
    "GET /v1/board.txt",
    "GET /v1/info",
    "GET /v1/library",
    "GET /v1/library/{id}",
    "GET /v1/invites/{code}",
    "GET /v1/tournaments/{id}/invites/{code}",
    "GET /v1/variants",
    "GET /v1/variants/{id}",
    "POST /v1/players",
    "POST /v1/sessions",
    "POST /v1/sessions/recover",
];

/// They take a password, or a token in a message, and have tests of their own.
const CHECK_FOR_THEMSELVES: [&str; 3] = ["POST /v1/sessions", "POST /v1/sessions/recover", "GET /v1/socket"];

struct Operation {
    method: String,
    path: String,
    /// The document's own example.
    body: String,
    description: Value,
}

fn operations() -> Vec<Operation> {
    let document: Value = serde_json::from_str(&qiju::http::openapi_text()).unwrap();
    let mut operations = Vec::new();
    for (path, item) in document["paths"].as_object().unwrap() {
        for (method, description) in item.as_object().unwrap() {
            let schema = description["requestBody"]["content"]["application/json"]["schema"]["$ref"].as_str();
            let body = schema.map(|name| {
                document.pointer(&format!("{}/examples/0", &name[1..])).expect("a body has an example")
            });
            let body = body.map(Value::to_string).unwrap_or_default();
            operations.push(Operation {
                method: method.to_uppercase(),
                path: path.clone(),
                body,
                description: description.clone(),
            });
        }
    }
    operations
}

#[test]
fn the_committed_document_is_fresh() {
    let is_fresh = include_str!("../../openapi/openapi.json") == qiju::http::openapi_text();
    assert!(is_fresh, "run `cargo run -- openapi > openapi/openapi.json`");
}

#[tokio::test]
async fn the_document_is_served_with_its_viewer_and_describes_every_route() {
    let app = App::start().await;
    assert_eq!(
        app.get("/openapi.json").await.ok(),
        serde_json::from_str::<Value>(&qiju::http::openapi_text()).unwrap()
    );
    assert!(app.get("/docs").await.text().contains("swagger-ui"));
    for Operation { method, path, description, .. } in operations() {
        assert!(
            description["summary"].is_string() && description["description"].is_string(),
            "{method} {path}"
        );
    }
}

#[tokio::test]
async fn no_route_shows_or_changes_a_game_or_save_for_a_stranger_and_a_spectator_only_reads() {
    let app = App::guarded().await;
    let owner = app.new_player("主").await;
    let game = owner.new_game(json!({"title": "private", "moves": ["h2e2", "h9g7"]})).await;
    let (save, key) = (game.save("private").await, game.act("share").await.ok()["key"].clone());
    let (game_id, save_id) = (game.first["id"].as_str().unwrap(), save["id"].as_str().unwrap());
    game.act("review").await.ok();
    let nobody = app.header("host", "example.org");

    for Operation { method, path, body, description } in operations() {
        let route = format!("{method} {path}");
        let is_public = PUBLIC.contains(&route.as_str());
        assert_eq!(
            description["security"][0] == json!({}),
            is_public,
            "the document and this test differ on {route}"
        );
        let (is_under_game, is_under_save) =
            (path.starts_with("/v1/games/{id}"), path.starts_with("/v1/saves/{id}"));
        let address = path
            .replace("{id}", if is_under_save { save_id } else { game_id })
            .replace("{ply}", "1")
            .replace(['{', '}'], "");
        let with_key = format!("{address}?key={}", key.as_str().unwrap());
        let stranger = app.new_player("客").await;
        let status = async |client: &crate::support::Client, address: &str| {
            client.open(&method, address, body.clone()).await.unwrap().status().as_u16()
        };

        if CHECK_FOR_THEMSELVES.contains(&route.as_str()) {
            continue;
        }
        assert_eq!(status(&nobody, &address).await == 401, !is_public, "{route} without a token");
        if is_under_game || is_under_save {
            assert_eq!(status(&stranger, &address).await, 404, "{route} as a stranger");
            let refusal = if description["security"] == json!([{"token": []}]) { 401 } else { 404 };
            assert_eq!(status(&app, &address).await, refusal, "{route} as local");
            assert_eq!(
                status(&nobody, &format!("{address}?key=guess")).await / 100,
                4,
                "{route} with a wrong key"
            );
        } else if !path.ends_with("/events") {
            assert!(
                !stranger.send(&method, &address, body.clone()).await.text().contains("private"),
                "{route} as a stranger"
            );
        }
        if is_under_game && method == "GET" {
            assert_eq!(status(&nobody, &with_key).await, 200, "{route} as a spectator");
        } else if !is_public {
            let takes_other_keys = method == "GET"
                && ["/v1/tournaments/", "/v1/collections"].iter().any(|start| path.starts_with(start))
                || method == "GET" && is_under_save && !path.ends_with("/attempts");
            assert_eq!(
                status(&nobody, &with_key).await,
                if takes_other_keys { 404 } else { 401 },
                "{route} as a spectator"
            );
        }
    }
    assert_eq!(game.read().await, game.first);
    assert_eq!(owner.get(&format!("/v1/saves/{save_id}")).await.ok(), save);
    assert_eq!(
        nobody.get(&format!("{}?key={}", game.path, key.as_str().unwrap())).await.ok()["you"],
        json!([])
    );
}

#[tokio::test]
async fn without_a_token_no_route_gives_the_owners_things_away_or_acts_on_a_game_that_others_know() {
    let app = App::guarded().await;
    let owner = app.owner().await;
    let (shared, revoked) = (owner.new_game(json!({})).await, owner.new_game(json!({})).await);
    let online = owner.new_game(json!({"mode": "online", "title": "private"})).await;
    for game in [&shared, &revoked] {
        game.act("share").await.ok();
    }
    owner.delete(&format!("{}/share", revoked.path)).await.ok();
    online.save("private").await;

    for Operation { method, path, body, description } in operations() {
        let route = format!("{method} {path}");
        if path.starts_with("/v1/games/{id}") {
            for game in [&shared, &revoked, &online] {
                let address = path.replace("/v1/games/{id}", &game.path).replace("{ply}", "0");
                let problem = app.send(&method, &address, body.clone()).await.refused(401, "unauthorized");
                assert!(problem["detail"].as_str().unwrap().contains("qiju token"), "{route}");
            }
        } else if !CHECK_FOR_THEMSELVES.contains(&route.as_str()) {
            let reply = app.send(&method, &path.replace(['{', '}'], ""), body).await;
            assert_eq!(reply.status == 401, description["security"] == json!([{"token": []}]), "{route}");
            assert!(!reply.text().contains("private"), "{route}");
        }
    }
    for game in [&shared, &revoked, &online] {
        let id = &game.first["id"];
        app.post("/v1/games", json!({"from": {"game": id}})).await.refused(401, "unauthorized");
        app.post("/v1/saves", json!({"name": "copy", "game": id})).await.refused(401, "unauthorized");
        assert_eq!(game.read().await, game.first);
    }
}

#[tokio::test]
async fn every_route_refuses_a_stranger_an_ended_session_and_a_banned_player() {
    let app = App::guarded().await;
    let (owner, stranger) = (app.new_player("主").await, app.new_player("客").await);
    let (id, accounts) = (owner.id().await.parse().unwrap(), &app.services().accounts);
    let game = owner.new_game(json!({})).await;
    let things = [
        ("games", game.first.clone()),
        ("saves", game.save("private").await),
        ("seeks", owner.post("/v1/seeks", json!({"opponent": "local"})).await.ok()),
        ("sessions", owner.get("/v1/sessions").await.ok()["items"][0].clone()),
        ("tournaments", owner.post("/v1/tournaments", json!({"name": "private", "rounds": 1})).await.ok()),
        ("collections", owner.post("/v1/collections", json!({"name": "private"})).await.ok()),
        ("players", owner.me().await),
    ];
    let ended = app.bearing(&json!(accounts.add_token(&id, false).await.unwrap().reveal()));
    let sessions = ended.get("/v1/sessions").await.ok();
    let current =
        sessions["items"].as_array().unwrap().iter().find(|session| session["current"] == true).unwrap();
    ended.delete(&path_of("sessions", current)).await.ok();

    for Operation { method, path, body, description } in operations() {
        let route = format!("{method} {path}");
        if PUBLIC.contains(&route.as_str()) {
            continue;
        }
        let thing = things.iter().find(|(kind, _)| path.starts_with(&format!("/v1/{kind}/{{id}}")));
        assert_eq!(
            thing.is_some(),
            path.contains("{id}"),
            "{route} needs something of the owner's to be tried on"
        );
        let own_id = thing.map_or("", |(_, thing)| thing["id"].as_str().unwrap());
        let address = path.replace("{id}", own_id).replace(['{', '}'], "");
        if thing.is_some() {
            stranger.send(&method, &address, body.clone()).await.refused(404, "not_found");
        }
        ended.send(&method, &address, body.clone()).await.refused(401, "unauthorized");
        accounts.set_banned(id.clone(), true).await.unwrap();
        owner.send(&method, &address, body).await.refused(403, "banned");
        accounts.set_banned(id.clone(), false).await.unwrap();
        assert!(["401", "403"].iter().all(|status| description["responses"][status].is_object()), "{route}");
    }
}
