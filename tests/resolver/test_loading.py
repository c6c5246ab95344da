import json
import shutil
from pathlib import Path

import onnxruntime
import pytest

import aforesaid
from aforesaid import AforesaidError

BUNDLED = Path(aforesaid.__file__).parent / "models" / "fast"
FORMAT_1 = Path(__file__).with_name("model_format_1")  # a tiny one, trained on three sentences


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(BUNDLED, tmp_path / "mÿ model")


def test_a_folder_opens_like_the_bundled_model(folder):
    text = "Omar sold his bike."
    assert aforesaid.load(folder).resolve(text) == aforesaid.resolve(text)


def test_a_model_folder_of_format_1_opens_and_gives_what_it_gave():
    words = [["Ann", "is", "a", "pilot"], ["It", "rained"], ["That", "upset", "her"]]
    document = aforesaid.load(FORMAT_1).resolve(aforesaid.Document.from_tokens(words))
    assert [mention.text for mention in document.chains[0].mentions] == ["Ann", "her"]
    assert [(link.anaphor.text, link.text) for link in document.deixis] == [("That", "rained")]


def test_one_altered_byte_fails_the_checksum(tmp_path):
    path = shutil.copytree(FORMAT_1, tmp_path / "model") / "weights.safetensors"
    content = path.read_bytes()
    path.write_bytes(content[:-1] + bytes([content[-1] ^ 1]))
    with pytest.raises(aforesaid.ModelError, match=r"weights\.safetensors: truncated or altered"):
        aforesaid.load(path.parent)


def test_a_loaded_model_outlives_its_folder(folder):
    resolver, text = aforesaid.load(folder, threads=2), "Omar sold his bike. " * 150
    shutil.rmtree(folder)
    assert resolver.resolve(text) == aforesaid.resolve(text)


def test_a_setting_that_the_network_cannot_take_is_a_fault_of_the_model(folder):
    config = json.loads((folder / "config.json").read_text())
    config["windows"]["start_id"] = 999_999
    (folder / "config.json").write_text(json.dumps(config))
    with pytest.raises(aforesaid.ModelError, match="the model failed"):
        aforesaid.load(folder).resolve("Omar left.")


@pytest.mark.parametrize("name", ["fats", "", "/no/such/folder"])
def test_an_unknown_model_lists_the_choices(name):
    with pytest.raises(AforesaidError, match=r"unknown model .*: give .*fast, a folder"):
        aforesaid.load(name)


@pytest.mark.parametrize(
    "part", ["config.json", "encoder.onnx", "links.onnx", "weights.safetensors", "tokenizer.json"]
)
def test_a_cut_or_missing_part_is_named(folder, part):
    (folder / part).write_bytes((folder / part).read_bytes()[:200])
    with pytest.raises(AforesaidError, match=part):
        aforesaid.load(folder)
    (folder / part).unlink()
    with pytest.raises(AforesaidError, match=part):
        aforesaid.load(folder)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2, "novelty": 1}, "format 2 needs a newer aforesaid"),
        ({"name": 3}, "name must be a string"),
        ({"schemes": {"gum": {"link": 2}}}, "schemes.gum.link must be at most 1"),
        ({"schemes": {"mine": {}}}, "unknown scheme 'mine'"),
        ({"files": {}}, "files is empty"),
    ],
)
def test_an_altered_config_is_refused(folder, change, message):
    config = folder / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | change))
    with pytest.raises(AforesaidError, match=message):
        aforesaid.load(folder)


@pytest.mark.parametrize("options", [{"threads": 0}, {"threads": "2"}, {"device": "tpu"}])
def test_bad_options_are_named(options):
    with pytest.raises(AforesaidError, match=next(iter(options))):
        aforesaid.load(**options)


@pytest.mark.skipif("CUDAExecutionProvider" in onnxruntime.get_available_providers(), reason="there is a GPU")
def test_cuda_without_a_gpu_says_what_it_needs():
    with pytest.raises(AforesaidError, match="onnxruntime-gpu"):
        aforesaid.load(device="cuda")
