"""Subwords to word states: a pretrained transformer, then a small BiLSTM."""

import torch
from torch import Tensor, nn

from aforesaid.text.features import N_WORD_FEATURES
from aforesaid.training.backbone import Backbone
from aforesaid.training.blocks import Dropout, rows, standardise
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
        states = self.backbone(subwords)
        words = (rows(states, edges[:, 0]) + rows(states, edges[:, 1])) / 2
        words = torch.cat([self.dropout(standardise(words)), self.features(features)], dim=1)
        recurrent = self.lstm(words.unsqueeze(1))[0][:, 0]
        return torch.cat([words, self.dropout(recurrent)], dim=1)
