sources:
  - name: stripe
    description: Stripe's itemised balance report, or its balance history.
    loader: starloom
    schema: "{{ target.schema }}"
    config:
      meta:
        domain: providers
        starloom_labels:
          name: Stripe
          title: Stripe
          hint: Its itemised balance report or balance history. They give the fees, the refunds and the payouts.
          rank: 5
          file: Stripe export
          file_help: >-
            From Stripe's dashboard, export the itemised balance report, with its payouts, or the balance history.
            The export of payments cannot be reconciled.
      loaded_at_query: "{{ starloom.synced_at(this) }}"
      freshness:
        warn_after: {count: 1, period: day}
    tables:
      - name: transactions
        identifier: stripe__transactions
        description: Every row of every export, so a transaction is here once for each file that has it.
        config:
          meta: {key: [file_name, place_in_file], totals: false, starloom_labels: {name: "", record: Transaction}}
        columns:
          - name: file_name
            data_type: varchar
            description: The download that has the row.
            config: {meta: {holds: file}}
          - name: place_in_file
            data_type: bigint
            description: The row's place in that download.
            config: {meta: {holds: row}}
          - name: transaction_id
            description: The provider's id for it.
            data_type: varchar
            config: {meta: {titles: [balance_transaction_id, id]}}
          - name: created_at
            description: "When it was made, in UTC."
            data_type: timestamp
            config: {meta: {titles: [created_utc, Created (UTC), created, effective_at_utc, effective_at]}}
          - name: transaction_type
            description: The provider's word for its type.
            data_type: varchar
            config: {meta: {titles: [reporting_category, Type]}}
          - {name: currency, data_type: varchar, description: The currency's ISO code.}
          - name: gross
            description: The amount before the fee.
            data_type: decimal(18,4)
            config: {meta: {titles: [gross, Amount]}}
          - {name: fee, data_type: "decimal(18,4)", description: Stripe's fee. Positive.}
          - {name: net, data_type: "decimal(18,4)", description: What it did to the balance.}
          - name: source_id
            description: "The id of the charge, refund or payout behind it."
            data_type: varchar
            config: {meta: {titles: [source_id, Source], optional: true}}
          - {name: charge_id, data_type: varchar, description: The id of its charge., config: {meta: {optional: true}}}
          - name: customer_facing_amount
            data_type: "decimal(18,4)"
            description: The amount before Stripe converted it.
            config: {meta: {optional: true}}
          - name: customer_facing_currency
            data_type: varchar
            description: The currency that the customer paid in.
            config: {meta: {optional: true}}
          - name: description
            data_type: varchar
            description: The numbers and the ids of charges in the description, which can also have a name or an email.
            config:
              meta:
                keep: &numbers '\b(?:ch|py)_\w+|(?<![\w@])(?:[A-Z]{1,4}-){0,2}[A-Z]{0,3}\d+(?:[-/.]\d+)*\b(?!\S*@)'
                optional: true
          - name: order_number
            data_type: varchar
            description: The numbers in the column of metadata that has the order's.
            config:
              meta:
                titles: ["payment_metadata[order_id]", order_id (metadata)]
                keep: *numbers
                optional: true
