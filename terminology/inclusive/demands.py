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
    PERHAPS_THING = "is masculine only; that is right only if no people are meant"
    PERHAPS_INVENTED = "is masculine only, and names people whom the source may not mean"
    PERHAPS_TWO = "is masculine only; if two groups are meant, each needs its pair form"
    DOUBLED = "names the same gender twice"
    SOURCE_GENDER = "does not keep the gender that the source gives"
    HOLDER = "does not match the gender of the person meant"
    # An engine's draft is brought into line, but in anyone's translation this is no fault.
    CLOSER_TO_SOURCE = "says more than the source"


@dataclass(frozen=True, slots=True)
class Demand:
    form: Form  # `INCLUSIVE` is also met by a neutral wording
    reason: Reason
    certain: bool = True  # else a warning

    @property
    def is_left_to_reader(self) -> bool:
        return self.reason.name.startswith("PERHAPS")

    def is_met_by(self, mention: Mention) -> bool:
        return mention.form in (self.form, Form.NEUTRAL) and not mention.is_doubled


_AS_IN_SOURCE = Demand(Form.MASCULINE, Reason.CLOSER_TO_SOURCE)


def demand(
    mention: Mention, original: Mention | None, holder: Holder | None, style: Style
) -> Demand | None:
    """`original` is the mention's counterpart in the source, if it has one."""
    both = (mention, original) if original else (mention,)
    if mention.noun.sense is Sense.NEUTRAL or all(side.doubtful for side in both):
        return None
    scopes = {side.scope for side in both}
    if original and original.doubtful and mention.scope is Scope.DEFINITE:
        scopes.discard(Scope.GENERIC)  # `die Leiter` may be one ladder
    if mention.is_doubled:
        return None if mention.form is Form.NEUTRAL else Demand(Form.INCLUSIVE, Reason.DOUBLED)
    if holder and _speaks_of(holder, mention, original, scopes):
        reason = Reason.GENERIC if holder.form is Form.INCLUSIVE else Reason.HOLDER
        return Demand(holder.form, reason)
    if original and _is_firm(mention, original, scopes):
        is_more = original.form is Form.MASCULINE and (mention.determined or mention.plural)
        return _AS_IN_SOURCE if is_more else None
    if original and (inherited := _inherited(mention, original, scopes, style)):
        return inherited
    return _by_style(mention, original, style, scopes)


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


def _is_firm(mention: Mention, original: Mention, scopes: set[Scope]) -> bool:
    """A firm's gender is grammar: `die Anbieterin` is `il fornitore`."""
    if Scope.PARTICULAR in scopes or original.form is Form.INCLUSIVE:
        return False
    senses = (mention.noun.sense, original.noun.sense)
    if Sense.FIRM in senses and all(sense.may_be_firm for sense in senses):
        return True
    is_role = not (mention.plural or (mention.determined and original.determined))
    differ = {mention.form, original.form} == {*_GENDERED}
    return differ and is_role and all(sense.may_be_firm for sense in senses)  # als Arbeitgeberin


def _inherited(
    mention: Mention, original: Mention, scopes: set[Scope], style: Style
) -> Demand | None:
    if original.form is Form.INCLUSIVE:
        return Demand(Form.INCLUSIVE, Reason.SOURCE_INCLUDES)
    if original.form is Form.FEMININE:
        return _source_gender(Form.FEMININE, original, scopes)
    if Scope.PARTICULAR in scopes:
        # `il ministro Anna Rossi` is a woman all the same.
        sex = original.sex or mention.sex or original.form
        return Demand(sex, Reason.SOURCE_GENDER) if sex in _GENDERED else None
    if original.form is not Form.NEUTRAL or Scope.FIXED in scopes:
        return None
    if style is Style.SOURCE and not original.chosen:
        return None
    if style is Style.SOURCE and original.is_epicene:
        # `l'acquirente` may hide its gender by chance; `partecipanti indiretti` do not hide it.
        if original.after or original.doubtful:
            return None
        return Demand(Form.INCLUSIVE, Reason.SOURCE_INCLUDES, certain=False)
    return Demand(Form.INCLUSIVE, Reason.SOURCE_INCLUDES)


def _source_gender(form: Form, original: Mention, scopes: set[Scope]) -> Demand:
    certain = Scope.PARTICULAR in scopes or not original.noun.sense.may_be_firm
    return Demand(form, Reason.SOURCE_GENDER, certain)


def _by_style(
    mention: Mention, original: Mention | None, style: Style, scopes: set[Scope]
) -> Demand | None:
    if Scope.PARTICULAR in scopes or (mention.form is Form.FEMININE and not original):
        return None
    stays = style is Style.SOURCE or Scope.FIXED in scopes
    if Scope.GENERIC in scopes and not stays:
        certain = bool(original) or not mention.noun.sense.may_be_firm
        return Demand(Form.INCLUSIVE, Reason.GENERIC, certain)
    if original and original.form is Form.MASCULINE:
        if mention.form is Form.FEMININE:
            return _source_gender(Form.MASCULINE, original, scopes)
        if mention.form is Form.INCLUSIVE:
            return _AS_IN_SOURCE
    return None if stays else Demand(Form.INCLUSIVE, Reason.PERHAPS_ONE, certain=False)
