models:
  - name: int_shop__discount_rules
    description: >
      One row per definition that a coupon has had and product that it covers, and per product that reward points can
      pay for. Categories and points are those of today.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: rule_key
        description: "{{ doc('rule_key') }}"
      - name: coupon_id
        description: OpenCart's id for the coupon, or 0 for points.
      - name: valid_from
        description: "{{ doc('version_from') }}"
      - name: valid_to
        description: "{{ doc('version_to') }}"
      - name: kind
        description: "`percentage`, `fixed` or `points`."
      - name: discount
        description: "{{ doc('rule_discount') }}"
      - name: has_free_shipping
        description: "{{ doc('has_free_shipping') }}"
      - name: product_id
        description: The product. NULL for a coupon that covers them all.

unit_tests:
  - name: a_coupon_covers_its_products_and_its_categories_with_those_below
    description: The coupon was for product 7, in February for category 1, and from March for everything.
    model: int_shop__discount_rules
    given:
      - input: ref('stg_opencart__coupon_versions')
        format: csv
        rows: |
          shop,coupon_id,coupon_hash,valid_from,is_percentage
          a,1,ab12,2024-01-01 00:00:00,true
      - input: ref('stg_opencart__coupon_limits')
        format: csv
        rows: |
          shop,coupon_id,valid_from,valid_to,product_id,category_id
          a,1,2024-01-01 00:00:00,2024-02-01 00:00:00,7,
          a,1,2024-02-01 00:00:00,2024-03-01 00:00:00,,1
      - input: ref('stg_opencart__categories')
        format: csv
        rows: |
          shop,category_id,parent_id
          a,1,
          a,2,1
          a,3,2
          a,4,
      - input: ref('stg_opencart__product_categories')
        format: csv
        rows: |
          shop,product_id,category_id
          a,7,4
          a,8,3
          a,8,1
          a,9,3
      - input: ref('stg_opencart__products')
        format: csv
        rows: |
          shop,product_id,takes_points
          a,7,true
          a,8,false
    expect:
      format: csv
      rows: |
        rule_key,valid_to,product_id
        ab12,2024-02-01 00:00:00,7
        ab12,2024-03-01 00:00:00,8
        ab12,2024-03-01 00:00:00,9
        ab12,,
        points,,7
