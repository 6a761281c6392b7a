"""Adding the writers of attached populations to a case's own material."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from chatbio.fitness.checks import FEW_KNOWN_WORDS, POPULATION
from chatbio.model import Draw, Material, Message, Population, Role, Taken, Writer, WriterFit
from chatbio.populations.records import Pool, unpack_messages
from chatbio.populations.second_accounts import second_accounts
from chatbio.populations.shortlist import WritersWanted, ranked
from chatbio.progress import Progress
from chatbio.text.words import count_words

SHORTLIST = 60  # a population of no more goes whole
_TELLING = 30  # characters, from which two people do not type the same message by chance
_SHARED = 0.3  # of a writer's telling messages


class Attachment(NamedTuple):
    number: int
    population: Population
    pool: Pool
    for_others: bool


def pseudonym(attachment: int, member: int, writers: int) -> str:
    """Without a word in it, as the words of writers' names are masked in every text."""
    return f"P-{attachment}-{member:0{len(str(writers))}}"


def with_populations(material: Material, attachments: Sequence[Attachment], progress: Progress) -> Material:
    kind = WritersWanted.of(material)
    held = {text for writer in material.writers for text in _telling(writer.messages)}
    places = max(POPULATION, SHORTLIST - sum(_can_serve(writer, kind) for writer in material.writers))
    draws, everyone = [], list[tuple[Writer, WriterFit]]()
    for attachment, part in progress.each(attachments):
        drawn = list(_drawn(attachment, kind, places, held, {w.name for w in material.writers}, part.part(0, 0.6)))
        chosen = [writer for writer, fit in drawn if fit.taken is Taken.CHOSEN]
        twins = second_accounts(material.writers, chosen, part.part(0.6, 1))
        drawn = [
            (w, replace(fit, taken=Taken.SECOND_ACCOUNT, candidate=twins[w.name]) if w.name in twins else fit)
            for w, fit in drawn
        ]
        draws.append(Draw(attachment.population, tuple(fit for _, fit in drawn), attachment.for_others))
        everyone += drawn
    return replace(
        material,
        writers=(*material.writers, *(writer for writer, fit in everyone if fit.taken is Taken.CHOSEN)),
        draws=tuple(draws),
        wider=tuple(writer for writer, fit in everyone if fit.taken is Taken.COUNTED),
    )


def _drawn(
    attachment: Attachment, kind: WritersWanted, places: int, held: set[str], names: set[str], progress: Progress
) -> Iterator[tuple[Writer, WriterFit]]:
    """The most fitting first. Their messages are added to those that are `held`."""
    number, population, pool, _ = attachment
    texts = {member.number: data for member, data in zip(pool.members, pool.texts, strict=False)}
    for one, _ in progress.each(ranked(pool.members, kind)):
        name = pseudonym(number, one.member.number, population.writers)
        while name in names:
            name += "′"
        messages = _of_genres(unpack_messages(texts.get(one.member.number, b""), f"{number}/"), kind)
        telling = _telling(messages)
        if len(telling & held) > max(2, _SHARED * len(telling)):
            taken = Taken.HELD
        elif places > 0 or population.writers <= SHORTLIST:
            taken, places = Taken.CHOSEN, places - 1
        else:
            taken = Taken.COUNTED if one.same_genre and one.same_lines else Taken.UNFIT
        held |= telling
        genres = tuple(sorted(sample.genre for sample in one.member.samples if sample.genre))
        fit = WriterFit(name, taken, one.member.words, genres, one.same_genre, one.same_lines, one.likeness)
        yield Writer(name, messages, Role.REFERENCE, population=population.name), fit


def _can_serve(writer: Writer, kind: WritersWanted) -> bool:
    """Whether one of the case's own people takes a place that a population's writer would have had."""
    if writer.role is not Role.REFERENCE:
        return False
    genres = kind.genres
    return count_words(" ".join([m.text for m in writer.messages if m.genre in genres])) >= FEW_KNOWN_WORDS


def _of_genres(messages: tuple[Message, ...], kind: WritersWanted) -> tuple[Message, ...]:
    """Without the genres that are neither known nor questioned, unless the writer has no other."""
    wanted = kind.genres | kind.questioned_genres
    if "" in kind.genres or not any(message.genre in kind.genres for message in messages):
        return messages
    return tuple([message for message in messages if message.genre in wanted])


def _telling(messages: Sequence[Message]) -> set[str]:
    return {message.text for message in messages if len(message.text) >= _TELLING}
