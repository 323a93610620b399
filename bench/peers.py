"""The peers' side of the rows that are whole processes.

    peers.py faces MODELS PHOTO...          OpenCV's YuNet and SFace, a process a core
    peers.py age MODELS PHOTO OUT.png       `stillyou age` from 6 to 18, on OpenCV and ONNX Runtime
"""

import json
import multiprocessing
import os
import sys

import cv2
import numpy as np

TEMPLATE = np.float32([[38.2946, 51.6963], [73.5318, 51.5014], [56.0252, 71.7366], [41.5493, 92.3655], [70.7299, 92.2041]])
CANVAS = (TEMPLATE - np.float32([8, 24]) + 0.5) * 4 / 3 - 0.5
KNOTS = np.log1p([0, 2, 5, 9, 14, 20, 35, 70])


def session(path: str, provider: str = "CPUExecutionProvider") -> object:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = os.cpu_count(), 3
    return onnxruntime.InferenceSession(path, options, [provider])


def largest_face(detector: cv2.FaceDetectorYN, photo: np.ndarray) -> np.ndarray | None:
    """One upright look at 320 px: less than stillyou does, which also tries other scales and turns."""
    scale = min(1, 320 / max(photo.shape[:2]))
    small = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    detector.setInputSize(small.shape[1::-1])
    faces = detector.detect(small)[1]
    return None if faces is None else faces[np.argmax(faces[:, 2] * faces[:, 3])] / np.float32(scale)


def open_detector(models: str) -> cv2.FaceDetectorYN:
    return cv2.FaceDetectorYN.create(f"{models}/yunet.onnx", "", (320, 320), 0.5)


def describe(models: str, paths: list[str]) -> list[str]:
    cv2.setNumThreads(1)
    detector, matcher, lines = open_detector(models), cv2.FaceRecognizerSF.create(f"{models}/sface.onnx", ""), []
    for path in paths:
        photo = cv2.imread(path)
        face = largest_face(detector, photo)
        lines.append(json.dumps([path, None if face is None else matcher.feature(matcher.alignCrop(photo, face)).tolist()]))
    return lines


def faces(models: str, *paths: str) -> None:
    cores = os.cpu_count()
    with multiprocessing.Pool(cores) as pool:
        print("\n".join(sum(pool.starmap(describe, [(models, paths[core::cores]) for core in range(cores)]), [])))


def smoothstep(x: np.ndarray) -> np.ndarray:
    x = x.clip(0, 1)
    return x * x * (3 - 2 * x)


def age(models: str, path: str, out: str) -> None:
    from safetensors.numpy import load_file

    photo = cv2.imread(path)
    points = largest_face(open_detector(models), photo)[4:14].reshape(5, 2)
    to_crop, to_canvas = (cv2.estimateAffinePartial2D(points, template, method=cv2.LMEDS)[0] for template in (TEMPLATE, CANVAS))
    planes = lambda matrix, side: cv2.warpAffine(photo, matrix, (side, side))[..., ::-1].transpose(2, 0, 1)[None].astype("f4")  # noqa: E731
    feature = session(f"{models}/sface.onnx").run(None, {"data": planes(to_crop, 112)})[0][0]
    style, *maps = session(f"{models}/encoder.onnx").run(None, {"canvas": planes(to_canvas, 128) / 127.5 - 1})
    start, end = (np.array([np.interp(np.log1p(years), KNOTS, hat) for hat in np.eye(8)]) for years in (6, 18))
    aged = feature / np.linalg.norm(feature) + (end - start) @ load_file(f"{models}/fam.safetensors")["shift"]
    inputs = np.float32([[*style[0], *(aged / np.linalg.norm(aged) * 128**0.5), *start * 4, *end * 8, 0, 0]])
    drawn = session(f"{models}/decoder.onnx").run(None, {"inputs": inputs, **{f"map{level}": m for level, m in enumerate(maps)}})
    colour, flow = (np.tanh(planes[0].transpose(1, 2, 0)) for planes in drawn)
    cube = (abs(np.arange(128, dtype="f4") - 63.5) / 64) ** 3
    colour = colour[..., ::-1] * smoothstep((1 - np.cbrt(cube[:, None] + cube)) / 0.35)[..., None] * 127.5

    back, scale = cv2.invertAffineTransform(to_canvas), np.hypot(*to_canvas[0, :2])
    (left, top), (right, bottom) = ((back @ [63.5, 38.5, 1] + np.array([98, 127]) * side / scale).clip(0).astype(int) for side in (-1, 1))
    head = photo[top:bottom, left:right]
    size, to_canvas = head.shape[1::-1], to_canvas + np.c_[np.zeros((2, 2)), to_canvas[:, :2] @ [left, top]]
    painted = cv2.add(head, cv2.warpAffine(colour, to_canvas, size, flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP), dtype=cv2.CV_8U)
    fade = smoothstep(1 - (abs(np.arange(-48, 176, dtype="f4") - 63.5) - 64) / 48)
    flow = cv2.copyMakeBorder(cv2.resize(flow, (128, 128)), 48, 48, 48, 48, cv2.BORDER_REPLICATE) * (fade[:, None] * fade)[..., None]
    places = cv2.warpAffine(np.float32(flow @ back[:, :2].T * 16), to_canvas + [0, 0, 48], size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    places[..., 0] += np.arange(size[0], dtype="f4")
    places[..., 1] += np.arange(size[1], dtype="f4")[:, None]
    pair = np.hstack([head, cv2.remap(painted, places, None, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)])
    pair = cv2.copyMakeBorder(pair, 0, size[0] // 7, 0, 0, cv2.BORDER_CONSTANT, value=(255, 255, 255))
    cv2.putText(pair, "Computer estimate at age 18", (size[0], size[1] + size[0] // 11), 0, size[0] / 500, (0, 0, 0), 1, cv2.LINE_AA)
    cv2.imwrite(out, pair)


if __name__ == "__main__":
    {"faces": faces, "age": age}[sys.argv[1]](*sys.argv[2:])
