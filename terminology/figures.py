"""The shape of a figure: a number, amount, date, article number or code written in digits."""

LATIN_ORDINALS = (
    "bis|ter|quater|quinquies|sexies|septies|octies|novies|nonies|decies"
    "|(?:un|duo|ter|quater|quin|quinquies|sex|sexies|septies)decies|(?:duode|unde)?vicies"
)

FIGURE = (
    r"(?<!\w)[A-Z]*\d+(?:[A-Z]+\d*)*"
    r"(?:[.,:/'’][A-Z]*\d+|[ \u00a0\u202f]\d{3}(?!\d))*"
    rf"(?:[-/]?(?:{LATIN_ORDINALS})|[a-z])?(?![^\Wºª])"
)
