"""`starloom init`: starts a workspace, in an empty folder or in a dbt project."""

from collections.abc import Iterator
from pathlib import Path

from loaders.errors import SettingError
from loaders.messages import Message
from starloom.warehouse.targets import PATH_VARIABLE
from starloom.workspace.config import FILE_NAME
from starloom.workspace.folder import Workspace, write_if_missing
from starloom.workspace.gitignore import add_lines
from starloom.workspace.project import TEMPLATES, Project


def initialise(folder: Path) -> list[str]:
    """Writes the files that the folder lacks, and returns their names."""
    folder.mkdir(parents=True, exist_ok=True)
    before = {path.name for path in folder.iterdir()}
    if FILE_NAME not in before and "dbt_project.yml" in before and (lacking := list(_lacking(Project(folder)))):
        raise SettingError("project_lacks_lines", lacking=lacking)
    if FILE_NAME not in before and ".gitignore" in before:
        add_lines(folder, (TEMPLATES / "gitignore").read_text().splitlines())
    write_if_missing(folder / FILE_NAME, TEMPLATES / FILE_NAME)
    Workspace(folder).prepare()
    (folder / "models").mkdir(exist_ok=True)
    return sorted({path.name for path in folder.iterdir()} - before)


def _lacking(project: Project) -> Iterator[Message]:
    """The lines that a dbt project of the user's needs. Starloom changes none of its settings itself."""
    if not project.has_the_dispatch:
        yield Message("add_dispatch", name=project.settings.get("name"))
    if not project.is_starloom_itself and "starloom.record_build" not in str(project.settings.get("models")):
        yield Message("add_post_hook")
    profiles = project.read_yaml("profiles.yml") if (project.folder / "profiles.yml").exists() else {}
    if PATH_VARIABLE not in str(profiles.get(profile := project.settings.get("profile", ""))):
        yield Message("add_output", profile=profile)
    for path in project.files("macro"):
        if "macro generate_schema_name" in (text := path.read_text("utf-8", "replace")) and "starloom." not in text:
            yield Message("add_schema_rule", file=path.relative_to(project.folder))
