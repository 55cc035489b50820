"""Legal domains and legal systems: the shipped ones, and those that users add."""

from dataclasses import dataclass

from glossaries.builtin import shipped_domain_labels, shipped_domains
from glossaries.language_data import shipped_systems
from glossaries.terms import MAX_NAME
from glossaries.vocabulary import domain_name, legal_system_name
from storage.glossaries import GlossaryStore, Hierarchy, Parents
from terminology.hierarchy import lineage
from translation.request import RequestError

_SHIPPED = {"domains": shipped_domains, "legal_systems": shipped_systems}
_SPELLING = {"domains": domain_name, "legal_systems": legal_system_name}
_SEPARATORS = {"domains": "|", "legal_systems": "|,;/"}


@dataclass(frozen=True, slots=True)
class Node:
    name: str
    parent: str | None
    labels: dict[str, str]
    shipped: bool


class Hierarchies:
    def __init__(self, store: GlossaryStore) -> None:
        self._store = store

    def parents(self, hierarchy: Hierarchy) -> Parents:
        own = self._store.domains() if hierarchy == "domains" else self._store.legal_systems()
        return _SHIPPED[hierarchy]() | own

    def nodes(self, hierarchy: Hierarchy) -> list[Node]:
        shipped = _SHIPPED[hierarchy]()
        labels = shipped_domain_labels() if hierarchy == "domains" else {}
        return [
            Node(name, parent, labels.get(name, {}), name in shipped)
            for name, parent in self.parents(hierarchy).items()
        ]

    def put(self, hierarchy: Hierarchy, name: str, parent: str | None) -> Node:
        """Add one, or move one, shipped or not, under another parent."""
        name, parent = _SPELLING[hierarchy](name), _SPELLING[hierarchy](parent or "") or None
        separators = _SEPARATORS[hierarchy]
        if not 0 < len(name) <= MAX_NAME or any(mark in name for mark in separators):
            raise RequestError("name", f"Use 1 to {MAX_NAME} characters, and none of {separators}")
        self._store.edit_hierarchy(hierarchy, lambda own: _sound(hierarchy, own | {name: parent}))
        return next(node for node in self.nodes(hierarchy) if node.name == name)

    def remove(self, hierarchy: Hierarchy, name: str) -> None:
        """A shipped one that was moved goes back to its place."""
        name = _SPELLING[hierarchy](name)

        def without(own: Parents) -> Parents:
            if name not in own:
                raise RequestError("name", f"{name!r} is not among those that users added.")
            return _sound(hierarchy, {one: parent for one, parent in own.items() if one != name})

        self._store.edit_hierarchy(hierarchy, without)


def _sound(hierarchy: Hierarchy, own: Parents) -> Parents:
    parents = _SHIPPED[hierarchy]() | own
    for name, parent in own.items():
        if parent and parent not in parents:
            raise RequestError("parent", f"{name!r} needs its parent {parent!r} to be on the list.")
        if parent and name in lineage(parent, parents):
            raise RequestError("parent", f"{name!r} would lie inside itself.")
    return own
