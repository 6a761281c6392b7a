"""Listing the methods, from their own declarations."""

import textwrap
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from chatbio.cli import options as opt
from chatbio.cli.terminal import group, say, write_json
from chatbio.model import DEFAULT_METHOD

if TYPE_CHECKING:
    from chatbio.methods.base import Setting

_WIDTH = 100

app = group()


@app.command()
def methods(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Only this method.")] = None,
    json: opt.JsonOption = False,
) -> None:
    """List each method with its settings."""
    from chatbio.methods import METHOD_NAMES, method_class

    kinds = [method_class(one) for one in ([name] if name else METHOD_NAMES)]
    if json:
        fields = "name", "title", "summary", "citation"
        write_json(
            [
                {field: getattr(kind, field) for field in fields}
                | {"settings": [vars(setting) | {"kind": setting.kind.__name__} for setting in kind.settings()]}
                for kind in kinds
            ]
        )
        return
    for kind in kinds:
        say(f"{kind.name}: {kind.title}{' (the default)' if kind.name == DEFAULT_METHOD else ''}")
        paragraph(kind.summary, 2)
        paragraph(kind.citation, 2)
        show_settings(kind.settings())
        say()


def show_settings(settings: Iterable["Setting"]) -> None:
    for setting in settings:
        say(f"  --set {setting.name}={'auto' if setting.default is None else setting.default}")
        paragraph(f"{setting.help.rstrip('.')}: {setting.expected}.", 6)


def paragraph(text: str, indent: int) -> None:
    say(textwrap.indent(textwrap.fill(text, _WIDTH - indent), " " * indent))
