// The dashboard card. It holds what the user has opened, and draws the parts in order.

import { Actions } from "./actions.js";
import { corrections } from "./corrections.js";
import { h, icon, patch } from "./dom.js";
import { DEFAULTS, configForm } from "./editor.js";
import { Feed } from "./feed.js";
import { map } from "./map.js";
import { panel } from "./panel.js";
import { summary } from "./resident.js";
import { STYLES } from "./styles.js";
import { translator, wording } from "./texts.js";
import { axis, bar, dayPicker, legend } from "./timeline.js";
import { totals, unusual } from "./totals.js";
import { week } from "./week.js";

export const TAG = "multiresident-card";

// Milliseconds: how often open reasons are fetched, since a detection may change no estimate.
const WHY_REFRESH = 5_000;

const NOTICE_ICONS = {
  learning: "mdi:school-outline",
  degraded: "mdi:alert-outline",
  guest_mode: "mdi:account-multiple-plus-outline",
  unexplained_presence: "mdi:account-question-outline",
};

export class MultiResidentCard extends HTMLElement {
  #hass;
  #config;
  #feed;
  #width = 0;
  /**
   * The open panel, if any: the resident's `id`, the `span` of time or null for the present, the
   * activity that is `asking` for an area, and `why`. A span stays as it is when spells change.
   */
  #open = null;
  #whyTimer;
  #actions = new Actions(this, () => this.#hass);
  #resizes = new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width === this.#width) return;
    this.#width = contentRect.width;
    requestAnimationFrame(() => this.#render());
  });

  static getConfigForm = configForm;

  constructor() {
    super();
    this.attachShadow({ mode: "open" }).adoptedStyleSheets = STYLES;
  }

  setConfig(config) {
    this.#config = { ...DEFAULTS, ...config };
    this.#render();
  }

  set hass(hass) {
    const before = this.#hass;
    this.#hass = hass;
    this.#connect();
    // A new `hass` comes with every state change in the home, and only these affect the card.
    if (["localize", "locale", "config"].some((key) => hass[key] !== before?.[key])) this.#render();
  }

  connectedCallback() {
    this.#resizes.observe(this);
    this.#whyTimer = setInterval(() => this.#explain(), WHY_REFRESH);
    this.#connect();
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    clearInterval(this.#whyTimer);
    this.#feed?.close();
    this.#feed = undefined;
    this.#open = null;
  }

  getCardSize() {
    const { show_timeline, show_totals, show_map } = this.#config;
    return 4 + show_timeline * (2 + 5 * show_totals) + 5 * show_map;
  }

  getGridOptions() {
    return { columns: 12, min_columns: 9 };
  }

  #connect() {
    if (this.#feed || !this.#hass || !this.isConnected) return;
    this.#feed = new Feed(this.#hass.connection, () => {
      this.#render();
      this.#explain();
    });
  }

  #render() {
    if (!this.#config || this.#feed?.home === undefined) return;
    patch(this.shadowRoot, [
      h("ha-card", {}, this.#config.title && h("h2", {}, this.#config.title), this.#content()),
    ]);
  }

  #content() {
    const { home, absence } = this.#feed;
    const { residents: devices, show_timeline, show_map } = this.#config;
    const message = (key) => h("p", { class: "message" }, translator(this.#hass.language)(key));
    if (!home) return message(this.#hass.config.state === "RUNNING" ? absence : "starting");
    const residents = home.residents.filter(
      (resident) => !devices?.length || devices.includes(resident.device_id),
    );
    if (!residents.length) return message("nobody");
    const words = wording(this.#hass, home);
    const day = show_timeline && this.#feed.day;
    return [
      h(
        "ul",
        { class: "notices" },
        home.notices.map((key) =>
          h("li", { class: key }, icon(NOTICE_ICONS[key]), words.text(key)),
        ),
      ),
      residents.map((resident) => this.#resident(resident, day, words)),
      h("div", {}, day && this.#days(residents, day, words)),
      show_map && home.areas.length > 0 && map({ ...home, residents }, words, this.#width),
    ];
  }

  /** What stands under the bars, of their day or of the week. */
  #days(residents, day, words) {
    const feed = this.#feed;
    const days = feed.week ?? [day];
    const show = (daysAgo, weekly) => {
      this.#show(null);
      feed.show(daysAgo, weekly);
    };
    const pick = async (resident, daysAgo, span) => {
      await feed.show(daysAgo);
      this.#show(span && { id: resident.id, span });
      this.#focus(".panel");
    };
    const undo = (id) => {
      this.#focus(".day-picker [aria-pressed=true]", { preventScroll: true });
      this.#actions.undo(id);
    };
    return [
      axis(day, words),
      dayPicker(day, feed.week, words, show),
      feed.week && week(residents, feed.week, words, pick),
      this.#config.show_totals
        ? [totals(residents, days, words, this.#width), unusual(residents, days, words)]
        : [legend(residents, days, words), null],
      corrections(residents, days, words, undo),
    ];
  }

  #resident(resident, day, words) {
    const feed = this.#feed;
    const open = this.#open?.id === resident.id ? this.#open : null;
    const spells = (day && day.spells[resident.id]) || [];
    const show = (span) => this.#show({ id: resident.id, span });
    // Today's last spell is the present, which has no end to correct up to.
    const present = day?.days_ago === 0 && spells.at(-1);
    const choose = (spell) => show(spell === present ? null : spell);
    const close = () => {
      this.#focus(".summary[aria-expanded=true]");
      this.#show(null);
    };
    const onkeydown = (event) => {
      if (open && event.key === "Escape") close();
    };
    const showPresent = () => {
      if (day?.days_ago) feed.show(0);
      show(null);
    };
    const change = (changes, focus) => {
      this.#show({ ...open, ...changes });
      if (focus) this.#focus(focus);
    };
    return h(
      "section",
      { onkeydown },
      summary({ resident, open: Boolean(open), toggle: open ? close : showPresent, words }),
      day && bar({ resident, day, spells, span: open?.span, choose, words, width: this.#width }),
      open &&
        panel({
          ...open,
          home: feed.home,
          now: feed.now,
          actions: this.#actions,
          resident,
          day,
          spells,
          words,
          choose,
          change,
          close,
        }),
    );
  }

  #show(open) {
    this.#open = open;
    if (!this.#feed) return;
    this.#feed.pinned = Boolean(open?.span);
    this.#render();
    this.#explain();
  }

  #focus(selector, options) {
    this.shadowRoot.querySelector(selector)?.focus(options);
  }

  async #explain() {
    const open = this.#open;
    if (!open || open.span || !this.#feed?.home) return;
    open.why = (await this.#feed.why(open.id)) ?? open.why;
    this.#render();
  }
}
