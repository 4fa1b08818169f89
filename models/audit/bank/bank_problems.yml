models:
  - name: bank_problems
    description: One row per statement that does not balance.
