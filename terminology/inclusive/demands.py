"""The form that a mention in the translation ought to have, and why."""

from dataclasses import dataclass
from enum import Enum

from terminology.inclusive.holders import Holder
from terminology.inclusive.lists import Form, Sense, Style
from terminology.inclusive.mentions import Mention, Scope

_GENDERED = (Form.MASCULINE, Form.FEMININE)


class Reason(Enum):
    """Each value ends a sentence that begins with the wording at fault."""

    SOURCE_INCLUDES = "names one gender, but the source includes all"
    GENERIC = "is masculine only, where all genders are meant"
    PERHAPS_ONE = "is masculine only; that is right only if one man, or a body, is meant"
    SOURCE_GENDER = "does not keep the gender that the source gives"
    HOLDER = "does not match the gender of the person meant"


@dataclass(frozen=True, slots=True)
class Demand:
    form: Form  # `INCLUSIVE` is also met by a neutral wording
    reason: Reason

    def is_met_by(self, mention: Mention) -> bool:
        return mention.form in (self.form, Form.NEUTRAL)


def demand(
    mention: Mention, original: Mention | None, holder: Holder | None, style: Style
) -> Demand | None:
    """`original` is the mention's counterpart in the source, if it has one."""
    if mention.noun.sense is Sense.NEUTRAL or (mention.doubtful and not original):
        return None
    both = (mention, original) if original else (mention,)
    if all(side.doubtful for side in both):
        return None
    scopes = {side.scope for side in both}
    if holder and _speaks_of(holder, mention, original, scopes):
        reason = Reason.GENERIC if holder.form is Form.INCLUSIVE else Reason.HOLDER
        return Demand(holder.form, reason)
    if original and (inherited := _inherited(mention, original, scopes)):
        return inherited
    if Scope.PARTICULAR in scopes or Scope.FIXED in scopes:
        return None
    return _by_style(mention, original, style, generic=Scope.GENERIC in scopes)


def _speaks_of(
    holder: Holder, mention: Mention, original: Mention | None, scopes: set[Scope]
) -> bool:
    if mention.plural or Scope.FIXED in scopes:
        return False
    given = original or mention
    if given.scope is Scope.GENERIC or (given.scope is Scope.PARTICULAR and not _unnamed(given)):
        return False
    # What the document shows in one place never overrules what it says in another.
    return holder.declared or given.form in (Form.NEUTRAL, holder.form)


def _unnamed(mention: Mention) -> bool:
    """`Sehr geehrte Damen und Herren` aside, a salutation is about whoever is addressed."""
    return mention.addressed and mention.form in (Form.NEUTRAL, Form.INCLUSIVE)


def _inherited(mention: Mention, original: Mention, scopes: set[Scope]) -> Demand | None:
    if original.form is Form.INCLUSIVE:
        return Demand(Form.INCLUSIVE, Reason.SOURCE_INCLUDES)
    if original.form is Form.FEMININE:
        return Demand(Form.FEMININE, Reason.SOURCE_GENDER)
    if Scope.PARTICULAR in scopes:
        # `il ministro Anna Rossi` is a woman all the same.
        sex = original.sex or mention.sex or original.form
        return Demand(sex, Reason.SOURCE_GENDER) if sex in _GENDERED else None
    if original.form is Form.NEUTRAL and Scope.FIXED not in scopes:
        return Demand(Form.INCLUSIVE, Reason.SOURCE_INCLUDES)
    return None


def _by_style(
    mention: Mention, original: Mention | None, style: Style, *, generic: bool
) -> Demand | None:
    if mention.form is Form.FEMININE and not original:
        return None
    if style is not Style.SOURCE and generic:
        return Demand(Form.INCLUSIVE, Reason.GENERIC)
    if mention.form is Form.FEMININE:
        return Demand(Form.MASCULINE, Reason.SOURCE_GENDER)
    return None if style is Style.SOURCE else Demand(Form.INCLUSIVE, Reason.PERHAPS_ONE)
