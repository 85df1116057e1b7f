"""Enough of the Protocol Buffers wire format to read an ONNX file, where no library installs."""

from collections import defaultdict

_VARINT, _FIXED64, _BYTES, _FIXED32 = 0, 1, 2, 5
_MAX_VARINT_BITS = 70
_MAX_FIELDS = 1000
"""Our messages have a dozen fields. The limit keeps the refusal of a strange file quick."""


class WireError(ValueError):
    """The bytes are not a message."""


class CutShortError(WireError):
    """The bytes end in the middle of a field."""


class Message:
    """The fields of one message, by number."""

    def __init__(self, data: bytes) -> None:
        self._integers: defaultdict[int, list[int]] = defaultdict(list)
        self._blobs: defaultdict[int, list[bytes]] = defaultdict(list)
        position = 0
        for _ in range(_MAX_FIELDS):
            if position == len(data):
                return
            position = self._read_field(data, position)
        raise WireError("too many fields")

    def integers(self, field: int) -> list[int]:
        """Return every value of an unpacked integer field."""
        return self._integers[field]

    def blob(self, field: int) -> bytes:
        """Return a field of bytes, empty if it is absent."""
        return self._blobs[field][-1] if self._blobs[field] else b""

    def text(self, field: int) -> str:
        """Return a string field, empty if it is absent."""
        return self.blob(field).decode(errors="replace")

    def texts(self, field: int) -> tuple[str, ...]:
        """Return every value of a repeated string field."""
        return tuple(blob.decode(errors="replace") for blob in self._blobs[field])

    def messages(self, field: int) -> list[Message]:
        """Return every value of a message field."""
        return [Message(blob) for blob in self._blobs[field]]

    def _read_field(self, data: bytes, position: int) -> int:
        key, position = _varint(data, position)
        field, kind = divmod(key, 8)
        if field == 0 or kind not in (_VARINT, _FIXED64, _BYTES, _FIXED32):
            raise WireError(f"field {field} of type {kind}")
        if kind == _VARINT:
            value, position = _varint(data, position)
            self._integers[field].append(value)
            return position
        if kind == _BYTES:
            size, position = _varint(data, position)
        else:
            size = 8 if kind == _FIXED64 else 4
        if position + size > len(data):
            raise CutShortError
        self._blobs[field].append(data[position : position + size])
        return position + size


def _varint(data: bytes, position: int) -> tuple[int, int]:
    value = 0
    for shift in range(0, _MAX_VARINT_BITS, 7):
        if position == len(data):
            raise CutShortError
        byte = data[position]
        position += 1
        value |= (byte & 0x7F) << shift
        if byte < 0x80:
            return value, position
    raise WireError("an integer that does not end")
