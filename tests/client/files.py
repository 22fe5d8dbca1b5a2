"""Sends a file and fetches every kind of picture through a generated client. `.ci/python-client` runs it."""

import sys
from io import BytesIO

from qiju_client import Client
from qiju_client.api.pictures import (
    animate_game,
    animate_save,
    board_png,
    board_svg,
    game_png,
    game_svg,
    save_png,
    save_svg,
)
from qiju_client.api.records import import_
from qiju_client.api.saves import create_save
from qiju_client.models import SaveRequest
from qiju_client.types import File

client = Client(sys.argv[1], httpx_args={"trust_env": False})
game = import_.sync(client=client, body=File(BytesIO(b"1. h2e2 *"))).records[0].game
save = create_save.sync(client=client, body=SaveRequest(name="a", game=game)).id

for routes, signature in [
    ([(game_png, game), (save_png, save), (board_png,)], b"\x89PNG"),
    ([(game_svg, game), (save_svg, save), (board_svg,)], b"<svg"),
    ([(animate_game, game), (animate_save, save)], b"GIF8"),
]:
    for route, *arguments in routes:
        assert route.sync(*arguments, client=client).payload.read(4) == signature, route.__name__
