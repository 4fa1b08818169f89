report_lacks_figures:
  text: "The published warehouse lacks figures that the report needs."
  terminal: "First `starloom run`."
  owner: "The next run adds them."
