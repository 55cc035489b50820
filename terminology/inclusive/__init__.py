"""Gender-inclusive wording: reading it, writing it and checking it."""

from terminology.inclusive.lists import Form, HouseStyle, PersonNoun, Sense, Style, WordLists
from terminology.inclusive.offers import PersonTerm
from terminology.inclusive.policy import Policy, Reading
from terminology.inclusive.rules import Inclusive

__all__ = [
    "Form",
    "HouseStyle",
    "Inclusive",
    "PersonNoun",
    "PersonTerm",
    "Policy",
    "Reading",
    "Sense",
    "Style",
    "WordLists",
]
