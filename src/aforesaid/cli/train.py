"""Train a model from a recipe. This needs the `train` extra.

Run the same command again to go on from the last checkpoint.

examples:
  aforesaid train fast --corpora corpora/ -o my-model --max-steps 5
  aforesaid train finetune --train mine/train --dev mine/dev -o my-model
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
        help="a bundled recipe, such as fast, accurate, finetune or e2e, or a TOML file",
    )
    parser.add_argument(
        "--corpora", type=Path, metavar="DIR", help="holds NAME/train and NAME/dev for each corpus"
    )
    parser.add_argument("--train", metavar="PATH", help="for finetune: your annotated file or folder")
    parser.add_argument("--dev", metavar="PATH", help="for finetune: other annotated files, to score on")
    parser.add_argument("--init", metavar="MODEL", help="the model to go on from (for finetune: fast)")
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
    flags = {"encoder.name": arguments.encoder, "init": arguments.init}
    changes = {key: json.dumps(value, ensure_ascii=False) for key, value in flags.items() if value}
    try:
        from aforesaid.training.corpora import OWN
        from aforesaid.training.recipe import read_recipe

        # Faults that are quick to find come before PyTorch, which is slow to import.
        recipe = read_recipe(arguments.recipe, dict(arguments.set) | changes)
        _check_sources(arguments, is_own=OWN in recipe.corpora)
        from aforesaid.training.data import Data, own_data
        from aforesaid.training.run import train
    except ImportError as error:
        raise MissingExtraError.of("train", error) from None
    if arguments.train:
        recipe, data = own_data(recipe, arguments.train, arguments.dev, arguments.max_steps)
    else:
        data = Data.of_corpora(recipe, arguments.corpora, arguments.max_steps)
    train(recipe, data, arguments.output)
    return 0


def _check_sources(arguments: Namespace, *, is_own: bool) -> None:
    if is_own and (arguments.corpora or not arguments.train):
        arguments.usage_error(f"{arguments.recipe} takes --train and --dev, and not --corpora")
    if not is_own and (arguments.train or arguments.dev or not arguments.corpora):
        arguments.usage_error(f"{arguments.recipe} takes --corpora; --train and --dev are for finetune")
    if arguments.corpora and not arguments.corpora.is_dir():
        raise InputError(f"{arguments.corpora}: no such folder")
    if arguments.init and Path(arguments.init).resolve() == arguments.output.resolve():
        raise InputError(f"{arguments.output}: the new model would replace the one that it starts from")


def _setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"expected KEY=VALUE, such as schedule.batch=4, not {text!r}")
    return key.strip(), value.strip()
