"""The variables that are the same in every language: capitals, punctuation, emoticons, laughter and numbers.

A rule is a regular expression with a group for each variant. It begins with a sign, which is quick to scan for, and
looks back from there; a run of signs is tried at its first only, or a long one would take for ever.
Every line has a line break before and after it.
"""

from dataclasses import dataclass
from functools import cached_property

import regex

from chatbio.habits.types import FormKind, Variable, VariableKind, Variant
from chatbio.text.corpus import HOLE

_LETTER = r"[\p{L}\p{M}]"
_EMOJI = r"\p{Extended_Pictographic}(?<![\x00-\u25ff])"
_FACE = r"(?<![\w:;=])[:;=]['’]?-?[)(DPpOo/*|]+|\^[_.]?\^|<3+|-[_.]+-"
_APART = r"(?![\p{L}\p{N}])"
_BLANK = rf"[ \t\r{HOLE}]*"
_MONEY = "[£$€₺₹¥]"


@dataclass(frozen=True)
class Rule:
    key: str
    name: str
    kind: VariableKind
    frame: str  # the expression, with {} where the variants stand as alternatives
    variants: dict[str, str]  # each has one group, which is what the concordance shows
    keyboard: bool = False
    of_words: bool = False  # it is tried on each whole word, in lower case

    @cached_property
    def pattern(self) -> "regex.Pattern[str]":
        return regex.compile(self.frame.replace("{}", "|".join(self.variants.values())))

    @property
    def variable(self) -> Variable:
        variants = tuple(Variant(name, FormKind.RULE, (f"{self.key}/{name}",)) for name in self.variants)
        return Variable(self.key, self.name, self.kind, variants, keyboard=self.keyboard)


