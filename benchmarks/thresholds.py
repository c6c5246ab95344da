"""Tries each of a scheme's thresholds at several values on dev corpora, to choose a recipe's.

    python benchmarks/thresholds.py gum corpora/gum/dev --try singleton=0.4,0.5,0.6 --try bridge=0.1,0.2

Each `--try` starts from the best values so far. The network's answers are kept, so only decoding runs again.
"""

import argparse
from dataclasses import replace
from statistics import fmean

import aforesaid
from aforesaid.evaluation.conventions import marks_singletons
from aforesaid.resolver.graphs import RememberingGraphs
from aforesaid.resolver.loading import find_model, open_pipeline
from aforesaid.resolver.pipeline import Pipeline

METRICS = {"non_referring": "non_referring", "bridge": "bridging_fbe", "part": "split", "deixis": "deixis"}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("scheme")
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--model", default="fast")
    parser.add_argument("--try", dest="trials", action="append", required=True, metavar="NAME=A,B")
    arguments = parser.parse_args()

    pipeline, scheme = open_pipeline(find_model(arguments.model), 1, "cpu"), arguments.scheme
    config, windower, graphs = pipeline.config, pipeline.windower, RememberingGraphs(pipeline.graphs)
    corpora = [list(aforesaid.read(path)) for path in arguments.corpora]

    def measure(thresholds, name):
        resolver = aforesaid.Resolver(
            Pipeline(replace(config, schemes={scheme: thresholds}), windower, graphs)
        )
        scores = [
            aforesaid.score(keys, resolver.resolve_many(keys), singletons=marks_singletons(keys))
            for keys in corpora
        ]
        shown = f"{name}={getattr(thresholds, name)}: CoNLL " + " ".join(f"{s.conll:.2f}" for s in scores)
        if name not in METRICS:
            print(shown, flush=True)
            return fmean(one.conll for one in scores)
        found = [one[METRICS[name]] for one in scores if METRICS[name] in one.metrics]
        parts = {part: fmean(getattr(one, part) for one in found) for part in ("precision", "recall", "f1")}
        print(
            f"{shown}; {METRICS[name]}", *(f"{part} {mean:.1f}" for part, mean in parts.items()), flush=True
        )
        return parts["f1"]

    best = config.schemes[scheme]
    for trial in arguments.trials:
        name, values = trial.split("=")
        tried = [replace(best, **{name: float(value)}) for value in values.split(",")]
        best = max(tried, key=lambda thresholds, name=name: measure(thresholds, name))
    print(best)


if __name__ == "__main__":
    main()
