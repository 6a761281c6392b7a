"""The error family. A message says what happened, to which item, and what to do."""


class ChatBioError(Exception):
    """A failure whose message is written for the analyst."""


class InputError(ChatBioError):
    """A file cannot be read as evidence."""


class CaseError(ChatBioError):
    """A case file cannot be opened or changed."""


class MaterialError(ChatBioError):
    """The texts cannot answer the question that was asked."""


class SettingError(ChatBioError):
    """A method or one of its settings is unknown or out of range."""


class ExportError(ChatBioError):
    """A report or table cannot be written."""


class Cancelled(Exception):
    """The analyst stopped the work. Not a failure, so it stands outside the family."""
