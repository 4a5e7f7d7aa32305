"""The schema as a file, and as a page. Swagger UI and ReDoc need a looser CSP than ours."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from config.api.formats import Json
from config.api.schema import FAILURES, openapi

_WORDS = {"integer": "whole number", "string": "text", "boolean": "true or false"}
_LONGEST_DEFAULT = 30


class Word(NamedTuple):
    text: str
    is_shape: bool = False


class Row(NamedTuple):
    name: str
    kind: list[Word]
    note: str


@require_safe
def schema_file(request: HttpRequest) -> HttpResponse:
    return JsonResponse(openapi())


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    document = openapi()
    groups: dict[str, list[Json]] = {}
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            groups.setdefault(operation["tags"][0], []).append(_call(method, path, operation))
    shapes = [
        {"name": name, "about": shape.get("description", ""), "rows": _fields(shape)}
        for name, shape in document["components"]["schemas"].items()
    ]
    context = {"groups": groups.items(), "shapes": shapes, "failures": FAILURES.items()}
    return render(request, "api/reference.html", context)


def _call(method: str, path: str, operation: Json) -> Json:
    rows = [
        Row(
            given["name"],
            _kind(given["schema"]),
            given.get("description", f"In the {given['in']}."),
        )
        for given in operation["parameters"]
        if given["in"] != "path"
    ]
    if body := operation.get("requestBody"):
        rows.append(Row("Body", _content(body), "" if body["required"] else "Optional."))
    status, answer = next(iter(operation["responses"].items()))
    rows.append(Row(f"Answer {status}", _content(answer), ""))
    return operation | {"method": method.upper(), "path": path, "rows": rows}


def _content(message: Json) -> list[Word]:
    content = message.get("content")
    return _kind(content["application/json"]["schema"]) if content else [Word("nothing")]


def _fields(shape: Json) -> list[Row]:
    if "properties" not in shape:
        return [Row("Value", _kind(shape), "")]
    return [
        Row(name, _kind(field), _note(field, name in shape.get("required", ())))
        for name, field in shape["properties"].items()
    ]


def _note(field: Json, is_required: bool) -> str:
    if is_required:
        return ""
    default = json.dumps(field.get("default"))
    is_telling = default != "null" and len(default) <= _LONGEST_DEFAULT
    return f"Default: {default}" if is_telling else "Optional."


def _kind(shape: Json) -> list[Word]:
    return list(_words(shape))


def _words(shape: Json) -> Iterator[Word]:
    if "$ref" in shape:
        yield Word(shape["$ref"].rpartition("/")[2], is_shape=True)
    elif parts := shape.get("anyOf") or shape.get("allOf"):
        for index, part in enumerate(parts):
            if index:
                yield Word(" or " if "anyOf" in shape else ", together with ")
            yield from _words(part)
    elif "const" in shape or "enum" in shape:
        yield Word(" or ".join(map(json.dumps, shape.get("enum") or [shape["const"]])))
    elif "items" in shape:
        yield from (Word("list of "), *_words(shape["items"]))
    elif isinstance(shape.get("additionalProperties"), dict):
        yield from (Word("by name, "), *_words(shape["additionalProperties"]))
    elif shape.get("format") == "uuid":
        yield Word("id")
    else:
        kind: str = shape.get("type", "anything")
        yield Word(_WORDS.get(kind, kind))
