import sys
from pathlib import Path

import pytest

from aforesaid import AforesaidError
from aforesaid.cli import main
from aforesaid.resolver.config import ModelConfig
from aforesaid.resolver.loading import find_model

if sys.version_info < (3, 11):
    pytest.importorskip("tomli", reason="needs the train extra")

from aforesaid.training.recipe import read_recipe

HEAD = 'name = "mine"\nencoder.name = "bert"\n'
VALID = HEAD + "[[stages]]\ncorpora.gum = 1\n"


def test_the_bundled_model_has_its_recipes_thresholds():
    assert ModelConfig.read(find_model("fast")).schemes == read_recipe("fast").thresholds


def test_a_recipe_of_format_1_with_every_key_is_read():
    recipe = read_recipe(str(Path(__file__).with_name("recipe_format_1.toml")))
    assert (recipe.encoder.rank, recipe.teacher.texts, recipe.network.window) == (16, 100, 128)
    assert (recipe.stages[1].rate_share, recipe.thresholds["general"].deixis) == (0.5, 0.3)


def test_a_recipe_saved_on_windows_is_read(tmp_path):
    (tmp_path / "mine.toml").write_bytes(VALID.replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_recipe(str(tmp_path / "mine.toml")).stages[0].corpora == {"gum": 1.0}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (VALID + "epoch = 3", "unknown key 'stages.1.epoch'; did you mean 'epochs'"),
        (VALID + "[schedule]\nbatch = 0", "schedule.batch must be at least 1"),
        (VALID + "[schedule]\nbatch = true", "schedule.batch must be a whole number"),
        (VALID + "[network]\ncontext = 200", "at most half of network.window"),
        (VALID + "corpora.mudoco = 1", "unknown key 'stages.1.corpora.mudoco'; the keys here are gum"),
        (HEAD + "[[stages]]\ncorpora.gum = 0", "at least one corpus"),
        (HEAD, "the key 'stages' is missing"),
        ("format = 2\n" + VALID, "format 2 needs a newer aforesaid"),
        ("system = 'e3e'\n" + VALID, "system must be one of aforesaid, e2e"),
        (VALID + "mentions_only = true", "is for the e2e system"),
        ("init = 'fast'\n" + VALID.replace('name = "bert"', "layers = 2"), "init decides the encoder"),
        ("name = ", "TOML"),
    ],
)
def test_a_bad_recipe_names_the_file_and_the_key(tmp_path, content, message):
    (tmp_path / "mine.toml").write_text(content)
    with pytest.raises(AforesaidError, match=f"mine.toml: .*{message}"):
        read_recipe(str(tmp_path / "mine.toml"))


def test_the_command_refuses_an_unknown_recipe_in_one_line(tmp_path, capsys):
    assert main(["train", "fats", "--corpora", str(tmp_path), "-o", str(tmp_path / "out")]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("aforesaid: error: unknown recipe 'fats': give a TOML file, or one of: ")


@pytest.mark.parametrize("name", ["e2e", "pointer", "mrc-bridging"])
def test_a_published_system_has_a_twin_with_the_papers_encoder(name):
    plain, twin = read_recipe(name), read_recipe(f"{name}-paper")
    assert plain.system == twin.system
    assert "large" in twin.encoder.name


def test_any_key_can_be_changed():
    recipe = read_recipe("e2e", {"stages.2.epochs": "9", "e2e.detection": "all", "encoder.name": "a/b"})
    assert (recipe.stages[1].epochs, recipe.e2e.detection, recipe.encoder.name) == (9, "all", "a/b")
    with pytest.raises(AforesaidError, match=r"no place for 'stages\.4\.epochs'"):
        read_recipe("e2e", {"stages.4.epochs": "9"})
