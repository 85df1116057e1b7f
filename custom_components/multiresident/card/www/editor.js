// The card's options, and the form that the dashboard's visual editor makes of them.

import { translator } from "./texts.js";

export const DEFAULTS = { show_timeline: true, show_totals: true, show_map: true };

export function configForm() {
  const text = translator(document.documentElement.lang);
  const device = { multiple: true, filter: { integration: "multiresident", model: "Resident" } };
  return {
    schema: [
      { name: "title", selector: { text: {} } },
      { name: "residents", selector: { device } },
      ...Object.entries(DEFAULTS).map(([name, value]) => ({
        name,
        default: value,
        selector: { boolean: {} },
      })),
    ],
    computeLabel: ({ name }) => text(`editor_${name}`),
    computeHelper: ({ name }) => (name === "residents" ? text("editor_residents_help") : undefined),
  };
}
