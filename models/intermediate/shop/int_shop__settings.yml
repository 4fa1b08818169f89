models:
  - name: int_shop__settings
    description: One row, with the shop's settings in one form for every OpenCart version.

unit_tests:
  - name: php_lengths_are_not_status_ids
    description: OpenCart 2.0 serialises the list as PHP does, so its 2, 0, 1 and lengths look like ids.
    model: int_shop__settings
    given:
      - input: ref('stg_opencart__settings')
        rows:
          - {setting_name: config_complete_status, setting_value: 'a:2:{i:0;s:1:"5";i:1;s:2:"17";}'}
          - {setting_name: config_admin_language, setting_value: zh-CN}
      - input: ref('stg_opencart__languages')
        rows: [{language_id: 1, language_code: en-gb}, {language_id: 4, language_code: zh-cn}]
    expect:
      rows: [{complete_status_ids: ",5,17,", admin_language_id: 4}]
