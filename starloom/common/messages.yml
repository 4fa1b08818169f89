unexpected_error:
  text: "Unexpected {kind}"
interrupted:
  text: Stopped. The next run carries on from the last finished step.
file_error:
  text: "{reason}: {file}"
system_error:
  text: "{reason}"
warehouse_in_use:
  text: "Another program, such as dbt, has the warehouse open. Close it and try again.{answer:indent}"
  private: [answer]
database_error:
  text: "The warehouse refused a statement.{answer:indent}"
  private: [answer]
several_faults:
  text: "{faults:lines}"
