// The card's line to the integration: the home as it changes, and the days that are on show.

// Milliseconds: how often the days are fetched again while nothing else happens.
const REFRESH = 60_000;
// Milliseconds between attempts to reach an integration that is still starting.
const RETRY = 3_000;

export const DAYS_SHOWN = 7;

export class Feed {
  /** undefined until the first answer, and null while the integration is not running. */
  home;
  /** While there is no home: the key of the text that says why. */
  absence;
  /** The day of the bars. */
  day;
  /** The last seven days, oldest first, while the week is on show. */
  week = null;
  /** Whether the day stays on its date at midnight, even if it is today. */
  pinned = false;
  #daysAgo = 0;
  #weekly = false;
  /** By how much the home's clock is ahead of the browser's. */
  #ahead = 0;
  /** Counts the choices of a day, so that a late answer for an earlier choice is dropped. */
  #choice = 0;
  /** The choice that `day` answers. */
  #answered;
  #connection;
  #changed;
  #subscription;
  #refresh;
  #retry;
  #closed = false;

  constructor(connection, changed) {
    this.#connection = connection;
    this.#changed = changed;
    this.#subscribe();
    this.#refresh = setInterval(() => this.#fetch(true), REFRESH);
    connection.addEventListener("ready", this.#subscribe);
  }

  /** The time by the home's clock. */
  get now() {
    return Date.now() + this.#ahead;
  }

  async close() {
    this.#closed = true;
    clearInterval(this.#refresh);
    clearTimeout(this.#retry);
    this.#connection.removeEventListener("ready", this.#subscribe);
    const unsubscribe = await this.#subscription;
    // A subscription that went with its connection needs no ending.
    await unsubscribe?.().catch(() => {});
  }

  /** Show a day in the bars, and perhaps the week under them. */
  show(daysAgo, weekly = false) {
    [this.#daysAgo, this.#weekly] = [daysAgo, weekly];
    this.#choice++;
    return this.#fetch(true);
  }

  /** Return the reasons for a resident's estimate, or null if they cannot be had. */
  why(resident) {
    return this.#ask({ type: "multiresident/why", resident });
  }

  #ask(message) {
    return this.#connection.sendMessagePromise(message).catch(() => null);
  }

  /** Fetch the day of the bars, and with `all` the rest of the week too. */
  async #fetch(all) {
    if (!this.home) return;
    const choice = this.#choice;
    const earlier = this.#weekly && (all || !this.week) ? DAYS_SHOWN - 1 : 0;
    const wanted = Array.from({ length: earlier + 1 }, (_, n) => this.#daysAgo + earlier - n);
    const days = await Promise.all(
      wanted.map((days_ago) => this.#ask({ type: "multiresident/day", days_ago })),
    );
    // If the integration or the connection has just gone, the last days stay until it is back.
    if (choice !== this.#choice || days.includes(null)) return;
    const day = days.at(-1);
    this.#ahead = day.now - Date.now();
    if (this.#answered === choice && day.start > this.day.start) return this.#passMidnight();
    [this.day, this.#answered] = [day, choice];
    this.week = this.#weekly ? (earlier ? days : [...this.week.slice(0, -1), day]) : null;
    this.#changed();
  }

  #passMidnight() {
    if (!this.pinned && !this.#daysAgo) return this.show(0, this.#weekly);
    return this.show(Math.min(this.#daysAgo + 1, DAYS_SHOWN - 1));
  }

  #receive = ({ home, loading }) => {
    const corrected = !this.home || home?.revision !== this.home.revision;
    this.home = home;
    this.absence = loading ? "loading" : "not_loaded";
    this.#changed();
    this.#fetch(corrected);
  };

  // After a restart the frontend reconnects before the integration has loaded, so the
  // connection's own resubscription would fail, once and for all.
  #subscribe = () => {
    clearTimeout(this.#retry);
    this.#subscription = this.#connection
      .subscribeMessage(this.#receive, { type: "multiresident/subscribe" }, { resubscribe: false })
      .catch(() => void this.#wait());
  };

  async #wait() {
    clearTimeout(this.#retry);
    if (!this.#closed) this.#retry = setTimeout(this.#subscribe, RETRY);
    // The frontend's own copy of the configuration may still be from before the restart.
    const config = await this.#ask({ type: "get_config" });
    this.home = null;
    this.absence = config?.state === "RUNNING" ? "not_loaded" : "starting";
    this.#changed();
  }
}
