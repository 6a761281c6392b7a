"""The sample of each format that ships with ChatBio, by which an installation checks that it can read them."""

import json
from pathlib import Path

import chatbio_resources
from chatbio.errors import InputError
from chatbio.importers.gathering import gather
from chatbio.importers.reading import read


def shipped_samples() -> list[Path]:
    """Each folder holds a sample and, in expected.json, the messages that it must yield."""
    return sorted(found.parent for found in Path(chatbio_resources.__file__).parent.glob("samples/*/expected.json"))


def check_sample(folder: Path) -> str:
    """Read a sample, and give its format. Raises InputError unless it yields just what is expected."""
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    batch = gather([folder / expected["open"]])
    if batch.failures:
        raise InputError(batch.failures[0].message)
    readings = [read(exhibit) for exhibit in batch.exhibits]
    found = [
        {"author": record.sender.label if record.sender and record.sender.stated else None, "text": record.authored}
        for reading in readings
        for record in reading.kept
    ]
    if found != expected["messages"]:
        raise InputError(f"The sample {folder.name} was read as {found}, not as {expected['messages']}.")
    return readings[0].format
