"""The expert's text between its stored marks and the editor's document."""

from collections.abc import Iterator

from PySide6.QtGui import (
    QFont,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextLength,
    QTextListFormat,
    QTextTable,
    QTextTableFormat,
)

from chatbio.text.markup import (
    BOLD,
    BULLET,
    HEADING,
    ITALIC,
    PLAIN,
    LiveItem,
    Prose,
    SectionPart,
    Styled,
    StyledText,
    Tabular,
    parse,
)
from chatbio_gui.theme import NEUTRAL, TEAL
from chatbio_gui.widgets.painting import tint

_LIVE = QTextFormat.Property.UserProperty  # on an item's characters, so that pasted text can never become one
_Style = QTextListFormat.Style


def fill(document: QTextDocument, passages: list[SectionPart]) -> None:
    document.clear()
    cursor, fresh = QTextCursor(document), True
    cursor.setBlockFormat(block_format())
    for passage in passages:
        if isinstance(passage, Tabular):
            table = insert_table(cursor, len(passage.rows), len(passage.rows[0]))
            for line, row in enumerate(passage.rows):
                for place, words in enumerate(row):
                    _insert(table.cellAt(line, place).firstCursorPosition(), words)
            cursor.movePosition(QTextCursor.MoveOperation.End)
            fresh = True
            continue
        if not fresh:
            cursor.insertBlock(block_format(), QTextCharFormat())
        fresh = False
        match passage:
            case LiveItem():
                cursor.insertText(str(passage), item_format())
            case Prose(words, label):
                _insert(cursor, words)
                set_label(cursor, label)
    document.clearUndoRedoStacks()


def passages_of(document: QTextDocument) -> Iterator[SectionPart]:
    block = document.begin()
    while block.isValid():
        if table := QTextCursor(block).currentTable():
            cells = [[_cell(table, line, place) for place in range(table.columns())] for line in range(table.rows())]
            yield Tabular(tuple(map(tuple, cells)))
            block = table.lastCursorPosition().block()
        else:
            yield _passage(block)
        block = block.next()


def label_of(block: QTextBlock) -> str:
    if entries := block.textList():
        return BULLET if entries.format().style() is _Style.ListDisc else entries.itemText(block)
    return HEADING if block.blockFormat().headingLevel() else ""


def set_label(cursor: QTextCursor, label: str) -> None:
    """Make the cursor's paragraph a heading, an entry of a list, or ordinary."""
    block = cursor.block()
    if entries := block.textList():
        entries.remove(block)
    was_heading = bool(block.blockFormat().headingLevel())
    cursor.setBlockFormat(block_format(heading=label == HEADING))
    if was_heading or label == HEADING:
        whole = QTextCursor(block)
        whole.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        for each in (whole, cursor):
            each.setCharFormat(char_format(BOLD if label == HEADING else PLAIN, large=label == HEADING))
    if label not in ("", HEADING):
        above = block.previous().textList()
        if above and above.format().style() is (wanted := _list_format(label)).style():
            follows = above.format().start() + above.count() == wanted.start()
            if label == BULLET or follows:
                above.add(block)
                return
        cursor.createList(_list_format(label))


def insert_table(cursor: QTextCursor, rows: int, columns: int) -> QTextTable:
    look = QTextTableFormat()
    look.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    look.setBorderCollapse(True)
    look.setBorderBrush(tint(NEUTRAL, 0.7))
    look.setCellPadding(3)
    look.setTopMargin(6)
    look.setBottomMargin(8)
    return cursor.insertTable(rows, columns, look)


def block_format(heading: bool = False) -> QTextBlockFormat:
    look = QTextBlockFormat()
    look.setBottomMargin(6)
    look.setHeadingLevel(2 if heading else 0)
    return look


def char_format(style: str, large: bool = False) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setFontItalic(style == ITALIC)
    look.setFontWeight(QFont.Weight.Bold if style == BOLD else QFont.Weight.Normal)
    look.setProperty(QTextFormat.Property.FontSizeAdjustment, int(large))
    return look


def item_format() -> QTextCharFormat:
    look = QTextCharFormat()
    look.setBackground(tint(TEAL, 0.2))
    look.setProperty(_LIVE, True)
    return look


def is_live(look: QTextCharFormat) -> bool:
    return look.hasProperty(_LIVE)


def style_of(look: QTextCharFormat) -> str:
    return ITALIC if look.fontItalic() else BOLD if look.fontWeight() >= QFont.Weight.Bold else PLAIN


def _list_format(label: str) -> QTextListFormat:
    look = QTextListFormat()
    look.setStyle(_Style.ListDisc)
    if label.startswith("("):
        look.setStyle(_Style.ListLowerAlpha)
        look.setNumberPrefix("(")
        look.setNumberSuffix(")")
        look.setStart(ord(label[1]) - ord("a") + 1)
        look.setIndent(2)
    elif label != BULLET:
        look.setStyle(_Style.ListDecimal)
        look.setStart(int(label[:-1]))
    return look


def _insert(cursor: QTextCursor, words: Styled) -> None:
    for text, style in words:
        cursor.insertText(text, char_format(style))


def _fragments(block: QTextBlock) -> Iterator[tuple[str, QTextCharFormat]]:
    place = block.begin()
    while not place.atEnd():
        yield place.fragment().text(), place.fragment().charFormat()
        place += 1


def _words(block: QTextBlock) -> Styled:
    return tuple(StyledText(text, style_of(look)) for text, look in _fragments(block))


def _passage(block: QTextBlock) -> SectionPart:
    if any(is_live(look) for _, look in _fragments(block)):
        match parse(block.text()):
            case [LiveItem() as item]:
                return item
    label = label_of(block)
    return Prose((StyledText(block.text()),) if label == HEADING else _words(block), label)


def _cell(table: QTextTable, line: int, place: int) -> Styled:
    cell = table.cellAt(line, place)
    block, words = cell.firstCursorPosition().block(), list[StyledText]()
    while block.isValid() and block.position() <= cell.lastPosition():
        words += [*[StyledText(" ")] * bool(words), *_words(block)]
        block = block.next()
    return tuple(words)
