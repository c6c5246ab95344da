import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="needs the train extra")

from aforesaid.resolver import graphs, weights  # noqa: E402
from aforesaid.text.features import N_WORD_FEATURES  # noqa: E402
from aforesaid.training.corpora import read_examples  # noqa: E402
from aforesaid.training.joint import Joint, damping, storage  # noqa: E402
from aforesaid.training.joint.stages import TorchGraphs  # noqa: E402
from aforesaid.training.recipe import read_recipe  # noqa: E402

INPUTS = {
    "subwords": np.arange(7, 19),
    "edges": np.arange(1, 11).reshape(5, 2),
    "features": np.zeros((5, N_WORD_FEATURES), np.float32),
    "spans": np.array([[0, 1]]),
}


@pytest.fixture
def uneven(encoder, corpora):
    """A model with one huge channel inside a feed-forward layer, as RoBERTa has."""
    recipe = read_recipe("accurate", {"encoder.name": str(encoder), "stages": "[{corpora.gum = 1}]"})
    system = Joint(recipe, {"gum": read_examples(corpora, "gum")})
    layer = system.network.words.backbone.transformer.encoder.layer[1]
    with torch.no_grad():
        layer.intermediate.dense.base.bias[0] = 100
        layer.output.dense.base.weight *= 100
        layer.output.dense.base.weight[:, 0] = 0
    return system


def error(system, folder, graph):
    folder.mkdir()
    system.save(folder)
    exact = TorchGraphs(system.network)("encoder", list(INPUTS.values()))[0]
    session = graphs.open_graph(folder / graph, weights.read(folder / weights.FILE), 1, "cpu")
    return np.abs(session.run(["words"], INPUTS)[0] - exact).mean()


def test_a_huge_channel_does_not_drown_the_others_in_int8(uneven, tmp_path, monkeypatch):
    damped = error(uneven, tmp_path / "damped", "encoder.onnx")
    monkeypatch.setattr(damping, "_LEAST_UNEVENNESS", np.inf)
    assert damped < error(uneven, tmp_path / "plain", "encoder.onnx") / 5


def test_the_float_graph_and_further_training_undo_the_damping(uneven, tmp_path):
    assert error(uneven, tmp_path / "model", graphs.FLOAT_ENCODER) < 0.01
    name = "encoder.layer.1.output.dense.weight"
    reopened = storage.reopen(str(tmp_path / "model")).transformer.state_dict()[name]
    torch.testing.assert_close(
        reopened, uneven.network.words.backbone.merged_weights()[name], atol=0.06, rtol=0
    )
