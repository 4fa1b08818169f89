{# The documents of Carte's API. #}
{% macro web_result(is_ok, message, run_id) %}
<webresult><result>{{ "OK" if is_ok else "ERROR" }}</result><message>{{ message }}</message><id>{{ run_id or "" }}</id></webresult>
{% endmacro %}

{# A run as <jobstatus> or <transstatus>, with its log from `first_line` on, or without one none of it. #}
{% macro run_status(kind, run, first_line=none) %}
{% set states = {"waiting": "Waiting", "running": "Running", "failed": "Finished (with errors)", "stopped": "Stopped"} %}
{% set lines = log_lines(run.log) %}
{% set first_line = [first_line, lines | length] | reject("none") | min %}
<{{ kind }}status>
  <{{ kind }}name>{{ run.job or "" }}</{{ kind }}name>
  <id>{{ run.id }}</id>
  <status_desc>{{ states.get(run.status, "Finished") }}</status_desc>
  {# Empty unless the run failed, since Airflow's operators fail their task on any text here. #}
  <error_desc>{{ run.message if run.status == "failed" }}</error_desc>
  <logging_string>&lt;![CDATA[{{ packed(lines[first_line:]) }}]]&gt;</logging_string>
  <first_log_line_nr>{{ first_line }}</first_log_line_nr>
  <last_log_line_nr>{{ lines | length }}</last_log_line_nr>
  <result>
    <lines_read>{{ run.total("read") }}</lines_read>
    <lines_written>{{ run.changed }}</lines_written>
    <lines_rejected>{{ run.total("failed") }}</lines_rejected>
    <nr_errors>{{ (run.status == "failed") | int }}</nr_errors>
    <result>{{ "Y" if run.is_successful else "N" }}</result>
  </result>
</{{ kind }}status>
{% endmacro %}

{% macro server_status(runs) %}
<serverstatus>
  <statusdesc>Online</statusdesc>
  {% for kind in ("job", "trans") %}
  <{{ kind }}statuslist>{% for run in runs %}{{ run_status(kind, run) }}{% endfor %}</{{ kind }}statuslist>
  {% endfor %}
</serverstatus>
{% endmacro %}
