sources:
  - name: car_details
    description: The car dealer's workbook of models.
    loader: starloom
    schema: "{{ target.schema }}"
    config:
      meta:
        domain: dealer
        starloom_labels:
          name: Car models
          title: A car dealer's models
          hint: A table of the models that it sells.
      loaded_at_query: "{{ starloom.synced_at(this) }}"
      freshness:
        warn_after: {count: 1, period: day}
    tables:
      - name: models
        identifier: car_details__models
        description: Brand, name and year of each model.
        config:
          meta: {key: [id_model], starloom_labels: {name: ""}}
        columns:
          - name: id_model
            data_type: bigint
            description: The model's id.
            config: {meta: {id_of: model}}
          - {name: brand, data_type: varchar, description: The model's brand.}
          - {name: model, data_type: varchar, description: The model's name.}
          - {name: year, data_type: bigint, description: The model's year.}
