# What dbt-mysql 1.7 imports, and the module that has it now.
modules:
  dbt.contracts.connection: dbt.adapters.contracts.connection
  dbt.clients.agate_helper: dbt_common.clients.agate_helper
names:
  dbt.events.AdapterLogger: dbt.adapters.events.logging
  dbt.utils.executor: dbt_common.utils.executor
  dbt.contracts.graph.nodes.ConstraintType: dbt_common.contracts.constraints
  dbt.exceptions.DbtDatabaseError: dbt_common.exceptions
  dbt.exceptions.FailedToConnectError: dbt.adapters.exceptions
