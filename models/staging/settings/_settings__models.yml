models:
  - name: stg_settings__status_classes
    description: One row per order status whose class is set in starloom.yml.
