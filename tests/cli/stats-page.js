// Appended to a report by stats-page.sh, after `expected`: the JSON of the same files by airport.
// It uses the page as a reader would, and leaves its finding in the title.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const one = (selector) => document.querySelector(selector);
  const number = (text) => Number(text.replace(/[,%]/g, ""));
  const cells = (row) => [...row.cells].map((cell) => cell.textContent);
  const column = (index) => all("#rows tr").map((row) => cells(row)[index]);
  const sortBy = (key) => one(`th[data-key=${key}] button`).click();
  const faults = [];
  function same(what, actual, wanted) {
    if (JSON.stringify(actual) !== JSON.stringify(wanted))
      faults.push(`${what}: ${JSON.stringify(actual)} is not ${JSON.stringify(wanted)}`);
  }
  function filter(text) {
    one("#filter").value = text;
    one("#filter").dispatchEvent(new Event("input"));
  }

  const { total, groups } = expected;
  const change = (key) => (100 * Math.abs(total.vc[key] / total.legacy[key] - 1)).toFixed(1) + "%";
  same("verdict", one("h1").textContent.match(/[\d.]+%/g), [change("points"), change("bytes")]);
  same("totals", all("#summary small").map((pair) => pair.textContent.split("\u2192").map(number)),
       ["points", "bytes"].map((key) => [total.legacy[key], total.vc[key]]));
  same("costs", all("#airports tbody tr:not(.total)").map((row) => cells(row).slice(1, 4).map(number)),
       [...Object.values(total.classes), ...Object.values(total.segments)].map(Object.values));
  same("drawings", all("#classes svg").length, 7);
  same("failures", all("#failed code").map((name) => name.textContent), expected.failed.map((f) => f.path));

  const shown = [];
  for (sortBy("name"); ; one("#next").click()) {
    shown.push(...all("#rows tr").map(cells));
    if (one("#next").disabled) break;
  }
  same("rows", shown.map((row) => [row[0], ...[1, 2, 3, 5, 6].map((i) => number(row[i]))]),
       groups.sort((a, b) => (a.name < b.name ? -1 : 1)).map((g) =>
         [`${g.name} ${g.title}`, g.vertices, g.legacy.points, g.vc.points, g.legacy.bytes, g.vc.bytes]));

  const sizes = groups.map((group) => group.vc.bytes).sort((a, b) => b - a);
  sortBy("vcBytes");
  same("descending", column(6).map(number), sizes.slice(0, 25));
  sortBy("vcBytes");
  same("ascending", column(6).map(number), sizes.reverse().slice(0, 25));

  filter("FIELD a59");
  same("filtered", column(0), ["A59 Field 59"]);
  filter("no such name");
  same("none", [column(0), one("#range").textContent], [[], "Nothing matches."]);
  filter("");
  one("button[data-by=file]").click();
  same("files", column(0).sort(), expected.files.map((file) => file.path).sort());

  same("markup from names", all("img").length, 0);
  same("requests", performance.getEntriesByType("resource").length, 0);
  same("sideways scrolling", document.documentElement.scrollWidth > innerWidth, false);
  document.title = faults.length ? faults.join("; ") : "passed";
})();
