dbt_stopped:
  text: "dbt stopped.{answer:indent}"
  private: [answer]
dbt_failed:
  text: "{failures:lines}\nNothing was published."
dbt_node_failed:
  text: "The {kind} {name} failed.{answer:indent}"
  terminal: "\n`dbt build` shows the same in full."
  private: [answer]
dbt_test_failed:
  text: "The test {name} failed on {rows:#row}."
  terminal: "\n{first:lines}\nTo see all: {command}"
  private: [first]
dbt_test_warns:
  text: "The test {name} warns of {rows:#row}."
