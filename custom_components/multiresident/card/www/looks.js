// The icons and colours that stand for activities, areas and residents.

import { h } from "./dom.js";

// Mid tones that read on light and dark themes, with `other` and `away` kept quiet.
const ACTIVITIES = {
  sleeping: { icon: "mdi:sleep", colour: "#5c6bc0" },
  cooking: { icon: "mdi:pot-steam", colour: "#ef7533" },
  eating: { icon: "mdi:silverware-fork-knife", colour: "#e0a816" },
  bathing: { icon: "mdi:shower-head", colour: "#2a9fe0" },
  personal_care: { icon: "mdi:toothbrush", colour: "#35bfc4" },
  working: { icon: "mdi:laptop", colour: "#a866cf" },
  relaxing: { icon: "mdi:sofa", colour: "#4caa68" },
  housework: { icon: "mdi:broom", colour: "#e2628f" },
  other: { icon: "mdi:dots-horizontal", colour: "#a1968c" },
  away: { icon: "mdi:home-export-outline", colour: "#90a4ae" },
};

// For own activities, in turn: mid tones that lie between the built-in ones.
const OWN_COLOURS = [
  "#e53946",
  "#0f9d8c",
  "#cc45c0",
  "#93a018",
  "#3d7ff5",
  "#b5733a",
  "#8a63f0",
  "#5f8fa8",
];

const KIND_ICONS = {
  bedroom: "mdi:bed",
  bathroom: "mdi:shower",
  kitchen: "mdi:stove",
  living: "mdi:sofa",
  dining: "mdi:table-chair",
  office: "mdi:desk",
  hall: "mdi:door-open",
  other: "mdi:texture-box",
};

// One for each of the most residents a home may have, all dark enough for white initials.
const RESIDENT_COLOURS = [
  "#00838f",
  "#c2185b",
  "#6a4fc7",
  "#b85c00",
  "#2e7d32",
  "#1565c0",
  "#795548",
  "#546e7a",
];

/** Return the icon and colour of each activity, and the name of an own one, by key. */
export function activityLooks(home) {
  const own = home.activities.map(({ id, name, icon }, index) => [
    id,
    { name, icon, colour: OWN_COLOURS[index % OWN_COLOURS.length] },
  ]);
  const { other, away, ...named } = ACTIVITIES;
  return new Map([...Object.entries(named), ...own, ...Object.entries({ other, away })]);
}

/** Return the key of what a resident is doing, or of what a spell was. */
export function activityOf({ own, activity }) {
  return own ?? activity;
}

export function tint(look) {
  return look ? `--activity: ${look.colour}` : "";
}

export function areaIcon(area) {
  return area.icon ?? KIND_ICONS[area.kind];
}

export function residentColour(resident) {
  return RESIDENT_COLOURS[resident.index];
}

/** A resident's initials on their colour, hollow while it is only a guess. */
export function avatar(resident, words, { guess = false, label } = {}) {
  return h(
    "span",
    {
      class: guess ? "avatar guess" : "avatar",
      style: `--resident: ${residentColour(resident)}`,
      ...(label ? { role: "img", "aria-label": label, title: label } : { "aria-hidden": true }),
    },
    words.initials(resident),
  );
}
