from hypothesis import given
from hypothesis import strategies as st

from terminology.edits import Edit, EditedText

TEXT = "abcdefghijklmnopqrstuvwxyz"
EDITS = st.builds(
    lambda start, length, text: Edit(start, min(len(TEXT), start + length), text),
    st.integers(0, len(TEXT)),
    st.integers(0, 4),
    st.text("XY", max_size=4),
)


@given(st.lists(EDITS, max_size=5))
def test_a_letter_that_no_edit_touches_is_found_both_ways(edits):
    edited = EditedText(TEXT, edits)
    for now, letter in enumerate(edited.text):
        if letter.islower():
            before = TEXT.index(letter)
            assert edited.forward(before, before + 1) == (now, now + 1)
            assert edited.back(now, now + 1) == (before, before + 1)


def test_a_stretch_that_cuts_an_edit_grows_to_hold_it():
    edited = EditedText("der Lehrer kommt", [Edit(0, 10, "die Lehrperson")])
    assert edited.forward(4, 10) == (0, 14)
