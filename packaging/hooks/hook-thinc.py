"""As for spaCy. Thinc reads its GPU kernels when it is imported, even where there is no GPU."""

from PyInstaller.utils.hooks import collect_data_files
from submodules import submodules

hiddenimports = submodules("thinc")
datas = collect_data_files("thinc", includes=["backends/*.cu"])
