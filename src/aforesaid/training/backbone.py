"""A pretrained transformer, made quick to fine-tune on a CPU. Every system is built on one."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
import torch
import transformers
from torch import Tensor, nn
from torch.utils.checkpoint import checkpoint

from aforesaid.errors import ModelError
from aforesaid.text.windows import WindowConfig, Windower
from aforesaid.text.words import Ints
from aforesaid.training.hardware import has_bfloat16, is_batched
from aforesaid.training.recipe import Encoder

_CACHED_NUMBERS = 1 << 31  # 4 GB
_PADDING = 16  # subwords


class Backbone(nn.Module):
    def __init__(self, transformer: Any, settings: Encoder) -> None:
        super().__init__()
        self.transformer = transformer.float()
        self.transformer.pooler = None
        transformer.get_input_embeddings().sparse = True  # an input has few of the vocabulary's rows
        self.width: int = transformer.config.hidden_size
        self.is_resting = False
        """While it is, nothing in it learns, so each input is encoded only once."""
        self._settings = settings
        self._outputs = Cache()
        depth = transformer.config.num_hidden_layers
        stacks = (m for m in transformer.modules() if isinstance(m, nn.ModuleList) and len(m) == depth)
        layers = list(next(stacks, []))
        trained = depth if settings.trained_layers is None else min(settings.trained_layers, depth)
        self.frozen = FrozenLayers(layers[: depth - trained])
        if layers and (settings.trained_layers is not None or settings.rank):
            transformer.requires_grad_(False)
            for layer in layers[depth - trained :]:
                _unfreeze(layer, settings.rank)

    def train(self, mode: bool = True) -> "Backbone":
        super().train(mode)
        self.transformer.train(mode and self._settings.dropout and not self.is_resting)
        return self

    def forward(self, subwords: Tensor) -> Tensor:
        """[subwords] -> [subwords, width]"""
        if self.training and self.is_resting:
            with torch.no_grad():
                return self._outputs.of(_key(subwords), lambda: self._encode(subwords)).to(subwords.device)
        return self._checkpointed(self._encode, subwords)

    def of_inputs(self, inputs: Sequence[Ints]) -> Tensor:
        """The states of several inputs, end to end."""
        device = self.transformer.device
        if self.is_resting or not is_batched(device):
            return torch.cat([self(torch.as_tensor(one, device=device)) for one in inputs])
        lengths = np.array([len(one) for one in inputs])
        is_real = np.arange(lengths.max() + -lengths.max() % _PADDING) < lengths[:, None]
        subwords = np.zeros(is_real.shape, dtype=np.int64)
        subwords[is_real] = np.concatenate(inputs)
        ids, mask, real = (
            torch.as_tensor(one, device=device) for one in (subwords, is_real, np.flatnonzero(is_real))
        )
        return self._checkpointed(self._transform, ids, mask).flatten(0, 1).index_select(0, real)

    def low_rank_factors(self) -> dict[str, tuple[Tensor, Tensor]]:
        """By the name of each matrix that has a low-rank update, the two whose product it is."""
        layers = ((name, one) for name, one in self.transformer.named_modules() if isinstance(one, LowRank))
        return {f"{name}.weight": (layer.up.detach(), layer.down.detach()) for name, layer in layers}

    def merged_weights(self) -> dict[str, Tensor]:
        """The transformer's, under their original names, with the low-rank updates added in."""
        state = {name.replace(".base.", "."): value for name, value in self.transformer.state_dict().items()}
        for name, (up, down) in self.low_rank_factors().items():
            state[name] = state[name] + up @ down
        return {name: value for name, value in state.items() if not name.endswith((".up", ".down"))}

    def _checkpointed(self, function: Callable[..., Tensor], *inputs: Tensor) -> Tensor:
        if self.training and self._settings.checkpointing:
            states: Tensor = checkpoint(function, *inputs, use_reentrant=False)
            return states
        return function(*inputs)

    def _encode(self, subwords: Tensor) -> Tensor:
        inputs = [subwords.unsqueeze(0)]
        if self._in_bfloat16():
            # A CPU compiles and keeps a bfloat16 kernel for each shape, so there must be few shapes.
            padding = (0, -len(subwords) % _PADDING)
            inputs = [nn.functional.pad(one, padding) for one in (inputs[0], torch.ones_like(inputs[0]))]
        with self.frozen.remembering(subwords if self.training else None):
            states = self._transform(*inputs)[0]
        return states[: len(subwords)] if len(inputs) > 1 else states

    def _transform(self, subwords: Tensor, mask: Tensor | None = None) -> Tensor:
        with torch.autocast(subwords.device.type, torch.bfloat16, enabled=self._in_bfloat16()):
            states: Tensor = self.transformer(input_ids=subwords, attention_mask=mask).last_hidden_state
        return states.float() if self._in_bfloat16() else states

    def _in_bfloat16(self) -> bool:
        return self.training and has_bfloat16(self.transformer.device)


