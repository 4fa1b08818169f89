sources:
  - name: sales
    description: The car dealer's sales database.
    loader: starloom
    schema: "{{ target.schema }}"
    config:
      meta:
        domain: dealer
        has_common_name: true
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
          meta: {key: [idcountry], optional: true}
        columns:
          - name: idcountry
            data_type: bigint
            description: "{{ doc('dealer_country_id') }}"
            config: {meta: {id_of: country}}
          - {name: name, data_type: varchar, description: The country's name.}

      - name: city
        identifier: sales__city
        description: Cities with a branch.
        config:
          meta: {key: [idcity], history: [name, idcountry], optional: true}
        columns:
          - name: idcity
            data_type: bigint
            description: "{{ doc('dealer_city_id') }}"
            config: {meta: {id_of: city}}
          - {name: name, data_type: varchar, description: The city's name.}
          - name: idcountry
            data_type: bigint
            description: "{{ doc('dealer_country_id') }}"
            config: {meta: {id_of: country, optional: true}}

      - name: city__history
        identifier: sales__city__history
        description: Each name and country that a city has had.
        config:
          meta: {key: [idcity, _valid_from]}
        columns:
          - name: idcity
            data_type: bigint
            description: "{{ doc('dealer_city_id') }}"
            config: {meta: {id_of: city}}
          - {name: name, data_type: varchar, description: The city's name.}
          - name: idcountry
            data_type: bigint
            description: "{{ doc('dealer_country_id') }}"
            config: {meta: {id_of: country}}
          - {name: _valid_from, data_type: timestamp, description: "{{ doc('dealer_valid_from') }}"}
          - {name: _valid_to, data_type: timestamp, description: "{{ doc('dealer_valid_to') }}"}

      - name: branch
        identifier: sales__branch
        description: Branches.
        config:
          meta: {key: [idbranch], history: [idcity]}
        columns:
          - name: idbranch
            data_type: bigint
            description: "{{ doc('dealer_branch_id') }}"
            config: {meta: {id_of: branch}}
          - {name: name, data_type: varchar, description: "{{ doc('dealer_branch') }}"}
          - name: idcity
            data_type: bigint
            description: "{{ doc('dealer_city_id') }}"
            config: {meta: {id_of: city, optional: true}}

      - name: branch__history
        identifier: sales__branch__history
        description: Each city that a branch has been in.
        config:
          meta: {key: [idbranch, _valid_from]}
        columns:
          - name: idbranch
            data_type: bigint
            description: "{{ doc('dealer_branch_id') }}"
            config: {meta: {id_of: branch}}
          - name: idcity
            data_type: bigint
            description: "{{ doc('dealer_city_id') }}"
            config: {meta: {id_of: city}}
          - {name: _valid_from, data_type: timestamp, description: "{{ doc('dealer_valid_from') }}"}
          - {name: _valid_to, data_type: timestamp, description: "{{ doc('dealer_valid_to') }}"}

      - name: car
        identifier: sales__car
        description: Cars, with what the dealer paid.
        config:
          meta: {key: [idcar], starloom_labels: {name: cars}}
        columns:
          - name: idcar
            data_type: bigint
            description: "{{ doc('dealer_car_id') }}"
            config: {meta: {id_of: car}}
          - name: idmodel
            data_type: bigint
            description: The id of the car's model in the workbook.
            config: {meta: {id_of: model}}
          - {name: color, data_type: varchar, description: "{{ doc('dealer_color') }}"}
          - {name: cost, data_type: "decimal(18,4)", description: What the dealer paid.}

      - name: sale
        identifier: sales__sale
        description: Sales, with what the customer paid.
        config:
          meta: {key: [idsale], starloom_labels: {name: ""}}
        columns:
          - name: idsale
            data_type: bigint
            description: "{{ doc('dealer_sale_id') }}"
            config: {meta: {id_of: sale}}
          - name: idcar
            data_type: bigint
            description: "{{ doc('dealer_car_id') }}"
            config: {meta: {id_of: car}}
          - name: idcustomer
            data_type: bigint
            description: "{{ doc('dealer_customer_id') }}"
            config: {meta: {id_of: customer}}
          - name: idbranch
            data_type: bigint
            description: "{{ doc('dealer_branch_id') }}"
            config: {meta: {id_of: branch}}
          - {name: date, data_type: date, description: "{{ doc('dealer_sold_on') }}"}
          - {name: price, data_type: "decimal(18,4)", description: "{{ doc('dealer_price') }}"}
