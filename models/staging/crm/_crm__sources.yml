sources:
  - name: crm
    description: The car dealer's customer database.
    loader: starloom
    schema: "{{ target.schema }}"
    config:
      meta:
        domain: dealer
        starloom_labels:
          name: CRM
          title: A car dealer's customers
          hint: The database with its customers and their categories.
      loaded_at_query: "{{ starloom.synced_at(this) }}"
      freshness:
        warn_after: {count: 1, period: day}
    tables:
      - name: category
        identifier: crm__category
        description: Customer categories.
        config:
          meta: {key: [idcategory], history: [name]}
        columns:
          - {name: idcategory, data_type: bigint}
          - {name: name, data_type: varchar}

      - name: category__history
        identifier: crm__category__history
        description: Each name that a category has had.
        config:
          meta: {key: [idcategory, _valid_from]}
        columns:
          - {name: idcategory, data_type: bigint}
          - {name: name, data_type: varchar}
          - {name: _valid_from, data_type: timestamp}
          - {name: _valid_to, data_type: timestamp}

      - name: customer
        identifier: crm__customer
        description: Customers. A company has only one of the two names.
        config:
          meta: {key: [idcustomer], history: [idcategory], starloom_labels: {name: customers}}
        columns:
          - {name: idcustomer, data_type: bigint}
          - {name: firstname, data_type: varchar}
          - {name: lastname, data_type: varchar}
          - {name: idcategory, data_type: bigint}

      - name: customer__history
        identifier: crm__customer__history
        description: Each category that a customer has had.
        config:
          meta: {key: [idcustomer, _valid_from]}
        columns:
          - {name: idcustomer, data_type: bigint}
          - {name: idcategory, data_type: bigint}
          - {name: _valid_from, data_type: timestamp}
          - {name: _valid_to, data_type: timestamp}
