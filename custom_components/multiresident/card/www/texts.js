// Everything the card says, in the user's language.

import { initials } from "./initials.js";
import { activityLooks, activityOf } from "./looks.js";
import { MINUTE } from "./span.js";
import en from "./translations/en.js";

const TRANSLATIONS = { en };

// In one pass, so that braces in a user's text stay as they are.
const fill = (text, values) => text.replace(/{(\w+)}/g, (_, name) => values[name]);

/** Return a function from a text's key and placeholders to the text, English by default. */
export function translator(language) {
  const texts = { ...en, ...TRANSLATIONS[language.split("-")[0]], ...TRANSLATIONS[language] };
  return (key, values = {}) => fill(texts[key], values);
}

/** Return the ways to put the home's residents, activities, places and times into words. */
export function wording(hass, home) {
  const text = translator(hass.language);
  const { language } = hass.locale;
  const times = timeWording(hass, text);
  const names = (items) => new Map(items.map(({ id, name }) => [id, name]));
  const [areas, residents] = [names(home.areas), names(home.residents)];
  const letters = initials([...residents.values()]);
  const looks = activityLooks(home);
  const activity = (key) =>
    key
      ? (looks.get(key)?.name ??
        hass.localize(`component.multiresident.entity.sensor.activity.state.${key}`))
      : text("not_sure");
  const area = (id) => (id === "away" ? activity("away") : areas.get(id));
  /** "Cooking · Kitchen", or as much of it as is known. */
  const doing = (what) =>
    [...new Set([what.activity && activity(activityOf(what)), area(what.area)])]
      .filter(Boolean)
      .join(" · ") || text("not_sure");
  return {
    ...times,
    text,
    looks,
    activity,
    area,
    doing,
    resident: (id) => residents.get(id),
    initials: (resident) => letters[home.residents.indexOf(resident)],
    percent: new Intl.NumberFormat(language, { style: "percent" }).format,
    or: (items) => new Intl.ListFormat(language, { type: "disjunction" }).format(items),
    /** A sentence of the integration's, with its time in the user's format. */
    sentence: ({ text, names, time }) => fill(text, { ...names, time: time && times.time(time) }),
    spell: ({ start, end, ...what }) =>
      text("spell", {
        span: times.span(start, end),
        duration: times.duration(end - start),
        what: doing(what),
      }),
    /** What most of the time in some spells went to. */
    mostly(spells) {
      const totals = new Map();
      for (const spell of spells) {
        totals.set(doing(spell), (totals.get(doing(spell)) ?? 0) + spell.end - spell.start);
      }
      const [[what, most] = [text("nothing_recorded")]] = [...totals].sort((a, b) => b[1] - a[1]);
      if (totals.size <= 1) return what;
      return text(2 * most > spells.at(-1).end - spells[0].start ? "mostly" : "partly", { what });
    },
  };
}

// Making a format takes far longer than using one, and the card is drawn at every move.
const formats = new Map();

function timeWording(hass, text) {
  const { language, time_format: clock } = hass.locale;
  // A resident's day runs by the home's clock, wherever the viewer is.
  const format = (options, locale = clock === "system" ? undefined : language) => {
    const hourCycle = { 12: "h12", 24: "h23" }[clock];
    const settings = [locale, { timeZone: hass.config.time_zone, hourCycle, ...options }];
    const key = JSON.stringify(settings);
    if (!formats.has(key)) formats.set(key, new Intl.DateTimeFormat(...settings));
    return formats.get(key);
  };
  const time = format({ hour: "numeric", minute: "2-digit" });
  const dates = format({ day: "numeric", month: "short" }, language);
  const split = (length) => {
    const minutes = Math.round(length / MINUTE);
    return { hours: Math.floor(minutes / 60), minutes: minutes % 60 };
  };
  const date = format({ weekday: "short", day: "numeric", month: "short" }, language).format;
  return {
    time: time.format,
    // A range that reaches the next day would spell out both dates.
    span: (start, end) =>
      date(start) === date(end)
        ? time.formatRange(start, end)
        : `${time.format(start)} – ${time.format(end)}`,
    hour: format({ hour: "numeric", minute: clock === "24" ? "2-digit" : undefined }).format,
    /** The words for AM and PM, or null if the user's clock has 24 hours. */
    halvesOfDay() {
      if (!time.resolvedOptions().hour12) return null;
      const utc = format({ hour: "numeric", timeZone: "UTC" });
      const parts = [9, 15].flatMap((hour) => utc.formatToParts(hour * 60 * MINUTE));
      return parts.filter(({ type }) => type === "dayPeriod").map(({ value }) => value);
    },
    /** "HH:MM", whatever the user's format. */
    clock: format({ hour: "2-digit", minute: "2-digit", hourCycle: "h23" }, "en-GB").format,
    date,
    dates: (start, end) => dates.formatRange(start, end),
    dayName: format({ weekday: "long" }, language).format,
    weekday: (day) =>
      [{ weekday: "short" }, { day: "numeric" }]
        .map((part) => format(part, language).format(day))
        .join(" "),
    duration(length) {
      const { hours, minutes } = split(length);
      if (hours) return text(minutes ? "hours_minutes" : "whole_hours", { hours, minutes });
      return text(minutes > 0 ? "minutes" : "under_a_minute", { minutes });
    },
    /** A duration where there is little room: "7:05". */
    hours(length) {
      const { hours, minutes } = split(length);
      return `${hours}:${String(minutes).padStart(2, "0")}`;
    },
  };
}
