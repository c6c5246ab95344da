"""The server's default limits. They lie outside it so that `serve --help` works without its extra."""

MAX_BYTES = 2_000_000
QUEUE_SIZE = 64
