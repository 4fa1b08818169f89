models:
  - name: dealer_problems
    description: One row per failed lookup or missing figure at the car dealer.
