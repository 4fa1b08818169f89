models:
  - name: stg_rates__ecb
    description: One row per currency and day in the packaged ECB history.
  - name: stg_rates__fetched
    description: One row per currency, day and origin fetched from Frankfurter.
  - name: stg_rates__file
    description: One row per line of the user's rates file.
  - name: stg_rates__fixed
    description: One row per currency with a fixed rate.
