"""Camera messages and picture files as RGB arrays, `uint8` of shape (height, width, 3)."""

import io
import re
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFile, ImageOps

from stepgraph.task.errors import InputError

Pixels = NDArray[np.uint8]
MAX_PIXELS = 64_000_000
_CODECS = ("JPEG", "PNG", "TIFF", "BMP", "WEBP", "GIF", "PPM")
_END_MARKS: dict[str | None, bytes] = {"JPEG": b"\xff\xd9", "PNG": b"IEND"}
_DEPTH = ("16uc1", "16sc1", "32fc1", "32sc1", "64fc1")
_SENSOR_BITS = (8, 10, 12, 14, 16)
_LABEL = re.compile(r"(\w+); *\w+ compressed *(\w*)")  # as in `rgb8; jpeg compressed bgr8`


class _Layout(NamedTuple):
    channels: int
    sample_bytes: int
    to_rgb: int | None
    rows: float = 1.0  # rows of `step` bytes for each row of the picture


# OpenCV names a Bayer pattern by its second row, ROS by its first.
_BAYER = {
    "bayer_rggb": cv2.COLOR_BayerBG2RGB,
    "bayer_bggr": cv2.COLOR_BayerRG2RGB,
    "bayer_gbrg": cv2.COLOR_BayerGR2RGB,
    "bayer_grbg": cv2.COLOR_BayerGB2RGB,
}
_FAMILIES = {
    "rgb": (3, None),
    "bgr": (3, cv2.COLOR_BGR2RGB),
    "rgba": (4, cv2.COLOR_RGBA2RGB),
    "bgra": (4, cv2.COLOR_BGRA2RGB),
    "mono": (1, cv2.COLOR_GRAY2RGB),
    **{name: (1, code) for name, code in _BAYER.items()},
}
_LAYOUTS = {
    **{
        f"{name}{bits}": _Layout(channels, bits // 8, code)
        for name, (channels, code) in _FAMILIES.items()
        for bits in (8, 16)
    },
    "uyvy": _Layout(2, 1, cv2.COLOR_YUV2RGB_UYVY),
    "yuyv": _Layout(2, 1, cv2.COLOR_YUV2RGB_YUYV),
    "nv12": _Layout(1, 1, cv2.COLOR_YUV2RGB_NV12, 1.5),
    "nv21": _Layout(1, 1, cv2.COLOR_YUV2RGB_NV21, 1.5),
    "nv24": _Layout(1, 1, None, 3),
}
_ALIASES = {
    "8uc1": "mono8",
    "8uc3": "bgr8",
    "8uc4": "bgra8",
    "16uc3": "bgr16",
    "16uc4": "bgra16",
    "yuv422": "uyvy",
    "yuv422_yuy2": "yuyv",
}


def check_raw(data: Any, width: int, height: int, step: int, encoding: str) -> None:
    """Raise InputError if `decode_raw` would. It reads no pixel."""
    _check_size(width, height)
    layout = _layout(encoding)
    row = width * layout.channels * layout.sample_bytes
    if step < row:
        raise InputError(f"the image's step is {step} bytes, but a row of {width} {encoding} pixels is {row}")
    needed, given = int(step * height * layout.rows), memoryview(data).nbytes
    if given < needed:
        raise InputError(f"the image data is truncated: {given:,} bytes of {needed:,}")
    halved_rows = layout.rows == 1.5
    if (width % 2 and (halved_rows or layout.channels == 2)) or (height % 2 and halved_rows):
        raise InputError(f"a {encoding} image cannot have the odd size {width}x{height}")


def decode_raw(
    data: Any, width: int, height: int, step: int, encoding: str, is_bigendian: bool = False
) -> Pixels:
    """The pixels of a `sensor_msgs/Image`. `data` is any buffer of bytes."""
    check_raw(data, width, height, step, encoding)
    layout = _layout(encoding)
    rows = np.frombuffer(data, np.uint8, int(step * height * layout.rows)).reshape(-1, step)
    if layout is _LAYOUTS["nv24"]:
        return _from_nv24(rows, width, height)
    samples = rows[:, : width * layout.channels * layout.sample_bytes].copy()
    if layout.sample_bytes == 2:
        samples = samples.view(">u2" if is_bigendian else "<u2").astype(np.uint16)
    samples = samples.reshape(len(rows), width, layout.channels)
    return _to_rgb(samples, layout.to_rgb)


def check_compressed(data: Any, format: str = "") -> None:
    """Raise InputError if the format, or the file's start or end, rules the data out. It reads no pixel."""
    codec = _open(data, format).format
    if codec in _END_MARKS and _END_MARKS[codec] not in bytes(data):
        raise InputError(f"the {codec} data is truncated: its end is missing")


def decode_compressed(data: Any, format: str = "") -> Pixels:
    """The pixels of a `sensor_msgs/CompressedImage`. The bytes say which codec: cameras mislabel it."""
    picture, label = _open(data, format), format.strip().lower()
    deep_colour = picture.mode.startswith("RGB") and ";16" in str(picture.tile)
    try:
        picture.load()  # unlike cv2.imdecode, this refuses a JPEG that is cut short
        upright = ImageOps.exif_transpose(picture)
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"the {picture.format} data is truncated or damaged ({error})") from error
    if upright.mode == "L" or upright.mode.startswith("I"):
        samples = np.array(upright) if upright.mode == "L" else np.array(upright).astype(np.uint16)
        return _to_rgb(samples, _BAYER.get(label[: len("bayer_rggb")], cv2.COLOR_GRAY2RGB))
    pixels = _deep_colour(data) if deep_colour else np.array(upright.convert("RGB"))
    return _to_rgb(pixels, cv2.COLOR_BGR2RGB if _is_swapped(label, picture.format) else None)


