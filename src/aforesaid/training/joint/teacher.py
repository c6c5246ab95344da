"""Distillation: a trained model labels plain text under each of its schemes, for a smaller one to learn."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from rich.console import Console
from safetensors import safe_open
from safetensors.numpy import save_file

from aforesaid.document import Document
from aforesaid.resolver.config import Thresholds
from aforesaid.resolver.graphs import RememberingGraphs, checked_threads
from aforesaid.resolver.loading import find_model, open_pipeline
from aforesaid.resolver.mentions import encoded
from aforesaid.resolver.pipeline import Pipeline
from aforesaid.text.words import Words
from aforesaid.training.example import IDENTITY, STATE_STEPS, Example, Labels

_DOCUMENTS_BETWEEN_REPORTS = 50


def taught(model: str, examples: Sequence[Example], folder: Path, console: Console) -> list[Example]:
    """The teacher's answers are kept in `folder`, a file for each text, so a stopped run loses none."""
    teacher = open_pipeline(find_model(model), 1, "cpu")
    folder.mkdir(exist_ok=True)
    done: list[Example] = []
    with ThreadPoolExecutor(checked_threads(None, "cpu")) as workers:
        for example in workers.map(partial(_example, teacher, folder), (one.document for one in examples)):
            done.append(example)
            if len(done) % _DOCUMENTS_BETWEEN_REPORTS == 0 or len(done) == len(examples):
                console.print(f"{teacher.name} has labelled {len(done)} of {len(examples)} texts")
    return done


def _example(teacher: Pipeline, folder: Path, document: Document) -> Example:
    key = crc32(f"{document.id} {document.text}".encode(errors="replace"))
    path = folder / f"{teacher.config.fingerprint}-{key:08x}.safetensors"
    if not path.exists():
        _ask(teacher, document, path)
    with safe_open(path, "numpy") as file:
        states, answers = file.get_tensor("states"), file.metadata()
    results = {scheme: Document.from_dict(json.loads(answers[scheme])) for scheme in teacher.schemes}
    labels = {
        scheme: Labels.of(results[scheme], _layers(scheme, one))
        for scheme, one in teacher.config.schemes.items()
    }
    first = Example.of(results[teacher.schemes[0]], labels)
    return Example(document, labels, heads=first.heads, types=first.types, states=states)


def _ask(teacher: Pipeline, document: Document, path: Path) -> None:
    # The scheme comes in after the encoder, so one pass serves them all.
    graphs, words = RememberingGraphs(teacher.graphs), Words.of(document)
    pipeline = Pipeline(teacher.config, teacher.windower, graphs)
    results = {one: pipeline.annotate(document, words, one, None, lambda *_: None) for one in teacher.schemes}
    answers = {scheme: json.dumps(result.to_dict()) for scheme, result in results.items()}
    states = [encoded(graphs, words, w)[0][w.start - w.offset :] for w in teacher.windower.windows(words)]
    save_file({"states": _in_steps(np.concatenate(states))}, path.with_suffix(".partial"), answers)
    path.with_suffix(".partial").replace(path)


def _in_steps(states: NDArray[np.float32]) -> NDArray[np.int8]:
    """With each channel standardised, or a few large ones would be all that the student learnt."""
    standard = (states - states.mean(axis=0)) / (states.std(axis=0) + 1e-3)
    steps: NDArray[np.int8] = np.rint(standard * STATE_STEPS).clip(-127, 127).astype(np.int8)
    return steps


def _layers(scheme: str, thresholds: Thresholds) -> list[str]:
    kept = [name for name in ("non_referring", "bridge", "part", "deixis") if getattr(thresholds, name) < 1]
    if scheme == "general":  # it reports only its surest bridges, which would teach that the rest are none
        kept = [name for name in kept if name != "bridge"]
    return [*IDENTITY, *kept, *(["segment"] if "deixis" in kept else [])]
