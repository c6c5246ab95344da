import json

import pytest

torch = pytest.importorskip("torch", reason="needs the train extra")

from safetensors.torch import load_file  # noqa: E402

import aforesaid  # noqa: E402
from aforesaid import AforesaidError, Document  # noqa: E402
from aforesaid.cli import main  # noqa: E402
from aforesaid.training.run import CHECKPOINT  # noqa: E402

SMALL = {
    "e2e": "e2e.kept_share=0.7 e2e.detection=all e2e.segment=32 e2e.word_width=16 "
    "e2e.dropout=0 stages.1.epochs=8 stages.2.epochs=1",
    "pointer": "pointer.segment=32 pointer.lstm_width=16 pointer.dropout=0 stages.1.epochs=0",
    "mrc-bridging": "mrc.nothing=true mrc.nothing_share=1 mrc.nothing_margin=0 mrc.context=100 "
    "stages.1.epochs=12",
}
SOURCE = Document.from_tokens([["Ann", "is", "a", "pilot"], ["It", "rained"], ["That", "upset", "her"]])


@pytest.fixture
def train(corpora, encoder, tmp_path):
    def run(recipe, settings="", *flags, folder=tmp_path):
        last = {"e2e": 3, "pointer": 2, "mrc-bridging": 1}[recipe]
        common = f"stages.{last}.corpora={{gum=1}} stages.{last}.epochs=25 schedule.batch=1"
        rates = "schedule.head_rate=1e-2 schedule.encoder_rate=3e-3 schedule.warm_up_steps=2"
        sets = [f"--set={one}" for one in f"{common} {rates} {SMALL[recipe]} {settings}".split()]
        arguments = ["train", recipe, "--corpora", corpora, "--encoder", encoder, "-o", folder, *sets, *flags]
        assert main(list(map(str, arguments))) == 0
        return folder

    return run


@pytest.mark.parametrize("recipe", ["e2e", "pointer"])
def test_a_network_learns_a_tiny_corpus_and_is_the_same_when_loaded(recipe, train, corpora, capsys):
    folder = train(recipe)
    assert "dev, GUM: CoNLL F1 100.0" in capsys.readouterr().err
    resolver = aforesaid.load(folder)
    chains = [[mention.text for mention in chain.mentions] for chain in resolver.resolve(SOURCE).chains]
    assert chains == [["Ann", "a pilot", "her"], ["rained", "That"]]
    given = resolver.resolve(SOURCE, mentions=[(0, 3), (4, 6)])
    assert [mention.text for mention in given.mentions] == ["Ann", "is"]
    assert resolver.resolve("").mentions == ()
    assert main(["evaluate", str(corpora / "gum/dev"), "--model", str(folder), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["conll"]["f1"] == 100


def test_reading_comprehension_learns_a_bridge_and_when_to_say_nothing(train, corpora):
    (key,) = aforesaid.read(corpora / "gum/dev/Ann.conllu")
    folder = train("mrc-bridging")
    result = aforesaid.load(folder).resolve(key, mentions=[(0, 3), (18, 24)])
    assert [(bridge.anaphor.text, bridge.antecedent.text) for bridge in result.bridges] == [("rained", "Ann")]
    assert json.loads((folder / "system.json").read_bytes())["recipe"]["mrc"]["entities"] == "fast"

    wary = aforesaid.load(train("mrc-bridging", "mrc.nothing_margin=-1000"))
    assert wary.resolve(key, mentions=[(0, 3), (18, 24)]).bridges == ()


def test_gradient_checkpointing_changes_nothing_but_memory(train, tmp_path):
    plain = train("e2e", "", "--max-steps=2", folder=tmp_path / "plain")
    lean = train("e2e", "encoder.checkpointing=true", "--max-steps=2", folder=tmp_path / "lean")
    torch.testing.assert_close(load_file(plain / CHECKPOINT), load_file(lean / CHECKPOINT))


def test_a_damaged_folder_is_refused(train):
    folder = train("pointer", "", "--max-steps=1")
    weights = folder / "weights.safetensors"
    weights.write_bytes(weights.read_bytes()[:-100])
    with pytest.raises(AforesaidError, match="damaged model"):
        aforesaid.load(folder)
