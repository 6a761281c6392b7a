"""spaCy finds its languages and a tagger's layers by name. PyInstaller's own hook takes its tests and sources too."""

from PyInstaller.utils.hooks import collect_data_files, copy_metadata
from submodules import submodules

hiddenimports = [*submodules("spacy"), *submodules("spacy_legacy")]
datas = [*collect_data_files("spacy", includes=["*.cfg", "cli/templates/*"]), *copy_metadata("spacy-legacy")]
