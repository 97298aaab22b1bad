// The summary of how the bots' trips ended, and the list of bots.

/** @param {Bot} bot */
function describeFate(bot) {
  const { outcome, since, cause } = bot.fate;
  const goal = outcome === "short" ? bot.goalAt(since) : undefined;
  const by = goal ? ` by ${distance(goal, bot.positionAt(Infinity)).toFixed(2)} m` : "";
  const failures = outcome === "failed" ? 0 : bot.events.filter(({ kind }) => kind === "failed").length;
  return `${OUTCOMES[outcome].word}${by}${cause && `: ${cause}`}${failures ? `, after ${counted(failures, "failure")}` : ""}`;
}

class BotList {
  /** The bots that the filters let through, the worst off first. @type {Set<Bot>} */
  listed = new Set();
  /** @type {Outcome | undefined} */
  #only;
  #search = element("bot-search", HTMLInputElement);
  #watches = { filter: new Watch(), rows: new Watch() };
  /** @type {Map<Outcome, HTMLElement>} */
  #chips = new Map();

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** @type {RowList<Bot>} */
    this.rows = new RowList(part("bot-list"), "No bot matches.", (bot) => ({
      ...OUTCOMES[bot.fate.outcome],
      title: `${bot.name} (${this.#profileOf(bot)})`,
      aside: bot.fate.outcome === "underway" || bot.fate.outcome === "idle" ? "" : seconds(bot.fate.since),
      text: describeFate(bot),
      isChosen: bot === viewer.subject.bot,
    }), (bot) => viewer.visitBot(bot));
    for (const outcome of OUTCOME_NAMES) {
      const chip = Object.assign(make("button", icon(OUTCOMES[outcome]), make("span")), { value: outcome });
      chip.addEventListener("click", () => {
        this.#only = this.#only === outcome ? undefined : outcome;
        viewer.tabs.show(part("bots-page"));
      });
      this.#chips.set(outcome, part("summary").appendChild(chip));
    }
  }

  /** @param {Bot} bot */
  #profileOf(bot) {
    return this.viewer.replay.views[bot.guiseAt(Infinity).view].name;
  }

  /** @param {Replay} replay */
  update(replay) {
    if (this.#watches.filter.hasChanged(replay, replay.edition, this.#only, this.#search.value)) this.#filter(replay);
    const { tabs, subject } = this.viewer;
    if (tabs.open === part("bots-page") && this.#watches.rows.hasChanged(this.listed, subject)) this.rows.show([...this.listed]);
  }

  /** @param {Replay} replay */
  #filter({ bots }) {
    const matches = matcher(this.#search);
    this.listed = new Set();
    for (const [outcome, chip] of this.#chips) {
      const { word } = OUTCOMES[outcome];
      const group = bots.filter(({ fate }) => fate.outcome === outcome);
      setText(chip.children[1], `${group.length.toLocaleString("en")} ${word}`);
      setPressed(chip, outcome === this.#only);
      const isAlwaysTold = bots.length > 0 && (isTrouble(outcome) || outcome === "arrived");
      chip.hidden = !group.length && !isAlwaysTold && outcome !== this.#only;
      if (this.#only && outcome !== this.#only) continue;
      for (const bot of group) if (matches(bot.name, this.#profileOf(bot), word, bot.fate.cause)) this.listed.add(bot);
    }
  }
}
