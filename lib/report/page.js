// The table of files, airports and kinds. Only one page of rows is ever in the document, so tens of
// thousands stay quick. Names come from files, and are only ever set as text.
(() => {
  "use strict";
  const PAGE_SIZE = 25;
  const byId = (id) => document.getElementById(id);
  const data = JSON.parse(byId("data").textContent);

  const count = (value) => value.toLocaleString("en-US");
  const signed = (value) => (value > 0 ? "+" : "") + count(value);
  const growth = (before, after) => (before ? (after - before) / before : 0);
  function percent(fraction) {
    let decimals = fraction ? 1 : 0;
    while (decimals && decimals < 6 && Math.abs(100 * fraction) * 10 ** decimals < 0.5) decimals++;
    return (fraction > 0 ? "+" : "") + (100 * fraction).toFixed(decimals) + "%";
  }

  const columns = [
    { key: "name", heading: "name" },
    { key: "vertices", heading: "vertices", format: count, spare: true },
    { key: "legacyPoints", heading: "legacy points", format: count, spare: true },
    { key: "vcPoints", heading: "V/C points", format: count, spare: true },
    { key: "pointsChange", heading: "points", format: percent, toned: true },
    { key: "legacyBytes", heading: "legacy bytes", format: count, spare: true },
    { key: "vcBytes", heading: "V/C bytes", format: count, spare: true },
    { key: "bytesChange", heading: "bytes", format: percent, toned: true },
    { key: "bytesAdded", heading: "added", format: signed, toned: true },
  ];

  const toRow = ([name, title, vertices, legacyPoints, vcPoints, legacyBytes, vcBytes]) => ({
    name, title, vertices, legacyPoints, vcPoints, legacyBytes, vcBytes,
    pointsChange: growth(legacyPoints, vcPoints),
    bytesChange: growth(legacyBytes, vcBytes),
    bytesAdded: vcBytes - legacyBytes,
    words: (name + " " + title).toLowerCase(),
  });
  const views = new Map(Object.entries(data.views).map(([by, rows]) => [by, rows.map(toRow)]));
  const state = { by: data.by, key: "bytesAdded", descending: true, page: 0, rows: [] };

  function add(parent, tag, text = "", className = "") {
    const element = parent.appendChild(document.createElement(tag));
    element.textContent = text;
    if (className) element.className = className;
    return element;
  }

  function drawRow(body, row) {
    const line = add(body, "tr");
    const name = add(line, "td", row.name);
    if (row.title) add(name, "small", " " + row.title);
    for (const { key, format, spare, toned } of columns.slice(1)) {
      const tone = toned && row[key] ? (row[key] > 0 ? "loss" : "gain") : "";
      add(line, "td", format(row[key]), spare ? "spare2" : tone);
    }
  }

  function draw() {
    const first = state.page * PAGE_SIZE;
    const shown = state.rows.slice(first, first + PAGE_SIZE);
    byId("rows").replaceChildren();
    for (const row of shown) drawRow(byId("rows"), row);
    byId("range").textContent = shown.length
      ? `${count(first + 1)} to ${count(first + shown.length)} of ${count(state.rows.length)}`
      : "Nothing matches.";
    byId("previous").disabled = first === 0;
    byId("next").disabled = first + PAGE_SIZE >= state.rows.length;
    for (const button of byId("views").children)
      button.setAttribute("aria-pressed", button.dataset.by === state.by);
    for (const heading of byId("headings").children) {
      if (heading.dataset.key !== state.key) heading.removeAttribute("aria-sort");
      else heading.setAttribute("aria-sort", state.descending ? "descending" : "ascending");
    }
  }

  function select(changes) {
    const { key, descending } = Object.assign(state, changes, { page: 0 });
    const words = byId("filter").value.toLowerCase().split(/\s+/);
    state.rows = views.get(state.by).filter((row) => words.every((w) => row.words.includes(w)));
    state.rows.sort((a, b) => (descending ? -1 : 1) * ((a[key] > b[key]) - (a[key] < b[key])));
    draw();
  }

  for (const [by, rows] of views) {
    const button = add(byId("views"), "button", `${count(rows.length)} ${by}${rows.length === 1 ? "" : "s"}`);
    button.dataset.by = by;
    button.onclick = () => select({ by });
  }
  for (const { key, heading, spare } of columns) {
    const cell = add(byId("headings"), "th", "", spare ? "spare2" : "");
    cell.dataset.key = key;
    add(cell, "button", heading).onclick = () =>
      select({ key, descending: state.key === key ? !state.descending : key !== "name" });
  }
  for (const [id, step] of [["previous", -1], ["next", 1]]) {
    byId(id).onclick = () => {
      state.page += step;
      draw();
    };
  }
  byId("filter").oninput = () => select({});
  byId("explorer").hidden = false;
  select({});
})();
