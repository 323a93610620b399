"""Times stillyou and its peers in turn, and prints medians and ratios. `cargo xtask bench` sets it up and runs it."""

import argparse
import importlib.util
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import export
import numpy as np
import peers

parser = argparse.ArgumentParser()
for option in ("command", "ours", "models", "scratch"):
    parser.add_argument(f"--{option}", type=Path, required=True)
parser.add_argument("--json", action="store_true")
parser.add_argument("--only", default="")
args = parser.parse_args()
root, scratch = Path(__file__).parent.parent, args.scratch
data, research = (os.environ.get(name) for name in ("STILLYOU_DATA", "STILLYOU_RESEARCH"))
os.environ["STILLYOU_PASSPHRASE"] = "benchmark"

Round = Callable[[], float]
Row = dict[str, object]


def row(work: str, peer_name: str, ours: Round, peer: Round | None, rounds: int = 7) -> Row:
    """The first round of each warms it up."""
    times = [[side() for side in (ours, peer) if side] for _ in range(rounds + 1)][1:]
    return result(work, peer_name, *(1000 * statistics.median(side) for side in zip(*times)))


def result(work: str, peer_name: str, ours: float | None = None, peer: float | None = None, note: str = "") -> Row:
    return dict(work=work, peer=peer_name, ours_ms=ours, peer_ms=peer, ratio=peer / ours if ours and peer else None, note=note)


def timed(work: Callable[[], object], per: int = 1) -> Round:
    def one_round() -> float:
        started = time.perf_counter()
        work()
        elapsed = time.perf_counter() - started
        time.sleep(0.2)  # The peers' threads spin for a while after their work.
        return elapsed / per

    return one_round


def run(*words: object) -> str:
    return subprocess.run(list(map(str, words)), check=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True).stdout


def process(*words: object) -> Round:
    return timed(lambda: run(*words))


def peak_megabytes(*words: object) -> str:
    # From a new interpreter, since a child starts with its parent's peak.
    script = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], capture_output=True); print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    return f"{int(run(sys.executable, '-c', script, *words)) / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB"


def in_process(*words: object, per: int = 1, program: object = args.ours) -> Round:
    child = subprocess.Popen([program, *map(str, words)], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)

    def one_round() -> float:
        child.stdin.write("\n")
        return float(child.stdout.readline()) / per

    return one_round


