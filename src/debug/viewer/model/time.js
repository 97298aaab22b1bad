// Finding things by time, in seconds.

/**
 * How many of `count` rising times are not after `time`.
 * @param {number} count @param {(index: number) => number} timeOf @param {number} time
 */
function countUpTo(count, timeOf, time) {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (timeOf(middle) <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * The entry that is in force at `time`.
 * @template {{time: number}} T
 * @param {T[]} entries @param {number} time @returns {T | undefined}
 */
function inForce(entries, time) {
  return entries[countUpTo(entries.length, (index) => entries[index].time, time) - 1];
}

/** @param {{time: number}} a @param {{time: number}} b */
function byTime(a, b) {
  return a.time - b.time;
}

/** @param {number} time */
function seconds(time) {
  return `${time.toFixed(2)} s`;
}
