"""A small client of the Hardwall daemon's HTTP API. Copy it into your app; it needs only httpx."""

from __future__ import annotations

import base64
import inspect
import time
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Callable, TypeVar, get_origin, get_type_hints
from urllib.parse import quote

import httpx

Json = dict[str, Any]
Function = TypeVar("Function", bound=Callable[..., Any])

ATTEMPTS = 3
JSON_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", list: "array", dict: "object"}


class HardwallError(Exception):
    """The daemon refused a request. A program's own failure is not raised: it is in the result."""

    def __init__(self, status: int, error: Json) -> None:
        super().__init__(error["message"])
        self.status = status
        self.code: str = error["code"]
        self.retryable: bool = error["retryable"]


@dataclass(frozen=True)
class Result:
    status: str
    value: Any
    error: Json | None
    logs: list[str]
    #: The whole answer, which for a command has `stdout`, `stderr` and `exitCode`.
    fields: Json


def to_json(value: Any) -> Any:
    if isinstance(value, bytes):
        return {"$type": "bytes", "base64": base64.b64encode(value).decode()}
    if isinstance(value, (list, tuple)):
        return [to_json(item) for item in value]
    if not isinstance(value, dict):
        return value
    fields = {key: to_json(item) for key, item in value.items()}
    return {"$type": "object", "fields": fields} if "$type" in fields else fields


def from_json(node: Any) -> Any:
    """Gives bytes for bytes and None for undefined. Other values that JSON lacks keep their `$type`."""
    if isinstance(node, list):
        return [from_json(item) for item in node]
    if not isinstance(node, dict):
        return node
    kind = node.get("$type")
    if kind == "bytes":
        return base64.b64decode(node["base64"])
    if kind == "undefined":
        return None
    return {key: from_json(item) for key, item in (node["fields"] if kind == "object" else node).items()}


def describe(function: Callable[..., Any]) -> Json:
    """A tool takes one object, whose properties are the function's parameters."""
    parameters = inspect.signature(function).parameters
    hints = {name: get_origin(hint) or hint for name, hint in get_type_hints(function).items()}
    kinds = {name: JSON_TYPES.get(hints.get(name, object)) for name in parameters}
    schema = {
        "type": "object",
        "properties": {name: {"type": kind} if kind else {} for name, kind in kinds.items()},
        "required": [name for name, parameter in parameters.items() if parameter.default is parameter.empty],
        "additionalProperties": False,
    }
    return {"description": inspect.getdoc(function) or "", "input": schema}


def check(response: httpx.Response) -> httpx.Response:
    if not response.is_success and response.headers.get("content-type") == "application/json":
        response.read()
        raise HardwallError(response.status_code, response.json()["error"])
    return response.raise_for_status()


class Hardwall:
    """Options are the API's own, by their names in docs/http.md."""

    def __init__(self, url: str, api_key: str) -> None:
        # A program may run for as long as its limits allow, so reading has no timeout.
        timeout = httpx.Timeout(30, read=None)
        self.http = httpx.Client(base_url=url, headers={"Authorization": f"Bearer {api_key}"}, timeout=timeout)
        self.tools: dict[str, Callable[..., Any]] = {}

    def close(self) -> None:
        self.http.close()

    def tool(self, function: Function) -> Function:
        """Lets programs call this function. It runs in this process."""
        self.tools[function.__name__] = function
        return function

    def run(self, code: str, **options: Any) -> Result:
        return self.perform("/v1/run", {"code": code, **options})

    @contextmanager
    def context(self, **options: Any) -> Iterator[Context]:
        with self._session("/v1/contexts", options) as path:
            yield Context(self, path)

    @contextmanager
    def workspace(self, **options: Any) -> Iterator[Workspace]:
        with self._session("/v1/workspaces", options) as path:
            yield Workspace(self, path)

    def perform(self, path: str, body: Json) -> Result:
        """Starts a program, and answers its calls until it ends."""
        tools = {name: describe(function) for name, function in self.tools.items()}
        answer = self._post(path, {**to_json(body), "tools": tools})
        logs = answer.get("logs", [])
        while answer["status"] == "paused":
            answers = {call["id"]: self._answer(call) for call in answer["pending"]}
            answer = self._post(f"/v1/runs/{answer['runId']}/resume", {"answers": answers})
            logs += answer.get("logs", [])
        fields = from_json(answer)
        return Result(fields["status"], fields.get("value"), fields.get("error"), [log["text"] for log in logs], fields)

    def _answer(self, call: Json) -> Json:
        if call["needs"] != "result":
            return {"error": "The daemon stopped during this call, so its outcome is unknown."}
        try:
            return {"value": to_json(self.tools[call["name"]](**from_json(call["args"][0])))}
        except Exception as error:
            # The program can catch this, and so can read the message.
            return {"error": {"name": type(error).__name__, "message": str(error)}}

    def _post(self, path: str, body: Json) -> Json:
        """Each attempt has the same key, so the daemon performs the request only once."""
        headers = {"Idempotency-Key": str(uuid.uuid4())}
        attempt = 0
        while True:
            try:
                answer: Json = check(self.http.post(path, json=body, headers=headers)).json()
                return answer
            except (httpx.TransportError, HardwallError) as error:
                attempt += 1
                if attempt == ATTEMPTS or (isinstance(error, HardwallError) and not error.retryable):
                    raise
                time.sleep(attempt)

    @contextmanager
    def _session(self, collection: str, options: Json) -> Iterator[str]:
        path = f"{collection}/{self._post(collection, to_json(options))['id']}"
        try:
            yield path
        finally:
            response = self.http.delete(path)
            # A session that was idle for too long has ended already.
            if response.status_code != 404:
                check(response)


@dataclass(frozen=True)
class Context:
    """Variables last from one cell to the next."""

    client: Hardwall
    path: str

    def run(self, code: str, **options: Any) -> Result:
        return self.client.perform(f"{self.path}/run", {"code": code, **options})


@dataclass(frozen=True)
class Workspace:
    """Files last from one command to the next."""

    client: Hardwall
    path: str

    def exec(self, **request: Any) -> Result:
        return self.client.perform(f"{self.path}/exec", request)

    def write(self, name: str, content: bytes | Iterable[bytes]) -> None:
        check(self.client.http.put(self._file(name), content=content))

    def read(self, name: str) -> Iterator[bytes]:
        with self.client.http.stream("GET", self._file(name)) as response:
            yield from check(response).iter_bytes()

    def _file(self, name: str) -> str:
        # Slashes are escaped too, so that a name with `..` in it cannot lead to another route.
        return f"{self.path}/files/{quote(name, safe='')}"
