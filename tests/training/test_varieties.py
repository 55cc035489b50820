"""A small engine for three languages, from its recipe to the form."""

from io import BytesIO
from itertools import product

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

from cli.main import termbound
from engines.manifest import Manifest

pytestmark = pytest.mark.full

BADIA, GHERD = "lld-valbadia", "lld-gherd"
WHO = [
    ("il gatto", "le iat", "l giat"),
    ("il cane", "le cian", "l cian"),
    ("la volpe", "la olp", "la bolp"),
    ("la mucca", "la vacia", "la vacia"),
]
WHAT = [("dorme", "dorm", "dorm"), ("gioca", "soga", "jughea"), ("beve", "bëi", "bev")]
WHEN = [("oggi", "incö", "ncuei"), ("spesso", "gonot", "suvënz"), ("sempre", "dagnora", "for")]
CORPUS = """
[[corpus]]
name = "{0}_{1}"
files = "animals.tsv"
languages = ["{0}", "{1}"]
sentence_share = 0.8
"""
RECIPE = """
languages = ["it", "lld-valbadia", "lld-gherd"]
held_out = 2
[model]
warm_start = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
own_pieces = true
pieces = 300
encoder_layers = 1
decoder_layers = 1
decoder_inner_width = 256
beam = 2
[schedule]
target_tokens = 30_000
step_tokens = 250
warmup_tokens = 1000
full_softmax_share = 1
term_share = 0.1
""" + "".join(CORPUS.format(*pair) for pair in (("it", BADIA), ("it", GHERD), (BADIA, GHERD)))


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ladin")
    rows = (map(" ".join, zip(*parts, strict=True)) for parts in product(WHO, WHAT, WHEN))
    table = "".join("\t".join(row) + "\n" for row in (("it", BADIA, GHERD), *rows))
    (folder / "animals.tsv").write_text(table, encoding="utf-8")
    (folder / "toy.toml").write_text(RECIPE)
    places = [folder / "toy.toml", "--data", folder, "--run", folder / "run", "--threads", 1]
    result = CliRunner().invoke(termbound, ["train", *map(str, places)])
    assert result.exit_code == 0, result.output
    return folder / "run", result.output


@pytest.fixture
def translate(trained, settings, client):
    arguments = ["engines", "add", "ladin", str(trained[0] / "engine")]
    added = CliRunner().invoke(termbound, arguments, env={"TERMBOUND_HOME": str(settings.home)})
    assert added.exit_code == 0, added.output
    return lambda text, **options: client.post("/v1/translate", json={"text": text, **options}).json


def test_the_run_ends_with_a_score_for_each_direction(trained):
    run, output = trained
    assert Manifest.read(run / "engine").beam == 2
    assert output.count("2 sentences: BLEU") == 6
    written = [path.read_text("utf-8") for path in run.glob("tests/held-out/*/translation.txt")]
    lines = "".join(written).splitlines()
    assert len(lines) == 12
    assert all(line[0].isupper() and line.endswith(".") for line in lines)


@pytest.mark.parametrize(
    ("source", "text", "target", "expected"),
    [
        ("it", "La volpe gioca oggi.", BADIA, "La olp soga incö."),
        ("it", "La volpe gioca oggi.", GHERD, "La bolp jughea ncuei."),
        (GHERD, "La bolp jughea ncuei.", BADIA, "La olp soga incö."),
    ],
)
def test_the_tag_chooses_the_variety(translate, source, text, target, expected):
    assert translate(text, source=source, target=target)["translations"][0]["text"] == expected


def test_german_goes_by_way_of_italian_with_the_varietys_term(translate, client, bearer):
    glossary = f"de,{BADIA},{GHERD}\nFuchs,olp,bolp\n".encode()
    upload = {"file": (BytesIO(glossary), "animals.csv")}
    client.put("/v1/glossaries/animals", data=upload, headers=bearer("terminologist"))
    reply = translate("Der Fuchs schläft heute.", source="de", target=GHERD)
    assert "legal-it-de>ladin" in str(reply["signature"])
    assert "bolp" in reply["translations"][0]["text"].lower()


def test_the_second_engine_of_a_pivot_gets_the_terms_of_the_italian(translate, client, bearer):
    upload = {"file": (BytesIO("it,de\nvolpe,Rotfüchsin\n".encode()), "animals.csv")}
    client.put("/v1/glossaries/animals", data=upload, headers=bearer("terminologist"))
    reply = translate("La bolp dorm ncuei.", source=GHERD, target="de")
    assert "Rotfüchsin" in reply["translations"][0]["text"]


@pytest.mark.usefixtures("translate")
def test_the_form_translates_from_one_valley_to_the_other(client):
    fields = {"source": BADIA, "target": GHERD, "source_text": "La olp soga incö."}
    page = BeautifulSoup(client.post("/", data=fields).text, "lxml")
    assert page.select_one("#target [selected]").text.strip() == "Ladin (Gherdëina)"
    assert page.select_one("[name=target_text]").text.strip() == "La bolp jughea ncuei."
