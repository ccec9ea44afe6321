import io
from contextlib import suppress

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from stepgraph.task.errors import InputError
from stepgraph.task.images import check_compressed, crop, decode_compressed, decode_raw, read_image

WIDTH, HEIGHT = 16, 8
PICTURE = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
PICTURE[:, :8], PICTURE[:, 8:] = (200, 60, 30), (30, 90, 220)
GREY = PICTURE[..., :1]
FAMILIES = "rgb bgr rgba bgra mono bayer_rggb bayer_bggr bayer_gbrg bayer_grbg".split()


def samples(family):
    if family == "mono":
        return GREY
    if family.startswith("bayer"):
        channel = np.tile(
            np.reshape(["rgb".index(c) for c in family[-4:]], (2, 2)), (HEIGHT // 2, WIDTH // 2)
        )
        return np.take_along_axis(PICTURE, channel[..., None], axis=2)
    with_alpha = np.dstack([PICTURE, np.full_like(GREY, 255)])
    return with_alpha[..., ["rgba".index(channel) for channel in family]]


def yuv_planes(encoding):
    to_yuv = [[0.257, 0.504, 0.098], [-0.148, -0.291, 0.439], [0.439, -0.368, -0.071]]  # BT.601
    y, u, v = np.moveaxis((PICTURE @ np.transpose(to_yuv) + (16, 128, 128)).round().astype(np.uint8), 2, 0)
    parts = {
        "uyvy": [[u[:, ::2], y[:, ::2], v[:, ::2], y[:, 1::2]]],
        "yuyv": [[y[:, ::2], u[:, ::2], y[:, 1::2], v[:, ::2]]],
        "nv12": [[y], [u[::2, ::2], v[::2, ::2]]],
        "nv21": [[y], [v[::2, ::2], u[::2, ::2]]],
        "nv24": [[y], [u, v]],
    }
    return [
        np.dstack(plane) for plane in parts[{"yuv422": "uyvy", "yuv422_yuy2": "yuyv"}.get(encoding, encoding)]
    ]


def padded(planes, padding):
    """The data and the step. A plane with longer rows has more padding."""
    rows = [np.ascontiguousarray(plane).view(np.uint8).reshape(len(plane), -1) for plane in planes]
    first = rows[0].shape[1]
    wide = [np.pad(r, ((0, 0), (0, padding * r.shape[1] // first)), constant_values=255) for r in rows]
    return b"".join(plane.tobytes() for plane in wide), first + padding


def assert_like(pixels, expected, tolerance=2):
    assert (pixels.shape, pixels.dtype) == (PICTURE.shape, np.uint8)
    away_from_edges = np.s_[2:-2, [2, 5, 10, 13]]
    assert np.abs(pixels.astype(int) - expected)[away_from_edges].max() <= tolerance


def encoded(codec, pixels=PICTURE, **options):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, codec, **options)
    return file.getvalue()


@pytest.mark.parametrize("padding", [0, 5])
@pytest.mark.parametrize("kind", ["u1", "<u2", ">u2"])
@pytest.mark.parametrize("family", FAMILIES)
def test_colour_mono_and_bayer_in_either_depth_and_byte_order(family, kind, padding):
    bits = 8 * np.dtype(kind).itemsize
    data, step = padded([(samples(family).astype(int) << (bits - 8)).astype(kind)], padding)
    pixels = decode_raw(data, WIDTH, HEIGHT, step, f"{family}{bits}", kind == ">u2")
    assert_like(pixels, GREY if family == "mono" else PICTURE)


@pytest.mark.parametrize("padding", [0, 6])
@pytest.mark.parametrize("encoding", ["uyvy", "yuv422", "yuyv", "yuv422_yuy2", "nv12", "nv21", "nv24"])
def test_yuv(encoding, padding):
    data, step = padded(yuv_planes(encoding), padding)
    assert_like(decode_raw(data, WIDTH, HEIGHT, step, encoding), PICTURE)


@pytest.mark.parametrize(("encoding", "family"), [("8UC1", "mono"), ("8UC3", "bgr"), ("8UC4", "bgra")])
def test_opencv_types_are_in_opencvs_order(encoding, family):
    data, step = padded([samples(family)], 0)
    assert_like(decode_raw(data, WIDTH, HEIGHT, step, encoding), GREY if family == "mono" else PICTURE)


@pytest.mark.parametrize("bits", [8, 10, 12, 14, 16])
@pytest.mark.parametrize("family", ["mono", "bgr", "bgra", "bayer_rggb"])
def test_fewer_bits_in_sixteen_keep_their_brightness(family, bits):
    deep, expected = samples(family).astype("<u2") << (bits - 8), GREY if family == "mono" else PICTURE
    deep[..., 3:] = 0xFFFF
    data, step = padded([deep], 0)
    assert_like(decode_raw(data, WIDTH, HEIGHT, step, f"{family}16"), expected)
    for codec in ("png", "tiff"):
        file = cv2.imencode(f".{codec}", deep)[1]
        assert_like(decode_compressed(file, f"{family}16; {codec} compressed "), expected)


@pytest.mark.parametrize("encoding", ["rgb8", "rgba8", "bgr8", "bgra8", "rgb16"])
def test_a_tiff_holds_the_cameras_own_order_of_colours(encoding):
    pixels = samples(encoding.rstrip("168")).astype(np.uint16 if "16" in encoding else np.uint8)
    file = cv2.imencode(".tiff", pixels)[1]
    assert_like(decode_compressed(file, f"{encoding}; tiff compressed "), PICTURE)


def test_the_label_can_say_that_rgb_was_encoded():
    assert_like(decode_compressed(cv2.imencode(".png", PICTURE)[1], "bgr8; png compressed rgb8"), PICTURE)


@pytest.mark.parametrize(
    "label", ["", "jpeg", "png", "mono8; jpeg compressed mono8", "rgb8; png compressed bgr8"]
)
@pytest.mark.parametrize("codec", ["JPEG", "PNG", "TIFF"])
def test_the_bytes_decide_the_codec(codec, label):
    data = encoded(codec, **({"quality": 100, "subsampling": 0} if codec == "JPEG" else {}))
    check_compressed(data + bytes(64), label)
    assert_like(decode_compressed(np.frombuffer(data, np.uint8), label), PICTURE, tolerance=4)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((bytes(64), 4, 4, 16, "32FC1"), "depth image"),
        ((bytes(64), 4, 4, 4, "rgb8"), "step is 4 bytes"),
        ((bytes(16), 4, 4, 4, "nv12"), "truncated"),
        ((b"", 0, 0, 0, "rgb8"), "empty"),
        ((b"", 9000, 8000, 9000, "mono8"), "64 megapixels"),
        ((bytes(64), 4, 4, 16, "h264"), "'h264' is not a known"),
    ],
)
def test_a_bad_raw_image_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        decode_raw(*arguments)


def test_a_bad_compressed_image_is_refused_without_decoding():
    huge = io.BytesIO()
    Image.new("1", (9000, 8000)).save(huge, "PNG")
    for data, label, cause in [
        (huge.getvalue(), "png", "64 megapixels"),
        (encoded("PNG"), "16UC1; compressedDepth png", "depth image"),
        (encoded("PNG")[:-20], "png", "truncated"),
        (encoded("JPEG")[:-5], "jpeg", "truncated"),
        (b"", "jpeg", "not an image"),
    ]:
        with pytest.raises(InputError, match=cause):
            check_compressed(data, label)


@given(
    st.sampled_from([*(f"{f}{bits}" for f in FAMILIES for bits in (8, 16)), "uyvy", "nv12", "nv24"]),
    *[st.integers(0, 5)] * 2,
    st.integers(0, 41),
)
def test_any_geometry_gives_its_pixels_or_an_input_error(encoding, width, height, step):
    with suppress(InputError):
        assert decode_raw(bytes(700), width, height, step, encoding).shape == (height, width, 3)


@given(st.sampled_from(["JPEG", "PNG", "TIFF"]), st.integers(0, 700), st.binary(min_size=1, max_size=4))
def test_a_damaged_file_gives_pixels_or_an_input_error(codec, at, damage):
    data = bytearray(encoded(codec))
    data[at % len(data) : at % len(data) + len(damage)] = damage
    with suppress(InputError):
        assert decode_compressed(data).shape[2] == 3


def test_a_file_is_named_in_its_error(tmp_path):
    (tmp_path / "notes.jpg").write_text("not a picture")
    with pytest.raises(InputError, match=r"notes\.jpg: the data is not an image"):
        read_image(tmp_path / "notes.jpg")


def test_crop():
    assert (crop(PICTURE, [8, 2, 0, 3]) == PICTURE[2:5, 8:]).all()
    assert crop(PICTURE, [0, 0, 99, 0]).shape == PICTURE.shape
    with pytest.raises(InputError, match="outside the 16x8 image"):
        crop(PICTURE, [16, 0, 4, 4])
