"""Reads the values that the host sends, which are in either form of its codec."""

from __future__ import annotations

import array
import datetime
import json
import struct

from . import encoding as tags

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.timezone.utc)
# Any other kind of buffer arrives as bytes.
ARRAY_CODES = {
    "Int8Array": "b",
    "Int16Array": "h",
    "Uint16Array": "H",
    "Int32Array": "i",
    "Uint32Array": "I",
    "BigInt64Array": "q",
    "BigUint64Array": "Q",
    "Float32Array": "f",
    "Float64Array": "d",
}


def _hashable(key: Any) -> Any:
    if isinstance(key, (list, dict, set)):
        return tuple(_hashable(part) for part in (key.items() if isinstance(key, dict) else key))
    return tuple(map(_hashable, key)) if isinstance(key, tuple) else key


class _Decoder:
    def __init__(self, buffers: memoryview) -> None:
        self._buffers = buffers
        # The codec numbers objects in the order that it meets them, so that a reference can name one.
        self._objects: list[Any] = []

    def value(self, node: Any) -> Any:
        if not isinstance(node, list):
            return node
        tag, *parts = node
        if tag == tags.UNDEFINED:
            return None
        if tag == tags.NUMBER:
            return float(parts[0])
        if tag == tags.BIGINT:
            return int(parts[0], 16)
        if tag == tags.REFERENCE:
            return self._objects[parts[0]]
        number = len(self._objects)
        result: Any = [] if tag in (tags.ARRAY, tags.SPARSE_ARRAY) else set() if tag == tags.SET else {}
        self._objects.append(result)
        if tag == tags.ARRAY:
            result.extend(map(self.value, parts))
        elif tag == tags.SET:
            result.update(_hashable(self.value(part)) for part in parts)
        elif tag in (tags.OBJECT, tags.MAP):
            result.update(self._entries(parts))
        elif tag == tags.SPARSE_ARRAY:
            items = self._entries(parts[1:])
            result.extend(items.get(str(index)) for index in range(parts[0]))
        elif tag == tags.ERROR:
            fields = {key: self.value(item) for key, item in zip(parts[3::3], parts[5::3])}
            result.update(fields, name=parts[0], message=parts[1])
        else:
            self._objects[number] = self._leaf(tag, parts)
        return self._objects[number]

    def _entries(self, parts: list[Any]) -> dict[Any, Any]:
        values = [self.value(part) for part in parts]
        return dict(zip(map(_hashable, values[::2]), values[1::2]))

    def _leaf(self, tag: int, parts: list[Any]) -> Any:
        if tag == tags.BYTES:
            data, self._buffers = bytes(self._buffers[: parts[1]]), self._buffers[parts[1] :]
            if parts[0] == "Float16Array":
                return list(struct.unpack(f"{len(data) // 2}e", data))
            return array.array(ARRAY_CODES[parts[0]], data).tolist() if parts[0] in ARRAY_CODES else data
        value = self.value(parts[0])
        if tag == tags.DATE:
            return EPOCH + datetime.timedelta(milliseconds=value) if value == value else None
        return value


def unpack(payload: bytearray) -> list[Any]:
    """Gives each value in a frame's payload."""
    values = []
    rest = memoryview(payload)
    while rest:
        text_length, buffers_length = struct.unpack_from(">II", rest)
        text, rest = str(rest[8 : 8 + text_length], "utf-8"), rest[8 + text_length :]
        buffers, rest = rest[:buffers_length], rest[buffers_length:]
        values.append(_Decoder(buffers).value(json.loads(text[1:])) if text[0] == "!" else json.loads(text))
    return values
