//! An app's own users, who bring a JWT.

use futures_util::future::join_all;
use jsonwebtoken::{Algorithm, EncodingKey, Header, encode, get_current_timestamp};
use qiju::http::Policy;
use qiju::service::{AppUsers, JwtKeys, Options, Outbound};
use serde_json::{Value, json};

use crate::support::{App, Database, Events, Peer, assert_has, complaint};

const SECRET: &str = "a secret of thirty-two bytes, or more";
const ISSUER: &str = "https://app.example";

pub async fn trusting(keys: JwtKeys) -> Options {
    let users = AppUsers::new(ISSUER.into(), "qiju".into(), keys).await.unwrap();
    Options { app_users: Some(users.into()), ..Options::default() }
}

pub fn secret() -> JwtKeys {
    JwtKeys::Secret(SECRET.into())
}

async fn server(keys: JwtKeys) -> App {
    App::with_options(Database::new().await, Policy::default(), trusting(keys).await).await
}

/// A claim that is null is left out.
fn signed(header: &Header, secret: &str, changes: Value) -> Value {
    let mut claims =
        json!({"iss": ISSUER, "aud": "qiju", "sub": "one", "exp": get_current_timestamp() + 600});
    claims.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    claims.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    encode(header, &claims, &EncodingKey::from_secret(secret.as_bytes()).unwrap()).unwrap().into()
}

pub fn jwt(changes: Value) -> Value {
    signed(&Header::default(), SECRET, changes)
}

fn samples() -> Value {
    serde_json::from_str(include_str!("../data/jwts.json")).unwrap()
}

fn set_of(algorithms: &[&str]) -> Value {
    let known = algorithms.iter().map(|algorithm| samples()[algorithm]["key"].clone());
    json!({"keys": Vec::from_iter(known.chain([json!({"kty": "of the future"})]))})
}

#[tokio::test]
async fn a_subject_is_one_player_with_a_login_and_no_way_round_the_app() {
    let app = server(secret()).await;
    let first_use = async |number| app.bearing(&jwt(json!({"name": "棋\0友", "jti": number}))).me().await;
    let all = join_all((0..8).map(first_use)).await;
    assert!(all.iter().all(|me| *me == all[0]));
    assert_has!(all[0], {"name": "棋友", "username": null, "has_login": true});

    let user = app.bearing(&jwt(json!({"name": "another", "aud": ["more", "qiju"]})));
    assert_eq!(user.me().await, all[0]);
    assert_ne!(app.bearing(&jwt(json!({"sub": "two", "name": 7}))).id().await, user.id().await);
    user.post("/v1/seeks", json!({"rated": true, "clock": {"initial_ms": 60_000}})).await.ok();
    user.post("/v1/players/me/token", json!({})).await.refused(403, "forbidden");
    user.put("/v1/players/me/login", json!({"username": "名字", "password": "12345678"}))
        .await
        .refused(403, "forbidden");
    app.new_player("客").await.me().await;
}

#[tokio::test]
async fn a_jwt_that_is_wrong_in_any_way_is_refused_with_the_cause() {
    let (app, now) = (server(secret()).await, get_current_timestamp());
    let payload = jwt(json!({})).as_str().unwrap().split('.').nth(1).unwrap().to_owned();
    for (token, cause) in [
        (jwt(json!({"exp": now - 5})), "expired"),
        (jwt(json!({"exp": null})), "`exp`"),
        (jwt(json!({"nbf": now + 600})), "`nbf`"),
        (jwt(json!({"iss": "another"})), "`iss`"),
        (jwt(json!({"iss": null})), "`iss`"),
        (jwt(json!({"aud": "another"})), "`aud`"),
        (jwt(json!({"aud": null})), "`aud`"),
        (jwt(json!({"sub": ""})), "`sub`"),
        (jwt(json!({"sub": "a\0"})), "`sub`"),
        (signed(&Header::default(), &SECRET.to_uppercase(), json!({})), "no key"),
        (signed(&Header::new(Algorithm::HS512), SECRET, json!({})), "no key"),
        (samples()["RS256"]["token"].clone(), "no key"),
        // The header is {"alg":"none"}.
        (json!(format!("eyJhbGciOiJub25lIn0.{payload}.")), "not signed"),
    ] {
        let problem = app.bearing(&token).get("/v1/games").await.refused(401, "unauthorized");
        assert!(problem["detail"].as_str().unwrap().contains(cause), "{cause}: {problem}");
    }
    assert_eq!(app.database.count("players").await, 1);
}

