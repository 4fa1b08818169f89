models:
  - name: stg_sales__countries
    description: One row per country.
    columns:
      - name: country_id
        description: "{{ doc('dealer_country_id') }}"
      - name: country
        description: "{{ doc('dealer_country') }}"
  - name: stg_sales__cities
    description: One row per city.
    columns:
      - name: city_id
        description: "{{ doc('dealer_city_id') }}"
      - name: city
        description: "{{ doc('dealer_city') }}"
      - name: country_id
        description: "{{ doc('dealer_country_id') }}"
  - name: stg_sales__cities_ever_seen
    description: One row per city that there has been, also a deleted one, under its latest name.
    columns:
      - name: city_id
        description: "{{ doc('dealer_city_id') }}"
      - name: city
        description: "{{ doc('dealer_city') }}"
      - name: country_id
        description: "{{ doc('dealer_country_id') }}"
  - name: stg_sales__branches
    description: One row per branch.
    columns:
      - name: branch_id
        description: "{{ doc('dealer_branch_id') }}"
      - name: branch
        description: "{{ doc('dealer_branch') }}"
      - name: city_id
        description: "{{ doc('dealer_city_id') }}"
  - name: stg_sales__cars
    description: One row per car.
    columns:
      - name: car_id
        description: "{{ doc('dealer_car_id') }}"
      - name: model_id
        description: "{{ doc('dealer_model_id') }}"
      - name: color
        description: "{{ doc('dealer_color') }}"
      - name: cost
        description: "{{ doc('dealer_cost') }}"
  - name: stg_sales__sales
    description: One row per sale.
    columns:
      - name: sale_id
        description: "{{ doc('dealer_sale_id') }}"
      - name: car_id
        description: "{{ doc('dealer_car_id') }}"
      - name: customer_id
        description: "{{ doc('dealer_customer_id') }}"
      - name: branch_id
        description: "{{ doc('dealer_branch_id') }}"
      - name: sold_on
        description: "{{ doc('dealer_sold_on') }}"
      - name: price
        description: "{{ doc('dealer_price') }}"
  - name: stg_sales__branch_versions
    description: One row per branch and span of time in one city.
    columns:
      - name: branch_id
        description: "{{ doc('dealer_branch_id') }}"
      - name: city_id
        description: "{{ doc('dealer_city_id') }}"
      - name: valid_from
        description: "{{ doc('dealer_valid_from') }}"
      - name: valid_to
        description: "{{ doc('dealer_valid_to') }}"
