"""Seeded property test: whatever is done to a file, it gives a reading or one clear line."""

import gzip
import struct
from pathlib import Path

import numpy as np
import pytest
from handwriting import pictured, sample, stroke_file, written

from network import Network
from network.data.formats.archive import write_archive
from network.models.model import Model


def sound_file(kind, digits):
    path = Path(f"sample.{kind}")
    rows = "\n".join(",".join(map(str, [7, *row])) for row in digits.pixels[:3].tolist()).encode()
    idx = struct.pack(">4I", 2051, 2, 28, 28) + digits.pixels[:2].tobytes()
    if kind in ("csv", "gz", "idx"):
        path.write_bytes({"csv": rows, "gz": gzip.compress(rows, mtime=0), "idx": idx}[kind])
    elif kind == "npy":
        np.save(path, digits.pixels[:2])
    elif kind == "keras":
        with path.open("wb") as file:
            np.savez(file, x_test=digits.pixels[:2], y_test=digits.classes[:2])
    elif kind == "usps":
        np.savetxt(path, np.column_stack([[7, 7, 2], np.linspace(-1, 1, 768).reshape(3, 256)]), "%.2f")
    elif kind == "ndjson":
        path.write_text('{"word": "flag", "drawing": [[[0, 0, 9], [9, 0, 3], [1, 2, 3]]]}')
    elif kind == "jsonl":
        stroke_file(path, [("4", written("4")), ("17", written("17"))])
    elif kind == "zip":
        write_archive([sample("4")], path)
    elif kind == "npz":
        Model(Network([784, 1, 10], seed=0)).save(path)
    else:
        pictured("42", scale=0.3, pen=2, at=(9, 9)).save(path)
    return path


def spoiled(content, random):
    place = int(random.integers(min(len(content), random.choice([40, 400, 10**6]))))
    if random.random() < 0.2:
        return content[:place]
    junk = random.choice([b",", b'"', b"\n", b"-", b"e999", b"[", b"]", b"null"]) if random.random() < 0.4 else None
    junk = bytes(junk) if junk else random.bytes(int(random.integers(1, 5)))
    return content[:place] + junk + content[place + len(junk) * int(random.random() < 0.7) :]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "kind",
    [
        "csv",
        "gz",
        "idx",
        "jsonl",
        "zip",
        "npz",
        "png",
        "jpg",
        "gif",
        "bmp",
        "tiff",
        "webp",
        "npy",
        "keras",
        "usps",
        "ndjson",
    ],
)
def test_any_bytes_give_a_reading_or_a_clear_error(inkling, digits, kind):
    random = np.random.default_rng(list(kind.encode()))
    strokes, path = stroke_file("one.jsonl", [("1", written("1"))]), sound_file(kind, digits)
    content, small = path.read_bytes(), Path("small.npz")
    Model(Network([784, 10], seed=0)).save(small)
    for _ in range(60):
        path.write_bytes(spoiled(content, random))
        result = inkling("read", strokes, "--model", path) if kind == "npz" else inkling("read", path, "--model", small)
        if result.code:
            assert (result.code, result.out) == (1, "")
            assert result.err.startswith(f"inkling: {path}")
        else:
            assert result.out
            assert not result.err
