"""Listing the methods, from their own declarations."""

import textwrap
from typing import Annotated

import typer

from chatbio.cli import options as opt
from chatbio.cli.terminal import group, say, write_json
from chatbio.model import DEFAULT_METHOD

_WIDTH = 100

app = group()


@app.command()
def methods(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Only this method.")] = None,
    json: opt.Json = False,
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
        _paragraph(kind.summary, 2)
        _paragraph(kind.citation, 2)
        for setting in kind.settings():
            say(f"  --set {setting.name}={'auto' if setting.default is None else setting.default}")
            _paragraph(f"{setting.help.rstrip('.')}: {setting.expected}.", 6)
        say()


def _paragraph(text: str, indent: int) -> None:
    say(textwrap.indent(textwrap.fill(text, _WIDTH - indent), " " * indent))
