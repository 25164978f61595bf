"""What this machine's processor is good at."""

import torch


def fast_bfloat16(device: str) -> bool:
    """Whether bfloat16 runs in hardware, where it is several times as fast as float32."""
    if device == "cuda":
        return torch.cuda.is_bf16_supported()
    return torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()
