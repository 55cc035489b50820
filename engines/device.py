"""The processor or graphics cards that models run on."""

import ctypes
import logging
import os
import platform
import sysconfig
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import ctranslate2
import numpy as np

from engines.base import EngineBusyError, EngineError

log = logging.getLogger(__name__)

Answer = TypeVar("Answer")

_BATCH_TOKENS = {"cpu": 1500, "cuda": 12_000}
_REPLICAS_A_CARD = 2  # they share the weights; one decodes while the other's batch is prepared
_HALF_PRECISION = ("int8_float16", "float16")
_OUT_OF_MEMORY = ("out of memory", "CUBLAS_STATUS_ALLOC_FAILED")
_SECONDS_SHRUNK = 300
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_KEPT_BYTES = 32 * 2**20


@dataclass(frozen=True, kw_only=True)
class Hardware:
    device: str = "cpu"
    cores: int = 1
    beam: int = 1  # that it has time for, whatever an engine asks
    deadline_seconds: float = 300

    @property
    def batch_tokens(self) -> int:
        return _BATCH_TOKENS[self.device]

    def translator_options(self, *, half_precision: bool) -> dict[str, Any]:
        if self.device == "cpu":
            return {"device": "cpu", "inter_threads": self.cores, "intra_threads": 1}
        cards = list(range(ctranslate2.get_cuda_device_count()))
        supported = [ctranslate2.get_supported_compute_types("cuda", card) for card in cards]
        return {
            "device": "cuda",
            "device_index": cards,
            "compute_type": compute_type(supported, half_precision=half_precision),
            "inter_threads": _REPLICAS_A_CARD,
            "intra_threads": 1,
        }


def compute_type(supported: list[set[str]], *, half_precision: bool) -> str:
    """The smallest that every card can compute in."""
    wanted = (*(_HALF_PRECISION if half_precision else ()), "int8_float32")
    return next((one for one in wanted if all(one in card for card in supported)), "float32")


def settle(hardware: Hardware, try_out: Callable[[Hardware], object]) -> Hardware:
    """With `auto` decided. A card counts only once a model has really run on it."""
    if hardware.device not in ("auto", *_BATCH_TOKENS):
        raise EngineError(f"TERMBOUND_DEVICE must be auto, cpu or cuda, not {hardware.device!r}.")
    _tune_process()
    cpu, cuda = replace(hardware, device="cpu"), replace(hardware, device="cuda")
    if hardware == cpu or (hardware != cuda and not ctranslate2.get_cuda_device_count()):
        return cpu
    try:
        ctranslate2.get_supported_compute_types("cuda")  # raises what the driver says
        _open_packaged_cublas()
        try_out(cuda)
    except (OSError, RuntimeError, ValueError) as error:
        cause = str(error).rstrip(".")
        if "cublas" in cause:
            cause += ". Install Termbound with its extra `cuda`"
        if hardware == cuda:
            raise EngineError(f"CUDA was asked for but cannot be used: {cause}.") from error
        log.warning("There is a graphics card, but the processor is used instead: %s.", cause)
        return cpu
    return cuda


def _tune_process() -> None:
    """Two defaults that each cost decoding on a processor about a tenth of its time."""
    # CTranslate2 leaves AVX-512 off, as it slowed down the processors before Ice Lake.
    if "AVX512_ICL" in np.show_config("dicts")["SIMD Extensions"].get("found", ()):
        os.environ.setdefault("CT2_FORCE_CPU_ISA", "AVX512")
    # glibc would hand each step's buffers back to the kernel, and fault them in again.
    if platform.libc_ver()[0] == "glibc":
        for option in (_M_MMAP_THRESHOLD, _M_TRIM_THRESHOLD):
            ctypes.CDLL(None).mallopt(option, _KEPT_BYTES)


def _open_packaged_cublas() -> None:
    """CTranslate2 opens cuBLAS by name, which finds pip's copy only if that is open already."""
    for library in Path(sysconfig.get_path("platlib")).glob("nvidia/cublas/lib/libcublas.so.12"):
        ctypes.CDLL(str(library), ctypes.RTLD_GLOBAL)


class MemoryLimit:
    """How many sentences a model takes at once: halved, for a while, when memory runs out."""

    def __init__(self) -> None:
        self._sentences = 0
        self._until = 0.0

    def run(self, work: Callable[..., Answer], sentences: int) -> Answer:
        """`work` is a CTranslate2 call, to which a limit of 0 means none."""
        limit = self._sentences if time.monotonic() < self._until else 0
        while True:
            try:
                return work(max_batch_size=limit)
            except RuntimeError as error:
                if not any(sign in str(error) for sign in _OUT_OF_MEMORY):
                    raise
                if not (limit := min(limit or sentences, sentences) // 2):
                    raise EngineBusyError("The graphics card has no memory left.") from error
            self._sentences, self._until = limit, time.monotonic() + _SECONDS_SHRUNK
