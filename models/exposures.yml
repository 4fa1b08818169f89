exposures:
  - name: report
    label: The HTML report
    type: dashboard
    description: What `starloom report` writes. Each domain's part of it is an exposure of its own.
    owner: {name: Starloom}
    depends_on:
      - ref('problems')
