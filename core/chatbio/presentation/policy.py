"""Which policy made a run, and its limits."""

from collections.abc import Callable

from chatbio.decision import Policy
from chatbio.presentation.numbers import percent
from chatbio.results import POLICY_VERSION, Run

_RELEASES = {1: "0.1.0"}  # of the earlier policies
_PLAIN = "{:g}".format
_LIMITS: dict[str, tuple[str, Callable[[float], str]]] = {
    "most_copied": ("A text gets no ratio if more than this share of its words is copied from known texts", percent),
    "open_set_writers": ("It takes this many writers to test the method on outsiders", _PLAIN),
    "reference_distance": (
        "Reference writers count as another community if their vocabulary differs from the candidates' by more than "
        "this (about 0 is usual within one community)",
        _PLAIN,
    ),
    "group_apart": ("They also do if their vocabulary and manner together differ by more than this", _PLAIN),
    "lone_apart": ("With a lone candidate, their vocabulary and manner together must differ by more than this", _PLAIN),
    "doubtful_apart": ("It is doubtful whether they fit a lone candidate if that difference is more than this", _PLAIN),
    "doubtful_ratio": ("Where their fit is doubtful, no ratio is stronger than this, for or against", _PLAIN),
    "fewest_trials": ("A ratio needs at least this many trials", _PLAIN),
    "most_cllr": (
        "The mark for the ratios in those trials (Cllr) must be no higher than this, even after allowing for luck",
        _PLAIN,
    ),
    "foreign": (
        "A text gets no ratio if it differs from the known texts by more than this many times their ordinary variation",
        _PLAIN,
    ),
    "unusual": ("Its ratios are weakened if it differs by more than this many times that variation", _PLAIN),
    "remote": (
        "They are also weakened if the text is unusually far from all but the most similar writer: at least this "
        "share of known passages must be as far",
        percent,
    ),
    "remote_by_subject": (
        "In a case where subjects tell the writers apart, at least this share must be as far",
        percent,
    ),
    "held_ratio": ("A weakened ratio is no stronger than this, for or against", _PLAIN),
    "least_ratio": (
        "To name a candidate, the ratio must be at least this; to rule them all out, it must be as strong against each",
        _PLAIN,
    ),
    "least_odds": (
        "To name a candidate, the ratio must also be this many times the number of other candidates",
        _PLAIN,
    ),
    "false_naming": (
        "No more than this share of outsiders' texts may resemble a candidate as strongly as the questioned text does",
        percent,
    ),
    "false_naming_strict": (
        "Where subjects tell the writers apart, or there are many candidates, no more than this share may do so",
        percent,
    ),
    "subject_decides": (
        "Subjects tell the writers apart if the rarer words alone reach this share of the method's accuracy",
        percent,
    ),
    "many_candidates": ("This number of candidates, or more, counts as many", _PLAIN),
    "habit_allowance": (
        "When the habit that counts most is left out, the share of outsiders' texts that resemble a candidate as "
        "strongly may grow to this many times what it was",
        _PLAIN,
    ),
    "ratio_without_habit": ("Without that habit, the ratio must still be at least this", _PLAIN),
    "typical": (
        "With too few writers to test outsiders, the likeness must be as strong as in at least this share of known "
        "passages",
        percent,
    ),
    "as_own": (
        "Where the reference writers' fit is doubtful, the likeness must be as strong as in a share of the "
        "candidate's own passages. That share is their difference from the candidate, multiplied by this",
        _PLAIN,
    ),
    "rare": (
        "A text fails the test for two writers, for a few lines or for the words unless at least this share of known "
        "passages do as badly in it",
        percent,
    ),
    "wording_behind": ("Where outsiders can be tested, the test for the words needs this share instead", percent),
    "least_known": ("A candidate is ruled out only if they have this share of the usual amount of known text", percent),
    "second_account": (
        "A reference writer may be a candidate under another name if their texts resemble each other by more than "
        "this share of how much each person's texts resemble their own",
        percent,
    ),
}


def policy_name(version: int) -> str:
    return f"policy {version} (ChatBio {_RELEASES[version]})" if version in _RELEASES else f"policy {version}"


def policy_note(run: Run) -> str:
    """Empty for a run that this release would decide in the same way."""
    if run.policy_version == POLICY_VERSION:
        return ""
    return (
        f"This run was made under {policy_name(run.policy_version)}, and keeps the outcome that it had. A policy is "
        f"the set of rules that decide a finding. This release has {policy_name(POLICY_VERSION)}, which may give "
        "another outcome."
    )


def policy_change(run: Run) -> str:
    """For someone who repeats the run. Empty where the policy is the same."""
    if run.policy_version == POLICY_VERSION:
        return ""
    return (
        f"The policy has changed: the run was made under {policy_name(run.policy_version)}, and repeated under "
        f"{policy_name(POLICY_VERSION)}. A difference may come from that alone, and is no sign of tampering."
    )


def limits(policy: Policy) -> list[tuple[str, str]]:
    """Each limit of the rule, as what it limits and its value."""
    return [(words, number(getattr(policy, name))) for name, (words, number) in _LIMITS.items()]
