"""Rolling attribution in words. It places changes of style, and names no writer."""

from chatbio.presentation.numbers import named
from chatbio.results import Timeline, WriterChange
from chatbio.text.plural import counted, listed

RELIABILITY = (
    "How often a change of writer is missed, or reported where there is none, was not measured on this case's texts. "
    "The result only shows where to read closely, and has no likelihood ratio."
)


def sentence(timeline: Timeline) -> str:
    if not timeline.tested:
        return (
            f"Whether the writer changes within {named(timeline.text)} could not be tested. That needs a text of about "
            "700 characters, and twice as much known text. For a shorter one, ask “Who wrote it?”, which also looks "
            "for a second writer."
        )
    if not timeline.changes:
        return f"No change of writer was found in {named(timeline.text)}, which does not show that it has one writer."
    places = listed([f"{change.line + 1:,}" for change in timeline.changes])
    return (
        f"The style of {named(timeline.text)} changes at about line{'s' if len(timeline.changes) > 1 else ''} {places}."
    )


def headline(timeline: Timeline) -> str:
    if not timeline.tested:
        return "Too short to test"
    return f"{counted(len(timeline.changes), 'change')} of style" if timeline.changes else "No change found"


def cautions(timeline: Timeline) -> list[str]:
    if not timeline.changes:
        return []
    return [
        "A change of style may come from a change of writer, but also of subject, reader, mood or device.",
        "Being the most similar does not show that someone wrote a passage.",
    ]


def sides(change: WriterChange) -> tuple[str, str]:
    """Who is most similar before the change, and after it."""
    other = "a reference writer"
    return change.before or other, change.after or other
