"""How state is written into checkpoints."""

import copy
import gc
import importlib
import pkgutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from pydantic import BaseModel

from quorum import schemas
from quorum.errors import StorageError

_COMPRESSED = "+zlib"
_WORTH_COMPRESSING = 512


@contextmanager
def _without_collecting() -> Iterator[None]:
    """A large class is 100,000 objects with no cycles. Searching them for some takes longer than loading."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class _Compressing(JsonPlusSerializer):
    """Each checkpoint repeats the whole state, most of which is the names of classes and fields."""

    def dumps_typed(self, obj: Any) -> tuple[str, bytes]:
        with _without_collecting():
            kind, data = super().dumps_typed(obj)
        return (
            (kind + _COMPRESSED, zlib.compress(data, 3)) if len(data) > _WORTH_COMPRESSING else (kind, data)
        )

    def loads_typed(self, data: tuple[str, bytes]) -> Any:
        kind, body = data
        try:
            if kind.endswith(_COMPRESSED):
                kind, body = kind.removesuffix(_COMPRESSED), zlib.decompress(body)
            with _without_collecting():
                return super().loads_typed((kind, body))
        except (zlib.error, ValueError, NotImplementedError) as error:
            raise StorageError(
                "The store is damaged: a checkpoint of this run cannot be read. Other runs may still open."
            ) from error


def serializer(*more: type) -> JsonPlusSerializer:
    """Loads the classes in `quorum.schemas` and those in `more`, and no other that a checkpoint may name."""
    return _Compressing(allowed_msgpack_modules=(*_stored_classes(), *more))


def with_our_classes(checkpointer: BaseCheckpointSaver[Any]) -> BaseCheckpointSaver[Any]:
    """A copy of a caller's saver that loads our classes with no warning. Its own serialiser is kept."""
    serde = checkpointer.serde
    if type(serde) is JsonPlusSerializer and serde._allowed_msgpack_modules is True:  # the default
        checkpointer = copy.copy(checkpointer)
        checkpointer.serde = serializer()
        return checkpointer
    return checkpointer.with_allowlist([(kind.__module__, kind.__name__) for kind in _stored_classes()])


@cache
def _stored_classes() -> tuple[type, ...]:
    modules = [
        importlib.import_module(f"{schemas.__name__}.{found.name}")
        for found in pkgutil.iter_modules(schemas.__path__)
    ]
    return tuple(
        member
        for module in modules
        for member in vars(module).values()
        if isinstance(member, type) and issubclass(member, BaseModel) and member.__module__ == module.__name__
    )
