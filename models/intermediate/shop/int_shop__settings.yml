models:
  - name: int_shop__settings
    description: One row, with the shop's settings in one form for every OpenCart version.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: complete_status_ids
        description: The statuses that the shop calls complete, between commas. NULL where that cannot be read.
      - name: live_status_ids
        description: The statuses that it calls processing, and that of a new order, between commas.
      - name: void_status_id
        description: The void status, which OpenCart has from 4.1.
      - name: admin_language_id
        description: The language of the admin.

unit_tests:
  - name: php_lengths_are_not_status_ids
    description: OpenCart 2.0 serialises the list as PHP does, so its 2, 0, 1 and lengths look like ids.
    model: int_shop__settings
    given:
      - input: ref('stg_opencart__settings')
        rows:
          - {shop: opencart, setting_name: config_complete_status, setting_value: 'a:2:{i:0;s:1:"5";i:1;s:2:"17";}'}
          - {shop: opencart, setting_name: config_admin_language, setting_value: zh-CN}
      - input: ref('stg_opencart__languages')
        rows: [{shop: opencart, language_id: 1, language_code: en-gb}, {shop: opencart, language_id: 4, language_code: zh-cn}]
    expect:
      rows: [{complete_status_ids: ",5,17,", admin_language_id: 4}]
