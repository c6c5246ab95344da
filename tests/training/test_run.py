import gzip
import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

torch = pytest.importorskip("torch", reason="needs the train extra")

import numpy as np  # noqa: E402
from safetensors.torch import load_file  # noqa: E402

import aforesaid  # noqa: E402
from aforesaid import AforesaidError, AforesaidWarning  # noqa: E402
from aforesaid.cli import main  # noqa: E402
from aforesaid.resolver import graphs, weights  # noqa: E402
from aforesaid.text.features import N_WORD_FEATURES  # noqa: E402
from aforesaid.training import run  # noqa: E402
from aforesaid.training.data import Data  # noqa: E402
from aforesaid.training.recipe import read_recipe  # noqa: E402
from aforesaid.training.run import CHECKPOINT, check_export  # noqa: E402


def train(recipe, corpora, folder, max_steps=None):
    run.train(recipe, Data.of_corpora(recipe, corpora, max_steps), folder)


@pytest.fixture(scope="module")
def recipe_file(encoder, tmp_path_factory):
    path = tmp_path_factory.mktemp("recipe") / "tiny.toml"
    path.write_text(f"""
        name = "tiny"
        encoder = {{ name = '{encoder}', trained_layers = 1 }}
        stages = [{{ corpora = {{ gum = 1 }}, epochs = 40 }}]
        variants = {{ renamed = 0, spoken_prose = 0, markdown = 0 }}
        [network]
        window = 64
        context = 8
        lstm_width = 16
        span_width = 32
        mention_width = 32
        pair_width = 16
        candidates = 8
        [schedule]
        optimiser = "soap"
        head_rate = 1e-2
        warm_up_steps = 5
        checkpoint_steps = 20
        dev_steps = 50
    """)
    return path


