"""The interpret endpoint beside a bare DRF view that echoes the same bodies, on one server, in alternating bursts."""

import json
import re
import selectors
import socket
import statistics
import time
from contextlib import ExitStack
from itertools import cycle

from tests.servers import HOST
from tests.stress.rig import Finding, corpus

CONNECTIONS, BURSTS, BURST_SECONDS = 8, 15, 0.5
INTERPRET, BARE = "/api/v1/interpret/", "/bare/"


def run(rig):
    with rig.installation(DJANGO_SETTINGS_MODULE="tests.stress.settings") as site:
        key, port = site.run("create_api_key", "stress").strip(), site.serve()[1]
        bodies = [json.dumps(case["input"]).encode() for case in corpus("inmuebles")]
        head = f"Host: {HOST}\r\nAuthorization: Bearer {key}\r\nContent-Type: application/json\r\nContent-Length:"
        requests = [
            cycle([f"POST {path} HTTP/1.1\r\n{head} {len(body)}\r\n\r\n".encode() + body for body in bodies])
            for path in (INTERPRET, BARE)
        ]
        # The first rounds open each thread's connection to the database.
        rates = [[_per_second(port, each) for each in requests] for _ in range(2 + rig.scaled(BURSTS))][2:]
        ours, bare = map(statistics.median, zip(*rates, strict=True))
        ratio = statistics.median(each[0] / each[1] for each in rates)
        yield Finding(ratio >= 0.5, f"interpret {ours:.0f} requests a second, the bare view {bare:.0f}: ×{ratio:.2f}")


def _per_second(port, requests):
    """Plain sockets: a client that took much of the CPU itself would make the two look alike."""
    with ExitStack() as opened, selectors.DefaultSelector() as selector:
        for _ in range(CONNECTIONS):
            connection = opened.enter_context(socket.create_connection((HOST, port)))
            selector.register(connection, selectors.EVENT_READ, bytearray())
            connection.sendall(next(requests))
        answered, deadline = 0, time.monotonic() + BURST_SECONDS
        while selector.get_map():
            for (connection, _, _, received), _ in selector.select():
                received += (chunk := connection.recv(2**16))
                assert chunk, "The server closed the connection."
                head, _, body = received.partition(b"\r\n\r\n")
                if not body or len(body) < int(re.search(rb"Content-Length: (\d+)", head)[1]):
                    continue
                assert head.startswith(b"HTTP/1.1 200"), received
                received.clear()
                if time.monotonic() < deadline:
                    answered += 1
                    connection.sendall(next(requests))
                else:
                    selector.unregister(connection)
    return answered / BURST_SECONDS