def read_image(path: str | Path) -> Pixels:
    """The pixels of a picture file, upright. An InputError names the file."""
    try:
        return decode_compressed(Path(path).read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def crop(pixels: Pixels, roi: Sequence[int]) -> Pixels:
    """The part inside `roi`: x, y, width, height in pixels. A width or height of 0 reaches the edge."""
    if not len(roi):
        return pixels
    x, y, width, height = roi
    part = pixels[y : y + height if height else None, x : x + width if width else None]
    if not part.size:
        raise InputError(f"roi {list(roi)} lies outside the {pixels.shape[1]}x{pixels.shape[0]} image")
    return np.ascontiguousarray(part)


def _layout(encoding: str) -> _Layout:
    name = encoding.strip().lower()
    if name in _DEPTH:
        raise InputError(f"{encoding} is a depth image; use the camera's colour or mono topic")
    if (layout := _LAYOUTS.get(_ALIASES.get(name, name))) is None:
        raise InputError(f"the image encoding {encoding[:40]!r} is not a known colour or mono encoding")
    return layout


def _check_size(width: int, height: int) -> None:
    if width <= 0 or height <= 0:
        raise InputError(f"the image is empty ({width}x{height})")
    if width * height > MAX_PIXELS:
        raise InputError(f"the image is {width}x{height}; the limit is {MAX_PIXELS // 10**6} megapixels")


def _open(data: Any, format: str) -> ImageFile.ImageFile:
    label = format.strip().lower()
    if "compresseddepth" in label or label.startswith(_DEPTH):
        raise InputError(f"{format[:40]!r} is a depth image; use the camera's colour or mono topic")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # our own limit is lower
            picture = Image.open(io.BytesIO(data), formats=_CODECS)
    except Image.DecompressionBombError as error:
        raise InputError(f"the image is far over the limit of {MAX_PIXELS // 10**6} megapixels") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError("the data is not an image (such as JPEG or PNG)") from error
    _check_size(*picture.size)
    return picture


def _deep_colour(data: Any) -> NDArray[Any]:
    """All 16 bits of each channel, of which Pillow keeps only the upper 8."""
    samples = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_ANYDEPTH | cv2.IMREAD_COLOR)
    if samples is None:
        raise InputError("the 16-bit image is damaged")
    return np.ascontiguousarray(samples[..., ::-1])


def _is_swapped(label: str, codec: str | None) -> bool:
    """image_transport encodes with OpenCV, which takes any pixels for BGR. It converts none for a TIFF."""
    parts = _LABEL.match(label)
    return parts is not None and (parts[2] or (parts[1] if codec == "TIFF" else "")).startswith("rgb")


def _to_rgb(samples: NDArray[Any], code: int | None) -> Pixels:
    """Sensors fill only the low 10, 12 or 14 of 16 bits. Only the brightest pixel tells which."""
    if code is not None:
        samples = cv2.cvtColor(samples, code)
    if samples.dtype != np.uint8:
        used = int(samples.max()).bit_length()
        samples = samples >> (next(bits for bits in _SENSOR_BITS if bits >= used) - 8)
    return np.asarray(samples, np.uint8)


def _from_nv24(rows: Pixels, width: int, height: int) -> Pixels:
    # OpenCV has no NV24, so each pixel becomes a YUYV pair.
    luma, chroma = rows[:height, :width], rows[height:].reshape(height, -1, 2)[:, :width]
    pairs = np.stack([luma, chroma[..., 0], luma, chroma[..., 1]], axis=-1).reshape(height, 2 * width, 2)
    return np.ascontiguousarray(_to_rgb(pairs, cv2.COLOR_YUV2RGB_YUYV)[:, ::2])
