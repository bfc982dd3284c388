"""Other processors than this one, by emulation."""

import platform
import shutil

import pytest

from harness import LOSHU, loshu, parse, records, unsanitized

pytestmark = [unsanitized, pytest.mark.skipif(
    platform.machine() != "x86_64" or not shutil.which("qemu-x86_64"), reason="no qemu-x86_64")]


@pytest.mark.parametrize("processor, best", [
    ("Haswell", "AVX2"), ("Haswell,-f16c", "SSE4"), ("Haswell,-bmi1,-bmi2", "SSE4"),
    ("Haswell,-fma", "SSE4"), ("Westmere", "SSE4"), ("Westmere,-aes", None), ("core2duo", None)])
def test_a_processor_gets_the_kernels_that_it_can_run_and_the_same_results(processor, best):
    def emulated(*words):
        return loshu("-cpu", processor, LOSHU, *words, program="qemu-x86_64").stdout

    chosen = emulated("--version").split()[-1].rstrip(")")
    assert chosen == best or (best is None and chosen.upper() in ("SCALAR", "SSE2", "EMU128"))
    for normality in "exact", "fingerprint":
        words = "compare", "30,31", "-m", "lux,siamese", "--normality", normality
        assert ([job["digest"] for job in parse(emulated(*words, "--json", "--in-process"))]
                == [job["digest"] for job in records(*words)])
