"""Ways to look over the material. They suggest where to read, and are no evidence."""

from chatbio.workflows.explore.map import draw_map

__all__ = ["draw_map"]
