"""Works out which file each table comes from, and makes sure that two backups are never mixed."""

from collections.abc import Callable, Iterable

from loaders.backups.scanning import ScannedFile
from loaders.catalog import Source
from loaders.errors import LoadError
from loaders.landing.fingerprint import Fingerprint
from loaders.messages import Message


def by_content(
    source: Source, by_name: list[ScannedFile], read: Callable[[ScannedFile], Fingerprint]
) -> list[ScannedFile]:
    """Moves the files that are older than another with the same tables to the end. Otherwise the names decide.

    Raises LoadError if two are of different databases.
    """
    whole = [each for each in by_name if not each.contents.damage]
    fingerprints = {each: read(each) for each in whole} if len(whole) > 1 else {}
    newest: dict[str, ScannedFile] = {}
    for scanned, fingerprint in fingerprints.items():
        # Files with a sample are compared under the empty name too, since their tables can have other prefixes.
        for name in [*scanned.contents.tables, *([""] if fingerprint.sample else [])]:
            rival = newest.setdefault(name, scanned)
            if fingerprint.is_of_another_database(fingerprints[rival]):
                one = {"file": scanned.file.name, "rows": fingerprint.summary}
                other = Message("backup_has", file=rival.file.name, rows=fingerprints[rival].summary)
                raise LoadError("backups_of_several", source=source.name, kind=source.labels.kind, other=other, **one)
            if fingerprints[rival].is_older_than(fingerprint):
                newest[name] = scanned
    outdated = {
        scanned
        for scanned, fingerprint in fingerprints.items()
        if any(fingerprint.is_older_than(fingerprints[newest[name]]) for name in scanned.contents.tables)
    }
    # A damaged file shows no date. If it was saved last, it may well be the newest.
    last_saved = max((each.file.saved_at for each in whole), default=0)
    return sorted(by_name, key=lambda each: (each.file.saved_at <= last_saved, each in outdated))


class NewestBackup:
    """The tables of some files, each from the first that has it, as far as the backup before the newest."""

    def __init__(self, newest_first: list[ScannedFile]) -> None:
        self.scanned: list[ScannedFile] = []
        self.tables: dict[str, ScannedFile] = {}
        for scanned in newest_first:
            self.scanned.append(scanned)
            if self._take_tables(scanned) > 1:
                break

    def refuse_a_mix(self, names: Iterable[str]) -> None:
        """Raises LoadError unless all those tables that have rows come from the newest backup."""
        newest = max((each.file for each in self.scanned if not each.replaced_by), key=lambda file: file.origin.date)
        for name in names:
            source = self.tables[name]
            is_older = source.replaced_by or source.file.origin != newest.origin
            if is_older and source.contents.tables[name].inserts:
                newer = source.replaced_by or newest.name
                raise LoadError("backups_would_mix", file=newer, their_table=name, files=[source.file.name])
            if source.contents.damage:
                raise LoadError("backup_not_whole", file=source.file.name, damage=source.contents.damage)

    def _take_tables(self, scanned: ScannedFile) -> int:
        """Takes the tables that no later file has. Returns how many others the file has."""
        repeated = [name for name in scanned.contents.tables if name in self.tables]
        is_beside_the_last = scanned.file.origin == self.scanned[0].file.origin
        if repeated:
            scanned.replaced_by = self.tables[repeated[0]].file.name
        elif scanned.contents.damage and is_beside_the_last and not any(each.is_whole_backup for each in self.scanned):
            raise LoadError("backup_not_whole", file=scanned.file.name, damage=scanned.contents.damage)
        for name in repeated:
            _refuse_an_ambiguous_repeat(name, scanned, self.tables[name])
        self.tables = dict.fromkeys(scanned.contents.tables, scanned) | self.tables
        return len(repeated)


def _refuse_an_ambiguous_repeat(name: str, earlier: ScannedFile, later: ScannedFile) -> None:
    """Refuses two files of one origin with the same table, unless the later one is plainly a newer copy of it."""
    if earlier.file.origin != later.file.origin or not earlier.contents.tables[name].inserts:
        return
    files = [earlier.file.name, later.file.name]
    if not later.contents.tables[name].is_started and not later.contents.has_end_mark:
        raise LoadError("backup_in_parts", files=files, their_table=name)
    databases = {earlier.contents.database, later.contents.database} - {""}
    if len(databases) > 1 and len(earlier.contents.tables) == len(later.contents.tables) == 1:
        raise LoadError("backups_of_different_databases", files=files, their_table=name)
