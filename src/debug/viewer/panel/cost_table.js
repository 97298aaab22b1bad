// Where the cost of a route comes from.

/** @param {"th" | "td"} kind @param {string[]} cells */
function tableRow(kind, cells) {
  return make("tr", ...cells.map((text) => make(kind, text)));
}

/** With a row for each tag, however often the route crosses it. @param {Replay} replay @param {Route} route @param {Tariff} [tariff] */
function costTable(replay, route, tariff) {
  const pieces = piecesOf(route);
  let forSlopes = 0;
  let isBarred = false;
  const rows = groupPieces(pieces).flatMap((group) => {
    const [{ tag, isLink }, { metres, cost }] = [group[0], sumPieces(group)];
    // A route may touch other ground at a corner.
    if (metres < 0.005 && cost < 0.005) return [];
    const name = !isLink ? replay.tagName(tag) : tag < 0 ? "a link that is gone" : `${replay.tagName(tag)} (${counted(group.length, "link")})`;
    if (!isLink && tariff?.forbidsAllOf(tag)) {
      isBarred = true;
      return [tableRow("td", [name, metres.toFixed(2), "forbidden", ""])];
    }
    const plain = isLink || tag < 0 ? cost : group.reduce((sum, { from, to, multiplier }) => sum + distance(from, to) * multiplier, 0);
    // Positions are rounded, so only a clear difference is the price of slopes.
    const extra = Math.abs(cost - plain) > 0.002 * plain + 0.002 * group.length * group[0].multiplier ? cost - plain : 0;
    forSlopes += extra;
    return [tableRow("td", [name, metres.toFixed(2), describeRange(group.map(({ multiplier }) => multiplier)), (cost - extra).toFixed(2)])];
  });
  if (forSlopes) rows.push(tableRow("td", ["slopes", "", "", forSlopes.toFixed(2)]));
  const { metres, cost } = sumPieces(pieces);
  const body = make("tbody");
  fill(body, rows);
  const total = tableRow("td", ["total", metres.toFixed(2), "", isBarred ? "" : cost.toFixed(2)]);
  return make("table", make("thead", tableRow("th", ["Route", "Metres", "Times", "Cost"])), body, make("tfoot", total));
}
