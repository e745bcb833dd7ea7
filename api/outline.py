"""An OpenAPI description, laid out for a page that needs no script."""

import re
from itertools import groupby
from typing import Any, NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString

Json = dict[str, Any]


class Part(NamedTuple):
    name: str
    kind: str
    # The name of the shape that it holds, to link to.
    shape: str
    meaning: str
    required: bool = False


def described(schema: Json) -> SafeString:
    return SafeString(re.sub("`(.+?)`", r"<code>\1</code>", escape(schema.get("description", ""))))


def kind_of(schema: Json) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return " or ".join(map(kind_of, schema["anyOf"]))
    if "enum" in schema:
        return " or ".join(f'"{each}"' for each in schema["enum"])
    if "items" in schema:
        return f"list of {kind_of(schema['items'])}"
    return str(schema.get("format") or schema.get("type", "any"))


def part(name: str, schema: Json, shapes: Json, required: bool = False) -> Part:
    kind = kind_of(schema)
    shape = next((word for word in kind.split() if word in shapes), "")
    return Part(name, kind, shape, described(schema), required)


def operation(path: str, method: str, said: Json, shapes: Json) -> Json:
    takes = [
        part(each["name"], each["schema"], shapes, each["required"])
        for each in said["parameters"]
        if each["in"] != "path"
    ]
    bodies = {"body": said.get("requestBody"), "reply": said["responses"][200]}
    takes += [
        part(name, body["content"]["application/json"]["schema"], shapes)
        for name, body in bodies.items()
        if body
    ]
    heading = {"path": path, "method": method.upper(), "description": described(said)}
    return said | heading | {"parts": takes}


def needed(shape: Json) -> list[str]:
    """Of a shape that is sent, which alone refuses other names. A reply always has all its own."""
    return shape.get("required", []) if shape.get("additionalProperties") is False else []


def of(schema: Json) -> Json:
    shapes = schema["components"]["schemas"]
    operations = [
        operation(path, method, said, shapes)
        for path, methods in schema["paths"].items()
        for method, said in methods.items()
    ]
    return {
        "info": schema["info"],
        "groups": [(tag, [*each]) for tag, each in groupby(operations, lambda op: op["tags"][0])],
        "shapes": [
            (
                name,
                described(shape),
                [
                    part(key, each, shapes, key in needed(shape))
                    for key, each in shape["properties"].items()
                ],
            )
            for name, shape in sorted(shapes.items())
            if "properties" in shape and name not in ("Window", "Repeatable")
        ],
    }