_CASES = {"capital": r"(\p{Lu})(?!\p{Lu})", "small letter": r"(\p{Ll})"}
_ALL = (
    Rule("first letter", "First letter of a line", VariableKind.CAPITALS, r"\n[ \t]*(?:{})", _CASES, True),
    Rule(
        "sentence",
        "First letter after a sentence",
        VariableKind.CAPITALS,
        rf"[.?!](?<={_LETTER}{{3}}.) +(?:{{}})",
        _CASES,
        True,
    ),
    Rule(
        "i", "I or i", VariableKind.CAPITALS, r"(?:{})(?<=[\s(].)(?=[ ,?!]|['’]\p{L})", {"I": "(I)", "i": "(i)"}, True
    ),
    Rule(
        "ending",
        "How a line ends",
        VariableKind.PUNCTUATION,
        rf"\n(?<=(?:{{}}){_BLANK}\n)",
        {
            "emoticon or emoji": rf"({_FACE}|{_EMOJI}[\ufe0f\p{{Emoji_Modifier}}]?)",
            "row of dots": r"(\.{2,}|…|。{2,})",
            "full stop": r"([.。।۔])",
            "exclamation mark": r"([!！]+)",
            "no mark": r"([\p{L}\p{M}\p{N}]{1,20})",
        },
    ),
    Rule(
        "before question",
        "Space before ? and !",
        VariableKind.PUNCTUATION,
        rf"[?!](?![\p{{L}}\p{{N}}=])(?<={_LETTER}(?:{{}}))",
        {"no space": "([?!])", "space": r"([ \u00a0\u202f]+[?!])"},
        True,
    ),
    Rule(
        "comma",
        "Spaces at a comma",
        VariableKind.PUNCTUATION,
        rf",(?<=(?=(?:{{}}){_LETTER}) ?,)",
        {"a, b": rf"(?<={_LETTER})(, +)", "a,b": rf"(?<={_LETTER})(,)", "a , b": "( , )", "a ,b": "( ,)"},
    ),
    Rule(
        "after sentence",
        "Spaces after a sentence",
        VariableKind.PUNCTUATION,
        rf"(?:{{}})(?={_LETTER})(?<={_LETTER}{{3}}[.?!] *)",
        {"one space": "([.?!] )", "two or more": "([.?!]  +)", "no space": r"([?!]|\.(?=\p{Lu}\p{Ll}))"},
    ),
    Rule(
        "dots",
        "Length of a row of dots",
        VariableKind.PUNCTUATION,
        "{}",
        {"four or more": r"(\.\.\.\.+)", "...": r"(\.\.\.)", "..": r"(\.\.)(?![/\d])", "… (one sign)": "(…+)"},
        True,
    ),
    Rule(
        "after dots",
        "Spaces at a row of dots",
        VariableKind.PUNCTUATION,
        rf"\.\.(?<!\.\.\.)(?<=(?=(?:{{}}){_LETTER})(?<={_LETTER}) ?\.\.)",
        {"a... b": r"(\.+ +)", "a...b": r"(\.+)", "a ... b": r"( \.+ +)", "a ...b": r"( \.+)"},
    ),
    Rule(
        "question marks",
        "Question marks",
        VariableKind.PUNCTUATION,
        rf"[?!](?<![?!].)(?<=(?=(?:{{}}){_APART}).)",
        {"?!": r"((?:\?++!|!++\?)[?!]*+)", "???": r"(\?\?\?++)", "??": r"(\?\?)", "?": r"(\?)"},
    ),
    Rule(
        "exclamation marks",
        "Exclamation marks",
        VariableKind.PUNCTUATION,
        r"!(?<![?!].)(?<=(?=(?:{})(?![\p{L}\p{N}?!=])).)",
        {"!!!": "(!!!++)", "!!": "(!!)", "!": "(!)(?!!)"},
    ),
    Rule(
        "dash",
        "Kind of dash",
        VariableKind.PUNCTUATION,
        rf"[-–—](?<!-.)(?<=(?<={_LETTER})(?=(?:{{}}){_LETTER}) ?.)",
        {"a - b": "( - )", "a -- b": "( --+ )", "a--b": "(--+)", "a – b": "( [–—] )", "a—b": "([–—])", "a- b": "(- )"},
        True,
    ),
    Rule(
        "quotation",
        "Kind of quotation mark",
        VariableKind.PUNCTUATION,
        r"(?:{})(?<=[\s(].)(?=[\p{L} ]?\p{L})",
        {
            '"a"': '(")(?! )',
            "'a'": "(')(?! )",
            "“a”": "(“)",
            "‘a’": "(‘)",
            "«a»": "(«)",
            "„a“": "(„)",
            "`a`": "(`)(?! )",
        },
        True,
    ),
    Rule(
        "apostrophe",
        "Shape of the apostrophe",
        VariableKind.PUNCTUATION,
        rf"(?:{{}})(?<={_LETTER}.)(?={_LETTER})",
        {"straight": "(')", "curly": "([’‘])", "accent sign": "([´`])"},
        True,
    ),
    Rule(
        "comma width",
        "Width of the comma among Chinese characters",
        VariableKind.PUNCTUATION,
        r"(?:{})(?<=\p{Han}.)",
        {"full width": "(，)", "half width": "(,)"},
        True,
    ),
    Rule(
        "face",
        "Emoticon or emoji",
        VariableKind.EMOTICONS,
        "{}",
        {
            "without a nose :)": rf"([:;](?<![\d:;].)['’]?(?:[)(]+|(?<!\w.)[DPp/]+)){_APART}",
            "with a nose :-)": rf"([:;]['’]?-[)(DPp/]+){_APART}",
            "with = for eyes": rf"(=(?<![\w=].)[)(DPp]+){_APART}",
            "upright ^_^": rf"(\^(?<!\S.)[_.]?\^|-[_.]+-){_APART}",
            "emoji": r"([\u2600-\u27bf\U0001f300-\U0001faff][\u2600-\u27bf\U0001f300-\U0001faff\ufe0f\u200d]*)",
        },
        True,
    ),
    Rule(
        "smile",
        "Smile",
        VariableKind.EMOTICONS,
        rf"(?:{{}}){_APART}",
        {
            ":))": r"(:-?\)\)+)",
            ":)": r"(:\))",
            ":-)": r"(:-\))",
            "=)": r"(=\))",
            ":D": r"(:(?<!\w.)-?D+)",
            ";)": r"(;-?\)+)",
            "(:": r"(\((?<!\S.)-?:)(?!\S)",
            "emoji": "([🙂😊☺😀😃😄😁😉]+)",
        },
    ),
    Rule(
        "laughter",
        "Laughter",
        VariableKind.EMOTICONS,
        "{}",
        {
            "haha": "(a?h+a+h+a[ah]*|hah|а?хах[ах]*)",
            "hehe": "(e?h+e+h+e[eh]*|heh|хех[ех]*)",
            "hihi": "(hihi[hi]*)",
            "jaja": "(j[ae]j[ae][jae]*)",
            "kkk": "(kkk+|ㅋㅋ+)",
            "rsrs": "(rsr[rs]*)",
            "lol": "(lo+l+(?:ol)*[zsx]?)",
            "lmao": "(lmf?ao+|rot?fl)",
            "mdr": "(mdr+|ptdr+)",
            "xd": "(xd+)",
            "هههه": "(ههه+)",
        },
        of_words=True,
    ),
    Rule(
        "kisses",
        "Row of x at the end of a line",
        VariableKind.EMOTICONS,
        rf"\n(?<=[\s.!?)](?:{{}}){_BLANK}\n)",
        {"x": "([xX])", "xx": "([xX]{2})", "xxx or more": "([xX]{3,})", "xoxo": "((?i:xo)+[xX]?)"},
    ),
    Rule(
        "time",
        "Time of day",
        VariableKind.NUMBERS,
        r"[0-9](?<![\w.:,].)(?<=(?=(?:{})(?!\w|[.:,]\d)).)",
        {
            "5pm": r"(\d\d?(?:[.:]?\d\d)?(?i:[ap]\.?m))",
            "5 pm": r"(\d\d?(?:[.:]?\d\d)? (?i:[ap]\.?m))",
            "17:00": r"([012]?\d:[0-5]\d)",
            "17.00": r"((?:0\d|1\d|2[0-3])\.(?:[03]0|[14]5))",
            "17h": r"([012]?\d ?h(?:[0-5]\d)?)",
        },
    ),
    Rule(
        "date",
        "Date in figures",
        VariableKind.NUMBERS,
        r"[0-9](?<![\w./-].)(?<=(?=(?:{})(?![\w/-]|\.\d)).)",
        {
            "31/12/24": r"([0-3]?\d/[0-3]?\d/(?:19|20)?\d\d)",
            "31.12.2024": r"([0-3]?\d\.[01]?\d\.(?:19|20)\d\d)",
            "31-12-24": r"([0-3]?\d-[0-3]?\d-(?:19|20)?\d\d)",
            "2024-12-31": r"((?:19|20)\d\d[-/][01]\d[-/][0-3]\d)",
        },
    ),
    Rule(
        "money",
        "Place of the currency sign",
        VariableKind.NUMBERS,
        rf"{_MONEY}(?<=(?=(?:{{}}))(?:\d ?)?.)",
        {"5£": rf"(\d{_MONEY})", "5 £": rf"(\d {_MONEY})(?!\w)", "£5": rf"({_MONEY}\d+)", "£ 5": rf"({_MONEY} \d+)"},
    ),
    Rule(
        "small number",
        "A number from 2 to 10 in figures",
        VariableKind.NUMBERS,
        r"(?:{})(?= \p{L})(?<=\s\d+)",
        {"figures": "([2-9]|10)"},
    ),
)
RULES = {rule.key: rule for rule in _ALL}
SMALL_NUMBER = RULES["small number"]  # its other variant is a list of words
