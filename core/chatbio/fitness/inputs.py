"""Material and requests that a script made, checked and put in the form that a case would give them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, datetime, time
from numbers import Integral

from chatbio.errors import MaterialError, SettingError
from chatbio.model import LARGEST_SEED, Material, Message, Question, Request, Role, VerbalScale, Writer
from chatbio.set_aside import Uncomposed


def checked_material(material: Material) -> Material:
    writers = tuple(map(_writer, material.writers))
    questioned = tuple(replace(text, messages=_messages(text.name, text.messages)) for text in material.questioned)
    _require_names("writer", [writer.name for writer in writers])
    _require_names("questioned text", [text.name for text in questioned])
    if not isinstance(material.language or "", str):
        raise SettingError(f"Give the language as a code, such as “en”, and not {material.language!r}.")
    return replace(material, writers=writers, questioned=questioned)


def checked_request(request: Request) -> Request:
    if request.question not in list(Question):
        raise SettingError(f"There is no question “{request.question}”. The questions are {', '.join(Question)}.")
    if not request.methods:
        raise SettingError("No method is chosen. Choose at least one.")
    if not isinstance(request.seed, Integral) or not 0 <= request.seed <= LARGEST_SEED:
        raise SettingError(f"The seed must be a whole number from 0 to {LARGEST_SEED:,}, not {request.seed!r}.")
    if not isinstance(request.closed_set, str):
        raise SettingError("A closed set takes the reason why one of the candidates must be the writer, in words.")
    if not isinstance(request.scale, VerbalScale):
        raise SettingError(f"The scale must be a VerbalScale, not {request.scale!r}.")
    restored = (request.restored,) if isinstance(request.restored, str) else request.restored or ()
    for key in restored:
        if str(key).partition(":")[0].strip().casefold() not in list(Uncomposed):
            raise SettingError(f"“{key}” is nothing that is set aside. The kinds are {', '.join(Uncomposed)}.")
    return replace(
        request,
        question=Question(request.question),
        seed=int(request.seed),
        closed_set=request.closed_set.strip(),
        words=str(request.words or ""),
        restored=tuple(restored),
    )


def _require_names(kind: str, names: Sequence[object]) -> None:
    """Evidence is traced to its writer or text by name."""
    for name in names:
        if not isinstance(name, str) or not name.strip():
            raise MaterialError(f"Every {kind} needs a name in words, and one has {name!r}.")
    for name, count in Counter(names).items():
        if count > 1:
            raise MaterialError(
                f"{count} {kind}s are named “{name}”. Give each its own name or, if they are one, join their messages."
            )


def _writer(writer: Writer) -> Writer:
    if writer.role not in list(Role):
        raise MaterialError(f"“{writer.name}” has the role “{writer.role}”. The roles are {', '.join(Role)}.")
    return replace(writer, messages=_messages(writer.name, writer.messages), role=Role(writer.role))


def _messages(name: str, messages: Iterable[object]) -> tuple[Message, ...]:
    if isinstance(messages, str | Message):
        messages = [messages]
    return tuple(
        [
            m  # as a case gives them, which may be millions
            if type(m) is Message and type(m.text) is str and (m.time is None or _is_clock_time(m.time))
            else _message(m, f"Message {number:,} of “{name}”")
            for number, m in enumerate(messages, 1)
        ]
    )


def _is_clock_time(when: object) -> bool:
    return type(when) is datetime and when.tzinfo is None


def _message(message: object, which: str) -> Message:
    if isinstance(message, str):
        return Message(str(message))
    if not isinstance(message, Message):
        raise MaterialError(f"{which} is of type {type(message).__name__}. Give a string, or a Message.")
    if not isinstance(message.text, str):
        raise MaterialError(
            f"{which} has a text of type {type(message.text).__name__}. Give a string, or leave it out."
        )
    return message._replace(text=str(message.text), time=_on_the_clock(message.time, which))


def _on_the_clock(when: object, which: str) -> datetime | None:
    """A time with a zone counts as what the clock showed there, since days are the writer's own."""
    if when is None or when != when:  # a table's missing value is unequal to itself
        return None
    if isinstance(when, datetime):
        return datetime.combine(when.date(), when.time())
    if isinstance(when, date):
        return datetime.combine(when, time())
    raise MaterialError(f"{which} has the time {when!r}. Give a datetime or a date, or None.")
