models:
  - name: stg_crm__categories
    description: One row per customer category.
    columns:
      - name: category_id
        description: "{{ doc('dealer_category_id') }}"
      - name: category
        description: "{{ doc('dealer_category') }}"
  - name: stg_crm__categories_ever_seen
    description: One row per category that there has been, also a deleted one, under its latest name.
    columns:
      - name: category_id
        description: "{{ doc('dealer_category_id') }}"
      - name: category
        description: "{{ doc('dealer_category') }}"
  - name: stg_crm__customers
    description: One row per customer, with empty names as NULL.
    columns:
      - name: customer_id
        description: "{{ doc('dealer_customer_id') }}"
      - name: first_name
        description: NULL where it is empty.
      - name: last_name
        description: NULL where it is empty.
      - name: category_id
        description: "{{ doc('dealer_category_id') }}"
  - name: stg_crm__customer_versions
    description: One row per customer and span of time in one category.
    columns:
      - name: customer_id
        description: "{{ doc('dealer_customer_id') }}"
      - name: category_id
        description: "{{ doc('dealer_category_id') }}"
      - name: valid_from
        description: "{{ doc('dealer_valid_from') }}"
      - name: valid_to
        description: "{{ doc('dealer_valid_to') }}"
