"""Installs the project in an empty environment, and measures its size and its start-up time there.

    python benchmarks/install.py [WHAT]

WHAT is anything that pip installs, such as a wheel or a git URL; by default, this checkout.
"""

import subprocess
import sys
import time
import venv
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

RUNS = 9
# The least that any program must do to use the model.
FLOOR = """
import sys, pathlib, onnxruntime, safetensors.numpy, tokenizers
folder = pathlib.Path(sys.argv[1])
tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
weights = safetensors.numpy.load_file(folder / "weights.safetensors")
for stage in ("encoder", "spans", "links"):
    graph, options = (folder / f"{stage}.onnx").read_bytes(), onnxruntime.SessionOptions()
    used = {f"<{name}>": value for name, value in weights.items() if f"<{name}>".encode() in graph}
    values = list(map(onnxruntime.OrtValue.ortvalue_from_numpy, used.values()))
    options.add_external_initializers(list(used), values)
    onnxruntime.InferenceSession(graph, options)
"""


def megabytes(folder):
    return sum(path.lstat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def seconds(command, folder):
    started = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def main():
    what = sys.argv[1] if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        venv.create(folder, with_pip=True, symlinks=True)
        empty = megabytes(folder)
        subprocess.run([folder / "bin/pip", "install", "--quiet", what], check=True)
        print(f"added to an empty environment: {megabytes(folder) - empty:.0f} MB")
        (packages,) = folder.glob("lib/python*/site-packages")
        print("packages:", *sorted(path.name.split("-")[0] for path in packages.glob("*.dist-info")))

        ours = [folder / "bin/aforesaid", "resolve", "--text", "Maria met Tom. She gave him her keys."]
        floor = [folder / "bin/python", "-c", FLOOR, packages / "aforesaid/models/fast"]
        times = [(seconds(ours, folder), seconds(floor, folder)) for _ in range(RUNS)]
    command, least = map(median, zip(*times, strict=True))
    print(
        f"resolve --text: {command:.2f} s; importing and opening: {least:.2f} s; ratio {command / least:.2f}"
    )


if __name__ == "__main__":
    main()
