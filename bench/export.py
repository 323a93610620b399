"""Writes the four networks as ONNX files for the peers, with plain f32 weights, which they run fastest."""

from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

MAPS = [(16, 128), (32, 64), (64, 32), (128, 16), (160, 8)]


class Graph:
    def __init__(self, weights: dict[str, np.ndarray]) -> None:
        self.weights, self.nodes, self.constants = weights, [], []

    def __call__(self, operator: str, *inputs: str | np.ndarray | float, name: str = "", **attributes: object) -> str:
        names = []
        for value in inputs:
            if not isinstance(value, str):
                self.constants.append(numpy_helper.from_array(np.float32(value) if isinstance(value, float) else value, f"c{len(self.constants)}"))
                value = self.constants[-1].name
            names.append(value)
        self.nodes.append(helper.make_node(operator, names, [name or f"v{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def layer(self, layer: str) -> list[np.ndarray]:
        weight, steps = self.weights[f"{layer}.weight"].astype("f4"), self.weights.get(f"{layer}.weight.steps", np.ones(1, "f4"))
        return [(weight.T * steps).T, self.weights[f"{layer}.bias"].astype("f4")]

    def conv(self, layer: str, x: str, stride: int = 1, name: str = "") -> str:
        return self("Conv", x, *self.layer(layer), pads=[1] * 4, strides=[stride] * 2, name=name)

    def linear(self, layer: str, x: str, name: str = "") -> str:
        return self("Gemm", x, *self.layer(layer), transB=1, name=name)

    def act(self, x: str, name: str = "") -> str:
        return self("LeakyRelu", x, alpha=0.2, name=name)

    def modulated(self, layer: str, x: str, code: str) -> str:
        weight, bias = self.layer(f"{layer}.film")
        scale, shift = (
            self("Reshape", self("Gemm", code, w, b + one, transB=1), np.array([1, -1, 1, 1]))
            for w, b, one in zip(np.split(weight, 2), np.split(bias, 2), np.float32([1, 0]))
        )
        x = self.conv(f"{layer}.conv", x)
        size = self("Sqrt", self("Add", self("ReduceMean", self("Mul", x, x), axes=[1]), 1e-5))
        return self.act(self("Add", self("Mul", self("Div", x, size), scale), shift))

    def save(self, path: Path, inputs: dict[str, list[int]], outputs: list[str]) -> None:
        described = [[helper.make_tensor_value_info(name, TensorProto.FLOAT, inputs.get(name)) for name in names] for names in (inputs, outputs)]
        graph = helper.make_graph(self.nodes, path.stem, *described, self.constants)
        onnx.save(helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)]), path)


def generator(file: Path, folder: Path) -> None:
    maps = {f"map{level}": [1, width, side, side] for level, (width, side) in enumerate(MAPS)}
    g = Graph(load_file(file))
    x = g.act(g.conv("encoder.stem", "canvas"), "map0")
    for level in range(4):
        x = g.act(g.conv(f"encoder.down.{level}", x, 2))
        x = g("Add", x, g("Mul", g.act(g.conv(f"encoder.mix.{level}", x)), 0.5), name=f"map{level + 1}")
    g.linear("encoder.style", g("Flatten", g.act(g.conv("encoder.last", x, 2))), "style")
    g.save(folder / "encoder.onnx", {"canvas": [1, 3, 128, 128]}, ["style", *maps])

    g = Graph(g.weights)
    code = g.act(g.linear("decoder.code2", g.act(g.linear("decoder.code1", "inputs"))))
    x = g("Reshape", g.act(g.linear("decoder.seed", code)), np.array([1, 160, 4, 4]))
    for level in range(5):
        x = g("Resize", x, "", np.float32([1, 1, 2, 2]), mode="nearest", nearest_mode="floor", coordinate_transformation_mode="asymmetric")
        x = g.modulated(f"decoder.first.{level}", g("Concat", x, f"map{4 - level}", axis=1), code)
        if level < 4:
            x = g.modulated(f"decoder.second.{level}", x, code)
        if level == 2:
            g.conv("decoder.flow", x, name="flow")
    g.conv("decoder.colour", x, name="colour")
    g.save(folder / "decoder.onnx", {"inputs": [1, 178], **maps}, ["colour", "flow"])


def dequantised(file: Path, out: Path) -> None:
    model = onnx.load(file)
    values = {weight.name: numpy_helper.to_array(weight) for weight in model.graph.initializer}
    for node in list(model.graph.node):
        attributes = {attribute.name: attribute.i for attribute in node.attribute}
        if node.op_type == "DequantizeLinear":
            whole, axis = values[node.input[0]], attributes["axis"]
            scale, zero = (values[name].repeat(attributes["block_size"], axis).take(range(whole.shape[axis]), axis) for name in node.input[1:])
            values[node.output[0]] = (whole.astype("f4") - zero) * scale
        elif node.op_type == "Reshape" and node.input[0] in values:
            values[node.output[0]] = values[node.input[0]].reshape(values[node.input[1]])
        else:
            continue
        model.graph.node.remove(node)
    read = {name for node in model.graph.node for name in node.input}
    del model.graph.initializer[:], model.graph.input[1:], model.graph.value_info[:]
    model.graph.initializer.extend(numpy_helper.from_array(value, name) for name, value in values.items() if name in read)
    onnx.save(model, out)
