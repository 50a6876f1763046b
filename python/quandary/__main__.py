"""The `quandary` command."""

import sys

from . import _native


def main() -> int:
    return _native.main(["quandary", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
