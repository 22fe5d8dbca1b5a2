"""Has the `standardwebhooks` package verify every kind of webhook. `.ci/python-client` runs it with the server's binary."""

import base64
import queue
import secrets
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
from standardwebhooks import Webhook

secret = "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
received = queue.Queue()


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        received.put((self.rfile.read(int(self.headers["Content-Length"])), dict(self.headers)))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


def play(url):
    def new_player():
        player = httpx.post(f"{url}/v1/players", trust_env=False).json()
        headers = {"Authorization": f"Bearer {player['token']}"}
        return player["id"], httpx.Client(base_url=f"{url}/v1", headers=headers, trust_env=False)

    (_, red), (opponent, black) = new_player(), new_player()
    seek = red.post("/seeks", json={"opponent": opponent}).json()["id"]
    game = black.post(f"/seeks/{seek}/accept").json()["id"]
    for player in (red, black):
        player.post(f"/games/{game}/offers", json={"kind": "draw"}).raise_for_status()


receiver = ThreadingHTTPServer(("127.0.0.1", 0), Receiver)
threading.Thread(target=receiver.serve_forever, daemon=True).start()
binary, database = sys.argv[1:]
settings = {"QIJU_WEBHOOK": f"http://127.0.0.1:{receiver.server_port}/", "QIJU_WEBHOOK_SECRET": secret}
command = [binary, "--listen", "127.0.0.1:0", "--database", database]
with subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, text=True) as server:
    try:
        play(server.stdout.readline().split()[-1])
        kinds = {Webhook(secret).verify(*received.get(timeout=30))["type"] for _ in range(7)}
        assert kinds == {"seek.received", "game.started", "game.your_turn", "game.offer", "game.finished"}, (
            kinds
        )
    finally:
        server.terminate()
