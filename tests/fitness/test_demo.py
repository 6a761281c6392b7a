import tomllib
from collections import Counter
from importlib.resources import files

from chatbio.decision import Criterion
from chatbio.model import MethodChoice, Request
from chatbio.store import Case
from chatbio.workflows import runs
from chatbio.workflows.demo import load_demo

DEMO = files("chatbio_resources") / "demo"


def senders(name):
    lines = (DEMO / name).read_text("utf-8").splitlines()
    return Counter(line.partition(" - ")[2].partition(": ")[0] for line in lines)


def test_the_demo_is_fiction_with_six_members_and_an_outsider():
    case = tomllib.loads((DEMO / "case.toml").read_text("utf-8"))
    members = senders(case["known"][0])
    assert "fiction" in case["title"]
    assert len(members) == 6
    assert members.total() >= 700
    assert [text["writer"] in members for text in case["questioned"]] == [True, False]
    assert [len(senders(text["file"])) for text in case["questioned"]] == [1, 1]


def test_no_single_message_of_the_outsider_gets_the_support_that_one_habit_could_not_give_them_together():
    with Case.in_memory() as case:
        load_demo(case)
        run = case.runs.get(runs.run(case, Request(methods=(MethodChoice("fusion"),))))
    members, outsiders = run.results[0].by_message
    assert any(finding.failed(Criterion.TOGETHER) for finding in outsiders)
    assert max(finding.ratios[0].max() for finding in outsiders) < 1 < max(f.ratios[0].max() for f in members)
