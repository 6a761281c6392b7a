"""The settings that did best on each corpus of the thesis (Kuzu 2017, Table 6.7)."""

from chatbio.model import SettingValue

Preset = dict[str, SettingValue]

PRESET_HELP = "Take the automatic settings from the thesis's best for one of its corpora (Table 6.7)"

_UNWEIGHTED: Preset = {"local_weight": "frequency", "global_weight": "binary"}
_TF_IDF: Preset = {"local_weight": "frequency", "global_weight": "idf"}
_SUBLINEAR: Preset = {"local_weight": "sublinear", "global_weight": "idf"}
_PCA: Preset = {**_UNWEIGHTED, "projection": "pca"}
_ELM: Preset = {"projection": "lsa", "classifier": "elm"}

PBA_PRESETS: dict[str, Preset] = {
    "none": {},
    "copa": {"n": 4, "size": 2000, "ranking": "lfr", **_PCA},
    "eksisozluk": {"n": 3, "size": 2000, "ranking": "lfr", **_PCA},
    "portuguese": {"n": 5, "size": 3000, "ranking": "ldr", **_PCA},
    "c10": {"n": 6, "size": 3000, "ranking": "ldr", **_PCA},
}
IBA_PRESETS: dict[str, Preset] = {
    "none": {},
    "copa": {"n": 3, "size": 5000, "ranking": "lfr", **_UNWEIGHTED, **_ELM},
    "eksisozluk": {"n": 4, "size": 3000, "ranking": "ldr", **_TF_IDF, **_ELM},
    "portuguese": {"n": 6, "size": 6000, "ranking": "ldr", **_TF_IDF, **_ELM},
    "c10": {"n": 6, "size": 5000, "ranking": "lfr", **_SUBLINEAR, "projection": "none", "classifier": "mlp"},
}
