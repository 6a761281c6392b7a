"""The analyst's own markers: a spelling, abbreviation or pattern that they have searched for and kept."""

from chatbio.workflows.markers.measuring import Measured, measure
from chatbio.workflows.markers.studies import marker_studies

__all__ = ["Measured", "marker_studies", "measure"]
