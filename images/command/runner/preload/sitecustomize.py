"""Makes a workspace's program, which is saved in /tmp, run as if it were in its working directory.

Python itself runs the file, so no frame of this module is in a traceback.
"""

import io
import os
import sys

SOURCE = os.environ.get("HARDWALL_SOURCE", "")
FOLDER, NAME = os.path.split(SOURCE)


def relocate(frame, event, arg):
    # This waits for the program's first frame, because Python sets sys.path[0] after it has imported this module.
    if frame.f_code.co_filename != SOURCE:
        return
    sys.setprofile(None)
    frame.f_globals["__file__"] = os.path.join(os.getcwd(), NAME)
    sys.argv[0] = NAME
    if sys.path[0] == FOLDER:
        sys.path[0] = os.getcwd()


def redirect(open_code):
    """A process that multiprocessing spawns reads the program again, from its __file__."""

    def open_source(path):
        if os.path.basename(path) != NAME:
            return open_code(path)
        import linecache

        lines = linecache.getlines(SOURCE)
        linecache.cache[path] = (0, None, lines, path)
        return open_code(SOURCE)

    return open_source


def import_hidden_module():
    """Runs the image's own sitecustomize, which this one hides."""
    here = os.path.dirname(__file__)
    sys.path[:] = [folder for folder in sys.path if folder != here]
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError as error:
        if getattr(error, "name", __name__) != __name__:
            raise
    finally:
        sys.modules.setdefault(__name__, this)


if SOURCE and getattr(sys, "argv", [])[:1] == [SOURCE]:
    sys.setprofile(relocate)
elif SOURCE and hasattr(io, "open_code"):
    io.open_code = redirect(io.open_code)
import_hidden_module()
