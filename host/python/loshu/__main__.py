"""The command `loshu`, as pip installs it. It runs methods in the Python that it came with."""

import os
import sys


def main() -> None:
    program = os.path.join(os.path.dirname(__file__), "bin", "loshu")
    os.environ.setdefault("LOSHU_PYTHON", sys.executable)
    os.execv(program, [program if __name__ == "__main__" else sys.argv[0], *sys.argv[1:]])


if __name__ == "__main__":
    main()
