"""Making variables of one's own, and joining and splitting those that were found."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from chatbio.errors import SettingError
from chatbio.habits.types import WITHOUT, Acceptance, FormKind, Variable, VariableKind, Variant

MOST_VARIANTS = 100


def own_variable(name: str, variants: Sequence[Variant], note: str = "") -> Variable:
    """The case gives it a key when it is saved."""
    return checked(Variable("", name, VariableKind.OWN, tuple(variants), decision=Acceptance.ACCEPTED, note=note))


def checked(variable: Variable) -> Variable:
    """As it can be counted: a lone variant stands against the messages without it."""
    variants = [variant for variant in variable.variants if variant.how is not FormKind.ABSENT]
    names = [variant.name.strip() for variant in variants]
    if not variable.name.strip():
        raise SettingError("Give the variable a name.")
    if not variants or len(variants) > MOST_VARIANTS:
        raise SettingError(f"A variable needs between 1 and {MOST_VARIANTS} variants.")
    for variant, name in zip(variants, names, strict=True):
        if not variant.name or not variant.forms or not all(variant.forms):
            raise SettingError("Each variant needs a name and something to count.")
        if names.count(name) > 1:
            raise SettingError(f"Two variants are called “{name}”. Make them one, or rename one.")
        if variant.how is FormKind.CODE and not all(form.isdecimal() for form in variant.forms):
            raise SettingError(f"The variant “{name}” needs the number of a code.")
    lone = (WITHOUT,) if len(variants) == 1 else ()
    return replace(variable, name=variable.name.strip(), variants=(*variants, *lone))


def joined(variables: Sequence[Variable]) -> Variable:
    """The first, with the variants of all. Variants of one name and sort become one."""
    variants: dict[str, Variant] = {}
    for variant in (v for variable in variables for v in variable.variants if v.how is not FormKind.ABSENT):
        name, alike = variant.name, variants.get(variant.name)
        if alike and (alike.how, alike.match_case) == (variant.how, variant.match_case):
            variant = replace(alike, forms=tuple(dict.fromkeys(alike.forms + variant.forms)))
        elif alike:
            name = f"{name} ({len(variants) + 1})"
        variants[name] = replace(variant, name=name)
    first, keyboard = variables[0], any(variable.keyboard for variable in variables)
    searched = max(variable.searched for variable in variables)
    family = first.family if all(variable.family == first.family for variable in variables) else ""
    whole = replace(first, variants=tuple(variants.values()), keyboard=keyboard, searched=searched, family=family)
    return checked(_renamed(whole, first))


def split(variable: Variable, parting: Collection[str]) -> tuple[Variable, Variable | None]:
    """What stays when the variants of these names are taken out, and a new variable of them if they are several."""
    variants = [variant for variant in variable.variants if variant.how is not FormKind.ABSENT]
    stay, leave = (tuple(v for v in variants if (v.name in parting) == leaves) for leaves in (False, True))
    if not stay or not leave:
        raise SettingError("Choose some of the variants to take out, and leave at least one.")
    rest = checked(_renamed(replace(variable, variants=stay), variable))
    return rest, replace(variable, key="", name=name_for(leave), variants=leave, note="") if len(leave) > 1 else None


def name_for(variants: Sequence[Variant]) -> str:
    names = [variant.name for variant in variants if variant.how is not FormKind.ABSENT]
    return " / ".join(names[:4] + ["…"] * (len(names) > 4))


def _renamed(changed: Variable, before: Variable) -> Variable:
    """A name that only lists the variants follows them."""
    return replace(changed, name=name_for(changed.variants)) if before.name == name_for(before.variants) else changed
