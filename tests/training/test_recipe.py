import sys

import pytest

from aforesaid import AforesaidError
from aforesaid.cli import main
from aforesaid.resolver.config import ModelConfig
from aforesaid.resolver.loading import find_model

if sys.version_info < (3, 11):
    pytest.importorskip("tomli", reason="needs the train extra")

from aforesaid.training.recipe import read_recipe

HEAD = 'name = "mine"\nencoder = "bert"\n'
VALID = HEAD + "[corpora]\ngum = 1\n"


def test_the_bundled_model_has_its_recipes_thresholds():
    assert ModelConfig.read(find_model("fast")).schemes == read_recipe("fast").thresholds


def test_a_recipe_saved_on_windows_is_read(tmp_path):
    (tmp_path / "mine.toml").write_bytes(VALID.replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_recipe(str(tmp_path / "mine.toml")).corpora == {"gum": 1.0}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (VALID + "[schedule]\nepoch = 3", "unknown key 'schedule.epoch'; did you mean 'epochs'"),
        (VALID + "[schedule]\nepochs = 0", "schedule.epochs must be at least 1"),
        (VALID + "[schedule]\nepochs = true", "schedule.epochs must be a whole number"),
        (VALID + "[network]\ncontext = 200", "at most half of network.window"),
        (VALID + "mudoco = 1", "unknown key 'corpora.mudoco'; the keys here are gum"),
        (HEAD + "[corpora]\ngum = 0", "at least one corpus"),
        (HEAD, "the key 'corpora' is missing"),
        ("format = 2\n" + VALID, "format 2 needs a newer aforesaid"),
        ("name = ", "TOML"),
    ],
)
def test_a_bad_recipe_names_the_file_and_the_key(tmp_path, content, message):
    (tmp_path / "mine.toml").write_text(content)
    with pytest.raises(AforesaidError, match=f"mine.toml: .*{message}"):
        read_recipe(str(tmp_path / "mine.toml"))


def test_the_command_refuses_an_unknown_recipe_in_one_line(tmp_path, capsys):
    assert main(["train", "fats", "--corpora", str(tmp_path), "-o", str(tmp_path / "out")]) == 1
    assert (
        capsys.readouterr().err
        == "aforesaid: error: unknown recipe 'fats': give a TOML file, or one of: fast\n"
    )
