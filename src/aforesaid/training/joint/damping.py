"""Evening out the inputs of a transformer's linear layers, so that they survive int8.

A few channels are up to a hundred times as large as the rest, which would get hardly any steps. Those
channels are scaled down and their weights up, as in SmoothQuant (Xiao et al. 2023).
"""

from itertools import islice

import torch
from torch import Tensor, nn

from aforesaid.document import Document
from aforesaid.text.segment import segment
from aforesaid.text.windows import Windower
from aforesaid.text.words import Floats, Words
from aforesaid.training import everyday
from aforesaid.training.backbone import Backbone

_USUAL_SHARE = 0.95  # of the channels, which are left as they are
_STRENGTH = 0.7  # at 1 the inputs would be even, and the weights would have the trouble
_LEAST_UNEVENNESS = 3.0  # below which damping is not worth its time


def input_damping(backbone: Backbone, windower: Windower) -> dict[nn.Module, Floats]:
    """For each layer that needs it, a factor for each input channel."""
    dampings = {}
    for layer, peaks in _input_peaks(backbone, windower).items():
        excess = (peaks / peaks.quantile(_USUAL_SHARE).clamp(min=1e-6)).clamp(min=1)
        if excess.max() > _LEAST_UNEVENNESS:
            dampings[layer] = (excess**-_STRENGTH).numpy()
    return dampings


def _input_peaks(backbone: Backbone, windower: Windower) -> dict[nn.Module, Tensor]:
    """Which channels are large depends on the model and not on the text, so a little text will do."""
    peaks: dict[nn.Module, Tensor] = {}

    def note(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        seen = inputs[0].abs().flatten(0, -2).amax(dim=0)
        peaks[layer] = seen.maximum(peaks.get(layer, seen))

    text = "\n\n".join(document.text for document in islice(everyday.read_split("dev"), 0, None, 16))
    hooks = [one.register_forward_pre_hook(note) for one in backbone.modules() if isinstance(one, nn.Linear)]
    with torch.no_grad():
        for window in windower.windows(Words.of(segment(Document(text=text)))):
            backbone.eval()(torch.as_tensor(window.subwords))
    for hook in hooks:
        hook.remove()
    return peaks
