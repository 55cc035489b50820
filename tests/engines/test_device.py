"""What can be shown of CUDA without a card."""

from contextlib import closing

import ctranslate2
import pytest

from app import create_app
from engines.base import EngineBusyError, EngineError
from engines.device import Hardware, MemoryLimit, compute_type
from engines.registry import Registry
from settings import Settings

without_a_card = pytest.mark.skipif(ctranslate2.get_cuda_device_count() > 0, reason="has a card")


@without_a_card
def test_cuda_that_was_asked_for_stops_the_start_and_says_why(tmp_path):
    with pytest.raises(EngineError, match=r"CUDA was asked for but cannot be used: \w+"):
        create_app(Settings(home=tmp_path, device="cuda"))


@without_a_card
def test_auto_is_the_processor(tmp_path):
    with closing(Registry(tmp_path, Hardware(device="auto"))) as registry:
        assert registry.device == "cpu"


def test_an_unknown_device_is_refused(tmp_path):
    with pytest.raises(EngineError, match="auto, cpu or cuda, not 'gpu'"):
        Registry(tmp_path, Hardware(device="gpu"))


@pytest.mark.parametrize(
    ("cards", "half_precision", "expected"),
    [
        ([{"int8_float16", "int8_float32", "float16"}], True, "int8_float16"),
        ([{"int8_float16", "int8_float32", "float16"}], False, "int8_float32"),
        ([{"int8_float16", "float16"}, {"float16"}], True, "float16"),
        ([{"float32"}], True, "float32"),
    ],
)
def test_the_precision_is_one_that_every_card_has(cards, half_precision, expected):
    assert compute_type(cards, half_precision=half_precision) == expected


def card_for(sentences, limits):
    def work(max_batch_size):
        limits.append(max_batch_size)
        if not 0 < max_batch_size <= sentences:
            raise RuntimeError("CUDA failed with error out of memory")

    return work


def test_batches_shrink_when_memory_runs_out_and_stay_small():
    memory, limits = MemoryLimit(), []
    memory.run(card_for(20, limits), 64)
    memory.run(card_for(20, limits), 64)
    assert limits == [0, 32, 16, 16]


def test_no_memory_for_one_sentence_is_a_clear_error():
    with pytest.raises(EngineBusyError, match="no memory left"):
        MemoryLimit().run(card_for(0, []), 8)
