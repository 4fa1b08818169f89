"""The files that the console takes as bank statements."""

from loaders.files.folder import MOST_BYTES
from starloom.server.console.domain_pages import DomainPages, FileKind


class Pages(DomainPages):
    file_kind = FileKind("a statement", (".sta", ".940", ".mt940", ".swi", ".txt", ".xml", ".zip"), MOST_BYTES)
