"""Numbers, amounts, dates, units and citations must agree in value."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import zip_longest

from terminology.checks.limits import check_limits
from terminology.checks.pair import Pair
from terminology.checks.quantities import Quantity, read_quantities
from terminology.violations import Kind, Violation

_INDISPENSABLE = frozenset({"euro", "percent"})
_CITED = frozenset({"article", "section"})


def check_numbers(pair: Pair) -> Iterator[Violation]:
    source = read_quantities(pair.source, pair.scope.source_grammar)
    target = read_quantities(pair.target, pair.scope.target_grammar)
    grammars = pair.scope.source_grammar, pair.scope.target_grammar
    if not all(grammar.lists.number_parts for grammar in grammars):
        # One side's spelt numbers cannot be read, so the other's cannot be missed.
        source, target = (list(map(_lenient, side)) for side in (source, target))
    yield from _lost_units(source, pair)
    yield from check_limits(source, target, pair)
    lost, added = list(source), list(target)
    for agree in (_identical, _compatible):
        _cancel(lost, added, agree)
    if not lost and not added:
        return
    # `3 und 4 Tage` may say once what the source says twice, in the same sense.
    lost = [one for one in lost if not any(_restates(one, other) for other in target)]
    added = [one for one in added if not any(_restates(one, other) for other in source)]
    lost, added = _worth_reporting(lost, added), _worth_reporting(added, lost)
    for one, other in zip_longest(lost, added):
        yield Violation(
            kind=Kind.NUMBER_MISMATCH,
            source=one.span if one else None,
            target=other.span if other else None,
            expected=(one.span.text,) if one and one.span.text[0].isdigit() else (),
            message=_message(one, other),
        )


def _lenient(one: Quantity) -> Quantity:
    spelt = not one.span.text[0].isdigit()
    return replace(one, binding=False, unit="", ordinal=False) if spelt else one


def _lost_units(source: list[Quantity], pair: Pair) -> Iterator[Violation]:
    """An amount's unit may move or be said once for several, but it may not vanish."""
    amounts = {one.unit: one for one in source if one.binding and one.unit in _INDISPENSABLE}
    if not amounts:
        return
    text, names = pair.target.text.casefold(), pair.scope.target_grammar.lists.units
    for unit, amount in amounts.items():
        spellings = [name for name, meaning in names.items() if meaning == unit]
        if spellings and not any(name in text for name in spellings):
            message = f"{_describe(amount)} has lost its unit in the translation."
            yield Violation(kind=Kind.NUMBER_MISMATCH, source=amount.span, message=message)


def _cancel(
    lost: list[Quantity], added: list[Quantity], agree: Callable[[Quantity, Quantity], bool]
) -> None:
    for one in sorted(lost, key=lambda quantity: not quantity.binding):
        if partners := [other for other in added if agree(one, other)]:
            lost.remove(one)
            added.remove(max(partners, key=lambda other: other.binding))


def _identical(one: Quantity, other: Quantity) -> bool:
    same_kind = (one.unit, one.label, one.binding) == (other.unit, other.label, other.binding)
    return same_kind and not one.values.isdisjoint(other.values)


def _compatible(one: Quantity, other: Quantity) -> bool:
    if one.values.isdisjoint(other.values):
        return False
    if one.unit and other.unit and one.unit != other.unit:
        return False
    return not (one.label and other.label and one.label != other.label)


def _restates(one: Quantity, other: Quantity) -> bool:
    repeatable = not one.span.text[0].isdigit() or len(one.span.text) == 4  # words and years
    return (
        (repeatable or (one.label == other.label and one.label in _CITED))
        and other.binding
        and _compatible(one, other)
    )


def _worth_reporting(unmatched: list[Quantity], across: list[Quantity]) -> list[Quantity]:
    """A word that need not be a number counts when the other side has a different one."""
    return [
        one
        for one in unmatched
        if one.binding
        or (one.unit and any(other.unit for other in across))
        or (one.ordinal and one.label and any(other.label == one.label for other in across))
    ]


def _message(one: Quantity | None, other: Quantity | None) -> str:
    if one and other:
        return f"The source has {_describe(one)}, the translation {_describe(other)}."
    if one:
        return f"{_describe(one)} is missing from the translation."
    assert other
    return f"{_describe(other)} is not in the source."


def _describe(quantity: Quantity) -> str:
    sense = quantity.unit or quantity.label
    return f"“{quantity.span.text}”" + (f" ({sense})" if sense else "")
