"""Puts what the Python package and the server do as JSON, for the recorder and for the test."""

import dataclasses
import http.client
import inspect
import json
import subprocess
import sys
import typing
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import quandary


def face(name: str) -> dict[str, Any]:
    """What a caller can rely on in one of the package's names."""
    thing = getattr(quandary, name)
    found: dict[str, Any] = {"exported": name in quandary.__all__, "callable": callable(thing)}
    if typing.is_typeddict(thing):
        found["keys"] = sorted(thing.__required_keys__)
    elif inspect.isclass(thing) and issubclass(thing, Exception):
        found["bases"] = [base.__name__ for base in thing.__mro__]
    elif callable(thing):
        parameters = inspect.signature(thing).parameters.values()
        found["parameters"] = {it.name: _parameter(at, it) for at, it in enumerate(parameters)}
        found["required"] = [it.name for it in parameters if _is_required(it)]
    return found


def _is_required(parameter: inspect.Parameter) -> bool:
    gathers = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    return parameter.default is parameter.empty and not gathers


def _parameter(position: int, parameter: inspect.Parameter) -> dict[str, Any]:
    found: dict[str, Any] = {"kind": parameter.kind.name}
    if parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD):
        found["position"] = position
    if parameter.default is not parameter.empty:
        found["default"] = repr(parameter.default)
    return found


def call(expression: str) -> Any:
    """What an expression gives or raises. A field that is None is left out, as in a reply."""
    try:
        return _plain(eval(expression, {**vars(quandary), "Path": Path}))
    except quandary.QuandaryError as error:
        return _plain(error)


def _plain(value: Any) -> Any:
    if dataclasses.is_dataclass(value) or isinstance(value, Exception):
        fields = {name: field for name, field in vars(value).items() if field is not None}
        return {"class": type(value).__name__, **_plain(fields)}
    if isinstance(value, dict):
        return {name: _plain(field) for name, field in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, bytes):
        return {"bytes": value.hex()}
    return value


@contextmanager
def server() -> Iterator[str]:
    """Starts the package's server, and gives its host and port."""
    command = [sys.executable, "-m", "quandary", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().split("/")[2]
        finally:
            process.kill()


def fetch(address: str, method: str, path: str, body: str | None) -> dict[str, Any]:
    connection = http.client.HTTPConnection(address, timeout=60)
    connection.request(method, path, body and body.encode())
    response = connection.getresponse()
    media = response.headers.get_content_type()
    text = response.read().decode()
    connection.close()
    content = json.loads(text) if media == "application/json" else text
    return {"code": response.status, "media": media, "content": content}
