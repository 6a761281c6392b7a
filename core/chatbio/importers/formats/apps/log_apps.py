"""The apps that export a chat as dated lines of text."""

from chatbio.importers.formats.apps.lines import END, GAP, LineLog
from chatbio.importers.formats.apps.transcript import CODE_BLOCKS, QUOTED_LINES, UntypedPart
from chatbio.importers.records import Reason
from chatbio.importers.times import CLOCK, DATE

_NAME = r"(?P<sender>[^\n]{1,80}?)"
_WITH_YEAR = r"(?=.{0,16}?\d{4})"
_TIME = "(?P<time><<STAMP>>)"

KAKAOTALK_PHONE = LineLog(
    "kakao",
    header=rf"{_WITH_YEAR}{_TIME}, {_NAME} :(?: |(?=\n|\Z))",
    sign=r"\n\w[^\n]{8,30}:\d\d(?:\W?[AaPp][Mm])?, [^\n:]{1,80} : ",
    aside=rf"{_WITH_YEAR}<<STAMP>>(?:[,:] |{END})",
    day_line="<<DAY>>",
)
KAKAOTALK_PC = LineLog(
    "kakao",
    header=rf"\[{_NAME}\] \[{_TIME}\](?: |(?=\n|\Z))",
    sign=r"\n(?:-{10,} .{8,50} -{10,}\n|\[[^\n]{1,80}\] \[오[전후] )",
    aside=rf"<<kakao_aside>>{END}",
    day_line="<<DAY>>",
)


def _unquoted(text: str) -> str:
    """LINE on an iPhone puts a text of several lines in quotation marks, as CSV does."""
    return text[1:-1].replace('""', '"') if "\n" in text and text[0] == text[-1] == '"' else text


LINE = LineLog(
    "line",
    header=rf"{_TIME}\t(?P<sender>[^\t\n]{{1,80}})\t",
    sign=r"\A\n.*(?:\[LINE\]|Chat history (?:in|with))"
    r"|\n[^\t\n:]{0,12}\d[./]\d\d?[./]\d[^\t\n:]{0,16}\n.{1,6}:\d\d.{0,3}\t",
    aside=r"<<STAMP>>\t",
    day_line=rf"(?<=\n\n)[^\d\t\n]{{0,12}}?{DATE}[^\d\t\n]{{0,12}}|<<DAY>>",
    tidy=_unquoted,
)

_ANY_LOCALE = rf"(?P<time>{DATE}[^\d\n\]]{{1,12}}{CLOCK}[^\d\n\]]{{0,12}})"
DISCORD_TEXT = LineLog(
    "discord",
    header=rf"(?:(?<=\n\n)|(?<=\n \n))\[{_ANY_LOCALE}\] {_NAME}(?: \(pinned\))?{END}",
    sign=r"\A\s*={20,}\s*\nGuild: .*\nChannel: ",
    aside=r"={20,} *\nExported ",
    cuts=(
        UntypedPart("{", r"^\{(?:Attachments|Embed|Stickers|Components)\} *$(?s:.*)", Reason.PLACEHOLDER),
        UntypedPart("{", r"^\{Reactions\} *$(?s:.*)", Reason.REACTION),
        UntypedPart("{", r"^\{Forwarded Message\} *$(?s:.*)", Reason.FORWARD),
        UntypedPart("", r"\A(?:<<chats.discord_notice>>) *(?=\n\s*\{|\Z)", Reason.NOTICE),
        UntypedPart(">>> ", r"^>>> (?s:.*)", Reason.QUOTE),
        QUOTED_LINES,
        CODE_BLOCKS,
    ),
    caution="Discord's text does not mark bots. Check the senders, or export the channel as JSON.",
)

