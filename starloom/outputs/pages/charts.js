// Draws each element that has data-chart. Plotly reads labels as markup, so it is given dates and numbers only.
const ACCENT = "#2f5bd3";
const AXIS = { fixedrange: true, automargin: true, gridcolor: "#e9ecf2", zerolinecolor: "#c9cfdb" };
const DAY = 86400000;

const KINDS = {
  series({ x, y, unit }, prefix) {
    const format = unit === "day" ? "%-d %b %Y" : "%b %Y";
    const bars = { type: "bar", x, y, marker: { color: y.map((value) => (value < 0 ? "#b42318" : ACCENT)) } };
    bars.hovertemplate = `%{x|${format}}<br><b>${prefix}%{y:,.0f}</b><extra></extra>`;
    const xaxis = { ...AXIS, type: "date", tickformat: format, showgrid: false };
    if (x.length < 8) {
      const margin = DAY * (unit === "day" ? 2 : 60);
      Object.assign(xaxis, { tickvals: x, range: [Date.parse(x[0]) - margin, Date.parse(x.at(-1)) + margin] });
      bars.width = DAY * (unit === "day" ? 0.7 : 22);
    }
    return [bars, { xaxis, yaxis: { ...AXIS, tickprefix: prefix, rangemode: "tozero" } }];
  },
  cohorts({ y, z }) {
    const cells = { type: "heatmap", x0: 1, y, z, xgap: 2, ygap: 2, zmin: 0, showscale: false, hoverongaps: false };
    cells.colorscale = [[0, "#f0f4fd"], [1, ACCENT]];
    cells.text = z.map((row) => row.map((share) => (share === null ? "" : Math.round(share))));
    cells.texttemplate = "%{text}";
    cells.hovertemplate = "%{y}, month %{x}: <b>%{z}%</b><extra></extra>";
    const bare = { ...AXIS, showgrid: false, zeroline: false };
    return [cells, { xaxis: { ...bare, dtick: 1, tickangle: 0 }, yaxis: { ...bare, autorange: "reversed" } }];
  },
  durations({ x, y }) {
    const bars = { type: "bar", x, y, marker: { color: ACCENT }, hovertemplate: "Run %{x}: <b>%{y} s</b><extra></extra>" };
    return [bars, { xaxis: { ...AXIS, type: "category" }, yaxis: { ...AXIS, ticksuffix: " s" } }];
  },
};

for (const element of document.querySelectorAll("[data-chart]")) {
  const [trace, axes] = KINDS[element.dataset.chart](JSON.parse(element.dataset.values), element.dataset.prefix ?? "");
  const font = { family: getComputedStyle(element).fontFamily, size: 12, color: "#5b667a" };
  const layout = { ...axes, font, margin: { t: 6, r: 6, b: 28, l: 6 }, bargap: 0.25, dragmode: false };
  Plotly.newPlot(element, [trace], layout, { displayModeBar: false, responsive: true });
}
