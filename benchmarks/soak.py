"""Kill the server 100 times in live games, and check that no move is lost or made twice.

Run it from the project's root: python -m benchmarks.soak [--postgres]
"""

import argparse
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.server.postgres import running_cluster
from tests.server.soak import soak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--postgres", action="store_true", help="two servers on a private cluster")
    options = parser.parse_args()
    began = time.monotonic()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cluster = stack.enter_context(running_cluster()) if options.postgres else None
        database = cluster.new_database() if cluster else None
        outcome = soak(folder, database, options.kills, 2 if cluster else 1)
    print(
        f"{options.kills} kills in {time.monotonic() - began:.0f} s cut off "
        f"{outcome.interrupted:,} moves in flight. All {outcome.games:,} games finished with a "
        f"legal record, holding each of the {outcome.acknowledged:,} acknowledged moves once."
    )


if __name__ == "__main__":
    main()
