"""Holds many clients on our own server, on loopback, and prints its answers' statuses and its memory.

    python benchmarks/server.py [--seconds 60] [--clients 50]

This needs the serve and dev extras. Each client sends its next request as soon as it has an answer.
"""

import argparse
import asyncio
import random
import re
import shutil
import subprocess
import sys
import threading
import time
from collections import Counter
from statistics import median

import httpx

NAMES = ("Maria", "Ann", "Zoë", "Ingrid", "Priya", "Joan")


def request(chance):
    """No two texts are alike, so that a cache that only grows would show."""
    lines = [
        f"{chance.choice(NAMES)} met Tom at gate {chance.randrange(10**6)}. She gave him her keys."
        for _ in range(chance.randint(1, 20))
    ]
    return chance.choice(
        [
            ("/resolve", {"json": {"text": " ".join(lines)}}),
            ("/rewrite", {"json": {"turns": [(chance.choice(NAMES), line) for line in lines]}}),
            ("/resolve/file", {"content": "".join(f"{chance.choice(NAMES)}: {line}\n" for line in lines)}),
        ]
    )


async def client(http, chance, deadline, statuses, waits):
    while (started := time.monotonic()) < deadline:
        route, body = request(chance)
        try:
            response = await http.post(route, **body)
        except httpx.TransportError as error:
            statuses[type(error).__name__] += 1
            return
        statuses[str(response.status_code)] += 1
        waits.append(time.monotonic() - started)
        await asyncio.sleep(float(response.headers.get("Retry-After", 0)))


def megabytes(pid):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


async def hold(address, pid, clients, seconds):
    statuses, waits = Counter(), []
    limits = httpx.Limits(max_connections=clients, max_keepalive_connections=clients)
    async with httpx.AsyncClient(base_url=address, limits=limits, timeout=120, trust_env=False) as http:
        started = time.monotonic()
        running = [
            asyncio.create_task(client(http, random.Random(seed), started + seconds, statuses, waits))
            for seed in range(clients)
        ]
        print("seconds  answers  memory (MB)")
        while True:
            print(f"{time.monotonic() - started:7.0f}  {statuses.total():7}  {megabytes(pid):11.0f}")
            if all(task.done() for task in running):
                break
            await asyncio.wait(running, timeout=max(seconds / 12, 1))
        await asyncio.gather(*running)
    return statuses, waits


def main():
    options = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    options.add_argument("--seconds", type=float, default=60)
    options.add_argument("--clients", type=int, default=50)
    arguments = options.parse_args()
    command = [sys.executable, "-m", "aforesaid", "serve", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            greeting = server.stderr.readline()
            if not (address := re.search(r"listening on (http://127\.0\.0\.1:\d+)", greeting)):
                sys.exit(f"the server did not start: {greeting}")
            # A pipe that nobody reads would fill up and stall the server.
            threading.Thread(target=shutil.copyfileobj, args=(server.stderr, sys.stderr), daemon=True).start()
            statuses, waits = asyncio.run(hold(address[1], server.pid, arguments.clients, arguments.seconds))
        finally:
            server.terminate()
    print("statuses:", ", ".join(f"{status} × {count}" for status, count in sorted(statuses.items())))
    if waits:
        print(f"waits: median {median(waits):.2f} s, longest {max(waits):.2f} s")
    sys.exit(bool(statuses.keys() - {"200", "503"}))


if __name__ == "__main__":
    main()
