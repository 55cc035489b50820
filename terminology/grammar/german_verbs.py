"""The third-person forms and participles of a German verb, from its infinitive."""

import re
from typing import NamedTuple

# The root, the third person singular, the past, and the participle without `ge`.
_PRINCIPAL_PARTS = """
fehl fiehlt fahl fohlen, ginn ginnt gann gonnen, bieg biegt bog bogen, biet bietet bot boten,
bind bindet band bunden, bitt bittet bat beten, bleib bleibt blieb blieben,
brech bricht brach brochen, bring bringt brachte bracht, denk denkt dachte dacht,
fahr fährt fuhr fahren, fall fällt fiel fallen, fang fängt fing fangen, fecht ficht focht fochten,
find findet fand funden, flieg fliegt flog flogen, fließ fließt floss flossen, geb gibt gab geben,
geh geht ging gangen, gelt gilt galt golten, gleich gleicht glich glichen,
greif greift griff griffen, halt hält hielt halten, heb hebt hob hoben, helf hilft half holfen,
kenn kennt kannte kannt, komm kommt kam kommen, lad lädt lud laden, lass lässt ließ lassen,
lauf läuft lief laufen, leid leidet litt litten, leih leiht lieh liehen, les liest las lesen,
lieg liegt lag legen, lier liert lor loren, meid meidet mied mieden, mess misst maß messen,
nehm nimmt nahm nommen, nenn nennt nannte nannt, rat rät riet raten, riech riecht roch rochen,
ruf ruft rief rufen, scheid scheidet schied schieden, schein scheint schien schienen,
schieb schiebt schob schoben, schlag schlägt schlug schlagen, schließ schließt schloss schlossen,
schneid schneidet schnitt schnitten, schreib schreibt schrieb schrieben,
schreit schreitet schritt schritten, seh sieht sah sehen, send sendet sandte sandt,
sink sinkt sank sunken, sitz sitzt saß sessen, sprech spricht sprach sprochen,
steh steht stand standen, steig steigt stieg stiegen, sterb stirbt starb storben,
stoß stößt stieß stoßen, streich streicht strich strichen, streit streitet stritt stritten,
trag trägt trug tragen, treff trifft traf troffen, treib treibt trieb trieben,
tret tritt trat treten, wachs wächst wuchs wachsen, weich weicht wich wichen,
weis weist wies wiesen, wend wendet wandte wandt, werb wirbt warb worben, werf wirft warf worfen,
winn winnt wann wonnen, zieh zieht zog zogen, zwing zwingt zwang zwungen
"""
_IRREGULAR = {root: forms for root, *forms in map(str.split, _PRINCIPAL_PARTS.split(","))}
_WEAK_ALONE = {"fehl"}  # irregular only in `befehlen` and `empfehlen`
_ALSO_WEAK = {"send", "wend"}
_VERB = re.compile(
    r"(?P<particle>(?:zurück|zusammen|bereit|fest|fort|frei|heraus|her|hinzu|hin(?!ter)|nach|statt"
    r"|teil|weiter|ab|an(?!tw)|auf|aus|bei|dar|durch|ein|mit|um|vor|zu)(?=.*[aeiouäöü].*e[lr]?n$))?"
    r"(?P<prefix>(?:be|emp|ent|er|ge|hinter|miss|über|unter|ver|wider|zer)"
    r"(?=.*[aeiouäöü].*e[lr]?n$))?"
    r"(?P<root>[a-zäöüß]{2,}e[lr](?=n$)|[a-zäöüß]{3,}(?=en$))e?n"
)
_NEEDS_E = re.compile("(?:[dt]|(?:[^aeiouäöülrhmn]|ch)[mn])$")


class Verb(NamedTuple):
    particle: str  # stands apart in a main clause: `wählt … aus`
    finite: list[str]  # without the particle; the infinitive first
    participles: list[str]

    @property
    def forms(self) -> list[str]:
        """As one word, the commonest first."""
        infinitive, present, *past = (self.particle + form for form in self.finite)
        with_zu = [f"{self.particle}zu{self.finite[0]}"] if self.particle else []
        return list(dict.fromkeys([infinitive, *self.participles, present, *with_zu, *past]))


def conjugate(infinitive: str) -> Verb | None:
    if not (parts := _VERB.fullmatch(infinitive)):
        return None
    particle, prefix, root = (part or "" for part in parts.groups())
    weak = root + ("et" if _NEEDS_E.search(root) else "t")
    irregular = _IRREGULAR.get(root) if prefix or root not in _WEAK_ALONE else None
    paradigms = [irregular] if irregular else []
    if not irregular or root in _ALSO_WEAK:
        paradigms.insert(0, [weak, weak + "e", weak])
    finite, participles = [infinitive.removeprefix(particle)], []
    for present, past, participle in paradigms:
        finite += (prefix + form for form in (present, past, past.removesuffix("e") + "en"))
        opening = prefix or ("" if root.endswith("ier") else "ge")
        participles.append(particle + opening + participle)
        if particle in ("durch", "um") and not prefix:  # `umfasst`, but `umgesetzt`
            participles.append(particle + participle)
    return Verb(particle, finite, participles)
