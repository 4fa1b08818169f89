models:
  - name: stg_production__batches
    description: One row per batch, under the key that the loader gives it.
