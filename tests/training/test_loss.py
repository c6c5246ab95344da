from dataclasses import replace

import pytest

torch = pytest.importorskip("torch", reason="needs the train extra")

from aforesaid.resolver.loading import find_model, open_pipeline  # noqa: E402
from aforesaid.text.windows import Windower  # noqa: E402
from aforesaid.training import backbone  # noqa: E402
from aforesaid.training.corpora import read_examples  # noqa: E402
from aforesaid.training.joint import Joint, encoder  # noqa: E402
from aforesaid.training.joint.lessons import Lesson, tag_numbers  # noqa: E402
from aforesaid.training.joint.loss import Part, joint_loss  # noqa: E402
from aforesaid.training.recipe import read_recipe  # noqa: E402


@pytest.mark.parametrize("padded", [False, True], ids=["as on a CPU", "as on a GPU"])
def test_windows_teach_the_same_together_as_apart(corpora, monkeypatch, padded):
    examples = {"gum": read_examples(corpora, "gum"), "everyday": read_examples(corpora, "everyday", 3)}
    network = Joint(read_recipe("finetune"), examples).network.eval()
    usual = open_pipeline(find_model("fast"), 1, "cpu").windower
    windower = Windower(usual.tokenizer, replace(usual.config, size=20, context=4))
    lessons = [Lesson.of(one, windower, tag_numbers(examples)) for some in examples.values() for one in some]
    parts = [Part(lesson, lesson.windows[0], None) for lesson in lessons]
    memories = joint_loss(network, parts)[1]
    parts[-3:] = [
        Part(one, one.windows[1], memory) for one, memory in zip(lessons[-3:], memories[-3:], strict=True)
    ]
    apart = [joint_loss(network, [part])[0] for part in parts]

    for module in (backbone, encoder):
        monkeypatch.setattr(module, "is_batched", lambda device: padded)
    together = joint_loss(network, parts)[0]
    assert {"mention", "coreference", "rough", "bridge", "deixis", "tag"} <= together.keys()
    for name, term in together.items():
        assert term.item() == pytest.approx(
            sum(one[name].item() for one in apart if name in one), rel=1e-3, abs=1e-4
        )
