"""Which policy made a run, and its limits."""

from collections.abc import Callable

from chatbio.decision import Policy
from chatbio.presentation.numbers import percent
from chatbio.results import POLICY_VERSION, Run

_RELEASES = {1: "0.1.0"}  # of the earlier policies
_PLAIN = "{:g}".format
_WRITERS_OWN = "at least this share of the writers' own texts"
_LIMITS: dict[str, tuple[str, Callable[[float], str]]] = {
    "most_copied": ("A text gets no ratio if more than this share of its words is copied from known texts", percent),
    "open_set_writers": ("It takes this many writers to test the method on outsiders", _PLAIN),
    "reference_distance": (
        "A group of reference writers is another community if its vocabulary is further than this from the candidates'",
        _PLAIN,
    ),
    "group_apart": ("So is a group whose vocabulary and manner together are further than this from theirs", _PLAIN),
    "lone_apart": ("The same for a lone candidate", _PLAIN),
    "doubtful_apart": ("The group's fit is doubtful if a lone candidate is further from it than this", _PLAIN),
    "doubtful_ratio": ("No ratio is then stronger than this, either way", _PLAIN),
    "fewest_trials": ("A ratio needs at least this many trials", _PLAIN),
    "most_cllr": ("Their Cllr must be no higher than this, even allowing for chance", _PLAIN),
    "foreign": ("A text gets no ratio if it is further from the known texts than this many times their spread", _PLAIN),
    "unusual": ("Its ratios are weakened if it is further than this many times their spread", _PLAIN),
    "remote": (f"They are also weakened unless {_WRITERS_OWN} are as unlike the other writers' texts", percent),
    "remote_by_subject": ("That share, in a case where subjects tell the writers apart", percent),
    "held_ratio": ("A weakened ratio is no stronger than this, for or against", _PLAIN),
    "least_ratio": ("Naming a candidate needs this ratio, and ruling them all out needs as much against each", _PLAIN),
    "least_odds": ("Naming also needs a ratio of this many times the number of other candidates", _PLAIN),
    "false_naming": ("No more than this share of outsiders' texts may resemble a candidate as strongly", percent),
    "false_naming_strict": ("That share, where subjects tell the writers apart or there are many candidates", percent),
    "subject_decides": (
        "Subjects tell the writers apart if the rarer words alone reach this share of the method's accuracy",
        percent,
    ),
    "many_candidates": ("This number of candidates, or more, counts as many", _PLAIN),
    "habit_allowance": (
        "Without the habit that counts most, up to this many times more outsiders may resemble a candidate as strongly",
        _PLAIN,
    ),
    "ratio_without_habit": ("Without that habit, the ratio must still be at least this", _PLAIN),
    "typical": (f"With too few writers to test outsiders, {_WRITERS_OWN} must show no stronger a likeness", percent),
    "as_own": (
        "Where the fit is doubtful, that distance times this is the share of the candidate's own texts that must show "
        "no stronger a likeness",
        _PLAIN,
    ),
    "rare": (
        f"In the tests for two writers, for a few lines and for the words, {_WRITERS_OWN} must do as badly",
        percent,
    ),
    "wording_behind": ("That share in the test for the words, where outsiders can be tested", percent),
    "least_known": ("A candidate is ruled out only if they have this share of the usual amount of known text", percent),
    "second_account": (
        "A reference writer may be a candidate's second account if they are more alike than this",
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
