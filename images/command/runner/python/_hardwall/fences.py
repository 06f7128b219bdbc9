"""Extracts the program from a model's Markdown reply. The lines before it are blanked, so that line numbers match."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from .lines import Scanner

LANGUAGES = {"python", "python3", "py", "ipython", "ipython3"}
OPENING = re.compile(r"(?P<fence>```+|~~~+)[ \t]*(?P<language>[\w#+.-]*)")


@dataclass
class _Block:
    language: str
    fence: str
    first_line: int
    code: list[str] = field(default_factory=list)


def _opened_by(line: str, number: int) -> _Block | None:
    match = OPENING.search(line)
    if not match:
        return None
    before, rest, language = line[: match.start()].strip(), line[match.end() :].strip(), match["language"].lower()
    if rest.endswith(match["fence"]) and not before and language in LANGUAGES:
        return _Block(language, "", number, [rest[: -len(match["fence"])]])
    # An opening fence may follow prose on its line, but prose or a comment may also just mention a fence.
    if "`" in rest or (before and (rest or not language or "#" in before)):
        return None
    return _Block(language, match["fence"], number + 1)


def _blocks(lines: list[str]) -> list[_Block]:
    blocks = []
    block = None
    scanner = Scanner()
    for number, line in enumerate(lines):
        if not block:
            block = None if scanner.quote else _opened_by(line, number)
            if block:
                blocks.append(block)
                block = block if block.fence else None
        elif not scanner.quote and line.lstrip().startswith(block.fence):
            block = None
        else:
            block.code.append(line)
        if not block or block.language in LANGUAGES or not block.language:
            scanner.read(line)
    if block:
        # A reply may have been cut short, or have its closing fence on the last line of code.
        block.code = "\n".join(block.code).rstrip().removesuffix(block.fence).split("\n")
    return blocks


def _refuse(message: str, block: _Block) -> SyntaxError:
    return SyntaxError(message, (None, block.first_line, 1, None))


def extract(text: str) -> str:
    """Gives the text itself if it has no fenced block."""
    lines = text.split("\n")
    blocks = _blocks(lines)
    if not blocks:
        return text
    first = blocks[0]
    # A reply that continues a block which the prompt opened has only the closing fence.
    if len(blocks) == 1 and not first.language and not "".join(first.code).strip():
        return "\n".join(lines[: first.first_line - 1])
    chosen = [block for block in blocks if block.language in LANGUAGES] or [b for b in blocks if not b.language]
    if not chosen:
        raise _refuse(f"The code block is {first.language[:40]}, but this sandbox runs Python. Rewrite it.", first)
    if len(chosen) > 1:
        raise _refuse("The text has two or more code blocks that could be the program. Send exactly one.", chosen[1])
    return "\n" * chosen[0].first_line + "\n".join(chosen[0].code)
