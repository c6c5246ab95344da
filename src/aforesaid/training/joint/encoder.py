"""Subwords to word states: a pretrained transformer, then a small BiLSTM."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence, pack_sequence

from aforesaid.text.features import N_WORD_FEATURES
from aforesaid.text.windows import Window
from aforesaid.text.words import Floats
from aforesaid.training.backbone import Backbone
from aforesaid.training.blocks import Dropout, joined, rows, standardise, starts_of
from aforesaid.training.hardware import is_batched
from aforesaid.training.recipe import Sizes


class WordEncoder(nn.Module):
    def __init__(self, backbone: Backbone, sizes: Sizes) -> None:
        super().__init__()
        self.backbone = backbone
        self.features = nn.Linear(N_WORD_FEATURES, 32)
        self.dropout = Dropout(sizes.dropout)
        self.lstm = nn.LSTM(backbone.width + 32, sizes.lstm_width, bidirectional=True)
        self.width: int = backbone.width + 2 * sizes.lstm_width + 32

    def forward(self, subwords: Tensor, edges: Tensor, features: Tensor) -> Tensor:
        """[subwords], [words, 2], [words, features] -> [words, width]"""
        words = self._pooled(self.backbone(subwords), edges, features)
        return torch.cat([words, self.dropout(self._recurrent(words))], dim=1)

    def of_windows(self, windows: Sequence[Window], features: Sequence[Floats]) -> Tensor:
        """The words of several windows, end to end."""
        states = self.backbone.of_inputs([window.subwords for window in windows])
        starts = starts_of(len(window.subwords) for window in windows)
        edges = joined((window.edges + start for window, start in zip(windows, starts, strict=True)), states)
        words, lengths = self._pooled(states, edges, joined(features, states)), list(map(len, features))
        if is_batched(words.device):
            packed = pack_sequence(list(torch.arange(len(words)).split(lengths)), enforce_sorted=False)
            order = packed.data.to(words.device)
            outputs = self.lstm(PackedSequence(rows(words, order), packed.batch_sizes))[0]
            recurrent = rows(outputs.data, order.argsort())
        else:
            recurrent = torch.cat([self._recurrent(one) for one in words.split(lengths)])
        return torch.cat([words, self.dropout(recurrent)], dim=1)

    def _pooled(self, states: Tensor, edges: Tensor, features: Tensor) -> Tensor:
        words = (rows(states, edges[:, 0]) + rows(states, edges[:, 1])) / 2
        return torch.cat([self.dropout(standardise(words)), self.features(features)], dim=1)

    def _recurrent(self, words: Tensor) -> Tensor:
        states: Tensor = self.lstm(words.unsqueeze(1))[0][:, 0]
        return states
