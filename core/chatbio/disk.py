"""Putting a file on disk whole or not at all, and what the disk allows."""

import errno
import hashlib
import os
import secrets
import shutil
import sys
from contextlib import suppress
from io import BufferedRandom
from pathlib import Path
from typing import Self

PAGE = 4096  # bytes: a case is a whole number of pages
PLAIN = b"SQLite format 3\0"  # how a case begins that is not encrypted

# Any other kind may be a share, or pass one on, as a virtual machine's folders and FUSE do.
_LOCAL = {"apfs", "btrfs", "exfat", "ext2", "ext3", "ext4", "f2fs", "fat", "fat32", "hfs", "msdos", "ntfs", "ntfs3"}
_LOCAL |= {"overlay", "refs", "tmpfs", "vfat", "xfs", "zfs"}
_OPEN_FILES = Path("/proc/self/fd")


class DraftFile:
    """A file beside `target` that takes its place in one step, or vanishes.

    Until it is sealed, Linux gives it no name and Windows deletes it on closing, so that a kill leaves nothing.
    Elsewhere, and where another program must open it by name, `sweep` clears up after one.
    """

    def __init__(self, target: Path, named: bool = False) -> None:
        self.target = target
        self.path = target.parent / f"{_prefix(target)}{secrets.token_hex(6)}.part"
        self._fleeting_path = self.path.with_suffix(".part-open")
        fleeting = None if named else _fleeting(self._fleeting_path)
        self._lasts = fleeting is None
        self.file: BufferedRandom = fleeting or self.path.open("x+b")

    def seal(self) -> None:
        """Do all that needs room on the disk."""
        if self.file.closed:
            return
        self.file.flush()
        _flush(self.file.fileno())
        if not self._lasts:
            self._give_name()
        self.file.close()

    def _give_name(self) -> None:
        if sys.platform == "win32":
            try:
                os.link(self._fleeting_path, self.path)
            except OSError:  # FAT has no links
                self.file.seek(0)
                with self.path.open("xb") as lasting:
                    shutil.copyfileobj(self.file, lasting)
                    lasting.flush()
                    _flush(lasting.fileno())
        else:
            handles = os.open(_OPEN_FILES, os.O_RDONLY)
            try:
                os.link(str(self.file.fileno()), self.path, src_dir_fd=handles)
            finally:
                os.close(handles)

    def publish(self, replace: bool = False) -> None:
        self.seal()
        if replace:
            self.path.replace(self.target)
        else:
            try:
                os.link(self.path, self.target)  # which, unlike renaming, fails if the name has just been taken
            except OSError:
                if os.path.lexists(self.target):
                    raise FileExistsError(0, "a file of that name exists") from None
                self.path.rename(self.target)  # FAT has no links
        with suppress(OSError):  # Windows opens no folder, and needs no flush of one
            folder = os.open(self.target.parent, os.O_RDONLY)
            try:
                _flush(folder)
            finally:
                os.close(folder)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):
            self.file.close()
        with suppress(OSError):
            self.path.unlink()


def sweep(target: Path) -> None:
    """Remove the drafts of a file that a killed process left."""
    with suppress(OSError):
        for leftover in target.parent.glob(f"{_prefix(target)}*.part*"):
            leftover.unlink()


def is_writable(path: Path) -> bool:
    """A write-protected file is so to an administrator too."""
    return bool(path.stat().st_mode & 0o222) and os.access(path, os.W_OK)


def has_writable_folder(path: Path) -> bool:
    if sys.platform != "win32":
        return os.access(path.parent, os.W_OK)
    try:  # Windows calls every folder writable, even behind a write blocker
        with DraftFile(path):
            return True
    except OSError as error:
        return error.errno == errno.ENOSPC


def is_encrypted(case: Path) -> bool:
    """Not for a case that this process has open: closing any handle on a file gives up the process's locks on it."""
    with case.open("rb") as file:
        return file.read(len(PLAIN)) != PLAIN


def is_local(path: Path) -> bool:
    """Whether the file is known to be on one of this computer's own disks."""
    import psutil

    path = path.resolve()
    # Windows would ask each mapped share for its kind, and wait for one that is out of reach.
    disks = psutil.disk_partitions(all=sys.platform != "win32")
    mounts = [mount for mount in disks if path.is_relative_to(mount.mountpoint)]
    mount = max(reversed(mounts), key=lambda mount: len(mount.mountpoint), default=None)
    return mount is not None and mount.fstype.lower() in _LOCAL and "remote" not in mount.opts.split(",")


def _prefix(target: Path) -> str:
    return f".chatbio-{hashlib.sha256(os.fsencode(target.name)).hexdigest()[:12]}-"


def _fleeting(path: Path) -> BufferedRandom | None:
    """A file that the system itself removes when the process ends."""
    if sys.platform == "win32":
        return open(path, "x+b", opener=lambda name, flags: os.open(name, flags | os.O_TEMPORARY))
    if sys.platform == "linux" and _OPEN_FILES.is_dir():
        with suppress(OSError):  # not every file system can
            return os.fdopen(os.open(path.parent, os.O_TMPFILE | os.O_RDWR, 0o666), "r+b")
    return None


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # whose fsync leaves the data in the drive's cache
        import fcntl

        with suppress(OSError):  # a share does not offer it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
