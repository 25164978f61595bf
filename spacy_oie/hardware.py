"""What this machine's processor has and is good at."""

import os
from typing import Any

import torch


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def fast_bfloat16(device: str) -> bool:
    """Whether bfloat16 runs in hardware, where it is several times as fast as float32."""
    if device == "cuda":
        return torch.cuda.is_bf16_supported()
    return torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()


def bfloat16_where_fast() -> Any:
    """A context in which a transformer parser runs in bfloat16, if that is quicker."""
    return torch.autocast("cpu", dtype=torch.bfloat16, enabled=fast_bfloat16("cpu"))
