models:
  - name: int_shop__returns
    description: One row per return, with what became of it and when.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: return_id
        description: "{{ doc('return_id') }}"
      - name: order_id
        description: "{{ doc('return_order') }}"
      - name: product_id
        description: "{{ doc('return_product') }}"
      - name: model
        description: "{{ doc('return_model') }}"
      - name: quantity
        description: "{{ doc('return_quantity') }}"
      - name: has_impossible_quantity
        description: Whether the quantity equals its type's maximum.
      - name: return_reason_id
        description: "{{ doc('return_reason_id') }}"
      - name: returned_at
        description: "{{ doc('returned_at') }}"
      - name: status
        description: "{{ doc('return_status') }}"
      - name: action
        description: "{{ doc('return_action') }}"
      - name: unclear_entry
        description: Its status, or once it is complete its action, where the meaning of that is not known.
      - name: is_complete
        description: "{{ doc('return_is_complete') }}"
      - name: is_refunded
        description: "{{ doc('return_is_refunded') }}"
      - name: completed_on
        description: "{{ doc('return_completed_on') }}"

unit_tests:
  - name: only_a_complete_return_with_a_refund_is_refunded
    description: >
      Return 1 was completed, opened again, completed on 5 March and then commented on. Return 2 has no history.
      Status 4 is like "Processed", which is unclear only where money may have been paid back.
    model: int_shop__returns
    given:
      - input: ref('stg_opencart__returns')
        format: csv
        rows: |
          shop,return_id,status_entry,action_entry,modified_at
          a,1,status 3,action 1,2024-03-20 10:00:00
          a,2,status 3,action 3,2024-03-21 10:00:00
          a,3,status 1,action 1,2024-03-22 10:00:00
          a,4,status 3,action 9,2024-03-23 10:00:00
          a,5,status 9,action 1,2024-03-24 10:00:00
          a,6,status 4,action 1,2024-03-25 10:00:00
          a,7,status 4,action 3,2024-03-25 10:00:00
      - input: ref('stg_opencart__return_history')
        format: csv
        rows: |
          shop,return_history_id,return_id,status_entry,changed_at
          a,1,1,status 3,2024-03-01 10:00:00
          a,2,1,status 1,2024-03-02 10:00:00
          a,3,1,status 3,2024-03-05 10:00:00
          a,4,1,status 3,2024-03-20 10:00:00
      - input: ref('int_shop__return_meanings')
        format: csv
        rows: |
          shop,entry,meaning
          a,status 1,none
          a,status 3,complete
          a,status 4,open
          a,action 1,refund
          a,action 3,replacement
    expect:
      format: csv
      rows: |
        return_id,is_complete,is_refunded,completed_on,unclear_entry
        1,true,true,2024-03-05,
        2,true,false,2024-03-21,
        3,false,false,,
        4,true,false,2024-03-23,action 9
        5,false,false,,status 9
        6,false,false,,status 4
        7,false,false,,
