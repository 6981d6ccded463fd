"""JSON of any length, parsed a piece at a time.

As Python objects a table of short numbers takes fifty times its text, and no other thread runs while they are made.
So a long array stays as compact text, and gives its items in batches.
"""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import numpy as np
from pydantic_core import from_json, to_json

from coarsefit.core import memory
from coarsefit.data.content import Content

PIECE_BYTES = 2**18
OBJECT_BYTES = 25  # of Python objects, for a byte of JSON, at worst
_DEEPEST = 200  # as in pydantic's parser
_SPACE = rb"[ \t\r\n]*+"
_BLANK = re.compile(_SPACE)
_NESTED = {
    b"[]": re.compile(rb"%s()(?=[\[{])" % _SPACE),
    b"{}": re.compile(rb'%s("(?:[^"\\]++|\\.)*+")%s:%s(?=[\[{])' % (_SPACE, _SPACE, _SPACE)),
}
_MARKS = bytes(byte in b'[]{},"' for byte in range(256))
_DEPTH_CHANGE = np.array([(byte in b"[{") - (byte in b"]}") for byte in range(256)], np.int8)


class LongArray:
    def __init__(self) -> None:
        self.pieces: list[bytes | list[Any]] = []
        self._length = 0

    def extend(self, items: list[Any], are_long: bool = False) -> None:
        if items:
            self.pieces.append(items if are_long else to_json(items))
            self._length += len(items)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Any]:
        return chain.from_iterable(batches(self))


class LongObject(dict[str, Any]):
    """Its members may be long."""


Array = list[Any] | LongArray
ARRAYS = (list, LongArray)


def batches(array: Array) -> Iterator[list[Any]]:
    for piece in array.pieces if isinstance(array, LongArray) else [array]:
        yield from_json(piece) if isinstance(piece, bytes) else piece


def parse_json(content: Content) -> Any:
    """What `from_json` gives or raises, but that long arrays and objects are of the types above."""
    start = _after_blanks(content, 0)
    if len(content) <= PIECE_BYTES or content[start : start + 1] not in (b"[", b"{"):
        return from_json(content[:])
    memory.need("json", 2 * len(content))
    document, end = _Parser(content).container(start, 0)
    if (end := _after_blanks(content, end)) < len(content):
        raise _fault(content, "trailing characters", end)
    return document


def compact(value: Any) -> Iterator[bytes]:
    """What `to_json` would give for the whole, in pieces."""
    if not _any_long([value]):
        yield to_json(value)
        return
    is_array = isinstance(value, LongArray)
    yield b"[" if is_array else b"{"
    for number, member in enumerate(_items(value) if is_array else _members(value)):
        yield b"," if number else b""
        yield from member
    yield b"]" if is_array else b"}"


def _items(array: LongArray) -> Iterator[Iterator[bytes]]:
    for piece in array.pieces:
        yield from [iter([piece[1:-1]])] if isinstance(piece, bytes) else map(compact, piece)


def _members(whole: LongObject) -> Iterator[Iterator[bytes]]:
    pairs = iter(whole.items())
    while some := dict(islice(pairs, 10_000)):
        if _any_long(list(some.values())):
            yield from (chain([to_json(key), b":"], compact(value)) for key, value in some.items())
        else:
            yield iter([to_json(some)[1:-1]])


def _any_long(values: list[Any]) -> bool:
    return not {LongArray, LongObject}.isdisjoint(map(type, values))


class _Parser:
    def __init__(self, content: Content) -> None:
        self._content = content
        self._in_objects = 0  # the bytes of text that stay as Python objects

    def container(self, start: int, depth: int) -> tuple[Any, int]:
        """The array or object that opens here, and the place after it."""
        content, at, size = self._content, start + 1, PIECE_BYTES
        if depth >= _DEEPEST:
            raise _fault(content, "recursion limit exceeded", start)
        brackets = b"[]" if content[start:at] == b"[" else b"{}"
        whole = LongArray() if brackets == b"[]" else LongObject()
        while True:
            memory.need("json objects", OBJECT_BYTES * (self._in_objects + size))
            cut = _last_boundary(content[at : at + size])
            if cut is not None:
                members, end = self._piece(at, at + cut, brackets), at + cut
                if not members and (at > start + 1 or content[end : end + 1] == b","):
                    raise _fault(content, "expected value", end)
                self._in_objects += cut if brackets == b"{}" else 0
            elif nested := _NESTED[brackets].match(content, at):
                value, end = self.container(nested.end(), depth + 1)
                members, end = {from_json(nested[1]): value} if nested[1] else [value], _after_blanks(content, end)
            elif at + size < len(content):  # a long string, or much white space
                size *= 2
                continue
            else:
                raise _fault(content, "EOF while parsing", len(content) - 1)
            whole.extend(members, are_long=cut is None) if isinstance(whole, LongArray) else whole.update(members)
            if (delimiter := content[end : end + 1]) == brackets[1:]:
                return whole, end + 1
            if delimiter != b",":
                raise _fault(content, f"expected `,` or `{brackets[1:].decode()}`", end)
            at, size = end + 1, PIECE_BYTES

    def _piece(self, start: int, stop: int, brackets: bytes) -> Any:
        piece = brackets[:1] + self._content[start:stop] + brackets[1:]
        try:
            return from_json(piece)
        except ValueError as error:
            cause, _, place = str(error).rpartition(" at line ")
            line, column = map(int, place.split(" column "))
            before = sum(len(each) + 1 for each in piece.split(b"\n", line)[: line - 1])
            raise _fault(self._content, cause, start + before + column - 2) from None


def _last_boundary(text: bytes) -> int | None:
    """In members of a container: the place of its closing bracket, or else of the last comma between them."""
    if b"\\" in text:
        text = text.replace(b"\\\\", b"__").replace(b'\\"', b"__")
    places = np.flatnonzero(np.frombuffer(text.translate(_MARKS), np.bool_))
    marks = np.frombuffer(text, np.uint8)[places]
    outside_strings = ~np.logical_xor.accumulate(marks == ord('"'))
    depths = np.cumsum(_DEPTH_CHANGE[marks] * outside_strings, dtype=np.int32)
    if (closed := depths < 0).any():
        return int(places[closed.argmax()])
    commas = places[(marks == ord(",")) & outside_strings & (depths == 0)]
    return int(commas[-1]) if len(commas) else None


def _after_blanks(content: Content, at: int) -> int:
    blanks = _BLANK.match(content, at)
    return blanks.end() if blanks else at


def _fault(content: Content, cause: str, at: int) -> ValueError:
    before = content[:at]
    line, column = before.count(b"\n") + 1, at - before.rfind(b"\n")
    return ValueError(f"{cause} at line {line} column {column}")
