"""Every mart of the demo on MySQL itself, with the shop's among them."""

from support.targets import assert_targets_agree


def test_the_demo_equals_duckdbs_and_the_unit_tests_pass(tmp_path, mysql, schema):
    _, ws = assert_targets_agree(tmp_path, "mysql")
    assert "ERROR=0 SKIP=0" in ws.call("test", "--target", "mysql", "--select", "test_type:unit", program="dbt")
    ws.call("report")
