sources:
  - name: crm
    description: The car dealer's customer database.
    loader: starloom
    schema: "{{ target.schema }}"
    config:
      meta:
        domain: dealer
        has_common_name: true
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
          meta: {key: [idcategory], history: [name], optional: true}
        columns:
          - name: idcategory
            data_type: bigint
            description: "{{ doc('dealer_category_id') }}"
            config: {meta: {id_of: category}}
          - {name: name, data_type: varchar, description: The category's name.}

      - name: category__history
        identifier: crm__category__history
        description: Each name that a category has had.
        config:
          meta: {key: [idcategory, _valid_from]}
        columns:
          - name: idcategory
            data_type: bigint
            description: "{{ doc('dealer_category_id') }}"
            config: {meta: {id_of: category}}
          - {name: name, data_type: varchar, description: The category's name.}
          - {name: _valid_from, data_type: timestamp, description: "{{ doc('dealer_valid_from') }}"}
          - {name: _valid_to, data_type: timestamp, description: "{{ doc('dealer_valid_to') }}"}

      - name: customer
        identifier: crm__customer
        description: Customers. A company has only one of the two names.
        config:
          meta: {key: [idcustomer], history: [idcategory], starloom_labels: {name: customers}}
        columns:
          - name: idcustomer
            data_type: bigint
            description: "{{ doc('dealer_customer_id') }}"
            config: {meta: {id_of: customer}}
          - {name: firstname, data_type: varchar, description: The first name. It may be empty.}
          - {name: lastname, data_type: varchar, description: "The last name, or a company's name. It may be empty."}
          - name: idcategory
            data_type: bigint
            description: "{{ doc('dealer_category_id') }}"
            config: {meta: {id_of: category, optional: true}}

      - name: customer__history
        identifier: crm__customer__history
        description: Each category that a customer has had.
        config:
          meta: {key: [idcustomer, _valid_from]}
        columns:
          - name: idcustomer
            data_type: bigint
            description: "{{ doc('dealer_customer_id') }}"
            config: {meta: {id_of: customer}}
          - name: idcategory
            data_type: bigint
            description: "{{ doc('dealer_category_id') }}"
            config: {meta: {id_of: category}}
          - {name: _valid_from, data_type: timestamp, description: "{{ doc('dealer_valid_from') }}"}
          - {name: _valid_to, data_type: timestamp, description: "{{ doc('dealer_valid_to') }}"}
