"""What programs put into the plain text of a mail, known by its form in any language."""

import re
from collections.abc import Iterator

from chatbio.importers.records import Reason, Span

_RULE = r"_{30,200}\n"
_UNRULED_LINE = r"(?:(?!_{30}).*\n)"
# Each with a piece that it must hold, which is far quicker to look for.
_INSERTIONS = (
    ("[cid:", Reason.PLACEHOLDER, r"\[cid:[^\]\s]{1,200}\]"),
    ("[image: ", Reason.PLACEHOLDER, r"\[image: [^\]]{1,200}\]"),
    ("\ufffc", Reason.PLACEHOLDER, "\ufffc"),  # where Apple Mail shows a picture
    ("<", Reason.MARKUP, r"<(?<=\S<)(?:mailto:|tel:|https?://)[^<>\s]{1,2000}>"),  # Outlook: a link's address
    ("-----BEGIN PGP", Reason.BOILERPLATE, r"^-----BEGIN PGP SIGNED MESSAGE-----\n(?:Hash: .*\n)*"),
    ("-----END PGP", Reason.SIGNATURE, r"^-----BEGIN PGP (?!SIGNED).*\n(?:(?!-----).*\n)*+-----END PGP .*"),
    (" next part ", Reason.BOILERPLATE, r"^-{14} next part -{14}$(?s:.*)"),  # a list archive's note of an attachment
    ("listinfo", Reason.BOILERPLATE, rf"^{_RULE}{_UNRULED_LINE}{{1,4}}.*/listinfo/\S+$"),
    (" mailing list -- ", Reason.BOILERPLATE, rf"^{_RULE}.* mailing list -- .*(?:\n.+){{0,4}}"),
    (
        "://teams.",
        Reason.BOILERPLATE,
        rf"^{_RULE}\s*.*Microsoft Teams.*\n(?:.*\n){{0,40}}?_{{60,200}}$",
    ),
)
_PATTERNS = [(sign, reason, re.compile(form, re.MULTILINE)) for sign, reason, form in _INSERTIONS]


def insertions(text: str) -> Iterator[Span]:
    for sign, reason, pattern in _PATTERNS:
        if sign in text:
            yield from (Span(*match.span(), reason) for match in pattern.finditer(text))
