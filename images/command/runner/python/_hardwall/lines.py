"""Finds where Python's statements could begin, in text that does not parse."""

from __future__ import annotations

import re

# A string in single quotes ends with its line, so that an apostrophe in prose hides nothing after it.
TOKEN = re.compile(
    r"""\#.*|(?P<long>'{3}|"{3})|'(?:\\.|[^'\\])*'?|"(?:\\.|[^"\\])*"?|(?P<open>[(\[{])|(?P<close>[)\]}])"""
)


class Scanner:
    """Is given the lines in order, and knows what they have left open."""

    def __init__(self) -> None:
        self.quote = ""
        self._brackets = 0
        self._continued = False

    @property
    def between_statements(self) -> bool:
        return not (self.quote or self._brackets or self._continued)

    def read(self, line: str) -> None:
        at = 0
        self._continued = line.endswith("\\")
        while True:
            token = (
                re.compile(rf"\\.|(?P<long>{self.quote})").search(line, at) if self.quote else TOKEN.search(line, at)
            )
            if not token:
                return
            at = token.end()
            if token.lastgroup == "long":
                self.quote = "" if self.quote else token[0]
            elif token.lastgroup:
                self._brackets = max(0, self._brackets + (1 if token.lastgroup == "open" else -1))
            elif token[0][0] == "#":
                self._continued = False