class Cache:
    """States in 16 bits, for as many inputs as there is room for."""

    def __init__(self) -> None:
        self.states: dict[bytes, Tensor] = {}
        self._room = _CACHED_NUMBERS

    def of(self, key: bytes, compute: Callable[[], Tensor]) -> Tensor:
        if key in self.states:
            return self.states[key].float()
        halves = compute().half().cpu()
        if self._room > 0:
            self._room -= halves.numel()
            self.states[key] = halves
        return halves.float()


def _key(subwords: Tensor) -> bytes:
    return bytes(subwords.cpu().numpy().tobytes())


class FrozenLayers:
    """Computes the output of a transformer's lower layers once for each input.

    The layers are wrapped where they stand, because each family of models calls them in its own way.
    """

    def __init__(self, layers: list[nn.Module]) -> None:
        self._outputs = Cache()
        self._in_tuple = False
        self._local = threading.local()
        for layer in layers:
            layer.forward = partial(self._run, layer.forward, layer is layers[-1])

    @contextmanager
    def remembering(self, subwords: Tensor | None) -> Iterator[None]:
        """Names the input that this thread is about to encode. With None, nothing is kept."""
        self._local.key = None if subwords is None else _key(subwords)
        yield
        self._local.key = None

    def _run(
        self, forward: Callable[..., Any], is_top: bool, below: Tensor, *args: Any, **kwargs: Any
    ) -> Any:
        key = getattr(self._local, "key", None)
        if key is None or (not is_top and key not in self._outputs.states):
            return forward(below, *args, **kwargs)

        def compute() -> Tensor:
            output = forward(below, *args, **kwargs)
            self._in_tuple = isinstance(output, tuple)
            states: Tensor = output[0] if self._in_tuple else output
            return states

        states = self._outputs.of(key, compute).to(below) if is_top else below
        return (states,) if self._in_tuple else states


class LowRank(nn.Module):
    """A frozen linear layer and a trained update of low rank (Hu et al. 2021)."""

    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.base = base
        self.down = nn.Parameter(torch.randn(rank, base.in_features) * base.in_features**-0.5)
        self.up = nn.Parameter(torch.zeros(base.out_features, rank))

    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = self.base(inputs) + inputs @ self.down.T @ self.up.T
        return outputs


def _unfreeze(layer: nn.Module, rank: int | None) -> None:
    for parameter in layer.parameters():
        parameter.requires_grad_(not rank or parameter.ndim == 1)
    for parent in list(layer.modules()) if rank else ():
        for name, child in parent.named_children():
            if rank and isinstance(child, nn.Linear):
                setattr(parent, name, LowRank(child, rank))


def pretrained(settings: Encoder, kind: Any = transformers.AutoModel) -> Any:
    """The encoder from the hub or a folder, cut down to the recipe's depth."""
    with _opening(settings.name):
        config = transformers.AutoConfig.from_pretrained(settings.name)
        config.num_hidden_layers = min(config.num_hidden_layers, settings.layers or config.num_hidden_layers)
        return kind.from_pretrained(settings.name, config=config)


def windower_for(name: str, longest_input: int, *sizes: int) -> Windower:
    """Cuts text up for an encoder, which must take `longest_input` subwords. `sizes` are `WindowConfig`'s."""
    with _opening(name):
        wrapper = transformers.AutoTokenizer.from_pretrained(name)
        marks = (wrapper.cls_token_id, wrapper.sep_token_id, wrapper.unk_token_id)
        if None in marks or not wrapper.is_fast:
            raise ValueError("it needs a fast tokenizer with BERT's kind of special tokens")
        if longest_input > wrapper.model_max_length:
            raise ValueError(
                f"it takes {wrapper.model_max_length} subwords, not the recipe's {longest_input}"
            )
    return Windower(wrapper.backend_tokenizer, WindowConfig(*marks, *sizes))


@contextmanager
def _opening(name: str) -> Iterator[None]:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        yield
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition(os.linesep)[0]
        raise ModelError(f"cannot use the encoder {name!r}: {cause}") from None
