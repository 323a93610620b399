"""Writes yunet.safetensors: ONNX Runtime's outputs for a part of the astronaut.    yunet.py YUNET.onnx"""

import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from PIL import Image
from safetensors.numpy import save_file

here = Path(__file__).parent
model = onnx.load(sys.argv[1])
# The file declares 640 px, though the network takes any multiple of 32.
del model.graph.value_info[:]
del model.graph.input[1:]
for value in [*model.graph.input, *model.graph.output]:
    value.type.tensor_type.ClearField("shape")
# ONNX Runtime refuses a block size where one block holds the whole weight.
weights = {weight.name: weight for weight in model.graph.initializer}
for node in model.graph.node:
    if node.op_type == "DequantizeLinear" and np.prod(weights[node.input[1]].dims) == 1:
        del node.attribute[:]
        for name in node.input[1:]:
            del weights[name].dims[:]
frame = np.asarray(Image.open(here / "../portraits/astronaut.png").convert("RGB"))[32:192, 128:320, ::-1]
outputs = onnxruntime.InferenceSession(model.SerializeToString()).run(None, {"input": frame.transpose(2, 0, 1)[None].astype("f4")})
cells = np.concatenate([np.concatenate(outputs[level::3], 2) for level in range(3)], 1)
save_file({"cells": cells}, here / "yunet.safetensors")
