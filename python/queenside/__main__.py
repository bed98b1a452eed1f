"""The `queenside` command."""

import os
import signal
import sys
import sysconfig

from . import _native


def main() -> int:
    """Run the command line, and return its exit code."""
    # The command catches Ctrl-C itself where it has work to keep, and elsewhere dies of it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Slurm scripts must call the command, and not the interpreter that runs it.
    installed = os.path.join(sysconfig.get_path("scripts"), "queenside")
    program = installed if sys.argv[0].endswith(".py") else os.path.abspath(sys.argv[0])
    os.environ.setdefault("QUEENSIDE_PROGRAM", program)
    return _native.run(["queenside", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
