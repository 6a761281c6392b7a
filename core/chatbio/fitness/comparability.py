"""The comparability table, and whether anything but the writer sets the texts apart."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import cache, partial

from chatbio.decision import POLICY
from chatbio.model import Message, Role
from chatbio.results import Check, CheckCode, Level, Profile
from chatbio.text.corpus import HOLE
from chatbio.text.words import count_words, script

Kinds = tuple[str, ...]

SCRIPT_NAMES = {"Cjk": "Chinese or Japanese", "Hiragana": "Chinese or Japanese", "Katakana": "Chinese or Japanese"}
FEW_WORDS = 20  # too few to tell a script by
LONG_AGO = timedelta(days=2 * 365)


def profile(name: str, role: Role | None, messages: Sequence[Message]) -> Profile:
    times = [message.time for message in messages if message.time]
    sources = {(m.thread, m.exhibit, m.genre, m.retyped): m for m in messages}.values()
    scripts: Counter[str] = Counter()
    for character, count in Counter(_sample(messages, 10, 60)).items():
        scripts[_script_name(character)] += count
    del scripts[""]
    return Profile(
        name,
        role,
        len(messages),
        count_words(" ".join([message.text for message in messages]).replace(HOLE, "")),
        min(times, default=None),
        max(times, default=None),
        len({m.thread for m in sources if m.thread}),
        tuple(sorted({m.genre for m in sources if m.genre})),
        max(scripts, key=scripts.__getitem__, default=""),
        tuple(sorted({m.exhibit for m in sources if m.exhibit})),
        any(m.retyped for m in sources),
    )


@cache
def _script_name(character: str) -> str:
    return SCRIPT_NAMES.get(script(character), script(character))


def _sample(messages: Sequence[Message], count: int, length: int) -> str:
    """About `count` times `length` characters from all over the messages."""
    chosen = messages[:: max(len(messages) // count, 1)]
    return " ".join(message.text[: count * length // len(chosen)] for message in chosen)


def compare(known: Sequence[Profile], asked: Sequence[Profile], bridged: bool) -> list[Check]:
    """The checks of genre, script and period. Where the trials cross the genres, that has a check of its own."""
    candidates = [profile for profile in known if profile.role is Role.CANDIDATE]
    genre = [] if bridged else _sharing("genre", known, asked, genres)
    return [*genre, *_sharing("script", known, asked, scripts), *_period(candidates, asked)]


def genres(profile: Profile) -> Kinds:
    return profile.genres


def scripts(profile: Profile) -> Kinds:
    return (profile.script,) if profile.script and (profile.role or profile.words >= FEW_WORDS) else ()


def sharers(known: Sequence[Profile], kind: Kinds, kinds: Callable[[Profile], Kinds]) -> tuple[int, tuple[str, ...]]:
    """How many writers have known text of a kind, or none if no candidate has, and the candidates who lack it.

    What is not stated matches anything.
    """
    lacking = [p for p in known if kind and kinds(p) and set(kind).isdisjoint(kinds(p))]
    candidates = tuple(p.name for p in lacking if p.role is Role.CANDIDATE)
    any_has = len(candidates) < sum(p.role is Role.CANDIDATE for p in known)
    return (len(known) - len(lacking)) * any_has, candidates


def _sharing(
    aspect: str, known: Sequence[Profile], asked: Sequence[Profile], kinds: Callable[[Profile], Kinds]
) -> list[Check]:
    texts = defaultdict(list)
    for text in asked:
        if kinds(text):
            texts[kinds(text)].append(text.name)
    checks = []
    for kind, names in texts.items():
        count, lacking = sharers(known, kind, kinds)
        values: dict[str, int | float | str] = {"aspect": aspect, "kind": ", ".join(kind)}
        warning = partial(Check, level=Level.WARNING, texts=tuple(names), values=values)
        if not count:
            checks.append(warning(CheckCode.KIND_UNKNOWN))
        elif count < POLICY.rivals_of_a_kind(len(known)):
            have = tuple(p.name for p in known if not set(kinds(p) or kind).isdisjoint(kind))
            checks.append(warning(CheckCode.KIND_DECIDES, writers=have))
        elif lacking:
            checks.append(warning(CheckCode.KIND_LACKING, writers=lacking))
    if texts and not checks:
        checks.append(Check(CheckCode.KIND_SHARED, Level.FINE, values={"aspect": aspect}))
    return checks


def _period(candidates: Sequence[Profile], asked: Sequence[Profile]) -> list[Check]:
    dated = [(p.name, p.first, p.last) for p in candidates if p.first and p.last]
    spans = [(p.first, p.last) for p in asked if p.first and p.last]
    if not dated or not spans:
        return [Check(CheckCode.UNDATED, Level.NOTE)] if asked else []
    earliest_end, latest_start = min(last for _, last in spans), max(first for first, _ in spans)
    far = [name for name, first, last in dated if max(latest_start - last, first - earliest_end) > LONG_AGO]
    code, level = (CheckCode.OTHER_PERIOD, Level.WARNING) if far else (CheckCode.SAME_PERIOD, Level.FINE)
    return [Check(code, level, tuple(far), values={"years": LONG_AGO.days // 365})]
