sources:
  - name: settings
    description: The settings of starloom.yml that affect figures, landed so that plain dbt sees them too.
    loader: starloom
    schema: "{{ target.schema }}"
    config:
      meta:
        domain: shop
        domain_role: internal
      loaded_at_query: "{{ starloom.synced_at(this) }}"
      freshness:
        warn_after: {count: 1, period: day}
    tables:
      - name: general
        identifier: settings__general
        description: One row, with the reporting currency and the present month.
        config:
          meta: {key: [currency]}
        columns:
          - {name: currency, data_type: varchar, description: "{{ doc('reporting_currency') }}"}
          - name: this_month
            data_type: date
            description: Its first day, in UTC. Models read no clock, so that a build depends on raw alone.

      - name: status_classes
        identifier: settings__status_classes
        description: The `status_classes` of each shop.
        config:
          meta: {key: [shop, order_status_id], source_column: shop}
        columns:
          - {name: shop, data_type: varchar, description: "{{ doc('shop') }}"}
          - {name: order_status_id, data_type: bigint, description: "{{ doc('order_status_id') }}"}
          - {name: status_class, data_type: varchar, description: "{{ doc('status_class') }}"}

      - name: refunds
        identifier: settings__refunds
        description: The `refunds` of each shop.
        config:
          meta: {key: [shop, order_id, date], source_column: shop}
        columns:
          - {name: shop, data_type: varchar, description: "{{ doc('shop') }}"}
          - {name: order_id, data_type: bigint, description: "{{ doc('order_id') }}"}
          - {name: date, data_type: date, description: "{{ doc('refund_date') }}"}
          - {name: amount, data_type: "decimal(18,4)", description: "As charged, with tax."}

      - name: costs
        identifier: settings__costs
        description: One row once costs have been loaded, with the currency of those that name none.
        config:
          meta: {key: [source], append_only: true, source_column: source}
        columns:
          - {name: source, data_type: varchar, description: The source's name.}
          - {name: first_currency, data_type: varchar, description: The reporting currency under which they were first loaded.}
          - {name: currency, data_type: varchar, description: The `currency` of the source `product_costs`.}

      - name: closing
        identifier: settings__closing
        description: One row per shop, with how far its months are closed. It is written after each good load of that shop.
        config:
          meta: {key: [source], history: [first_open_month], source_column: source}
        columns:
          - {name: source, data_type: varchar, description: The source's name.}
          - {name: first_open_month, data_type: date, description: "{{ doc('first_open_month') }}"}

      - name: closing__history
        identifier: settings__closing__history
        description: When each month was closed.
        config:
          meta: {key: [source, _valid_from]}
        columns:
          - {name: source, data_type: varchar, description: The source's name.}
          - {name: first_open_month, data_type: date, description: "{{ doc('first_open_month') }}"}
          - {name: _valid_from, data_type: timestamp, description: "{{ doc('version_from') }}"}
          - {name: _valid_to, data_type: timestamp, description: "{{ doc('version_to') }}"}

      - name: closed_months
        identifier: settings__closed_months
        description: >
          The figures of each shop's closed months, as readers first saw them. A load copies them from the published
          `monthly_close` before anything can change them, and no row is ever replaced.
        config:
          meta: {key: [shop, month_start, currency], append_only: true, source_column: shop}
        columns:
          - {name: shop, data_type: varchar, description: "{{ doc('shop') }}"}
          - {name: month_start, data_type: date, description: The first day of the month.}
          - {name: currency, data_type: varchar, description: The reporting currency of these figures.}
          - {name: revenue, data_type: "decimal(24,4)", description: "{{ doc('revenue_at_close') }}"}
          - {name: net_sales, data_type: "decimal(24,4)", description: NULL where 0.2.0 closed the month.}
          - {name: tax, data_type: "decimal(24,4)", description: NULL where 0.2.0 closed the month.}
