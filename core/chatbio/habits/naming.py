"""Each variant of a rule in words that stand without its variable, in a sentence or a list."""

# By a rule's key, with {} for the variant; or by a variant's form.
_NAMES = {
    "first letter": "a {} starting a line",
    "sentence": "a {} after a sentence",
    "i/I": "a capital “I”",
    "i/i": "a small “i” for “I”",
    "ending": "a {} ending a line",
    "ending/no mark": "a line ending in no mark",
    "ending/emoticon or emoji": "an emoticon ending a line",
    "ending/exclamation mark": "“!” ending a line",
    "before question/space": "a space before ? or !",
    "before question/no space": "no space before ? or !",
    "comma": "a comma spaced as in “{}”",
    "after sentence": "{} after a sentence",
    "after sentence/two or more": "two spaces or more after a sentence",
    "dots/four or more": "a row of four dots or more",
    "dots/...": "a row of three dots",
    "dots/..": "a row of two dots",
    "dots/… (one sign)": "three dots as one sign",
    "after dots": "dots spaced as in “{}”",
    "question marks": "a question with “{}”",
    "exclamation marks": "an exclamation with “{}”",
    "dash": "a dash as in “{}”",
    "quotation": "quotation marks as in {}",
    "apostrophe": "a {} apostrophe",
    "apostrophe/accent sign": "an accent sign for an apostrophe",
    "comma width": "a comma of {}",
    "face": "an emoticon {}",
    "face/upright ^_^": "an upright emoticon ^_^",
    "face/emoji": "an emoji",
    "smile": "the smile “{}”",
    "smile/emoji": "a smiling emoji",
    "laughter": "“{}”",
    "kisses": "“{}” ending a line",
    "kisses/xxx or more": "three x or more ending a line",
    "time": "a time written as in “{}”",
    "date": "a date written as in “{}”",
    "money": "money written as in “{}”",
    "small number/figures": "a small number in figures",
    "small number/words": "a small number in words",
}


def pattern_name(form: str) -> str:
    """Of a form such as "ending/full stop". One that a later release stored goes by its two parts."""
    rule, _, variant = form.partition("/")
    return _NAMES.get(form) or _NAMES.get(rule, f"{rule}: {{}}").replace("{}", variant)
