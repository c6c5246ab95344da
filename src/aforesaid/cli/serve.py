"""Resolve and rewrite over HTTP, with a page for trying it out. This needs the 'serve' extra.

examples:
  aforesaid serve
  curl localhost:8000/resolve --json '{"text": "Maria met Tom. She gave him her keys."}'
"""

import socket
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from aforesaid.cli import options
from aforesaid.cli.messages import report
from aforesaid.errors import InputError
from aforesaid.integrations.defaults import MAX_BYTES, QUEUE_SIZE


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=_port, default=8000, help="0 picks a free one (default: %(default)s)")
    for flag, default, meaning in (
        ("--max-bytes", MAX_BYTES, "the size of the largest request"),
        ("--queue-size", QUEUE_SIZE, "how many requests may wait"),
    ):
        parser.add_argument(
            flag, type=options.positive, default=default, metavar="N", help=f"{meaning} (default: {default})"
        )
    options.add_model(parser)


def run(arguments: Namespace) -> int:
    from aforesaid.integrations import server  # here, so that --help works without the extra

    with _listen(arguments.host, arguments.port) as listener:
        resolver = options.load_resolver(arguments)
        app = server.create_app(resolver, max_bytes=arguments.max_bytes, queue_size=arguments.queue_size)
        host, port, *_ = listener.getsockname()
        report(f"listening on http://{f'[{host}]' if ':' in host else host}:{port} (Ctrl-C stops it)")
        server.serve(app, listener)
    return 0


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = str(error.strerror or error).partition(" (while")[0]
        raise InputError(f"cannot listen on {host}, port {port} ({cause}); change --host or --port") from None


def _port(value: str) -> int:
    if not value.isdecimal() or int(value) > 65535:
        raise ArgumentTypeError(f"expected a port from 0 to 65535, not {value!r}")
    return int(value)
