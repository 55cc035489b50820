"""Engines come and go under a running service. All are copies of the bundled one."""

import gc
import shutil
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from engines.base import EngineError, Task
from engines.catalogue import BUNDLED, Catalogue
from engines.device import Hardware
from engines.manifest import Manifest, Server
from engines.registry import Registry
from settings import Settings
from translation.request import Options, Passage, RequestTerm
from translation.service import Service

SENTENCE = "La domanda deve essere presentata entro 30 giorni."


def install(folder, name, **changes):
    catalogue = Catalogue(folder)
    with catalogue.staging() as staged:
        shutil.copytree(BUNDLED, staged, dirs_exist_ok=True)
        catalogue.install(staged, replace(Manifest.read(BUNDLED), name=name, **changes))


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def service(home):
    with closing(Service(Settings(home=home))) as service:
        yield service


@pytest.fixture
def folder(home):
    yield home / "engines"
    shutil.rmtree(home / "engines", ignore_errors=True)


def translate(service, text=SENTENCE, **options):
    options = Options(**{"source": "it", "target": "de"} | options)
    return service.translator.translate([Passage(text)], options, action=None)


def test_an_engine_is_added_replaced_and_removed_without_a_restart(service, folder):
    bundled = translate(service, domain="family law").signature.engine
    install(folder, "civil", domains=("civil law",))
    first = translate(service, domain="Family law").signature.engine
    assert first.startswith("civil@")
    assert translate(service).signature.engine == bundled
    install(folder, "civil", domains=("civil law",))
    assert translate(service, domain="family law").signature.engine not in (first, bundled)
    assert len(list(folder.iterdir())) == 1
    Catalogue(folder).remove("civil")
    assert translate(service, domain="family law").signature.engine == bundled


def test_a_removed_engine_finishes_its_work_and_is_then_freed(service, folder):
    install(folder, "brief")
    _, [engine] = service.registry.route("it", "de")
    Catalogue(folder).remove("brief")
    assert service.registry.route("it", "de")[1] != [engine]
    assert "30" in engine.draft([Task(text=SENTENCE, source="it", target="de")])[0].text
    held = weakref.ref(engine)
    del engine
    gc.collect()
    assert held() is None


def test_requests_that_arrive_together_share_one_load(service, folder):
    install(folder, "shared")
    with ThreadPoolExecutor(4) as pool:
        routes = pool.map(lambda _: service.registry.route("it", "de")[1][0], range(4))
        assert len(set(routes)) == 1


def test_a_damaged_engine_fails_its_own_requests_and_the_next_start(service, folder):
    install(folder, "damaged", domains=("tax law",))
    next(folder.glob("*/model.bin")).write_bytes(b"")
    with pytest.raises(EngineError, match="'damaged' cannot be started"):
        translate(service, domain="tax law")
    assert translate(service).translations[0].text
    with closing(Registry(folder, Hardware())) as registry, pytest.raises(EngineError):
        registry.warm_up()


def test_terms_and_checks_hold_through_the_pivot(service, folder):
    install(folder, "alemannic", pairs=(("gsw", "it"),))
    result = translate(
        service,
        "Der Vertrag ist innerhalb von 45 Tagen an amt@example.org zu senden.",
        source="gsw",
        terms=(RequestTerm("Vertrag", "Kontrakt"),),
    )
    [translation] = result.translations
    assert result.signature.engine.startswith("alemannic>legal-it-de@")
    assert "Kontrakt" in translation.text
    assert "45" in translation.text
    assert "amt@example.org" in translation.text or translation.status == "flagged"
    assert [use.source.text for use in translation.terms] == ["Vertrag"]


@pytest.mark.parametrize("use", [{}, {"escalation": True}, {"legal_systems": ("IT",)}])
def test_warming_up_asks_no_server(service, folder, use):
    server = Server(url="http://127.0.0.1/v1", model="never asked")
    install(folder, "remote", pairs=(("it", "de"), ("it", "fr")), server=server, **use)
    assert service.registry.local_pairs() == [("de", "it")]
