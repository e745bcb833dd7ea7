import os
import sys
from functools import partial

import msgspec

from campaigns.redrawing import JOINED, REFUSED, SEVERAL, TILED
from campaigns.redrawing.decoding import drawn, one_jpeg, small_webp, tiles
from rules.core.text import Refusal

# With a busy server's own, that makes about 500.
MOST_MEGABYTES = 300
save, MOST_PROCESSOR_SECONDS = (tiles, 40) if TILED in sys.argv else (small_webp, 15)

if hasattr(os, "nice"):
    # The tables come first.
    os.nice(10)
if sys.platform == "linux":
    import resource

    # For the file whose header does not tell what it will cost.
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEGABYTES * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_PROCESSOR_SECONDS,) * 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def or_nothing(data: bytes, side: int) -> bytes:
    try:
        return drawn(data, side, small_webp)
    except Refusal:
        return b""


def each_of(packed: bytes, side: int) -> bytes:
    return msgspec.msgpack.encode([or_nothing(e, side) for e in msgspec.msgpack.decode(packed)])


try:
    sent, draw = sys.stdin.buffer.read(), partial(drawn, save=save)
    if JOINED in sys.argv:
        sys.stdout.buffer.write(one_jpeg(sent))
    else:
        sys.stdout.buffer.write((each_of if SEVERAL in sys.argv else draw)(sent, int(sys.argv[1])))
except Refusal as refusal:
    sys.stdout.buffer.write(msgspec.json.encode(refusal.reason))
    sys.exit(REFUSED)
