"""Train a model from a recipe. This needs the `train` extra.

Run the same command again to go on from the last checkpoint.

examples:
  aforesaid train fast --corpora corpora/ -o my-model --max-steps 5
  aforesaid train my-recipe.toml --corpora corpora/ -o my-model
  aforesaid train fast --corpora corpora/ -o larger --encoder FacebookAI/roberta-base
"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from aforesaid.cli.options import positive
from aforesaid.errors import InputError, MissingExtraError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("recipe", metavar="RECIPE", help="a bundled recipe (fast) or a TOML file")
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
    parser.add_argument("--max-steps", type=positive, metavar="N", help="stop after this many steps")


def run(arguments: Namespace) -> int:
    try:
        from aforesaid.training.recipe import read_recipe

        # Faults that are quick to find come before PyTorch, which is slow to import.
        recipe = read_recipe(arguments.recipe)
        if not arguments.corpora.is_dir():
            raise InputError(f"{arguments.corpora}: no such folder")
        from aforesaid.training.run import train
    except ImportError as error:
        raise MissingExtraError.of("train", error) from None
    recipe = replace(recipe, encoder=arguments.encoder or recipe.encoder)
    train(recipe, arguments.corpora, arguments.output, max_steps=arguments.max_steps)
    return 0
