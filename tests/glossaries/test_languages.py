import pytest

from glossaries.languages import known_language


@pytest.mark.parametrize(
    ("written", "tag"),
    [
        ("lld-valbadia", "lld-valbadia"),
        ("LLD_GHERD", "lld-gherd"),
        ("Ladinisch (Gadertal)", "lld-valbadia"),
        ("ladino gardenese", "lld-gherd"),
        ("Ladin (Gherdëina)", "lld-gherd"),
        ("Ladinisch (Standard)", "lld"),
        ("lld_status", None),
    ],
)
def test_a_variety_of_ladin_is_read_by_its_tag_or_name(written, tag):
    assert known_language(written) == tag
