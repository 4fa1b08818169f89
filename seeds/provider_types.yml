seeds:
  - name: provider_types
    description: >
      One row per pattern that tells the kind of a transaction at PayPal or Stripe from its type. Of the patterns that
      fit, the one of the lowest step counts, so a "Payment Hold" is no payment. They are model-labelled.
    config:
      column_types:
        provider: varchar(16)
        step: integer
        pattern: varchar(64)
        kind_of_credit: varchar(16)
        kind_of_debit: varchar(16)
    columns:
      - name: provider
        description: "{{ doc('provider') }}"
      - name: step
        description: The order in which the patterns are tried.
      - name: pattern
        description: For LIKE, in lower case.
      - name: kind_of_credit
        description: The kind of a row that brings money in. `memo` stands for a row that is no transaction.
      - name: kind_of_debit
        description: The kind of one that takes money out. A payment that the company made is `other`.
