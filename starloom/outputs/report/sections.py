"""The figures of each part of the report."""

from dataclasses import dataclass
from typing import Any

import duckdb

Section = dict[str, Any]

TABLES = [
    *("marts.fct_orders", "marts.fct_order_lines", "marts.dim_products", "marts.dim_shop_customers"),
    *("marts.daily_sales", "marts.customer_cohorts", "marts.sales_reconciliation", "marts.monthly_profit"),
    *("marts.status_report", "marts.production_totals", "marts.dim_employees", "marts.fct_bank_statements"),
    "audit.problems",
]
RANKED = 8
MOST_DAYS_SHOWN_SINGLY = 92
COHORTS = 12


@dataclass(frozen=True)
class Query:
    """Runs the report's SQL. A table that is not published counts as empty."""

    db: duckdb.DuckDBPyConnection

    def rows(self, sql: str) -> list[dict[str, Any]]:
        try:
            result = self.db.sql(sql)
        except duckdb.CatalogException:
            # A domain that was added to starloom.yml after the last publish.
            return []
        return [dict(zip(result.columns, row, strict=True)) for row in result.fetchall()]

    def row(self, sql: str) -> dict[str, Any]:
        return next(iter(self.rows(sql)), {})

    def ranking(self, label: str, amount: str, source: str, key: str = "1") -> list[dict[str, Any]]:
        return self.rows(
            f"select coalesce({label}, 'Unknown') as label, coalesce({amount}, 0) as amount from {source}"
            f" group by 1, {key} order by 2 desc, 1 limit {RANKED}"
        )

    def series(self, day: str, amount: str, source: str, unit: str) -> dict[str, Any]:
        rows = self.rows(
            f"select cast(cast(date_trunc('{unit}', {day}) as date) as varchar) as x, cast({amount} as double) as y"
            f" from {source} where {day} is not null group by 1 order by 1"
        )
        return {"x": [row["x"] for row in rows], "y": [row["y"] for row in rows], "unit": unit}


def shop(query: Query) -> Section:
    totals = query.row("""
        select count(*) as orders, coalesce(sum(revenue_eur), 0) as revenue,
            count(*) - count(total_eur) as without_rate,
            avg(revenue_eur) filter (status_class in ('open', 'complete')) as average,
            min(ordered_at) as first, max(ordered_at) as last
        from fct_orders""")
    is_short = not totals.get("first") or (totals["last"] - totals["first"]).days <= MOST_DAYS_SHOWN_SINGLY
    sold = """fct_order_lines as sold join dim_products as products using (product_id)
        semi join (from fct_orders where status_class in ('open', 'complete')) using (order_id)"""
    return totals | {
        "customers": query.row(
            "select count(*) as count, avg(cast(orders > 1 as int)) as returning from dim_shop_customers"
        ),
        "over_time": query.series("sales_date", "sum(revenue_eur)", "daily_sales", "day" if is_short else "month"),
        "products": query.ranking("products.product_name", "sum(net_eur + discount_eur)", sold, key="product_id"),
        "countries": query.ranking("country", "sum(revenue_eur)", "fct_orders"),
        "cohorts": _cohorts(query),
        "bridge": query.row("""
            select sum(opencart_total_sales) as dashboard, sum(cancelled) as cancelled, sum(refunded) as refunded,
                sum(revenue_stored) as stored
            from sales_reconciliation"""),
    }


def _cohorts(query: Query) -> dict[str, Any] | None:
    """The share of each of the last cohorts that ordered again, by month. None where nobody did."""
    cells = query.rows(f"""
        with cohorts as (
            select first_month, customers as size, datediff('month', first_month, (
                select max(first_month + to_months(cast(age_months as int))) from customer_cohorts
            )) as months_seen
            from customer_cohorts where age_months = 0
        )
        select strftime(first_month, '%b %Y') || ' (' || size || ')' as cohort,
            list(if(age <= months_seen, round(100 * coalesce(customers, 0) / size, 1), null) order by age) as shares
        from (from cohorts where months_seen > 0 order by first_month desc limit {COHORTS})
        cross join range(1, {COHORTS + 1}) as ages (age)
        left join (select first_month, age_months as age, customers from customer_cohorts)
            using (first_month, age)
        group by first_month, size order by first_month""")
    if not any(share for row in cells for share in row["shares"]):
        return None
    return {"y": [row["cohort"] for row in cells], "z": [row["shares"] for row in cells]}


def dealer(query: Query) -> Section:
    source = "monthly_profit"
    return query.row(f"""
        select sum(sales) as sales, sum(revenue) as revenue, sum(profit) as profit,
            sum(sales_without_profit) as without_profit,
            sum(profit) / nullif(sum(sales - sales_without_profit), 0) as average
        from {source}""") | {
        "over_time": query.series("sales_month", "sum(profit)", source, "month"),
        "branches": query.ranking("branch", "sum(profit)", source, key="branch_id"),
        "models": query.ranking("nullif(concat_ws(' ', brand, model), '')", "sum(profit)", source),
    }


def retail(query: Query) -> Section:
    return {"statuses": query.ranking("status", "count(*)", "status_report")}


def production(query: Query) -> Section:
    return {"sweets": query.ranking("name", "sum(total_amount)", "production_totals")}


def payroll(query: Query) -> Section:
    return query.row("select count(*) as employees, sum(total_salary) as total from dim_employees")


def bank(query: Query) -> Section:
    return {
        "accounts": query.rows("""
            select account, currency, max(closed_on) as closed_on,
                last(closing_balance order by closed_on, opened_on, length(statement_number), statement_number)
                    as balance
            from fct_bank_statements group by all order by all""")
    }


def problems(query: Query) -> list[dict[str, Any]]:
    """The number of problems of each kind. Their details stay out, since one can quote a salary."""
    return query.rows(
        "select source, table_name, reason, count(*) as count from problems group by all order by 4 desc, 1, 2, 3"
    )
