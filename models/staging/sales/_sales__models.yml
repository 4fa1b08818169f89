models:
  - name: stg_sales__countries
    description: One row per country.
  - name: stg_sales__cities
    description: One row per city.
  - name: stg_sales__branches
    description: One row per branch.
  - name: stg_sales__cars
    description: One row per car.
  - name: stg_sales__sales
    description: One row per sale.
