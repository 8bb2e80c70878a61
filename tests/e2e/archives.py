"""Archives for the tests, as the tools that students and course sites use would pack them."""

import io
import struct
import subprocess
import tarfile
import tempfile
import warnings
import zipfile
import zlib
from pathlib import Path


def as_bytes(text):
    return text if isinstance(text, bytes) else text.encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """`files` is a dict, or a list of pairs in which a name may come twice."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for name, text in files.items() if isinstance(files, dict) else files:
            with archive.open(name, "w", force_zip64=True) as member:
                member.write(as_bytes(text))
    return buffer.getvalue()


def zipped_on_windows(files, code_page, unicode_fields=False):
    """Names in a DOS code page, and perhaps again in Info-ZIP's Unicode path field."""
    buffer, stand_ins = io.BytesIO(), {}
    with zipfile.ZipFile(buffer, "w") as archive:
        for letter, (name, text) in zip("QWXYZ", files.items(), strict=False):
            raw = name.encode(code_page)
            member = zipfile.ZipInfo(letter * len(raw))
            stand_ins[member.filename.encode()] = raw
            if unicode_fields:
                field = struct.pack("<BI", 1, zlib.crc32(raw)) + name.encode()
                member.extra = struct.pack("<HH", 0x7075, len(field)) + field
            archive.writestr(member, text)
    packed = buffer.getvalue()
    for stand_in, raw in stand_ins.items():
        packed = packed.replace(stand_in, raw)
    return packed


def tarred(files, compression="gz"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(f"./{name}")
            member.size = len(as_bytes(text))
            archive.addfile(member, io.BytesIO(as_bytes(text)))
    return buffer.getvalue()


def seven_zipped(files):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_bytes(as_bytes(text))
        command = ["cmake", "-E", "tar", "cf", "packed.7z", "--format=7zip", *files]
        subprocess.run(command, cwd=folder, check=True)
        return Path(folder, "packed.7z").read_bytes()


def rarred(files):
    """RAR 4, with the files stored as they are."""

    def block(kind, flags, body):
        header = struct.pack("<BHH", kind, flags, 7 + len(body)) + body
        return struct.pack("<H", zlib.crc32(header) & 0xFFFF) + header

    packed = b"Rar!\x1a\x07\x00" + block(0x73, 0, bytes(6))
    for name, text in files.items():
        data = as_bytes(text)
        fields = (len(data), len(data), 3, zlib.crc32(data), 0, 20, 0x30, len(name), 0o100644)
        packed += block(0x74, 0x8000, struct.pack("<IIBIIBBHI", *fields) + name.encode()) + data
    return packed + block(0x7B, 0x4000, b"")
