"""Writes Python's values in the tagged form of the host's codec, which protocol/src/codec/format.ts defines."""

from __future__ import annotations

import json
import struct
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

UNDEFINED, NUMBER, BIGINT, REFERENCE, ARRAY, SPARSE_ARRAY, OBJECT, DATE, REGEXP, MAP, SET, BYTES, ERROR, BOXED = range(
    14
)
MAX_SAFE_INTEGER = 2**53 - 1
MAX_DEPTH = 100
# What the codec counts for each value, each container and each key, beside their text.
VALUE_COST, CONTAINER_COST, KEY_COST = 2, 16, 12
SPECIAL_NUMBERS = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity", "-0.0": "-0"}


class TooLarge(ValueError):
    def __init__(self, max_bytes: int) -> None:
        super().__init__(
            f"The value is over the limit of {max_bytes} bytes. Pass less: filter, count or page the data."
        )


def is_instance(value: object, module: str, name: str) -> bool:
    """Works like isinstance, but imports nothing."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


class _Encoder:
    def __init__(self, max_bytes: int) -> None:
        self.buffers: list[bytes] = []
        self._max_bytes = self._room = max_bytes

    def _require(self, size: int) -> None:
        if size > self._room:
            raise TooLarge(self._max_bytes)

    def _charge(self, size: int) -> None:
        self._require(size)
        self._room -= size

    def node(self, value: Any, depth: int) -> Any:
        self._charge(VALUE_COST)
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, str):
            self._charge(len(value))
            return value
        if isinstance(value, int):
            self._charge(value.bit_length() // 4)
            return value if abs(value) <= MAX_SAFE_INTEGER else [BIGINT, format(int(value), "x")]
        if isinstance(value, float):
            special = SPECIAL_NUMBERS.get(float.__repr__(value))
            return [NUMBER, special] if special else value
        if depth >= MAX_DEPTH:
            raise TypeError(f"The value has a cycle, or is nested more than {MAX_DEPTH} deep.")
        self._charge(CONTAINER_COST)
        if isinstance(value, (list, tuple, set, frozenset)):
            tag = ARRAY if isinstance(value, (list, tuple)) else SET
            return [tag, *[self.node(item, depth + 1) for item in value]]
        if isinstance(value, dict):
            return self._mapping(value, depth + 1)
        if isinstance(value, (bytes, bytearray, memoryview)):
            self._charge(memoryview(value).nbytes)
            self.buffers.append(bytes(value))
            return [BYTES, "Uint8Array", len(self.buffers[-1])]
        if is_instance(value, "datetime", "date") and not _is_missing(value):
            return [DATE, _milliseconds(value)]
        return self.node(self._simpler(value), depth + 1)

    def _mapping(self, value: dict[Any, Any], depth: int) -> list[Any]:
        self._charge(KEY_COST * len(value))
        entries = [(self.node(key, depth), self.node(item, depth)) for key, item in value.items()]
        if not any(isinstance(key, list) for key, _ in entries):
            # As in JSON, a key that is a number or None becomes text, unless that would lose an entry.
            named = {key if isinstance(key, str) else json.dumps(key): item for key, item in entries}
            if len(named) == len(entries):
                return [OBJECT, *[part for entry in named.items() for part in entry]]
        return [MAP, *[part for entry in entries for part in entry]]

    def _simpler(self, value: Any) -> Any:
        """Converts a value of the standard library, numpy or pandas into one that is nearer to plain data."""
        if _is_missing(value):
            return None
        if is_instance(value, "numpy", "ndarray") or is_instance(value, "numpy", "generic"):
            self._require(value.size * VALUE_COST)
            # At a finer unit, numpy would give a date as a count of nanoseconds.
            unit = {"M": "datetime64[us]", "m": "timedelta64[us]"}.get(value.dtype.kind)
            return (value.astype(unit) if unit else value).tolist()
        if is_instance(value, "pandas", "DataFrame"):
            self._require(value.size * (KEY_COST + 2 * VALUE_COST))
            table = value.reset_index() if _has_labels(value) else value
            names = [" ".join(map(str, name)).strip() if isinstance(name, tuple) else name for name in table.columns]
            if len(set(names)) < len(names):
                raise TypeError("The DataFrame has two columns with one name.")
            columns = [self._items(column) for _, column in table.items()]
            return [dict(zip(names, row)) for row in zip(*columns)]
        if is_instance(value, "pandas", "Series") and _has_labels(value) and value.index.is_unique:
            return dict(zip(value.index.tolist(), self._items(value)))
        if any(is_instance(value, *name) for name in PANDAS_ARRAYS):
            return self._items(value)
        if is_instance(value, "datetime", "timedelta"):
            return value.total_seconds() * 1000
        if any(is_instance(value, *name) for name in AS_TEXT) or is_instance(value, "pathlib", "PurePath"):
            return str(value)
        if hasattr(type(value), "__dataclass_fields__"):
            return {field.name: getattr(value, field.name) for field in sys.modules["dataclasses"].fields(value)}
        raise TypeError(f"{type(value).__name__} is not data. Convert it to a number, a string, a list or a dict.")

    def _items(self, array: Any) -> list[Any]:
        self._require(len(array) * VALUE_COST)
        # In pandas, NaN marks a missing value.
        return [None if isinstance(item, float) and item != item else item for item in array.tolist()]


PANDAS_ARRAYS = [("pandas", "Series"), ("pandas", "Index"), ("pandas.api.extensions", "ExtensionArray")]
AS_TEXT = [("decimal", "Decimal"), ("uuid", "UUID"), ("datetime", "time"), ("pandas", "Period"), ("pandas", "Interval")]


def _is_missing(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    return any(value is getattr(pandas, name, None) for name in ("NA", "NaT"))


def _has_labels(table: Any) -> bool:
    """Whether the index holds data, and not only the rows' numbers."""
    return bool(table.index.name is not None or table.index.dtype.kind not in "iu")


def _milliseconds(value: Any) -> int:
    import datetime

    if not isinstance(value, datetime.datetime):
        value = datetime.datetime(value.year, value.month, value.day)
    if value.tzinfo is None:
        value = value.replace(tzinfo=datetime.timezone.utc)
    return round(float(value.timestamp()) * 1000)


def encode(value: object, max_bytes: int) -> tuple[bytes, bytes]:
    """Gives the text and the buffers of a value. Raises TypeError or TooLarge."""
    encoder = _Encoder(max_bytes)
    tree = encoder.node(value, 0)
    # A lone surrogate is written as an escape that JSON reads back.
    text = b"!" + json.dumps(tree, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "backslashreplace")
    buffers = b"".join(encoder.buffers)
    if len(text) + len(buffers) > max_bytes:
        raise TooLarge(max_bytes)
    return text, buffers


def pack(value: object, max_bytes: int) -> bytes:
    """Gives a value as the payload of a frame."""
    text, buffers = encode(value, max_bytes)
    return struct.pack(">II", len(text), len(buffers)) + text + buffers
