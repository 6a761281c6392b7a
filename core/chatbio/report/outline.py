"""The parts of a report, the sections that the expert writes in each, and their order."""

from typing import NamedTuple

from chatbio.store.types import ReportLayout

ANNEXES = "annexes"  # stands in the order where the body ends
OWN = "own-"  # begins the key of a part that the expert added


class Part(NamedTuple):
    key: str
    title: str


class Section(NamedTuple):
    key: str
    title: str
    help: str
    part: str = ""  # none for the head of the first page


PARTS = (
    Part("instructions", "Instructions"),
    Part("question", "The question"),
    Part("summary", "Summary"),
    Part("facts", "Facts and assumptions"),
    Part("material", "The material"),
    Part("habits", "Habits of writing"),
    Part("findings", "Findings"),
    Part("opinion", "Opinion"),
    Part("limitations", "Limitations"),
    Part("examiner", "The examiner"),
    Part("declaration", "Declaration"),
    Part(ANNEXES, "Annexes"),
    Part("texts", "Questioned texts"),
    Part("variables", "The habits in detail"),
    Part("results", "Results in detail"),
    Part("features", "Features for and against"),
    Part("method", "Method"),
    Part("decision", "How each finding was decided"),
    Part("validation", "Validation on this case"),
    Part("corpora", "Validation on public corpora"),
    Part("exhibits", "Exhibits"),
    Part("preparation", "Preparation of the material"),
    Part("code", "Compliance with the code"),
    Part("review", "The review"),
    Part("studies", "Studies"),
    Part("map", "Map and tree"),
    Part("glossary", "Glossary"),
    Part("runs", "All runs"),
    Part("log", "Audit log"),
    Part("tables", "Full tables"),
)

WORDS_ONLY = ("letterhead", "heading", "first_proposition", "second_proposition")  # no room for a live item
_SIGNED = "Check the wording against the rules in force. You sign it by hand."
_OF_FINDINGS = "Say how probable the findings are, never how probable it is that someone is the writer."
SECTIONS = (
    Section("letterhead", "Letterhead", "Your laboratory's name and address, at the head of the first page."),
    Section("heading", "Title", "One line, such as “Expert report on authorship”."),
    Section("instructions", "Instructions", "Added to those in the case's details.", "instructions"),
    Section("question", "The question", "What you were asked, in your own words.", "question"),
    Section("first_proposition", "Proposition", "Such as that the accused wrote the messages.", "question"),
    Section("second_proposition", "Alternative", "The proposition that you weighed against it.", "question"),
    Section("summary", "Summary", "Your opinion in brief. If you write none, your opinion stands here.", "summary"),
    Section("facts", "Facts supplied", "What you were told about the case, and by whom.", "facts"),
    Section("own_knowledge", "Facts within own knowledge", "Which of the facts you know for yourself.", "facts"),
    Section("assumptions", "Assumptions", "What you took as given, such as a closed list of writers.", "facts"),
    Section("material", "The material", "Your account of the texts, before the tables.", "material"),
    Section("population", "Choice of population", "Why the other writers stand for whoever else wrote.", "material"),
    Section("habits", "Habits of writing", "Your reading of the table of habits, with examples.", "habits"),
    Section("findings", "Findings", "Your own account, before the finding for each text.", "findings"),
    Section("opinion", "Opinion", f"In your own words. {_OF_FINDINGS}", "opinion"),
    Section("limitations", "Further limitations", "Added to those that the report always lists.", "limitations"),
    Section("range", "Range of opinion", "Where experts differ, and the reasons for your view.", "limitations"),
    Section("expertise", "Area of expertise", "What you are expert in, and any question outside it.", "examiner"),
    Section("qualifications", "Qualifications", "Your qualifications, experience and accreditation.", "examiner"),
    Section(
        "assistants",
        "Assistants",
        "On whose work or word you rely, their qualifications and experience, and that they knew those matters "
        "personally.",
        "examiner",
    ),
    Section("conflicts", "Conflicts of interest", "Any interest in the case, or that there is none.", "examiner"),
    Section(
        "credibility",
        "Matters to disclose",
        "Anything that could detract from your credibility, such as a judge's criticism, or that there is nothing.",
        "examiner",
    ),
    Section("publications", "Publications", "What you have published in the last ten years.", "examiner"),
    Section("testimony", "Previous testimony", "Where you have testified in the last four years.", "examiner"),
    Section("compensation", "Compensation", "What you are paid for this work.", "examiner"),
    Section("declaration", "Declaration", _SIGNED, "declaration"),
    Section("prosecution", "Declaration for the prosecution", "Printed if you tick that option.", "declaration"),
    Section("truth", "Statement of truth", _SIGNED, "declaration"),
    Section("method", "Method", "Your own account of how you worked, before that of the software.", "method"),
    Section("literature", "Further literature", "What you rely on besides the methods' own sources.", "method"),
    Section("code", "Code of practice", "The code for your discipline, such as the regulator's.", "code"),
    Section("departures", "Departures from the code", "Each respect in which you did not comply, or none.", "code"),
    Section("mitigation", "Action taken", "What you did to lessen the risk of error from each departure.", "code"),
)


def arranged(layout: ReportLayout) -> list[Part]:
    """Every part, in the expert's order and under their titles. One that it lacks follows its usual neighbour."""
    titles = dict(PARTS) | layout.titles
    keys = [key for key in dict.fromkeys(layout.order) if key in titles]
    for place, part in enumerate(PARTS):
        if part.key not in keys:
            keys.insert(keys.index(PARTS[place - 1].key) + 1 if place else 0, part.key)
    for key in sorted(titles.keys() - keys):  # the expert's own, where a template has replaced the order
        keys.insert(keys.index("opinion"), key)
    keys.sort(key=lambda key: key == "tables")  # it gathers from all the others
    return [Part(key, titles[key]) for key in keys]


def sections_of(part: Part) -> list[Section]:
    if part.key.startswith(OWN):
        return [Section(part.key, part.title, "A part of your own.", part.key)]
    return [section for section in SECTIONS if section.part == part.key]


def all_sections(layout: ReportLayout) -> list[Section]:
    return [section for part in (Part("", ""), *arranged(layout)) for section in sections_of(part)]
