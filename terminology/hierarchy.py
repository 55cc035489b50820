"""Legal systems and legal domains both nest."""

from collections.abc import Mapping

Parents = Mapping[str, str | None]


def lineage(name: str, parents: Parents) -> tuple[str, ...]:
    """The name, its parent, and so on up."""
    line = [name]
    while (parent := parents.get(line[-1])) and parent not in line:
        line.append(parent)
    return tuple(line)


def distance(one: str, other: str, parents: Parents) -> int | None:
    """How many steps one lies inside the other; None if neither does."""
    for inner, outer in ((one, other), (other, one)):
        if outer in (line := lineage(inner, parents)):
            return line.index(outer)
    return None
