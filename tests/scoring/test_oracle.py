"""Our scores against those that the official scorers printed."""

import json
from dataclasses import asdict

import pytest

from aforesaid import formats
from aforesaid.errors import InputError
from aforesaid.scoring import Scores, score
from aforesaid.scoring.counts import mean_score, pooled
from aforesaid.scoring.metrics import BLANC, METRICS, Overlap, of_sets
from aforesaid.scoring.pairing import by_name, pair
from aforesaid.scoring.side import Side

pytestmark = pytest.mark.filterwarnings("ignore::aforesaid.errors.AforesaidWarning")

NAMES = {"bcub": "bcubed", "mention": "mentions"}
NOT_OFFERED = {"mor", "zero"}
REFUSED = {"missing_document", "extra_document", "words_differ"}
NOTHING = {"recall": 0, "precision": 0, "f1": 0}


@pytest.mark.parametrize("folder", ["conll", "official", "ua", "corefud"])
def test_every_sound_value_is_matched(shared, folder):
    folder = shared / "oracle" / folder
    wrong, compared = [], 0
    for case in json.loads((folder / "expected.json").read_text())["cases"]:
        key, response = (list(formats.read(folder / case[side])) for side in ("key", "response"))
        if case["name"] in REFUSED:
            with pytest.raises(InputError, match=r"line \d+"):
                score(key, response)
            continue
        for run in case["runs"]:
            if run["settings"]["zeros"] == "linear":
                continue
            ours = scores_for(key, response, run["settings"])
            skipped = {*run.get("unstable", ()), *run.get("quirks", ()), *NOT_OFFERED}
            for metric, expected in run["scores"].items():
                for name, value in expected.items() if metric not in skipped else ():
                    found = ours.get(NAMES.get(metric, metric), NOTHING)[name]
                    compared += 1
                    if abs(found - value) > 0.01 + 1e-9:
                        wrong.append((case["name"], run["scorer"], run["flags"], metric, name, found, value))
    assert compared > 500
    assert wrong == []


def scores_for(key, response, settings):
    if settings["layer"] == "identity" and settings["split_antecedents"] != "only":
        singletons, split = settings["singletons"] == "keep", settings["split_antecedents"] == "score"
        return score(key, response, singletons=singletons, split=split, match=settings["match"]).to_dict()
    # The other runs print each metric of what we report as one mean.
    counted = []
    for both in by_name(key, response):
        sides = Side(both[0]), Side(both[1], pair(*both).translate)
        if settings["layer"] == "deixis":
            overlap = Overlap(*(side.deixis() for side in sides))
            counted.append({name: metric(overlap) for name, metric in METRICS.items()})
        else:
            overlap = Overlap(*(side.identity(singletons=True, split=True) for side in sides))
            counted.append({name: of_sets(overlap, metric) for name, metric in METRICS.items()})
    detailed = Scores(counted).to_dict()
    if settings["split_antecedents"] == "only":  # here the UA scorer keeps an empty half of BLANC
        detailed["blanc"] = asdict(mean_score([pooled(one[half] for one in counted) for half in BLANC]))
    reported = (
        score(key, response).to_dict().get("deixis" if settings["layer"] == "deixis" else "split", NOTHING)
    )
    assert reported["f1"] == pytest.approx(detailed["conll"]["f1"])
    return detailed
