"""What each limit of the policy earns.

    python tests/benchmarks/policy.py RECORDS [LIMIT=VALUE ...]

RECORDS is the folder that conditions.py filled. Each limit is moved to a laxer and a stricter value while the others
stay, and every text is decided again. Given limits, it shows each condition's figures under those instead.
"""

import sys
from dataclasses import replace
from statistics import fmean

from conditions import figures, kept, show

from chatbio.decision import POLICY

LAXER_AND_STRICTER = {
    "fewest_trials": (5, 20),
    "most_cllr": (1.5, 0.8),
    "foreign": (100, 5),
    "unusual": (7, 3),
    "remote": (0, 0.05),
    "remote_by_subject": (0.01, 0.15),
    "least_ratio": (3, 20),
    "least_odds": (0, 10),
    "false_naming": (0.05, 0.01),
    "subject_decides": (2, 0.5),
    "many_candidates": (9999, 5),
    "false_naming_strict": (0.02, 0.003),
    "habit_allowance": (100, 1),
    "ratio_without_habit": (0, 10),
    "typical": (0, 0.3),
    "as_own": (0, 1),
    "rare": (0, 0.08),
    "wording_behind": (0.02, 0.13),
    "least_known": (0, 0.6),
    "second_account": (9, 0.3),
}
SUMMED = ("named right", "outsider excluded", "named wrong", "outsider named", "excluded")


def summary(records, policy):
    """Each figure's mean over the groups of texts, and the worst group's for the errors."""
    groups = [group for found in records.values() for group in figures(found, policy).values()]
    values = {name: [group[name] for group in groups if name in group] for name in SUMMED}
    return [f"{fmean(own):.3f}" + f" ({max(own):.2f})" * (at > 1) for at, own in enumerate(values.values())]


def main(folder, *changes):
    records = kept(folder)
    if changes:
        policy = replace(POLICY, **{name: float(value) for name, value in (change.split("=") for change in changes)})
        for name, found in records.items():
            show(name, figures(found, policy))
        return
    print("| limit | value |", " | ".join(SUMMED), "|")
    print("| the policy | |", " | ".join(summary(records, POLICY)), "|")
    for name, values in LAXER_AND_STRICTER.items():
        for value in values:
            print(f"| {name} | {value} |", " | ".join(summary(records, replace(POLICY, **{name: value}))), "|")


if __name__ == "__main__":
    main(*sys.argv[1:])
