"""Writing the bundle as a zip, with a manifest of hashes."""

import hashlib
import time
import zipfile
from pathlib import Path
from typing import Any, BinaryIO

from chatbio.errors import CaseError, SettingError
from chatbio.progress import SILENT, Progress
from chatbio.store import Case
from chatbio.workflows.disclosure.contents import BundleContext, contents
from chatbio.workflows.disclosure.instructions import MANIFEST
from chatbio.workflows.saving import Destination, check_destination, save
from chatbio.workflows.verify import verify

SHORTEST_PASSPHRASE = 12  # the zip format makes its key with little work, so a short one is soon guessed


def check_passphrase(passphrase: str) -> None:
    # Programs that open zips disagree on how to encode any other letter.
    if len(passphrase) < SHORTEST_PASSPHRASE or not passphrase.isascii():
        raise SettingError(f"A bundle's passphrase needs {SHORTEST_PASSPHRASE} characters or more, without accents.")


def disclose(case: Case, path: Path | Destination, passphrase: str = "", progress: Progress = SILENT) -> None:
    """With a passphrase, the zip and the case in it are encrypted by that. The case's own is never passed on."""
    to = Destination.of(path)
    if passphrase:
        check_passphrase(passphrase)
    check_destination(case, to, (".zip",))
    verdict = verify(case, progress.part(0, 0.1))
    enclosures = contents(case, bool(passphrase))

    def write(file: BinaryIO) -> None:
        manifest = []
        with _archive(file, passphrase) as archive:
            for enclosure, part in progress.part(0.1, 1, "Making the bundle").each(enclosures):
                digest = hashlib.sha256()
                with _member(archive, enclosure.name) as member:
                    for piece in enclosure.make(BundleContext(verdict, passphrase, to.path.parent, part)):
                        part.check()
                        member.write(piece)
                        digest.update(piece)
                manifest.append(f"{digest.hexdigest()}  {enclosure.name}\n")
            with _member(archive, MANIFEST) as member:
                member.write("".join(manifest).encode())
        if case.log.last_hash() != verdict.head:
            raise CaseError("The case was changed while its bundle was being made. Make it again.")

    save(case, to, write, f"the {'encrypted ' * bool(passphrase)}bundle for disclosure")


def _archive(file: BinaryIO, passphrase: str) -> Any:
    if not passphrase:
        return zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED)
    import pyzipper

    archive = pyzipper.AESZipFile(file, "w", pyzipper.ZIP_DEFLATED, encryption=pyzipper.WZ_AES)
    archive.setpassword(passphrase.encode())
    return archive


def _member(archive: Any, name: str) -> Any:
    info = getattr(archive, "zipinfo_cls", zipfile.ZipInfo)(name, time.localtime()[:6])
    info.compress_type, info.external_attr = zipfile.ZIP_DEFLATED, 0o644 << 16
    return archive.open(info, "w", force_zip64=True)  # its size is not known yet
