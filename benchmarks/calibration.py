"""Fits the `calibration` table of a recipe on dev corpora, from a model that has none yet.

python benchmarks/calibration.py corpora/gum/dev corpora/litbank/dev corpora/codi-crac/dev/* --model DIR
"""

import argparse

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit

import aforesaid
from aforesaid.evaluation.conventions import scheme_of
from aforesaid.evaluation.extras import calibration_error, link_outcomes, mention_outcomes


def fit(outcomes):
    probability, right = np.array(outcomes, dtype=float).T
    odds = logit(probability.clip(1e-4, 1 - 1e-4))

    def loss(line):
        return np.logaddexp(0, (1 - 2 * right) * (line[0] * odds + line[1])).mean()

    slope, shift = minimize(loss, [1, 0]).x
    return slope, shift, calibration_error(list(zip(expit(slope * odds + shift), right, strict=True)))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--model", default="fast")
    arguments = parser.parse_args()

    resolver, pairs = aforesaid.load(arguments.model), []
    for keys in (list(aforesaid.read(corpus)) for corpus in arguments.corpora):
        pairs += zip(keys, resolver.resolve_many(keys, scheme=scheme_of(keys)), strict=True)
    for name, outcomes in (("mention", list(mention_outcomes(pairs))), ("link", list(link_outcomes(pairs)))):
        slope, shift, after = fit(outcomes)
        before = calibration_error(outcomes)
        print(f"{name} = {{ slope = {slope:.2f}, shift = {shift:.2f} }}  # error {before:.3f} to {after:.3f}")


if __name__ == "__main__":
    main()
