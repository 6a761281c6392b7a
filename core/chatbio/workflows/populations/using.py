"""Using populations in a case, and the case's own people before them."""

from collections.abc import Sequence
from dataclasses import dataclass

from chatbio.errors import CaseError, MaterialError
from chatbio.model import Material, Role
from chatbio.populations.records import Pool
from chatbio.progress import SILENT, Progress
from chatbio.store import Case, ExhibitInfo, WriterInfo
from chatbio.store.population_file import PopulationFile
from chatbio.store.populations import Attached

POOL = 300  # the most writers that a case takes from one population, and so the most in a base rate
_FEWEST_WORDS = 200  # of someone worth pointing out


class CopiedInClear(CaseError):
    """An encrypted population would be copied into a case that is not."""


@dataclass(frozen=True)
class OwnWriter:
    """Someone in the case who is neither a candidate nor the sender of a questioned message."""

    writer: WriterInfo
    beside_a_candidate: bool  # in the same exhibit, folder or device

    @property
    def overlooked(self) -> bool:
        return self.beside_a_candidate and self.writer.role is Role.IGNORED


def attach(case: Case, file: PopulationFile, progress: Progress = SILENT, in_clear: bool = False) -> Attached:
    """Copy the writers who are most of the candidates' kind into the case, which then needs the file no more."""
    if file.encrypted and case.path and not case.encrypted and not in_clear:
        raise CopiedInClear(
            f"{file.path.name} is encrypted and the case is not, so its writers' messages would lie in the case in "
            "clear. Give the case a passphrase first."
        )
    material = case.material(progress.part(0, 0.5, "Collecting the texts")) if len(file.members) > POOL else None
    pool = _pool(file, material, progress.part(0.5, 0.9, "Choosing reference writers"))
    return case.populations.attach(file.population, pool, progress.part(0.9, 1))


def attach_to_material(material: Material, files: Sequence[PopulationFile], progress: Progress = SILENT) -> Material:
    """The same without a case."""
    from chatbio.populations.drawing import Attachment, with_populations

    attachments: list[Attachment] = []
    for file, part in progress.part(0, 0.5).each(list({file.population.sha256: file for file in files}.values())):
        population = file.population.named_apart([one.population for one in attachments], len(attachments) + 1)
        attachments.append(Attachment(len(attachments) + 1, population, _pool(file, material, part), False))
    return with_populations(material, attachments, progress.part(0.5, 1)) if attachments else material


def _pool(file: PopulationFile, material: Material | None, progress: Progress) -> Pool:
    if material is None or len(file.members) <= POOL:
        return file.pool(file.members, progress)
    from chatbio.populations.shortlist import WritersWanted, ranked

    kind = WritersWanted.of(material)
    if not kind.samples:
        raise MaterialError(
            f"{file.population.name} has {len(file.members):,} writers, of whom a case takes the {POOL} most like its "
            "candidates. Choose the candidates first."
        )
    return file.pool([one.member for one in ranked(file.members, kind)[:POOL]], progress)


def own_people(case: Case) -> list[OwnWriter]:
    """Those with enough text to be reference writers, whether or not they are; the best first."""
    writers = case.writers.all()
    places = {exhibit.number: _places(exhibit) for exhibit in case.exhibits.all()}

    def found_in(writer: WriterInfo) -> set[object]:
        return {place for exhibit in writer.exhibits for place in places[exhibit]}

    candidates = {place for writer in writers if writer.role is Role.CANDIDATE for place in found_in(writer)}
    people = [
        OwnWriter(writer, not candidates.isdisjoint(found_in(writer)))
        for writer in writers
        if writer.role is not Role.CANDIDATE and not writer.questioned and writer.words >= _FEWEST_WORDS
    ]
    return sorted(people, key=lambda one: (not one.beside_a_candidate, -one.writer.words))


def _places(exhibit: ExhibitInfo) -> set[object]:
    folder = exhibit.name.partition("/")[0] if "/" in exhibit.name else ""
    within = {("folder", folder), ("device", exhibit.particulars.device)}
    return {exhibit.number, *(place for place in within if place[1])}
