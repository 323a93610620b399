"""Writes losses.json: both recipes' terms and gradients on a fixed batch, in f32, from the PyTorch reference.

    losses.py REFERENCE_FOLDER SFACE.onnx

tests/command/losses.rs builds the same weights and batch. A gradient is kept as its length and its
product with a fixed vector.
"""

import json
import sys
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from PIL import Image
from torch import Tensor, nn

sys.path.insert(0, sys.argv[1])
from nets import Critic, Generator, SFace, age_gap  # noqa: E402

here = Path(__file__).parent


def noise(name: str, count: int) -> Tensor:
    """Numbers in -1..1 that any language can make."""
    x = (np.arange(count, dtype="u4") + np.uint32(sum(place * byte for place, byte in enumerate(name.encode(), 1)) * 7919)) * np.uint32(2654435761)
    x = (x ^ (x >> 15)) * np.uint32(2246822519)
    return torch.tensor(((x ^ (x >> 13)) >> 8).astype("f4") / 2**23 - 1)


def filled(network: nn.Module) -> nn.Module:
    for name, weight in network.named_parameters():
        scale = (3 / weight[0].numel()) ** 0.5 if weight.dim() > 1 else 0.1
        weight.data = noise(name, weight.numel()).view_as(weight) * scale * (0.1 if "flow" in name or "colour" in name else 1)
    return network


def described(network: nn.Module, total: Tensor, **terms: Tensor) -> dict:
    names, weights = zip(*network.named_parameters())
    gradients = torch.autograd.grad(total, weights)
    summary = {n: [g.norm().item(), (g.flatten() @ noise(n + "?", g.numel())).item()] for n, g in zip(names, gradients)}
    return dict(total=total.item(), terms={name.replace("_", " "): term.item() for name, term in terms.items()}, gradients=summary)


def each(*values: float | list[float]) -> Tensor:
    return torch.tensor(values).view(2, -1, 1, 1)


def recoloured(x: Tensor, saturation: Tensor, contrast: Tensor, tint: Tensor) -> Tensor:
    luma = x.mean(1, keepdim=True)
    return (luma + (x - luma) * saturation) * contrast + tint


def mirrored(x: Tensor) -> Tensor:
    return torch.stack([x[0], x[1].flip(2)])


def printed(*corners: tuple[int, int]) -> Tensor:
    x = mirrored(torch.stack([photo[:, y : y + 128, x : x + 128] for x, y in corners]))
    return recoloured(x, each(0.9, 0.0), each(1.0, 0.8), each([0.05, 0.0, -0.05], [0.0, 0.0, 0.0])).clamp(-1, 1)


def jitter(x: Tensor, way: float) -> Tensor:
    sign = each(way, -way)
    x = recoloured(x, 1 + 0.2 * sign, 1 - 0.1 * sign, 0.1 * sign) * mask
    line = (torch.arange(128) * 2 + 1) / 128 - 1
    grid = torch.stack(torch.meshgrid(line, line, indexing="xy"), -1) * (1 + 0.05 * sign)
    return F.grid_sample(x, grid + torch.tensor([0.03, -0.06]) * sign, align_corners=False)


def project(scores: tuple[Tensor, Tensor], labels: Tensor) -> tuple[Tensor, Tensor]:
    return (scores[0] * labels).sum(1), (scores[1] * labels[:, :, None, None]).sum(1)


def adversarial(logits: tuple[Tensor, Tensor], sign: int) -> Tensor:
    return F.softplus(-sign * logits[0]).mean() + 0.5 * F.softplus(-sign * logits[1]).mean()


def roughness(x: Tensor) -> Tensor:
    return x.diff(dim=2).square().mean() + x.diff(dim=3).square().mean()


def score(image: Tensor) -> Tensor:
    whole, patch = project(critic(image), labels)
    return whole + patch.mean((1, 2))


photo = torch.tensor(np.array(Image.open(here / "../portraits/astronaut.png").convert("RGB"))).permute(2, 0, 1) / 127.5 - 1
x, real = printed((160, 60), (150, 70)), printed((170, 50), (156, 64))
mask = mirrored((torch.arange(128) >= 10).float().expand(2, 1, 128, 128))
age, target = torch.tensor([4.0, 20.0]), torch.tensor([19.0, 24.0])
sex, group = torch.tensor([[0.0, 1.0], [0.0, 0.0]]), torch.eye(6)[[1, 4]]
sface, critic = SFace(sys.argv[2]), filled(Critic())
identity = sface.of_canvas(x)

generator = filled(Generator(False))
out = generator(x, identity, None, None, None)[0]
terms = dict(identity=(sface.of_canvas(out) - identity).square().sum(1).mean(), pixels=(out - x).abs().mean(), variation=roughness(out) * out[0].numel())
results = dict(paper=described(generator, terms["identity"] + 10 * terms["pixels"] + 1e-4 * terms["variation"], **terms))

generator = filled(Generator(True))
labels, gap = Critic.labels(target, sex, group), age_gap(age, target)
aged = F.normalize(identity + noise("shift", 256).view(2, 128) * 0.05)
out, colour, flow = generator(x, aged, age, target, sex)
seen = jitter(out, 1.0)
hue = (colour - colour.mean(1, keepdim=True)).abs() * each(1.0, 16.0)
terms = dict(
    fooled=adversarial(project(critic(seen), labels), 1),
    identity=((1 - (sface.of_canvas(out) * aged).sum(1)) / (1 + 0.5 * gap)).mean(),
    change=colour.abs().mean() + 3 * F.avg_pool2d(colour, 8).square().mean() + hue.mean(),
    tone=F.avg_pool2d(colour, 32).abs().mean(),
    bend=roughness(flow) + 0.01 * flow.square().mean(),
)
results["detail"] = described(generator, sum(w * t for w, t in zip([1, 3, 1.5, 6, 200], terms.values())), **terms)

real = jitter(real, -0.5)
probe = real.detach().requires_grad_()
(slope,) = torch.autograd.grad(score(probe).sum(), probe)
norm = slope.flatten(1).norm(dim=1) + 1e-8
step = slope / norm[:, None, None, None] * 2.0
terms = dict(
    critic=adversarial(project(critic(real), labels), 1) + adversarial(project(critic(seen.detach()), labels), -1),
    wrong_age=(F.softplus(project(critic(real), Critic.labels(age, sex, group))[0]) * (gap > 0.4)).mean(),
    r1=(norm * (score(real + step) - score(real - step)) / 4.0).mean(),
)
results["critic"] = described(critic, terms["critic"] + 0.5 * terms["wrong_age"] + 4 * 0.7 * terms["r1"], **terms)
(here / "losses.json").write_text(json.dumps(results) + "\n")
