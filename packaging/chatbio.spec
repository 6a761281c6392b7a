"""The bundle for Linux, Windows and macOS: the window and the command line in one folder. Run packaging/build."""

import os
import re
import shutil
import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.building.utils import process_collected_binary
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, copy_metadata
from PySide6.QtGui import QImageReader

import chatbio_resources
from chatbio import __version__
from chatbio.store import SUFFIX
from chatbio.workflows.self_test import versions

HERE, WORK, DIST = Path(CONF["specpath"]), Path(CONF["workpath"]), Path(CONF["distpath"])
sys.path.insert(0, str(HERE))
from licences import write_licences  # noqa: E402
from submodules import submodules  # noqa: E402

MOST_MEGABYTES = 600

# Those of simplemma's word lists that no source under the GPL, or closed to commerce, covers: see docs/installing.md.
LEMMA_LISTS = (
    *("ar", "da", "el", "enm", "eo", "fi", "he", "hi", "hy", "id", "is", "ka"),
    *("lb", "lt", "lv", "mk", "ml", "ms", "nl", "se", "sq", "sw", "tl"),
)

# readline and gdbm are under the GPL; the others are optional imports of our libraries.
UNWANTED_MODULES = [
    "readline",
    "_gdbm",
    "_dbm",
    "tkinter",
    "PIL._avif",
    "setuptools",
    "PyInstaller",
    "PySide6.QtNetwork",
]
UNWANTED_FILES = re.compile(
    r"virtualkeyboard"  # under the GPL
    r"|plugins/(tls|networkinformation|generic|egldeviceintegrations)/|qvnc|qeglfs|EglFS|qgtk3"
    r"|Qt6?(Quick|Qml)|PySide6/(Qt/)?translations/|mpl-data/sample_data/"
    rf"|simplemma/.*/(?!({'|'.join(LEMMA_LISTS)})\.)\w+\.plzma"
    r"|opengl32sw"  # the window draws without OpenGL
    r"|ucrtbase|api-ms-win-",  # part of Windows since version 10
    re.IGNORECASE,
)
# Libraries that a Linux desktop may lack. Graphics, fonts, D-Bus and the C++ runtime have to be the desktop's own.
CARRIED_LIBRARIES = [
    f"lib{name}*"
    for name in (
        *("bz2", "crypto", "expat", "ffi", "lzma", "sqlite3", "ssl", "uuid"),
        *("xcb-cursor", "xcb-icccm", "xcb-image", "xcb-keysyms", "xcb-render-util", "xcb-util", "xcb-xkb", "xkbcommon"),
    )
]

# These come with tens of megabytes of symbols. The others are left alone, as strip can break a wheel's patched library.
STRIPPED = ("libpython", "sqlcipher3/", "typst/")


def wanted(name, source, kind):
    """A link goes with what it leads to."""
    paths = (name, source) if kind == "SYMLINK" else (name,)
    return not any(UNWANTED_FILES.search(Path(path).as_posix()) for path in paths)


def is_third_party(name, source, kind):
    """A link or a namespace has no content, and base_library.zip is made of Python's own modules."""
    return kind != "SYMLINK" and source != "-" and not name.startswith(("chatbio", "launch", "base_library.zip"))


def stripped(name, source, kind):
    if kind in ("BINARY", "EXTENSION") and name.startswith(STRIPPED):
        source = process_collected_binary(source, name, use_strip=True)
    return name, source, kind


def draw_icon():
    """PyInstaller turns a PNG into each system's own format."""
    reader = QImageReader(str(Path(chatbio_resources.__file__).parent / "icons" / "chatbio.svg"))
    reader.setScaledSize(reader.size() * 8)
    if not reader.read().save(str(path := WORK / "chatbio.png")):
        sys.exit(f"The icon could not be drawn: {reader.errorString()}")
    return str(path)


def program(name, console):
    return EXE(
        modules,
        scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else icon,
        upx=False,
        argv_emulation=not console,  # macOS hands a double-clicked case over as an event
        codesign_identity=os.environ.get("CODESIGN_IDENTITY"),
    )


if sys.platform == "win32":  # where conda's Python keeps OpenSSL and the like
    os.environ["PATH"] += os.pathsep + str(Path(sys.base_prefix, "Library", "bin"))

analysis = Analysis(
    [str(HERE / "launch.py")],
    # Methods, formats and pages are imported by name, and so are matplotlib's backends.
    hiddenimports=[
        *submodules("chatbio"),
        *submodules("chatbio_gui"),
        "anyascii._data",
        *submodules("phonenumbers.data"),
    ],
    hookspath=[str(HERE / "hooks")],
    hooksconfig={"matplotlib": {"backends": ["Agg", "PDF", "SVG"]}},
    datas=[
        *collect_data_files("chatbio_resources"),
        *collect_data_files("anyascii"),
        *collect_data_files("chardet"),
        *collect_data_files("simplemma"),
        *(entry for name in versions().keys() - {"System", "Python", "ChatBio"} for entry in copy_metadata(name)),
    ],
    # python-docx reaches its templates through docx/parts/.., so that folder has to exist.
    module_collection_mode={"docx.parts": "pyz+py"},
    excludes=UNWANTED_MODULES,
)
if sys.platform == "linux":
    analysis.exclude_system_libraries(CARRIED_LIBRARIES)
files = [entry for entry in analysis.binaries + analysis.datas if wanted(*entry)]

# This hook would have matplotlib read every font of the machine again at each start.
scripts = [script for script in analysis.scripts if script[0] != "pyi_rth_mplconfig"]

third_parties = [entry[1] for entry in files + analysis.pure + scripts if is_third_party(*entry)]
if sys.platform == "linux":
    files = [stripped(*entry) for entry in files]

icon, modules = draw_icon(), PYZ(analysis.pure)
folder = COLLECT(
    program("chatbio", console=True), program("chatbio-gui", console=False), files, name="ChatBio", upx=False
)

write_licences(third_parties, DIST / "ChatBio" / "licences")
megabytes = sum(path.lstat().st_size for path in (DIST / "ChatBio").rglob("*")) / 1e6
print(f"{DIST / 'ChatBio'} takes {megabytes:.0f} MB; the limit is {MOST_MEGABYTES}.")
if megabytes >= MOST_MEGABYTES:
    sys.exit("The bundle is too large.")

if sys.platform == "linux":
    shutil.copy(icon, DIST / "ChatBio")
    shutil.copy(HERE / "associate.sh", DIST / "ChatBio")
elif sys.platform == "win32":
    shutil.copy(HERE / "associate.cmd", DIST / "ChatBio")
else:
    BUNDLE(
        folder,
        [(str(path.relative_to(DIST / "ChatBio")), str(path), "DATA") for path in DIST.glob("ChatBio/licences/*")],
        name="ChatBio.app",
        icon=icon,
        version=__version__,
        info_plist={
            "CFBundleExecutable": "chatbio-gui",
            "LSBackgroundOnly": False,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "ChatBio case",
                    "CFBundleTypeExtensions": [SUFFIX[1:]],
                    "CFBundleTypeRole": "Editor",
                }
            ],
        },
    )
