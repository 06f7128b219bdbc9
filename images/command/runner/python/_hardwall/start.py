"""Starts the interpreter. Any Python can parse this file, so that an old one can say what is wrong."""

import os
import sys

if sys.version_info < (3, 9):  # noqa: UP036
    sys.exit("Python 3.9 or later is needed, and this is " + sys.version.split()[0] + ".")

folder = os.path.dirname(os.path.abspath(__file__))
sys.path[:] = [entry for entry in sys.path if entry != folder]

from _hardwall.kernel import serve  # noqa: E402

serve()
