models:
  - name: dealer_problems
    description: One row per failed lookup, missing figure or car that is sold twice at the car dealer.
    config:
      meta:
        messages:
          sale_has_no_price:
            reason: no price
            text: It is empty, or too large to hold. Its profit is unknown.
            owner: Correct the price at the source.
          sale_has_no_date:
            reason: no date
            text: It belongs to no month.
            owner: It counts only in the figures for all time. Give it a date at the source.
          car_has_no_cost:
            reason: no cost
            text: It is empty, or too large to hold. The profit of its sale is unknown.
            owner: Correct the cost at the source.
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
            owner: The customer's sales count, under no category. Add it at the source, or correct the customer.
            private: [id]
          unknown_country:
            reason: unknown country
            text: There is no country {id}.
            owner: The city's sales count, under no country. Add it at the source, or correct the city.
            private: [id]
          unknown_city:
            reason: unknown city
            text: There is no city {id}.
            owner: The branch's sales count, under no city. Add it at the source, or correct the branch.
            private: [id]
          unknown_car_model:
            reason: unknown model
            text: There is no model {id}.
            owner: The car's sale counts, under no model. Add it to the car details, or correct the car.
            private: [id]
          unknown_car:
            reason: unknown car
            text: There is no car {id}.
            owner: The sale's price counts, and its profit is unknown. Add the car at the source, or correct the sale.
            private: [id]
          unknown_customer:
            reason: unknown customer
            text: There is no customer {id}.
            owner: The sale counts, for no known customer. Add the customer at the source, or correct the sale.
            private: [id]
          unknown_branch:
            reason: unknown branch
            text: There is no branch {id}.
            owner: The sale counts, for no known branch. Add the branch at the source, or correct the sale.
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
