"""Gives most generated requests a real game, save, seek, tournament or invitation, so that they get past the 404."""

import random

import requests
import schemathesis

GAMES = [
    {"moves": ["h2e2", "h9g7"]},
    {"mode": "ai", "level": 1, "moves": ["h2e2", "h9g7"], "clock": {"initial_ms": 600_000}},
    {"mode": "online"},
    {"variant": "jieqi"},
    {"variant": "renju", "size": 9, "moves": ["e5"]},
    {"variant": "gomoku", "size": 5, "moves": ["a1", "b1", "a2", "b2", "a3", "b3", "a4", "b4", "a5"]},
    {"variant": "chess", "moves": ["f3", "e5", "g4", "Qh4"]},
    {"variant": "chess960"},
    {"from": {"library": "horse-cannon"}},
]

chance = random.Random(1)
session = requests.Session()
session.trust_env = False


@schemathesis.hook
def before_call(context, case, kwargs):
    def post(path, body):
        answer = session.post(case.operation.schema.get_base_url().rstrip("/") + path, json=body, timeout=60)
        answer.raise_for_status()
        return answer.json()

    if chance.random() < 0.1:
        return
    # The generated token is nobody's, so it would end every request at the 401.
    (case.headers or {}).pop("Authorization", None)
    if case.path.startswith(("/v1/games/{id}", "/v1/saves/{id}")):
        game = post("/v1/games", {"think_ms": 10, **chance.choice(GAMES)})
        if case.path.endswith("/review") and game["mode"] != "online":
            post(f"/v1/games/{game['id']}/review", {})
        if "/offers/" in case.path and game["status"] == "playing":
            post(f"/v1/games/{game['id']}/offers", {"kind": "draw"})
        is_save = case.path.startswith("/v1/saves")
        subject = post("/v1/saves", {"name": "残局", "game": game["id"]}) if is_save else game
        case.path_parameters["id"] = subject["id"]
        (case.query or {}).pop("key", None)
    elif case.path.startswith("/v1/tournaments/"):
        case.path_parameters["id"] = post("/v1/tournaments", {"name": "校赛", "rounds": 3})["id"]
        path = f"/v1/tournaments/{case.path_parameters['id']}"
        entrants = [post(f"{path}/entrants", {"name": name})["id"] for name in "甲乙丙"]
        parts = {"entrant": entrants[0], "number": 1}
        if chance.random() < 0.7:
            parts["pairing"] = post(f"{path}/rounds", {})["pairings"][0]["id"]
        case.path_parameters.update(
            {name: part for name, part in parts.items() if name in case.path_parameters}
        )
        (case.query or {}).pop("key", None)
    elif case.path.startswith("/v1/seeks/"):
        case.path_parameters["id"] = post("/v1/seeks", {})["id"]
    elif case.path.startswith("/v1/invites/"):
        case.path_parameters["code"] = post("/v1/games", {"mode": "online"})["invite"]
