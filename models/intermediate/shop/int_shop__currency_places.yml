models:
  - name: int_shop__currency_places
    description: >
      One row per currency of a shop, with the places that its invoices show. Where the shop gives none, they are those
      of ISO 4217.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: currency_code
        description: The currency's ISO code.
      - name: decimal_places
        description: From 0 to 4, or NULL where the shop does not say.
