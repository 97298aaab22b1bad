/** @type {Record<string, string>} By PathResult. */
const WHY_NO_PATH = {
  start_outside: "There is no ground under the start.",
  goal_outside: "There is no ground under the goal.",
  start_forbidden: "The start is on forbidden ground.",
  goal_forbidden: "The goal is on forbidden ground.",
  start_too_tight: "The body does not fit at the start.",
  goal_too_tight: "The body does not fit at the goal.",
  way_too_tight: "Only a smaller body has a route.",
  unreachable: "No route leads to the goal.",
};

/**
 * What a path costs and how long it took to find, or why there is none.
 * @param {Replay} replay @param {Search} search
 */
function describeSearch(replay, { result, milliseconds, cost, route, obstructions }) {
  const time = `${roughly(milliseconds)} ms`;
  if (route) return [make("p", make("strong", `Cost ${cost?.toFixed(2)}`), `, found in ${time}`), costTable(replay, route)];
  const MOST_LISTED = 5;
  const inTheWay = obstructions.slice(0, MOST_LISTED).map(({ kind, tag }) => make("p", `In the way: ${kind} (${tag})`));
  return [make("p", make("strong", WHY_NO_PATH[result] ?? "There is no path."), " ", make("code", result), `, in ${time}`), ...inTheWay];
}
