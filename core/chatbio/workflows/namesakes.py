"""Telling the analyst what became of senders who share a name."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from chatbio.model import Material, Role
from chatbio.store import Case
from chatbio.store.namesakes import name_key
from chatbio.text.plural import listed


def namesake_notes(case: Case, exhibits: Sequence[int]) -> list[str]:
    """One for each set of exhibits, so that two copies of a large group do not fill the screen."""
    groups = defaultdict(list)
    for each in case.writers.namesakes(exhibits):
        groups[each.pooled, each.exhibits].append(f"“{each.name}”")
    files = {info.number: info.name for info in case.exhibits.all()} if groups else {}
    notes = []
    for (pooled, numbers), names in groups.items():
        who, where = listed(names, len(names)), listed([files[number] for number in numbers])
        if pooled:
            notes.append(
                f"{who} in {where}: taken to be the same person in each, by the name alone. If that is wrong, "
                "import the files into a case with --apart."
            )
        else:
            notes.append(
                f"{who} in {where}: kept as different people, since the exhibits or an earlier decision set them "
                "apart. If that is wrong, merge them in a case."
            )
    return notes


def pooled_candidates(case: Case, material: Material, labels: Mapping[str, str]) -> dict[str, tuple[int, ...]]:
    """For each candidate, the exhibits of their known text that agree on a name, but on no number or account.

    `labels` has the name behind each blind label.
    """
    pooled: dict[str, set[int]] = defaultdict(set)
    for each in case.writers.namesakes([info.number for info in case.exhibits.all()]):
        if each.pooled:
            pooled[each.name].update(each.exhibits)
    found = {}
    for writer in material.writers:
        names = {name_key(name) for name in (labels.get(writer.name, writer.name), *writer.aliases)}
        if writer.role is Role.CANDIDATE and (shared := names & pooled.keys()):
            exhibits = {message.exhibit for message in writer.messages}
            doubted = exhibits.intersection(number for name in shared for number in pooled[name])
            if len(doubted) > 1:
                found[writer.name] = tuple(sorted(doubted))
    return found
