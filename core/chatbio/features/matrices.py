"""Operations on sparse matrices whose rows are texts and whose columns are n-grams."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from chatbio.arrays import Floats, Integers
from chatbio.progress import SILENT, Progress
from chatbio.text.arrays import blocks, slices
from chatbio.threads import in_threads

Matrix: TypeAlias = sparse.csr_array | Floats
Number = TypeVar("Number", bound=np.generic)
Combine = Callable[[Floats, Floats], Floats]

COMMON = 0.08
WELL_FILLED = 0.15
BLOCK_CELLS = 1 << 22  # in a block of working memory
PANEL = 256  # rows of a Gram matrix made at a time
PIVOTS = 96  # rows of a system solved at a time
TINY = 1e-12


def dense(matrix: Matrix) -> Floats:
    return matrix if isinstance(matrix, np.ndarray) else matrix.toarray()


def with_values(matrix: sparse.csr_array, values: NDArray[np.generic]) -> sparse.csr_array:
    """Other values in the same places."""
    return sparse.csr_array((values.astype(np.float32, copy=False), matrix.indices, matrix.indptr), shape=matrix.shape)


def presence(matrix: sparse.csr_array) -> sparse.csr_array:
    return with_values(matrix, np.ones(matrix.nnz, np.float32))


def by_row(matrix: sparse.csr_array, values: NDArray[Number]) -> NDArray[Number]:
    """For each entry, the value of its row."""
    return np.repeat(values, np.diff(matrix.indptr))


def row_sums(matrix: sparse.csr_array) -> Floats:
    return np.asarray(matrix.sum(axis=1))


def column_sums(matrix: sparse.csr_array) -> Floats:
    return np.asarray(np.bincount(matrix.indices, matrix.data, matrix.shape[1]), np.float64)


def column_users(matrix: sparse.csr_array) -> Integers:
    """How many rows have each column."""
    return np.asarray(np.ones(matrix.shape[0], np.float32) @ presence(matrix), np.int64)


def shares(counts: sparse.csr_array) -> sparse.csr_array:
    """Relative frequencies: rows that add up to one."""
    return with_values(counts, counts.data / by_row(counts, np.maximum(row_sums(counts), TINY)))


def moments(matrix: sparse.csr_array) -> tuple[Floats, Floats]:
    """Each column's mean and sample standard deviation."""
    rows = matrix.shape[0]
    means = column_sums(matrix) / rows
    squares = np.bincount(matrix.indices, (matrix.data - means[matrix.indices]) ** 2, len(means))
    squares = squares + (rows - column_users(matrix)) * means**2
    return means.astype(np.float32), np.sqrt(squares / max(rows - 1, 1)).astype(np.float32)


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    lengths = np.sqrt(row_sums(with_values(matrix, matrix.data**2)))
    return with_values(matrix, matrix.data / by_row(matrix, np.maximum(lengths, TINY)))


def directions(points: Floats) -> Floats:
    """Dense rows at unit length."""
    return np.asarray(points / np.maximum(np.linalg.norm(points, axis=1, keepdims=True), TINY))


def pooled(matrix: Matrix, groups: Integers, count: int | None = None) -> sparse.csr_array:
    """The sum of the rows of each group, as sparse as the matrix is."""
    cells = (groups.astype(np.int32), np.arange(len(groups), dtype=np.int32))
    return (
        sparse.csr_array((np.ones(len(groups), np.float32), cells), (count or groups.max(initial=-1) + 1, len(groups)))
        @ matrix
    )


def top(matrix: sparse.csr_array, size: int, merit: Floats | None = None) -> sparse.csr_array:
    """Each row's `size` entries of the highest merit, by default the largest. A tie goes to the earlier entry."""
    merit = matrix.data if merit is None else merit
    kept, sizes = np.ones(matrix.nnz, bool), np.diff(matrix.indptr)
    for row in np.flatnonzero(sizes > size).tolist():
        entries = slice(*matrix.indptr[row : row + 2])
        least = np.partition(merit[entries], -size)[-size]
        kept[entries] = merit[entries] > least
        kept[entries][np.flatnonzero(merit[entries] == least)[: size - np.count_nonzero(kept[entries])]] = True
    pointers = np.append(0, np.cumsum(np.minimum(sizes, size))).astype(np.int32)
    return sparse.csr_array((matrix.data[kept], matrix.indices[kept], pointers), shape=matrix.shape)


def row_blocks(rows: int, width: int) -> list[slice]:
    """Rows in groups small enough to hold `width` values for each."""
    return blocks(np.full(rows, max(width, 1)), BLOCK_CELLS)


def is_common(uses: Integers, rows: int) -> NDArray[np.bool_]:
    """Which columns are used by so many of the rows that they are quicker to multiply as dense ones."""
    return uses > COMMON * rows + 1


def gram(matrix: Matrix | sparse.csc_array, progress: Progress = SILENT) -> Floats:
    """The dot product of every pair of rows."""
    return gram_of_parts([matrix], progress)