@pytest.fixture(scope="module")
def trained(recipe_file, corpora, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    train(read_recipe(str(recipe_file)), corpora, folder)
    return folder


def test_an_exported_model_has_learnt_each_scheme(trained):
    resolver = aforesaid.load(trained)
    source = aforesaid.Document.from_tokens(
        [["Ann", "is", "a", "pilot"], ["It", "rained"], ["That", "upset", "her"]]
    )
    general, gum = resolver.resolve(source), resolver.resolve(source, scheme="gum")
    assert [mention.text for mention in general.chains[0].mentions] == ["Ann", "her"]
    assert [mention.text for mention in gum.chains[0].mentions] == ["Ann", "a pilot", "her"]
    assert [(link.anaphor.text, link.text) for link in general.deixis] == [("That", "rained")]
    assert [item.text for item in general.non_referring] == ["It"]
    with pytest.raises(AforesaidError, match="unknown scheme 'litbank'"):
        resolver.resolve(source, scheme="litbank")


def test_the_card_gives_credit_and_scores(trained):
    card = (trained / "README.md").read_text(encoding="utf-8")
    assert "| GUM | Zeldes 2017" in card
    assert "| GUM | 100.0 | 100.0 |" in card
    assert "LitBank" not in card


def test_the_int8_encoder_and_its_float_twin_agree(trained):
    stored = weights.read(trained / weights.FILE)
    assert stored["words.backbone.transformer.encoder.layer.1.output.dense.weight.T"].dtype == np.int8
    inputs = {
        "subwords": np.arange(7, 13),
        "edges": np.array([[1, 2], [3, 4]]),
        "features": np.zeros((2, N_WORD_FEATURES), np.float32),
        "spans": np.array([[0, 1]]),
    }
    int8, floats = (
        graphs.open_graph(trained / name, stored, 1, "cpu").run(["words"], inputs)[0]
        for name in ("encoder.onnx", graphs.FLOAT_ENCODER)
    )
    assert 0 < np.abs(int8 - floats).max() < 0.1


def test_finetuning_starts_where_a_model_left_off_and_learns_new_labels(trained, tmp_path, capsys):
    words = ["Ann", "is", "a", "pilot"], ["It", "rained"], ["That", "upset", "her"]
    mine = {"doc_key": "mine", "sentences": words, "clusters": [[[0, 0], [8, 8]], [[3, 3], [4, 4]]]}
    (tmp_path / "mine.jsonlines").write_text(json.dumps(mine))
    files = ["--train", str(tmp_path / "mine.jsonlines"), "--dev", str(tmp_path / "mine.jsonlines")]
    settings = ["--set=stages.1.epochs=40", "--set=schedule.head_rate=1e-2", "--set=schedule.batch=1"]
    assert (
        main(["train", "finetune", "--init", str(trained), "-o", str(tmp_path / "out"), *files, *settings])
        == 0
    )
    before, _, after = map(float, re.findall(r"CoNLL F1 ([\d.]+)", capsys.readouterr().err))
    assert 30 < before < after == 100
    result = aforesaid.load(tmp_path / "out").resolve(aforesaid.Document.from_tokens(words))
    assert [[m.text for m in entity.mentions] for entity in result.entities] == [
        ["Ann", "her"],
        ["pilot", "It"],
    ]


def test_a_student_learns_every_scheme_from_a_teacher_alone(trained, recipe_file, corpora, tmp_path, capsys):
    text = "Ann is a pilot\n\nIt rained\n\nThat upset her"
    own = shutil.copytree(corpora, tmp_path / "corpora")
    (own / "unlabelled").mkdir()
    lines = [json.dumps({"id": name, "text": text.replace("Ann", name)}) for name in ("Ann", "Eve", "Ida")]
    (own / "unlabelled" / "plain.jsonl.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
    changes = {"stages.1.corpora": "{unlabelled = 1}", "teacher.model": json.dumps(str(trained))}
    recipe = read_recipe(
        str(recipe_file), changes | {"teacher.texts": "2", "stages.1.epochs": "60", "seed": "1"}
    )
    train(recipe, own, tmp_path / "student")
    assert "tiny has labelled 2 of 2 texts" in capsys.readouterr().err
    for scheme, chain in (("general", ["Ann", "her"]), ("gum", ["Ann", "a pilot", "her"])):
        result = aforesaid.load(tmp_path / "student").resolve(text, scheme=scheme)
        assert [mention.text for mention in result.chains[0].mentions] == chain


def test_a_killed_run_resumes_to_the_same_weights(trained, recipe_file, corpora, tmp_path, capsys):
    command = [sys.executable, "-m", "aforesaid", "train", recipe_file, "--corpora", corpora, "-o", tmp_path]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert any(line.startswith("step 20 of") for line in process.stderr)
        process.kill()
    with pytest.raises(AforesaidError, match="not a model folder"):
        aforesaid.load(tmp_path)
    train(read_recipe(str(recipe_file)), corpora, tmp_path)
    assert "resuming after step" in capsys.readouterr().err
    torch.testing.assert_close(
        load_file(tmp_path / CHECKPOINT), load_file(trained / CHECKPOINT), rtol=0, atol=0
    )


def test_another_recipes_checkpoint_is_left_alone(trained, recipe_file, corpora, tmp_path):
    shutil.copy(trained / CHECKPOINT, tmp_path)
    with pytest.raises(AforesaidError, match="another recipe"):
        train(replace(read_recipe(str(recipe_file)), seed=1), corpora, tmp_path)


def test_a_missing_corpus_or_encoder_is_named(recipe_file, corpora, tmp_path):
    with pytest.raises(AforesaidError, match=r"litbank.train: no such folder"):
        train(read_recipe(str(recipe_file), {"stages.1.corpora.litbank": "1"}), corpora, tmp_path)
    with pytest.raises(AforesaidError, match="cannot use the encoder"):
        train(read_recipe(str(recipe_file), {"encoder.name": str(tmp_path / "absent")}), corpora, tmp_path)


def test_an_export_that_loses_over_half_a_point_fails():
    def scores(one, other):
        return {"one": {"CoNLL F1": one}, "other": {"CoNLL F1": other}}

    check_export(scores(69.3, 59.9), scores(70, 60), cut=False)
    with pytest.raises(AforesaidError, match=r"0\.60 below"):
        check_export(scores(69.3, 59.5), scores(70, 60), cut=False)
    with pytest.warns(AforesaidWarning, match="short run"):
        check_export(scores(69.3, 59.5), scores(70, 60), cut=True)


@pytest.mark.filterwarnings("ignore::aforesaid.AforesaidWarning")
def test_a_trial_of_the_bundled_recipe_runs_on_the_real_corpora(shared, encoder, tmp_path):
    recipe = read_recipe("fast", {"encoder.name": str(encoder), "teacher.model": "fast"})
    train(recipe, shared / "corpora", tmp_path, max_steps=2)
    assert aforesaid.load(tmp_path).resolve("Ann left.", scheme="litbank").tokens
    assert "for 4 steps" in (tmp_path / "README.md").read_text(encoding="utf-8")
