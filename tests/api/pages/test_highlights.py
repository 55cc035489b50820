from hypothesis import given
from hypothesis import strategies as st

from api.pages.highlights import Highlight, pieces
from terminology.spans import Span


@given(
    st.text(max_size=20), st.lists(st.tuples(st.integers(0, 20), st.integers(0, 20)), max_size=5)
)
def test_pieces_make_up_the_text_and_each_highlight(text, bounds):
    spans = [Span.of(text, *sorted(min(at, len(text)) for at in pair)) for pair in bounds]
    cut = list(pieces(text, [Highlight(span, "error", str(n)) for n, span in enumerate(spans)]))
    assert "".join(piece.text for piece in cut) == text
    for n, span in enumerate(spans):
        assert "".join(piece.text for piece in cut if str(n) in piece.notes) == span.text


def test_the_narrowest_highlight_shows_and_of_equals_the_gravest():
    text = "a b c"
    bounds = {"warning": (0, 5), "term": (2, 3), "error": (2, 3)}
    highlights = [Highlight(Span.of(text, *place), style) for style, place in bounds.items()]
    assert [piece.style for piece in pieces(text, highlights)] == ["warning", "error", "warning"]
