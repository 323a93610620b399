"""The PyTorch reference's `detail` step on the CPU. It times eight steps for each line that it reads.

    training.py f32|bf16 TRAIN.py [its options]
"""

import os
import sys
import time
from pathlib import Path

import torch

precision, script = sys.argv[1], Path(sys.argv[2])
sys.argv, sys.path[0] = sys.argv[2:], str(script.parent)
# Up to its own loop, which runs for a time rather than for a number of steps.
reference: dict = {}
exec(script.read_text().split("\ncount, reported, began =")[0], reference)
torch.set_num_threads(os.cpu_count())
if precision == "f32":
    reference["autocast"] = lambda: torch.autocast("cpu", enabled=False)

for _ in sys.stdin:
    started = time.perf_counter()
    for step in reference["steps"] * 2:
        step()
    print(time.perf_counter() - started, flush=True)
