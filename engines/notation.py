"""What models trained by `termbound train` read besides plain text.

    <de><CH> ai sensi dei⟦ contratti collettivi⟪ Gesamtarbeitsvertrag⟫ del ① i⚥ docenti

The trainer and the runtime both write it through this module, so they cannot drift apart. Only
the trainer writes `PAIR_FORM`: it accounts for the pair forms in a German side, so that a source
without it comes out in the plain masculine.
"""

TERM_START = "⟦"
LEMMA_START = "⟪"
TERM_END = "⟫"
PAIR_FORM = "⚥"
PLACEHOLDERS = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"
MARKS = TERM_START + LEMMA_START + TERM_END + PAIR_FORM + PLACEHOLDERS

# One character for one, so offsets hold. House style puts the typography back.
_PLAIN_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("’‘ʼ´`", "'") | dict.fromkeys("«»„“”", '"') | dict.fromkeys("‐‑", "-")
)


def plain_typography(text: str) -> str:
    return text.translate(_PLAIN_TYPOGRAPHY)


def tag(name: str) -> str:
    """The piece that asks for a target language or a legal system's variety."""
    return f"<{name}>"
