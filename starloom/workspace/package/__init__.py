"""Starloom's dbt project as a package of a workspace.

The workspace gets a copy that is fitted to it, in .starloom/package. packages.yml lists that folder, so `dbt deps`
keeps it, and dbt_packages/starloom links to it, so dbt works without `dbt deps`.
"""

import os
import re
import shutil
from collections.abc import Collection
from pathlib import Path

from loaders.errors import SettingError
from starloom.common.atomic import update_folder
from starloom.workspace.config import Sources
from starloom.workspace.own_names import layer_of, read_own_names, semantic_names
from starloom.workspace.package.generated import generated_files
from starloom.workspace.package.lineage import Files, Name, needed_files, unused_names
from starloom.workspace.project import GENERATED, TEMPLATES, Project, starloom_project

LOCATION = ".starloom/package"
PREFIX = "starloom_"
"""What the name of one of Starloom's models or sources gets where the user has taken that name."""


def install(project: Project, domains: Collection[str], sources: Sources) -> None:
    """Brings the workspace's copy up to date. It has the domains in use, and whatever else the user's files read."""
    files = _renamed_files(project)
    unused = unused_names(files, _unused_sources(domains))
    generated = generated_files(sources, unused)
    if project.is_starloom_itself:
        # It has no copy, so it gets the files itself. dbt's partial parse would miss that models now read others.
        parses = [project.folder / target / "partial_parse.msgpack" for target in ("target", ".starloom/target")]
        update_folder(project.folder / GENERATED, generated, outdates=parses)
        return
    users_texts = [text for each in project.with_packages for text in each.texts()]
    files = needed_files(files, unused, users_texts) | {GENERATED / path: text for path, text in generated.items()}
    # audit.problems finds macros by name, and dbt's partial parse misses a new one. A change here makes it parse all.
    files[Path("dbt_project.yml")] += "".join(f"# {path}\n" for path in files)
    update_folder(copy := project.folder / LOCATION, files)
    _link(project.packages_folder / "starloom", copy)
    _list_as_a_package(project)


def unused_in(project: Project, domains: Collection[str]) -> set[Name]:
    """Starloom's sources and models that a workspace with those domains does not use, by their names there."""
    return unused_names(_renamed_files(project), _unused_sources(domains))


def _unused_sources(domains: Collection[str]) -> list[str]:
    names = [name for name, source in starloom_project().sources.items() if not source.is_used_by(domains)]
    return [*names, *(PREFIX + name for name in names)]


def _renamed_files(project: Project) -> Files:
    """Starloom's files, in which a model, a table or a source is renamed if the user has one of that name."""
    ours = project if project.is_starloom_itself else starloom_project()
    files = dict(ours.contents)
    if ours is project:
        return files
    own = read_own_names(project)
    # dbt takes one time spine, and one metric of a name. The user's win.
    if own.has_time_spine:
        files = {path: re.sub(r"(?m)^    time_spine: .*\n", "", text) for path, text in files.items()}
    if own.semantic and own.semantic & semantic_names(ours):
        files = {path: text for path, text in files.items() if not path.name.endswith("__metrics.yml")}
    for path in [path for path in files if path.parts[0] in ("models", "seeds") and path.suffix in (".sql", ".csv")]:
        name, layer = path.stem, layer_of(Path(*path.parts[1:]))
        is_name_taken, is_table_taken = name in own.nodes, own.has_table(layer, name)
        if path.suffix == ".sql" and is_name_taken != is_table_taken:
            files[path] = f"{{{{ config(alias='{PREFIX + name if is_table_taken else name}') }}}}\n{files[path]}"
        if is_name_taken:
            files = _rename_model(files, name)
    for name, source in ours.sources.items():
        if name in project.sources or own.source_tables & {(name, table.name) for table in source.tables}:
            files = _rename_source(files, name, with_its_tables=name in project.sources)
    return files


def _rename_model(files: Files, name: str) -> Files:
    """Renames a model or seed in ref(), `follows`, links, the YAML that describes it, and its file's name."""
    places = rf"(?<=ref\('){name}(?='\))|(?<='){name}(?=': )|(?<=model: ){name}$|(?<=/model\.starloom\.){name}\b"
    references = re.compile(places, re.MULTILINE)
    declaration = re.compile(rf"(?<=^  - name: ){name}$", re.MULTILINE)
    renamed = {}
    for path, text in files.items():
        text = references.sub(PREFIX + name, text) if name in text else text
        if path.stem == name:
            text = declaration.sub(PREFIX + name, text)
        renamed[path.with_stem(PREFIX + name) if path.stem == name else path] = text
    return renamed


def _rename_source(files: Files, name: str, *, with_its_tables: bool) -> Files:
    """Renames a source. Where the user's source is loaded too, the raw tables of that name become the user's."""
    places = [rf"(?<=source\('){name}(?=')"]
    if with_its_tables:
        places += [rf"(?<=identifier: ){name}(?=__)", rf"(?<='){name}(?=\.\w+': )"]
    renamed = {path: re.sub("|".join(places), PREFIX + name, text) for path, text in files.items()}
    described = Path(f"models/staging/{name}/_{name}__sources.yml")
    renamed[described] = renamed[described].replace(f"- name: {name}\n", f"- name: {PREFIX}{name}\n", 1)
    return renamed


def _link(link: Path, copy: Path) -> None:
    """Makes a relative link, which still holds after the workspace is moved. `dbt deps` makes an absolute one."""
    link.parent.mkdir(parents=True, exist_ok=True)
    destination = os.path.relpath(copy, link.parent.resolve())
    if link.is_symlink() and str(link.readlink()) == destination:
        return
    if link.is_dir() and not link.is_symlink():
        shutil.rmtree(link)
    link.unlink(missing_ok=True)
    link.symlink_to(destination)


def _list_as_a_package(project: Project) -> None:
    """Adds the copy to the user's list of packages, whose comments stay. `dbt deps` deletes any that is not listed."""
    names = [name for name in ("packages.yml", "dependencies.yml") if (project.folder / name).exists()]
    packages = {name: project.read_yaml(name).get("packages") or [] for name in names}
    path = project.folder / next((name for name in names if packages[name]), "packages.yml")
    listed = packages.get(path.name, [])
    if not all(isinstance(entry, dict) for entry in listed):
        raise SettingError("package_without_key", file=path.name)
    if not path.exists():
        path.write_bytes((TEMPLATES / "packages.yml").read_bytes())
    elif not any(Path(str(entry.get("local"))) == Path(LOCATION) for entry in listed):
        from starloom.common.yaml_file import YamlFile

        file = YamlFile(path, "packages")
        file.content["packages"] = file.content.get("packages") or []
        file.content["packages"].insert(0, {"local": LOCATION})
        file.save()
