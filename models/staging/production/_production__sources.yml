sources:
  - name: production
    description: A factory's production log.
    loader: starloom
    schema: "{{ target.schema }}"
    config:
      meta:
        domain: production
        starloom_labels:
          title: Production
          hint: The database with the batches that were made.
      loaded_at_query: "{{ starloom.synced_at(this) }}"
      freshness:
        warn_after: {count: 1, period: day}
    tables:
      - name: sweet_production_table
        identifier: production__sweet_production_table
        description: Batches of sweets. It has no key, and identical rows are normal.
        config:
          meta: {from: SweetProductionTable, starloom_labels: {name: ""}}
        columns:
          - {name: name, data_type: varchar, description: The sweet as the log spells it.}
          - {name: amount, data_type: "decimal(10,2)", description: "{{ doc('production_amount') }}"}
