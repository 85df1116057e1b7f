// The card's style sheets, fetched before it is defined so that it never shows without them.

async function load(name) {
  const response = await fetch(new URL(`styles/${name}.css`, import.meta.url));
  return new CSSStyleSheet().replace(await response.text());
}

export const STYLES = await Promise.all(
  ["card", "resident", "timeline", "days", "panel", "map"].map(load),
);
