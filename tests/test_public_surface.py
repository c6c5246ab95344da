"""Programs are written against these names, so a later version may add to them but never take one away."""

import dataclasses
import inspect
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

import pytest

import aforesaid
from aforesaid.cli.app import COMMANDS

PINNED = (Path(__file__).parent / "public_surface.txt").read_text(encoding="utf-8").splitlines()


def parameters(name, function):
    """A line for each, so that a new keyword changes no line."""
    yield name
    for position, one in enumerate(
        p for p in inspect.signature(function).parameters.values() if p.name != "self"
    ):
        place = "keyword" if one.kind is one.KEYWORD_ONLY else position
        yield f"{name}({one.name}) {place} {'required' if one.default is one.empty else 'optional'}"


def python():
    for name in aforesaid.__all__:
        thing = getattr(aforesaid, name)
        if not inspect.isclass(thing):
            yield from parameters(name, thing)
            continue
        yield name
        fields = (
            [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
        )
        for member in sorted({*fields, *vars(thing)}):
            if not member.startswith("_"):
                value = getattr(thing, member, None)
                yield from (
                    parameters(f"{name}.{member}", value)
                    if inspect.isroutine(value) and callable(value)
                    else [f"{name}.{member}"]
                )


def flags():
    for command in COMMANDS:
        parser = ArgumentParser(add_help=False)
        import_module(f"aforesaid.cli.{command}").configure(parser)
        for action in parser._actions:
            for flag in action.option_strings or [action.metavar]:
                yield from (f"{command} {flag} {choice}".strip() for choice in action.choices or [""])


def routes():
    pytest.importorskip("fastapi", reason="needs the serve extra")
    from aforesaid.integrations.server.app import create_app

    description = create_app(aforesaid.load()).openapi()
    for path, methods in description["paths"].items():
        for method, route in methods.items():
            yield f"{method} {path}"
            yield from (f"{method} {path}?{one['name']}" for one in route.get("parameters", ()))
    for name, schema in description["components"]["schemas"].items():
        yield from (f"{name} {field}" for field in schema["properties"] if name.endswith("Body"))


def frameworks():
    for library in ("langchain_core", "llama_index.core", "ray.data", "spacy"):
        pytest.importorskip(library, reason="needs every framework's extra")
    from aforesaid.integrations import langchain, llamaindex, ray, spacy

    yield from parameters("ray.BatchResolver", ray.BatchResolver)
    yield from parameters("spacy.make_component", spacy.make_component)
    for name, module in (("langchain", langchain), ("llamaindex", llamaindex)):
        yield from (
            f"{name}.AforesaidTransformer({field})" for field in module.AforesaidTransformer.model_fields
        )


@pytest.mark.parametrize("part", [python, flags, routes, frameworks])
def test_the_surface_is_the_pinned_one(part):
    prefix = f"{part.__name__}: "
    assert {prefix + line for line in part()} == {line for line in PINNED if line.startswith(prefix)}
