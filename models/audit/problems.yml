models:
  - name: problems
    description: One row per record and reason that needs a person. It goes away once the source is mended.
    columns:
      - name: source
        description: The source of the affected record, as starloom.yml names it.
      - name: table_name
        description: Its table.
      - name: record
        description: Its key, or its place in a file.
      - name: reason
        description: The kind of problem, in a few words.
      - name: detail
        description: The values at fault.
