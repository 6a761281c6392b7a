"""A laboratory's populations: building them, and using them in a case."""

from chatbio.populations.base_rates import for_base_rates
from chatbio.populations.records import PopulationLabel
from chatbio.store.population_file import POPULATION_SUFFIX, PopulationFile
from chatbio.workflows.populations.building import BuiltPopulation, build
from chatbio.workflows.populations.using import (
    CopiedInClear,
    OwnWriter,
    attach,
    attach_to_material,
    own_people,
)

__all__ = [
    "POPULATION_SUFFIX",
    "BuiltPopulation",
    "CopiedInClear",
    "OwnWriter",
    "PopulationFile",
    "PopulationLabel",
    "attach",
    "attach_to_material",
    "build",
    "for_base_rates",
    "own_people",
]
