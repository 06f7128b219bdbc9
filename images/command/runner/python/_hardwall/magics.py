"""IPython's `!command`, and the few magics that work done in a notebook tends to use."""

from __future__ import annotations

import ast
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from . import cell
from .lines import Scanner

SELF = "__import__('_hardwall.magics').magics"
ESCAPE = re.compile(r"(?P<indent>\s*)(?:(?P<target>[\w.,]+(?: [\w.,]+)*) ?= ?)?(?P<mark>!(?!=)|%%?)(?P<text>.*)")
PLACEHOLDER = re.compile(r"\{\{|\}\}|\$\$|(?<!\$)\{(?P<expression>(?P<first>\w+)[^{}]*)\}|\$(?P<name>\w+)")
INSTALL = re.compile(
    r"\s*(?:(?:uv |python[\d.]* -m |\{sys\.executable\} -m )?pip[\d.]*|conda|mamba)\s+(?:-\S+\s+)*install\b"
)
HOW_TO_INSTALL = (
    "Nothing was installed: packages come with the sandbox's image. Use those that are here, or ask its owner for an "
    "image that has others, which `hardwall image build python --pip NAME` makes."
)
# These set up a notebook's page, so there is nothing to do for them.
IGNORED = {"matplotlib", "config", "load_ext", "reload_ext", "autoreload"}
SUPPORTED = "!command, %cd, %env, %ls, %pwd, %time, %%time, %%bash and %%writefile"


def _expand(command: str) -> str:
    """Fills in `{expression}` and `$name`. What does not name a variable of the cell is left for the shell."""
    frame = sys._getframe(2)
    names = {**frame.f_globals, **frame.f_locals}

    def fill(match: re.Match[str]) -> str:
        first = match["first"] or match["name"]
        if not first:
            return match[0][0]
        try:
            return str(eval(match["expression"] or first, names)) if first in names else match[0]
        except SyntaxError:
            return match[0]

    return PLACEHOLDER.sub(fill, command)


def run(command: str, capture: bool = False) -> list[str] | None:
    if INSTALL.match(command) and "--no-index" not in command:
        print(HOW_TO_INSTALL, file=sys.stderr)
        return [] if capture else None
    words = [shutil.which("bash") or "sh", "-c", command]
    if not capture:
        subprocess.run(words)
        return None
    return subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace").stdout.splitlines()


def shell(command: str, capture: bool = False) -> list[str] | None:
    return run(_expand(command), capture)


def bash(script: str) -> None:
    code = subprocess.run([shutil.which("bash") or "sh", "-c", script]).returncode
    if code:
        raise subprocess.CalledProcessError(code, "%%bash")


def cd(folder: str) -> None:
    os.chdir(os.path.expanduser(_expand(folder).strip("'\"") or "~"))
    print(os.getcwd())


def env(text: str) -> Any:
    name, *value = re.split(r"[=\s]", _expand(text), maxsplit=1)
    if not value:
        return os.environ[name] if name else dict(os.environ)
    os.environ[name] = value[0].strip()
    print(f"env: {name}={os.environ[name]}")
    return None


def writefile(words: str, text: str) -> None:
    path = words.removeprefix("-a ").strip()
    append = path != words
    print("Writing" if not os.path.exists(path) else "Appending to" if append else "Overwriting", path)
    with open(path, "a" if append else "w") as file:
        file.write(text if text.endswith("\n") else text + "\n")


def _print_time(start: float) -> None:
    print(f"Wall time: {time.perf_counter() - start:.3g} s")


@contextmanager
def timed() -> Iterator[None]:
    start = time.perf_counter()
    yield
    _print_time(start)


def timed_value(start: float, value: Any) -> Any:
    _print_time(start)
    return value


def _timed_code(code: str) -> str:
    try:
        expression = ast.unparse(ast.parse(code, mode="eval"))
    except SyntaxError:
        return f"with {SELF}.timed(): {code}"
    return f"{SELF}.timed_value({SELF}.time.perf_counter(), ({expression}))"


def time_cell() -> None:
    running = cell.current()
    if running:
        timer = timed()
        timer.__enter__()
        running.at_end = lambda: timer.__exit__(None, None, None)


def _call_for(mark: str, text: str, capture: bool) -> str | None:
    name, _, words = text.strip().partition(" ")
    words = words.strip()
    if mark == "!" or name in ("ls", "pip", "conda"):
        return f"{SELF}.shell({text.strip()!r}, {capture})"
    if name in ("cd", "env"):
        return f"{SELF}.{name}({words!r})"
    if name == "pwd":
        return "__import__('os').getcwd()"
    if name == "time":
        return _timed_code(words)
    return "None" if name in IGNORED else None


def _unsupported(line: str, number: int) -> SyntaxError:
    message = f"{line.split()[0][:40]} is not supported. Use plain Python, or one of {SUPPORTED}."
    return SyntaxError(message, (None, number, 1, line))


def _translate_cell(first: str, rest: list[str], number: int) -> str:
    name, _, words = first.strip()[2:].partition(" ")
    body = "\n".join(rest)
    if name in ("bash", "sh"):
        return f"{SELF}.bash({body!r})"
    if name == "writefile":
        return f"{SELF}.writefile({words.strip()!r}, {body!r})"
    raise _unsupported(first, number)


def translate(text: str) -> str:
    """Replaces each magic with Python, on the same line."""
    lines = text.split("\n")
    scanner = Scanner()
    translated: list[str] = []
    remaining = iter(lines)
    for line in remaining:
        # Jupyter takes `pip install` without its mark too.
        marked = f"!{line}" if line.startswith("pip install ") else line
        match = ESCAPE.fullmatch(marked) if scanner.between_statements else None
        if not match:
            scanner.read(line)
            translated.append(line)
            continue
        number = len(translated) + 1
        if line.strip() == "%%time":
            translated.append(f"{SELF}.time_cell()")
            continue
        if match["mark"] == "%%" and not "".join(translated).strip():
            return "\n".join([*translated, _translate_cell(line, list(remaining), number)])
        parts = [match["text"]]
        while parts[-1].endswith("\\"):
            parts[-1:] = [parts[-1][:-1], next(remaining, "")]
        call = match["mark"] != "%%" and _call_for(match["mark"], " ".join(parts), bool(match["target"]))
        if not call:
            raise _unsupported(line[match.start("mark") :], number)
        translated += [match["indent"] + (f"{match['target']} = " if match["target"] else "") + call]
        translated += [""] * (len(parts) - 1)
    return "\n".join(translated)
