from pathlib import Path

import pytest

from settings import SettingError, Settings


def test_variables_are_read_by_type():
    variables = {"HOME": "/srv/state", "CORES": "3", "OPEN_ACCESS": "yes", "SENTENCE_DAYS": "0"}
    read = Settings.from_environment({f"TERMBOUND_{k}": v for k, v in variables.items()})
    assert read == Settings(home=Path("/srv/state"), cores=3, open_access=True, sentence_days=0)


@pytest.mark.parametrize(
    ("name", "text"), [("CORES", "0"), ("CORES", "two"), ("OPEN_ACCESS", "maybe")]
)
def test_a_bad_value_names_its_variable(name, text):
    with pytest.raises(SettingError, match=f"TERMBOUND_{name}"):
        Settings.from_environment({f"TERMBOUND_{name}": text})