#[tokio::test]
async fn a_stream_ends_with_its_jwt() {
    let app = server(secret()).await;
    Events::of_player(&app.bearing(&jwt(json!({"exp": get_current_timestamp() + 5}))))
        .await
        .until_ended()
        .await;
}

#[tokio::test]
async fn a_key_set_follows_a_rotation_outlasts_its_server_and_is_not_fetched_without_bound() {
    let keys = Peer::silent().await;
    keys.answer(200, set_of(&["RS256"]));
    let app = server(JwtKeys::Set(keys.url.clone(), Outbound::new().unwrap())).await;
    let bearer = |algorithm: &str| app.bearing(&samples()[algorithm]["token"]);
    bearer("RS256").me().await;

    keys.answer(200, set_of(&["ES256", "EdDSA"]));
    join_all(["ES256", "EdDSA", "ES256"].map(async |algorithm| bearer(algorithm).me().await)).await;
    keys.answer(500, "");
    bearer("RS256").get("/v1/games").await.refused(401, "unauthorized");
    let began = std::time::Instant::now();
    for number in 0..40 {
        // Signed with what is public, in the hope that the token chooses the algorithm.
        let header = Header {
            kid: Some(["es256".into(), number.to_string()][number % 2].clone()),
            ..Header::default()
        };
        let token = signed(&header, samples()["ES256"]["key"]["x"].as_str().unwrap(), json!({}));
        app.bearing(&token).get("/v1/games").await.refused(401, "unauthorized");
    }
    assert!(keys.visits().len() as u64 <= 4 + began.elapsed().as_secs() / 5, "{:?}", keys.visits().len());
    bearer("EdDSA").me().await;
}

#[tokio::test]
async fn keys_that_could_never_be_fetched_refuse_nobody_for_good() {
    let keys = Peer::silent().await;
    keys.answer(200, "<html>");
    let app = server(JwtKeys::Set(keys.url.clone(), Outbound::new().unwrap())).await;
    let user = app.bearing(&samples()["EdDSA"]["token"]);
    user.get("/v1/games").await.refused(503, "busy");
    keys.answer(200, set_of(&["EdDSA"]));
    user.me().await;
}

#[tokio::test]
async fn all_who_wait_for_a_key_server_that_hangs_share_one_fetch() {
    let keys = Peer::silent().await;
    let app = server(JwtKeys::Set(keys.url.clone(), Outbound::new().unwrap())).await;
    let user = app.bearing(&samples()["EdDSA"]["token"]);
    join_all((0..8).map(async |_| user.get("/v1/games").await.refused(503, "busy"))).await;
    assert!(keys.visits().len() <= 2);
}

#[test]
fn settings_that_cannot_work_stop_the_start_without_showing_a_secret() {
    let database = Database::file();
    let app = ["--database", &database.name, "--jwt-issuer", ISSUER, "--jwt-audience", "qiju"];
    for (flags, cause) in [
        (&[&app[..], &["--jwt-secret", "hush"]].concat(), "32 bytes"),
        (&[&app[..], &["--jwks", "missing.json"]].concat(), "--jwks"),
        (&[&app[..4], &["--jwt-secret", SECRET]].concat(), "--jwt-audience"),
        (
            &[&app[..2], &["--webhook", "http://127.0.0.1/hush", "--webhook-secret", "whsec_hush"]].concat(),
            "24 or more",
        ),
    ] {
        let complaint = complaint(flags);
        assert!(complaint.contains(cause) && !complaint.contains("hush"), "{complaint}");
    }
}
