"""Train a model from a recipe. This needs the `train` extra.

Run the same command again to go on from the last checkpoint.

examples:
  aforesaid train fast --corpora corpora/ -o my-model --max-steps 5
  aforesaid train my-recipe.toml --corpora corpora/ -o my-model
  aforesaid train e2e --corpora corpora/ -o baseline --encoder google-bert/bert-base-cased
  aforesaid train pointer --corpora corpora/ -o longer --set stages.2.epochs=30
"""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from aforesaid.cli.options import positive
from aforesaid.errors import InputError, MissingExtraError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "recipe",
        metavar="RECIPE",
        help="a bundled recipe, such as fast, e2e, pointer or mrc-bridging, or a TOML file",
    )
    parser.add_argument(
        "--corpora",
        type=Path,
        required=True,
        metavar="DIR",
        help="holds NAME/train and NAME/dev for each corpus",
    )
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="DIR", help="for the model and its checkpoint"
    )
    parser.add_argument("--encoder", metavar="NAME", help="a Hugging Face encoder, in place of the recipe's")
    parser.add_argument(
        "--max-steps", type=positive, metavar="N", help="end each stage after this many steps"
    )
    parser.add_argument(
        "--set",
        type=_setting,
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="change a key of the recipe; may be repeated",
    )


def run(arguments: Namespace) -> int:
    try:
        from aforesaid.training.recipe import read_recipe

        # Faults that are quick to find come before PyTorch, which is slow to import.
        encoder = (
            {"encoder.name": json.dumps(arguments.encoder, ensure_ascii=False)} if arguments.encoder else {}
        )
        recipe = read_recipe(arguments.recipe, dict(arguments.set) | encoder)
        if not arguments.corpora.is_dir():
            raise InputError(f"{arguments.corpora}: no such folder")
        from aforesaid.training.run import train
    except ImportError as error:
        raise MissingExtraError.of("train", error) from None
    train(recipe, arguments.corpora, arguments.output, max_steps=arguments.max_steps)
    return 0


def _setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"expected KEY=VALUE, such as schedule.batch=4, not {text!r}")
    return key.strip(), value.strip()
