models:
  - name: dealer_problems
    description: One row per failed lookup, missing figure or car that is sold twice at the car dealer.
    config:
      meta:
        messages:
          sale_has_no_price:
            reason: no price
            text: It is empty, or too large to hold. Its profit is unknown.
          sale_has_no_date:
            reason: no date
            text: It belongs to no month.
          car_has_no_cost:
            reason: no cost
            text: It is empty, or too large to hold. The profit of its sale is unknown.
          car_sold_twice:
            reason: sold twice
            text: >-
              It has {sales} sales ({ids}). All count, each with the car's whole cost, since a car can come back.
              If one is void, delete it at the source.
            terminal: "Or leave such rows out by a `filter` under sources.sales.tables.sale."
            private: [ids]
          unknown_category:
            reason: unknown category
            text: There is no category {id}.
            private: [id]
          unknown_country:
            reason: unknown country
            text: There is no country {id}.
            private: [id]
          unknown_city:
            reason: unknown city
            text: There is no city {id}.
            private: [id]
          unknown_car_model:
            reason: unknown model
            text: There is no model {id}.
            private: [id]
          unknown_car:
            reason: unknown car
            text: There is no car {id}.
            private: [id]
          unknown_customer:
            reason: unknown customer
            text: There is no customer {id}.
            private: [id]
          unknown_branch:
            reason: unknown branch
            text: There is no branch {id}.
            private: [id]
    columns:
      - name: source
        description: "{{ doc('problem_source') }}"
      - name: table_name
        description: "{{ doc('problem_table_name') }}"
      - name: record
        description: "{{ doc('problem_record') }}"
      - name: reason
        description: "{{ doc('problem_reason') }}"
      - name: detail
        description: "{{ doc('problem_detail') }}"
      - name: code
        description: "{{ doc('problem_code') }}"
      - name: facts
        description: "{{ doc('problem_facts') }}"
