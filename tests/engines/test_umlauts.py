import pytest

from engines.umlauts import capital_before

WORDS = """Öffentlichkeit Öffnung Öfen Ölpreis Ökologie Österreich Östrogen Örtlichkeit Ötztal Öde
Ärzte Ärger Ära Ämter Älteste Änderung Ängste Äußerung Ägypten Äthiopien Ästhetik Äste Äcker
Ähnlichkeit Äquivalent Äpfel Ätzung Äffchen"""


@pytest.mark.parametrize("word", WORDS.split())
def test_the_rest_of_a_word_tells_its_capital(word):
    assert capital_before(word[1:]) == word[0]


def test_nothing_is_guessed_for_another_word():
    assert capital_before("imić") is None
