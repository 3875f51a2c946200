"""A hall of phones, in a process of its own: python -m tests.benchmarks._hall PORT CODE MOVES..."""

import asyncio
import json
import random
import secrets
import sys
import time

PLAYERS, ROUNDS, MOVES_PER_S = 300, 300, 2


async def play(port, code, buttons, replies_ms, chance):
    """On one connection, as a browser keeps. A reply is timed from when its move was due."""
    await asyncio.sleep(2 * chance.random())
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    known = {"token": secrets.token_hex(16), "seen": -1}

    async def ask(route, **details):
        body = json.dumps(known | details).encode()
        head = f"POST /phone/{route} HTTP/1.1\r\nHost: room\r\nContent-Length: {len(body)}\r\n\r\n"
        writer.write(head.encode() + body)
        headers = await reader.readuntil(b"\r\n\r\n")
        assert headers.startswith(b"HTTP/1.1 200"), headers
        length = int(headers.partition(b"content-length:")[2].split()[0])
        view = json.loads(await reader.readexactly(length))
        known["seen"] = view["version"]
        return view

    view, moves = await ask("join", code=code), chance.choices(buttons, k=ROUNDS)
    game, start = view["room"]["game"]["number"], time.monotonic()
    for number, button in enumerate(moves):
        due = start + (number + 1) / MOVES_PER_S
        await asyncio.sleep(due - time.monotonic())
        await ask("move", game=game, number=number, button=button, thought_s=0.5)
        replies_ms.append(1000 * (time.monotonic() - due))
    writer.close()
    return view["code_name"], moves


async def main(port, code, *buttons):
    replies_ms = []
    players = (play(int(port), code, buttons, replies_ms, random.Random(n)) for n in range(PLAYERS))
    print(json.dumps({"moves": dict(await asyncio.gather(*players)), "replies_ms": replies_ms}))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
