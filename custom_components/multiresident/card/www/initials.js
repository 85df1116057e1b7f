// The one or two letters that stand for each resident.

const letters = (text) => Array.from(new Intl.Segmenter().segment(text), (part) => part.segment);

// At this size, Al and Ai look the same.
const shape = (pair) => pair.replace(/[Ii1]$/, "l");

/** Return each name's initial, with a second letter where others have the same: An and Al. */
export function initials(names) {
  const spelt = names.map((name) => letters(name.trim().toLocaleLowerCase()));
  const taken = new Set();
  return spelt.map(([first = "", ...rest], index) => {
    const initial = first.toLocaleUpperCase();
    const alike = spelt.filter((other, position) => position !== index && other[0] === first);
    if (!alike.length) return initial;
    const space = rest.lastIndexOf(" ");
    const surname = space < 0 ? [] : [rest[space + 1].toLocaleUpperCase()];
    const own = rest.filter((letter, at) => alike.every((other) => other[at + 1] !== letter));
    const found = [...surname, ...rest.slice(0, 1), ...own, ...rest, index + 1]
      .filter((letter) => letter !== " ")
      .map((letter) => initial + letter)
      .find((pair) => !taken.has(shape(pair)));
    taken.add(shape(found));
    return found;
  });
}
