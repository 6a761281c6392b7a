"""Ways to look over the material. They suggest where to read, and are no evidence."""

from dataclasses import replace

from chatbio.errors import MaterialError
from chatbio.fitness import as_for_a_run
from chatbio.fitness.inputs import checked_material
from chatbio.methods.gallery import Gallery
from chatbio.methods.map import draw_map
from chatbio.methods.zeta import contrast
from chatbio.model import Material, Role
from chatbio.presentation.exploring import zeta_in_words
from chatbio.progress import SILENT, Progress
from chatbio.results import Map, Study
from chatbio.text.plural import listed


def map_material(material: Material, progress: Progress = SILENT) -> Map | None:
    gallery = Gallery.of(as_for_a_run(checked_material(material), progress.part(0, 0.5)), progress)
    return draw_map(gallery, [text.name for text in material.questioned], progress.part(0.5, 1, "Drawing the map"))


def zeta(material: Material, first: str, second: str, progress: Progress = SILENT) -> Study:
    """The words that set two writers apart, and how far each questioned text uses them."""
    material = as_for_a_run(checked_material(material), progress.part(0, 0.7))
    writers = {writer.name: replace(writer, role=Role.CANDIDATE) for writer in material.writers}
    for name in (first, second):
        if name not in writers:
            raise MaterialError(f"There is no known text by “{name}”. The writers are {listed(list(writers))}.")
    if first == second:
        raise MaterialError(f"Zeta compares two writers, and both are “{first}”. Choose another.")
    pair = Gallery.of(replace(material, writers=(writers[first], writers[second])), progress)
    names = [text.name for text in material.questioned]
    return zeta_in_words(contrast(pair, names, progress.part(0.7, 1, "Finding markers")))
