// Everything the card says, in the user's language.

import { activityLooks, activityOf } from "./looks.js";
import en from "./translations/en.js";

const TRANSLATIONS = { en };

/** Return a function from a text's key and placeholders to the text, English by default. */
export function translator(language) {
  const texts = { ...en, ...TRANSLATIONS[language.split("-")[0]], ...TRANSLATIONS[language] };
  return (key, values = {}) => texts[key].replace(/{(\w+)}/g, (_, name) => values[name]);
}

/** Return the ways to put the home's activities, places and times into words. */
export function wording(hass, home) {
  const text = translator(hass.language);
  const { language, time_format: clock } = hass.locale;
  // A resident's day runs by the home's clock, wherever the viewer is.
  const format = (options) =>
    new Intl.DateTimeFormat(clock === "system" ? undefined : language, {
      timeZone: hass.config.time_zone,
      hourCycle: { 12: "h12", 24: "h23" }[clock],
      ...options,
    });
  const time = format({ hour: "numeric", minute: "2-digit" });
  const areas = new Map(home.areas.map((area) => [area.id, area.name]));
  const looks = activityLooks(home);
  const activity = (key) =>
    key
      ? (looks.get(key)?.name ??
        hass.localize(`component.multiresident.entity.sensor.activity.state.${key}`))
      : text("not_sure");
  const area = (id) => (id === "away" ? activity("away") : areas.get(id));
  return {
    text,
    looks,
    activity,
    area,
    time: time.format,
    span: (start, end) => time.formatRange(start, end),
    hour: format({ hour: "numeric", minute: clock === "24" ? "2-digit" : undefined }).format,
    date: format({ weekday: "short", day: "numeric", month: "short" }).format,
    percent: new Intl.NumberFormat(language, { style: "percent" }).format,
    /** "Cooking · Kitchen", or as much of it as is known. */
    doing: (what) =>
      [...new Set([what.activity && activity(activityOf(what)), area(what.area)])]
        .filter(Boolean)
        .join(" · ") || text("not_sure"),
  };
}
