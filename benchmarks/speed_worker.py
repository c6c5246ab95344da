"""One tool's side of `speed.py`: MODEL THREADS [TEXTS]. Without texts, it only starts and resolves once."""

import json
import logging
import os
import resource
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

SHORT = "Maria met Tom at the station. She gave him her keys."
F_COREF_HEAD = {
    "max_span_length": 30,
    "top_lambda": 0.25,
    "ffnn_size": 1024,
    "dropout_prob": 0.3,
    "max_segment_len": 512,
    "max_doc_len": None,
}


def open_aforesaid(model, threads):
    import aforesaid

    resolver = aforesaid.load(model, threads=threads)
    return lambda texts: list(resolver.resolve_many(texts))


def open_fastcoref(threads, figures):
    import spacy
    import torch
    from fastcoref import FCoref

    torch.set_num_threads(threads)
    logging.disable(logging.WARNING)
    options = {"device": "cpu", "nlp": spacy.blank("en"), "enable_progress_bar": False}
    stand_in = Path(sys.prefix, "random-f-coref")
    if not stand_in.exists():
        try:
            model, figures["weights"] = FCoref(**options), "its own"
            return model.predict
        except OSError:
            save_random_f_coref(stand_in)
    figures["weights"] = "random, at F-coref's shape"
    return FCoref(str(stand_in), **options).predict


def save_random_f_coref(folder):
    """The shape fixes the work for each word, whatever the weights."""
    from fastcoref.coref_models.modeling_fcoref import FCorefModel
    from transformers import AutoConfig, AutoTokenizer

    config = AutoConfig.from_pretrained("FacebookAI/roberta-base", num_hidden_layers=6)
    config.coref_head = F_COREF_HEAD
    FCorefModel(config).save_pretrained(folder)
    AutoTokenizer.from_pretrained("FacebookAI/roberta-base").save_pretrained(folder)


def seconds(resolve, texts):
    began = time.perf_counter()
    resolve(texts)
    return time.perf_counter() - began


def share_outside_onnx_runtime(model, texts):
    """On one thread, where nothing overlaps."""
    import onnxruntime

    run, inside = onnxruntime.InferenceSession.run, []

    def timed(*arguments):
        began = time.perf_counter()
        outputs = run(*arguments)
        inside.append(time.perf_counter() - began)
        return outputs

    onnxruntime.InferenceSession.run = timed
    total = seconds(open_aforesaid(model, 1), texts)
    return 100 * (1 - sum(inside) / total)


def cost_of_other_relations(model, texts):
    """Against the same model with all but coreference switched off, a text at a time in alternation."""
    from aforesaid import Resolver
    from aforesaid.resolver.config import Thresholds
    from aforesaid.resolver.loading import find_model, open_pipeline
    from aforesaid.resolver.pipeline import Pipeline

    whole = open_pipeline(find_model(model), 1, "cpu")
    bare = Pipeline(replace(whole.config, schemes={"general": Thresholds()}), whole.windower, whole.graphs)
    times = [[seconds(Resolver(pipeline).resolve, text) for pipeline in (whole, bare)] for text in texts]
    return 100 * (median(full / plain for full, plain in times) - 1)


def main(model, threads, path=None):
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    figures = {}
    is_ours = model != "fastcoref"
    resolve = open_aforesaid(model, int(threads)) if is_ours else open_fastcoref(int(threads), figures)
    resolve([SHORT])
    if path:
        texts = json.loads(Path(path).read_bytes())
        figures["words a second"] = sum(len(text.split()) for text in texts) / seconds(resolve, texts)
        figures["peak memory, MB"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
        figures["two sentences, ms"] = 1000 * median(seconds(resolve, [SHORT]) for _ in range(21))
        if is_ours:
            figures["time outside ONNX Runtime, %"] = share_outside_onnx_runtime(model, texts[::6])
            figures["time for the other relations, %"] = cost_of_other_relations(model, texts[::6])
        print(json.dumps(figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
