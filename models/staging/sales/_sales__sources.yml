sources:
  - name: sales
    description: The car dealer's sales database.
    loader: starloom
    schema: "{{ target.schema }}"
    config:
      meta:
        domain: dealer
        starloom_labels:
          name: Car sales
          title: A car dealer's sales
          hint: The database with its branches, cars and sales.
      loaded_at_query: "{{ starloom.synced_at(this) }}"
      freshness:
        warn_after: {count: 1, period: day}
    tables:
      - name: country
        identifier: sales__country
        description: Countries with a branch.
        config:
          meta: {key: [idcountry]}
        columns:
          - {name: idcountry, data_type: bigint}
          - {name: name, data_type: varchar}

      - name: city
        identifier: sales__city
        description: Cities with a branch.
        config:
          meta: {key: [idcity], history: [name, idcountry]}
        columns:
          - {name: idcity, data_type: bigint}
          - {name: name, data_type: varchar}
          - {name: idcountry, data_type: bigint}

      - name: city__history
        identifier: sales__city__history
        description: Each name and country that a city has had.
        config:
          meta: {key: [idcity, _valid_from]}
        columns:
          - {name: idcity, data_type: bigint}
          - {name: name, data_type: varchar}
          - {name: idcountry, data_type: bigint}
          - {name: _valid_from, data_type: timestamp}
          - {name: _valid_to, data_type: timestamp}

      - name: branch
        identifier: sales__branch
        description: Branches.
        config:
          meta: {key: [idbranch], history: [idcity]}
        columns:
          - {name: idbranch, data_type: bigint}
          - {name: name, data_type: varchar}
          - {name: idcity, data_type: bigint}

      - name: branch__history
        identifier: sales__branch__history
        description: Each city that a branch has been in.
        config:
          meta: {key: [idbranch, _valid_from]}
        columns:
          - {name: idbranch, data_type: bigint}
          - {name: idcity, data_type: bigint}
          - {name: _valid_from, data_type: timestamp}
          - {name: _valid_to, data_type: timestamp}

      - name: car
        identifier: sales__car
        description: Cars, with what the dealer paid.
        config:
          meta: {key: [idcar], starloom_labels: {name: cars}}
        columns:
          - {name: idcar, data_type: bigint}
          - {name: idmodel, data_type: bigint}
          - {name: color, data_type: varchar}
          - {name: cost, data_type: "decimal(18,4)"}

      - name: sale
        identifier: sales__sale
        description: Sales, with what the customer paid.
        config:
          meta: {key: [idsale], starloom_labels: {name: ""}}
        columns:
          - {name: idsale, data_type: bigint}
          - {name: idcar, data_type: bigint}
          - {name: idcustomer, data_type: bigint}
          - {name: idbranch, data_type: bigint}
          - {name: date, data_type: date}
          - {name: price, data_type: "decimal(18,4)"}
