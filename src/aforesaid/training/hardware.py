"""Where a run trains, and what suits that device."""

import torch


def best_device() -> torch.device:
    if not torch.cuda.is_available():
        return torch.device("cpu")
    torch.backends.cuda.enable_cudnn_sdp(False)  # it compiles a kernel for each shape of batch
    return torch.device("cuda")


def is_batched(device: torch.device) -> bool:
    """A GPU wants a step's windows in one padded batch. A CPU does better with a thread for each."""
    return device.type == "cuda"


def has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware computes in bfloat16. Emulating it is slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    checks = (
        getattr(torch.cpu, name, None) for name in ("_is_amx_tile_supported", "_is_avx512_bf16_supported")
    )
    return any(check() for check in checks if check)
