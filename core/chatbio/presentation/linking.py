"""Account linking in words."""

from chatbio.presentation.measures import NOT_CHANCES
from chatbio.presentation.numbers import percent
from chatbio.results import Link, Linking
from chatbio.text.plural import counted, listed


def sentence(linking: Linking) -> str:
    if linking.threshold is None:
        return "The result is inconclusive: when it was tested on these accounts, the method linked none reliably."
    linked = sum(link.linked for link in linking.links)
    if not linked:
        return (
            "No two senders' accounts are alike enough in their writing to be linked, which does not show that all "
            "have different writers."
        )
    pairs = "1 pair of accounts is" if linked == 1 else f"{linked:,} pairs of accounts are"
    return f"{pairs} as alike as two parts of one account usually are. That is worth following up, but is not proof."


def headline(linking: Linking) -> str:
    if linking.threshold is None:
        return "Inconclusive"
    linked = sum(link.linked for link in linking.links)
    return f"{counted(linked, 'pair')} of accounts linked" if linked else "No accounts linked"


def cautions(linking: Linking) -> tuple[str, ...]:
    said = []
    if any(link.linked for link in linking.links):
        said.append("Two people who write about the same things can be linked by mistake.")
    if linking.left_out:
        said.append(
            "These questioned texts were not compared, as they are too short or are copies of known text: "
            f"{listed(linking.left_out)}. Ask instead who wrote each, or whether they are by one hand."
        )
    return tuple(said)


def verdict(link: Link) -> str:
    return "linked" if link.linked else "not linked"


def listed_links(linking: Linking, top: int | None) -> list[Link]:
    """Every linked pair, and those of the first `top` that are not."""
    return [link for rank, link in enumerate(linking.links) if link.linked or top is None or rank < top]


def reliability(linking: Linking) -> str:
    if not (linking.found and linking.false_links):
        return "No error rate could be measured on this material."
    return (
        "The method was tested by cutting each account's messages in two. It linked the halves again for "
        f"{percent(linking.found.value)} of the accounts. Of the links that it made in those tests, "
        f"{percent(linking.false_links.value)} joined different accounts. With other people that mistake might be "
        f"commoner: the tests do not rule out {percent(linking.false_links.high)} of the links. {NOT_CHANCES}"
    )
