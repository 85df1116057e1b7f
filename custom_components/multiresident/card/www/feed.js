// The card's line to the integration: the home as it changes, and the spells of one day.

// Milliseconds: how often today's bars grow while nothing else happens.
const REFRESH = 60_000;
// Milliseconds between attempts to reach an integration that is still starting.
const RETRY = 3_000;

export class Feed {
  /** undefined until the first answer, and null while the integration is not running. */
  home;
  day;
  #daysAgo = 0;
  #connection;
  #changed;
  #subscription;
  #refresh;
  #retry;

  constructor(connection, changed) {
    this.#connection = connection;
    this.#changed = changed;
    this.#subscribe();
    this.#refresh = setInterval(() => this.showDay(), REFRESH);
    connection.addEventListener("ready", this.#subscribe);
  }

  async close() {
    clearInterval(this.#refresh);
    this.#connection.removeEventListener("ready", this.#subscribe);
    const unsubscribe = await this.#subscription;
    clearTimeout(this.#retry);
    // A subscription that went with its connection needs no ending.
    await unsubscribe?.().catch(() => {});
  }

  async showDay(daysAgo = this.#daysAgo) {
    this.#daysAgo = daysAgo;
    if (!this.home) return;
    // If the integration or the connection has just gone, the last day stays until it is back.
    this.day = await this.#connection
      .sendMessagePromise({ type: "multiresident/day", days_ago: daysAgo })
      .catch(() => this.day);
    this.#changed();
  }

  // After a restart the frontend reconnects before the integration has loaded, so the
  // connection's own resubscription would fail, once and for all.
  #subscribe = () => {
    clearTimeout(this.#retry);
    const receive = ({ home }) => {
      this.home = home;
      this.#changed();
      this.showDay();
    };
    this.#subscription = this.#connection
      .subscribeMessage(receive, { type: "multiresident/subscribe" }, { resubscribe: false })
      .catch(() => {
        receive({ home: null });
        this.#retry = setTimeout(this.#subscribe, RETRY);
      });
  };
}
