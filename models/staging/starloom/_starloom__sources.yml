sources:
  - name: starloom
    description: What the loaders record. It changes in the same transaction as the rows that it describes.
    loader: starloom
    schema: "{{ target.schema }}"
    tables:
      - name: tables
        identifier: _tables
        description: One row per raw table that has been loaded.
        columns:
          - {name: table_name, data_type: varchar, description: "Its name in raw, such as `crm__customer`."}
          - {name: shape, data_type: varchar, description: A digest of its columns and key.}
          - {name: load_id, data_type: bigint, description: "The last load that changed it: its time in microseconds, which never repeats."}
          - name: logged_after
            data_type: bigint
            description: The change log is whole after this load. A model that is further back reconsiders every key.
          - {name: bookmark, data_type: varchar, description: "What the reader wants back next time, such as a file's digest."}
          - {name: synced_at, data_type: timestamp, description: "The last load, in UTC."}
          - {name: checked_at, data_type: timestamp, description: "The last load that compared every row, in UTC."}

      - name: problems
        identifier: _problems
        description: One row per source record that could not land.
        columns:
          - {name: source, data_type: varchar, description: "{{ doc('problem_source') }}"}
          - {name: table_name, data_type: varchar, description: "{{ doc('problem_table_name') }}"}
          - {name: record, data_type: varchar, description: "{{ doc('problem_record') }}"}
          - {name: reason, data_type: varchar, description: "{{ doc('problem_reason') }}"}
          - {name: detail, data_type: varchar, description: "{{ doc('problem_detail') }}"}
          - {name: code, data_type: varchar, description: "{{ doc('problem_code') }}"}
          - {name: facts, data_type: varchar, description: "{{ doc('problem_facts') }}"}
