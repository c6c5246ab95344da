"""Training and exporting models: the only package that needs PyTorch."""

import os

# PyTorch's threads spin while they wait for each other, which makes scoring crawl when other programs
# want the cores. It reads this when it is first imported.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