_APPLE_TIME = rf"[A-Z][a-z]{{2}} \d\d?, \d{{4}}{GAP}+\d\d?:\d\d:\d\d{GAP}[AP]M"
IMESSAGE = LineLog(
    "imessage",
    header=rf"(?=[A-Z]){_TIME}(?: \([^\n]*\))?{GAP}*\n(?P<sender>[^\n]{{1,80}})",
    sign=rf"\A(?:.*\n){{1,5}}?{_APPLE_TIME}(?s:.*?)"
    r"(?:\nMe *\n|\(Read by |\n(?:Reactions|Tapbacks):|\n\+\d{7,15}\n|\n\S+@\S+\n)",
    aside=rf"\n{_APPLE_TIME} ",
    tapbacks=True,
    cuts=(
        # A reply stands indented below the message that it answers, and again in its own place.
        UntypedPart("\n    ", rf"^    +{_APPLE_TIME}(?s:.*)", Reason.QUOTE),
        UntypedPart("s:", r"^(?:Reactions|Tapbacks): *(?:\n+.+ (?:by|from) .+)+", Reason.REACTION),
        UntypedPart(" later: ", rf"^{_APPLE_TIME} (?s:.*)^Edited \d[\w ,]+ later: ", Reason.DUPLICATE),
        UntypedPart(
            "/", r"^(?:Sticker from .+: )?(?:~?/|[Aa]ttachments/)(?=.*/).*\.\w{2,24}(?: \(.+\))? *$", Reason.PLACEHOLDER
        ),
        UntypedPart("\\", r"^(?:[A-Z]:|[Aa]ttachments)\\.*\.\w{2,24}$", Reason.PLACEHOLDER),
        UntypedPart("\nTranscription: ", r"^Transcription: .*", Reason.PLACEHOLDER),
        UntypedPart("://", r"\Ahttps?://\S+(?:\n.+){1,2}$", Reason.PLACEHOLDER),  # the page's title and summary
        UntypedPart(" message:\n", r"\A[\w. ]{1,80} message:\n(?s:.*)", Reason.PLACEHOLDER),
        UntypedPart("\n", r"^(?:<<imessage_notice>>|<<imessage_deleted>>|<<imessage_placeholder>>)$", Reason.NOTICE),
    ),
)

SIGNAL_CUTS = (
    UntypedPart("(- ", r"^\(- (?=.+: ).+ -\)", Reason.REACTION),
    UntypedPart("(( ", r"^\(\( .+ \)\)", Reason.PLACEHOLDER),
    UntypedPart("](.", r"!?\[[^\n\[]*\]\(\.\.?/\S*\) *", Reason.PLACEHOLDER),
    UntypedPart(">", r"\A\s*(?:>.*\n?)+", Reason.QUOTE),
)
# Both Signal and Skype pass for WhatsApp on an iPhone, which marks its own lines with U+200E.
SIGNAL = LineLog(
    "signal",
    header=rf"\[(?=\d{{4}}-){_TIME}\] (?:No-Sender|{_NAME}):(?: |(?=\n|\Z))",
    sign=r"\A\s*\[\d{4}-\d\d-\d\d [\d:]+\] (?![^\u200e]*\u200e)"
    r"(?s:.*?)(?:\S  \n|\] Me: |\n\(- |\]\(\./media/|: ?\n\n> )",
    tidy=lambda text: text.removesuffix("  "),
    cuts=SIGNAL_CUTS,
)

# A quotation that opens a line looks like a message, but has <<< below it and no quotation of its own.
_SKYPE_QUOTED = r"(?!\[).*+(?:\n(?![\[<]).*+)*+(?<=\n)\n<<< "
SKYPE_TEXT = LineLog(
    "skype",
    header=rf"\[{_TIME}(?: \| [^\n\]]+)?\] (?!\*\*\* ){_NAME}:(?: |(?=\n|\Z))(?!{_SKYPE_QUOTED})",
    sign=r"\A\s*\[\d(?![^\u200e]*\u200e)(?s:.*?)(?:\n<<<\s|\d[ APM]*\] \*\*\* |\d[ APM]* \| \w[^\n\]]+:\d\d[ APM]*\] )",
    aside=r"\[<<STAMP>>\] \*\*\* ",
    cuts=(
        UntypedPart("<<<", r"\[[^\n\]]*\d[^\n\]]*\] [^\n]{1,80}?:(?s:.*?)^<<< ?", Reason.QUOTE),
        UntypedPart("<<<", r"\A(?:(?!\[[^\n\]]*\d[^\n\]]*\] )(?s:.))*^<<<(?s:.*)", Reason.QUOTE),  # its start is lost
    ),
)
