"""Times aforesaid beside fastcoref's F-coref, in one run, on the same raw texts and threads.

    python benchmarks/speed.py corpora/gum/dev [--models fast accurate] [--threads 2] [--environments DIR]

Each tool is installed in an environment of its own, and measured in a process of its own. The environments
are kept in DIR, if it is given, for the next run. Run it on an idle machine.
"""

import argparse
import json
import subprocess
import time
import venv
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import aforesaid

HERE = Path(__file__).resolve().parent
PACKAGES = {
    "aforesaid": [str(HERE.parent)],
    "fastcoref": ["fastcoref", "torch==2.13.0", "transformers==4.57.*"],
}
STARTS = 3


def environment(folder, packages):
    """Its Python, and the megabytes that the packages added."""
    if not folder.exists():
        venv.create(folder, with_pip=True, symlinks=True)
    subprocess.run([folder / "bin/pip", "install", "--quiet", *packages], check=True)
    (installed,) = folder.glob("lib/python*/site-packages")
    added = (path for path in installed.iterdir() if not path.name.startswith(("pip", "setuptools")))
    return folder / "bin/python", sum(file.stat().st_size for path in added for file in path.rglob("*")) / 1e6


def measure(python, model, threads, texts):
    def run(*arguments):
        command = [python, HERE / "speed_worker.py", model, str(threads), *arguments]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    figures = json.loads(run(texts).splitlines()[-1])
    starts = []
    for _ in range(STARTS):
        began = time.perf_counter()
        run()
        starts.append(time.perf_counter() - began)
    return figures | {"start-up, s": median(starts)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("--models", nargs="+", default=["fast"])
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--environments", type=Path)
    arguments = parser.parse_args()

    with TemporaryDirectory() as temporary:
        folder, texts = (arguments.environments or Path(temporary)).resolve(), Path(temporary, "texts.json")
        texts.write_text(json.dumps([document.text for document in aforesaid.read(arguments.corpus)]))
        tools = {name: environment(folder / name, packages) for name, packages in PACKAGES.items()}
        results = {}
        for model in ("fastcoref", *arguments.models):
            python, size = tools.get(model, tools["aforesaid"])
            results[model] = measure(python, model, arguments.threads, texts) | {"installed, MB": size}

    theirs = results["fastcoref"]
    print(f"threads: {arguments.threads}; fastcoref's weights: {theirs.pop('weights')}")
    for model, figures in results.items():
        print(model)
        for name, value in figures.items():
            ratio = f"  {value / theirs[name]:.2f} times fastcoref's" if name in theirs else ""
            print(f"  {name:34}{value:9.2f}{ratio}")


if __name__ == "__main__":
    main()