def gram_of_parts(parts: Sequence[Matrix | sparse.csc_array], progress: Progress) -> Floats:
    """The same for matrices side by side, which would take twice the memory if they were joined."""
    rows = parts[0].shape[0]
    products, panels = np.zeros((rows, rows), parts[0].dtype), slices(rows, PANEL)
    panels.reverse()  # only the lower half is multiplied, so the last rows take longest
    dense_blocks, rare_terms = [], []
    for part in parts:
        terms, columns = part.T, np.arange(part.shape[1])
        if not isinstance(terms, np.ndarray):
            terms = terms.tocsr()
            common = is_common(np.diff(terms.indptr), rows)
            columns = np.flatnonzero(common)
            rare_terms.append(terms[np.flatnonzero(~common)])
        dense_blocks += [(terms, columns[block]) for block in row_blocks(len(columns), rows // 2)]

    def multiply_rare(panel: slice) -> None:
        products[panel, : panel.stop] = shared_sums(rare[panel], index[:, : panel.stop], np.multiply, progress)

    def add(block: Floats, panel: slice) -> None:
        own = block[:, panel]
        products[panel, : panel.start] += own.T @ block[:, : panel.start]
        products[panel, panel] += own.T @ own  # NumPy multiplies only half of this

    if rare_terms:
        index = sparse.vstack(rare_terms, format="csr")
        rare = index.T.tocsr()
        in_threads(multiply_rare, panels)
    for (terms, columns), _ in progress.each(dense_blocks):
        in_threads(partial(add, _dense_rows(terms, columns)), panels)
    for panel in panels:
        products[: panel.start, panel] = products[panel, : panel.start].T
    return products


def _dense_rows(matrix: Matrix, rows: Integers) -> Floats:
    if isinstance(matrix, np.ndarray):
        return matrix[rows]
    block = np.empty((len(rows), matrix.shape[1]), matrix.dtype)
    in_threads(lambda part: matrix[rows[part]].toarray(out=block[part]), slices(len(rows), 4 * PANEL))
    return block


def solve_positive(matrix: Floats, targets: Floats, progress: Progress = SILENT) -> Floats:
    """Solve a positive definite system by Cholesky's method in blocks. The matrix is overwritten.

    NumPy's solver takes three times as long, in double precision, and SciPy's holds the GIL and stalls the window.
    """
    solved, parts = targets.astype(matrix.dtype), slices(len(matrix), PIVOTS)
    for part in parts:
        progress.check()
        done, rest = slice(part.start), slice(part.start, None)
        column = matrix[rest, part] - matrix[rest, done] @ matrix[part, done].T
        inverse = np.linalg.inv(np.linalg.cholesky(column[: column.shape[1]]))
        matrix[rest, part] = column @ inverse.T
        matrix[part, part] = inverse
        solved[part] = inverse @ (solved[part] - matrix[part, done] @ solved[done])
    for part in reversed(parts):
        later = slice(part.stop, None)
        solved[part] = matrix[part, part].T @ (solved[part] - matrix[later, part].T @ solved[later])
    return solved


def product(matrix: Matrix | sparse.csc_array, factor: Floats, progress: Progress = SILENT) -> Floats:
    """`matrix @ factor`, with the well-filled rows multiplied as dense ones."""
    if isinstance(matrix, np.ndarray):
        return np.vstack(in_threads(lambda part: matrix[part] @ factor, slices(len(matrix), 2 * PANEL)))
    matrix = matrix.tocsr()
    result = np.empty((matrix.shape[0], factor.shape[1]), np.float32)
    common = np.diff(matrix.indptr) > WELL_FILLED * matrix.shape[1]

    def multiply(well_filled: bool, rows: Integers) -> None:
        progress.check()
        result[rows] = (dense(matrix[rows]) if well_filled else matrix[rows]) @ factor

    for well_filled in (True, False):
        rows = np.flatnonzero(common == well_filled)
        in_threads(partial(multiply, well_filled), [rows[part] for part in row_blocks(len(rows), max(factor.shape))])
    return result


def shared_terms(texts: sparse.csr_array, index: sparse.csr_array, combine: Combine) -> sparse.csr_array:
    """A row for each entry of `texts`: its value combined with each value in that n-gram's row of `index`."""
    found = index[texts.indices]
    return with_values(found, combine(by_row(found, texts.data), found.data))


def shared_sums(
    texts: sparse.csr_array, index: sparse.csr_array, combine: Combine, progress: Progress = SILENT
) -> Floats:
    """Like `texts @ index` with `combine` in place of multiplication, over the n-grams that both have."""
    sums = np.zeros((texts.shape[0], index.shape[1]), np.float32)
    pairs = np.append(0, np.cumsum(index.indptr.take(texts.indices + 1) - index.indptr.take(texts.indices)))
    for part in blocks(np.diff(pairs.take(texts.indptr)) + 1, BLOCK_CELLS // 32):
        progress.check()
        bounds = texts.indptr[part.start : part.stop + 1]
        entries = slice(bounds[0], bounds[-1])
        found = index[texts.indices[entries]]
        terms = combine(by_row(found, texts.data[entries]), found.data).astype(np.float32, copy=False)
        # Entries of a row that share a column are added up when the matrix is made dense.
        rows = sparse.csr_array((terms, found.indices, found.indptr[bounds - bounds[0]]), sums[part].shape)
        rows.toarray(out=sums[part])
    return sums
