# The time spine is ref('dim_dates').
semantic_models:
  - name: payment_fees
    description: One row per day and payment provider or bank that took fees.
    model: ref('daily_fees')
    defaults: {agg_time_dimension: entry_date}
    primary_entity: fee
    dimensions:
      - {name: entry_date, type: time, type_params: {time_granularity: day}}
      - {name: source, type: categorical}
    measures:
      - {name: payment_fees_taken, agg: sum, expr: fees}

metrics:
  - name: fees
    label: Fees
    description: What PayPal, Stripe and the bank took.
    type: simple
    type_params: {measure: payment_fees_taken}
