// The dashboard card. It holds what the user has opened, and draws the parts in order.

import { panel } from "./correction.js";
import { h, icon, patch } from "./dom.js";
import { DEFAULTS, configForm } from "./editor.js";
import { Feed } from "./feed.js";
import { map } from "./map.js";
import { summary } from "./resident.js";
import { STYLES } from "./styles.js";
import { translator, wording } from "./texts.js";
import { axis, bar, dayPicker, legend } from "./timeline.js";

export const TAG = "multiresident-card";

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
  /** The open panel, if any: a resident's id, the start of a past spell or null, and reasons. */
  #open = null;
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
    this.#connect();
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    this.#feed?.close();
    this.#feed = undefined;
  }

  getCardSize() {
    return 4 + 2 * this.#config.show_timeline + 5 * this.#config.show_map;
  }

  getGridOptions() {
    return { columns: 12, min_columns: 9 };
  }

  #connect() {
    if (this.#feed || !this.#hass || !this.isConnected) return;
    this.#feed = new Feed(this.#hass.connection, () => this.#update());
  }

  #render() {
    if (!this.#config || this.#feed?.home === undefined) return;
    patch(this.shadowRoot, [
      h("ha-card", {}, this.#config.title && h("h2", {}, this.#config.title), this.#content()),
    ]);
  }

  #content() {
    const { home } = this.#feed;
    const { residents: devices, show_timeline, show_map } = this.#config;
    const message = (key) => h("p", { class: "message" }, translator(this.#hass.language)(key));
    if (!home) return message("not_loaded");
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
      day && [
        axis(day, words),
        h(
          "div",
          { class: "key" },
          legend(
            residents.flatMap((resident) => day.spells[resident.id] ?? []),
            words,
          ),
          dayPicker(day, words, (daysAgo) => {
            this.#open = null;
            this.#feed.showDay(daysAgo);
          }),
        ),
      ],
      show_map && home.areas.length > 0 && map({ ...home, residents }, words, this.#width),
    ];
  }

  #resident(resident, day, words) {
    const open = this.#open?.id === resident.id ? this.#open : null;
    const spells = (day && day.spells[resident.id]) || [];
    const chosen = spells.findIndex((spell) => spell.start === open?.start);
    // Today's last spell is the present, which has no end to correct up to.
    const present = day?.days_ago === 0 ? spells.length - 1 : spells.length;
    const choose = (index) => this.#show(resident, index === present ? null : spells[index].start);
    const position = chosen < 0 ? present : chosen;
    const step = (index) => index in spells && (() => choose(index));
    const close = ({ currentTarget }) => {
      currentTarget.closest("section").querySelector(".summary").focus();
      this.#open = null;
      this.#render();
    };
    const onkeydown = (event) => {
      if (open && event.key === "Escape") close(event);
    };
    const act = (action, data) => async (event) => {
      close(event);
      if (await this.#call(action, data)) this.#thank(words);
    };
    return h(
      "section",
      { onkeydown },
      summary({
        resident,
        open: Boolean(open),
        toggle: open ? close : () => this.#show(resident, null),
        words,
      }),
      day && bar({ resident, day, spells, chosen, choose, words, width: this.#width }),
      open &&
        panel({
          home: this.#feed.home,
          resident,
          spell: spells[chosen] ?? null,
          reasons: open.reasons,
          words,
          earlier: step(position - 1),
          later: step(position + 1),
          close,
          act,
        }),
    );
  }

  #show(resident, start) {
    this.#open = { id: resident.id, start, reasons: [] };
    this.#update();
  }

  /** Draw, and fetch the reasons for an open present whenever it has changed. */
  async #update() {
    this.#render();
    const open = this.#open;
    const resident = this.#feed?.home?.residents.find(({ id }) => id === open?.id);
    if (!resident || open.start !== null) return;
    const estimate = `${resident.area} ${resident.likeliest_area} ${resident.activity}`;
    if (estimate === open.explained) return;
    open.explained = estimate;
    const answer = await this.#call("explain", { resident: resident.entity_id }, true);
    open.reasons = answer?.response.reasons ?? [];
    this.#render();
  }

  /** Perform one of the integration's actions. If it fails, the frontend says why in a toast. */
  #call(action, data, returnResponse = false) {
    return this.#hass
      .callService("multiresident", action, data, undefined, true, returnResponse)
      .catch(() => null);
  }

  #thank(words) {
    this.#feed?.showDay();
    const detail = { message: words.text("corrected") };
    this.dispatchEvent(
      new CustomEvent("hass-notification", { detail, bubbles: true, composed: true }),
    );
  }
}