def photo(megapixels: float) -> Path:
    """A portrait with a camera's grain, without which a large JPEG decodes unrealistically fast."""
    source, path = cv2.imread(str(root / "tests/portraits/grace_hopper.jpg")), scratch / f"{megapixels}.jpg"
    scale = (megapixels * 1e6 / source[..., 0].size) ** 0.5
    large = cv2.resize(source, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    cv2.imwrite(str(path), cv2.add(large, np.random.default_rng(0).integers(0, 8, large.shape, "u1")), [cv2.IMWRITE_JPEG_QUALITY, 90])
    return path


def decoder_step(provider: str) -> Callable[[], object]:
    decoder = peers.session(str(scratch / "decoder.onnx"), provider)
    feed = {value.name: np.random.default_rng(0).standard_normal(value.shape, "f4") for value in decoder.get_inputs()}
    return lambda: decoder.run(None, feed)


def browser() -> Iterator[Row]:
    for work, (ours, peer) in json.loads(run("node", root / "tests/browser/bench/peers.js", scratch, photo(0.2), photo(12))).items():
        yield result(work, "onnxruntime-web", ours, peer)


def endurance() -> Iterator[Row]:
    found = json.loads(run("node", root / "tests/browser/bench/endurance.js"))
    yield result("The longest main-thread task while dragging", "", found["longestTask"]["wallMs"])
    sizes = (" then ".join(f"{memory[kind] / 1e6:.1f}" for memory in found["memory"].values()) for kind in ("wasmBytes", "jsHeapBytes"))
    yield result("Memory at the start, after 1,000 steps, after 50 photos", "", note="wasm {} MB; JavaScript {} MB".format(*sizes))


def ages() -> Iterator[Row]:
    step = decoder_step("CPUExecutionProvider")
    yield row("40 ages of one photo", "ONNX Runtime", in_process("ages"), timed(lambda: [step() for _ in range(40)]))


def faces() -> Iterator[Row]:
    photos = sorted(Path(data, "fgnet/images").iterdir()) if data else [photo(0.2)] * 1002
    peer = process(sys.executable, root / "bench/peers.py", "faces", scratch, *photos)
    yield row(f"Detect and embed 1,002 photos ({'FG-NET' if data else 'one portrait'})", "OpenCV", process(args.command, "faces", "--json", *photos), peer, 3)


def command() -> Iterator[Row]:
    for megapixels in (0.2, 12, 120):
        path, out = photo(megapixels), scratch / "aged.png"
        sides = [args.command, "age", path, "--from", 6, "--to", 18, "-o", out], [sys.executable, root / "bench/peers.py", "age", scratch, path, scratch / "peer.png"]
        timing = row(f"`stillyou age`, {megapixels} megapixels", "Python", *(process(*side) for side in sides), rounds=1 if megapixels > 50 else 7)
        yield timing | dict(note=" against ".join(peak_megabytes(*side) for side in sides))


def rank() -> Iterator[Row]:
    import faiss

    for cases in (10_000, 1_000_000):
        index, keys = faiss.IndexFlatIP(128), np.random.default_rng(0).standard_normal((cases, 128), "f4")
        index.add(keys)
        yield row(f"Rank {cases:,} cases", "FAISS, exact", in_process("rank", cases, per=20), timed(lambda: [index.search(keys[:1], 10) for _ in range(20)], 20))


def gallery() -> Iterator[Row]:
    path, sheet, probe = scratch / "gallery", scratch / "case.csv", photo(0.2)
    sheet.write_text(f"case,photo,age\nnew,{probe.name},5\n")
    for cases, rounds in ((10_000, 3), (100_000, 1)):
        run(args.ours, "gallery", cases, path, os.environ["STILLYOU_PASSPHRASE"])
        note = dict(note=f"{path.stat().st_size / 1e6:.0f} MB file")
        yield row(f"Open and search {cases:,} encrypted cases", "", process(args.command, "search", path, probe, "--age", 19), None, rounds) | note
        yield row(f"Add one to {cases:,} encrypted cases", "", process(args.command, "gallery", "add", path, sheet), None, rounds)
    path.unlink()


def training_faces(every: int) -> tuple[list[object], list[object]]:
    """Prepares one face in `every` for each side, and gives the words that start its training."""
    reference, source, table, os.environ["STILLYOU_MODELS"] = Path(research, "reference"), Path(data, "faces"), scratch / "faces.csv", str(args.models)
    header, *rows = (source / "faces.csv").read_text().splitlines()
    table.write_text("\n".join([header, *(f"{source}/{row}" for row in rows[::every])]))
    run(args.command, "prepare", table, "--quick", "-o", scratch / f"faces-{every}")
    run(sys.executable, reference / "pipeline.py", "prepare", table, scratch / "faces.pkl")
    shutil.rmtree(scratch / "run", ignore_errors=True)
    ours = [args.command, "train", "generator", scratch / f"faces-{every}", "-o", scratch / "run"]
    return ours, [reference / "train.py", "--faces", scratch / "faces.pkl", "--sface", next(args.models.glob("*sface*")), "--out", scratch / "peer"]


def seconds_an_image(log: str) -> float:
    return 1 / float(re.findall(r"([\d.]+) images/s", log)[-1])


def training() -> Iterator[Row]:
    work = "A `detail` training step of 16 on the CPU"
    if not (importlib.util.find_spec("torch") and data and research):
        yield result(work, "PyTorch", note="not measured: needs PyTorch and STILLYOU_RESEARCH")
        return
    ours, peer = training_faces(200)
    for name, half, precision in (("f32", "false", "f32"), ("16 bits", "true", "bf16")):
        words = [*ours, "--device", "cpu", "--batch", 16, "--steps", 8, "--held-out", 1, "--half", half]

        def our_step() -> float:
            log = run(*words)
            shutil.rmtree(scratch / "run")
            return 16 * seconds_an_image(log)

        theirs = in_process("-B", root / "bench/training.py", precision, *peer, "--device", "cpu", "--batch", 16, per=8, program=sys.executable)
        yield row(f"{work}, {name}", f"PyTorch, {precision}", our_step, theirs, 3) | dict(note=peak_megabytes(*words))
        shutil.rmtree(scratch / "run")


def gpu() -> Iterator[Row]:
    import onnxruntime

    step, work = "One slider step on a GPU", "A `detail` training step on a GPU"
    if "CUDAExecutionProvider" in onnxruntime.get_available_providers():
        yield row(step, "ONNX Runtime", in_process("gpu-step"), timed(decoder_step("CUDAExecutionProvider")), 51)
    else:
        yield result(step, "ONNX Runtime", note="not measured: needs an NVIDIA GPU and onnxruntime-gpu")
    if not (shutil.which("nvidia-smi") and data and research):
        yield result(work, "PyTorch", note="not measured: needs an NVIDIA GPU, PyTorch and STILLYOU_RESEARCH")
        return
    ours, peer = training_faces(1)
    logs = run(*ours, "--minutes", 2, "--device", os.environ.get("STILLYOU_BENCH_DEVICE", "auto")), run(sys.executable, *peer, "--seconds", 120)
    yield result(work, "PyTorch", *(32_000 * seconds_an_image(log) for log in logs))


def cell(value: object) -> str:
    return "" if value is None else f"{value:.{2 if value < 10 else 0}f}" if isinstance(value, float) else str(value)


scratch.mkdir(parents=True, exist_ok=True)
export.generator(root / "shared/weights/detail.safetensors", scratch)
shutil.copy(root / "shared/weights/fam.safetensors", scratch)
for name in ("yunet", "sface"):
    export.dequantised(next(args.models.glob(f"*{name}*.onnx")), scratch / f"{name}.onnx")
groups = [group for group in (browser, endurance, ages, faces, command, rank, gallery, training, gpu) if not args.only or group.__name__ in args.only.split(",")]
rows = (row for group in groups for row in group())
if args.json:
    print(json.dumps(list(rows)))
else:
    print("| Work | Peer | Ours, ms | Peer, ms | Ratio | Note |\n|---|---|---|---|---|---|")
    for measured in rows:
        print("|", " | ".join(map(cell, measured.values())), "|", flush=True)
