demo_in_own_workspace:
  text: "{path} has sources of your own. Give the demo a new folder: starloom demo DIR"
demo_would_overwrite:
  text: "The demo would overwrite files in {folder}. Give it a new folder: starloom demo DIR"
