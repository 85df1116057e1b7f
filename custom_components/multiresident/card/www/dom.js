// Describes elements as plain objects, and brings the page in line with them.
// Strings only ever become text nodes, so a name can never be read as markup.

const SVG_TAGS = new Set(["svg", "polyline"]);

/** Describe an element. Children may be nested arrays, and false or null for nothing. */
export function h(tag, attributes, ...children) {
  return { tag, attributes, children };
}

export function icon(name) {
  return h("ha-icon", { icon: name });
}

export function iconButton(name, label, onclick, enabled = true) {
  // aria-disabled, unlike disabled, lets a button keep the focus when it reaches its limit.
  return h(
    "button",
    {
      class: "icon-button",
      "aria-label": label,
      "aria-disabled": !enabled,
      title: label,
      onclick: enabled ? onclick : null,
    },
    icon(name),
  );
}

/** Update the children of `parent` in place, so that focus and a half-made tap survive. */
export function patch(parent, children) {
  // What is absent keeps its place as empty text, so that its siblings are not rebuilt.
  const wanted = children.flat(Infinity).map((child) => child || "");
  wanted.forEach((child, index) => {
    let node = parent.childNodes[index];
    if (node?.localName !== child.tag || !node) {
      const fresh = create(child);
      node ? node.replaceWith(fresh) : parent.append(fresh);
      node = fresh;
    }
    if (child.tag) {
      // A list can take a value only once it has its options.
      patch(node, child.children);
      setAttributes(node, child.attributes);
    } else if (node.data !== child) {
      node.data = child;
    }
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function create({ tag }) {
  if (!tag) return document.createTextNode("");
  return SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
}

const applied = new WeakMap();

function setAttributes(element, attributes) {
  const before = applied.get(element) ?? {};
  for (const name of Object.keys({ ...before, ...attributes })) {
    const value = attributes[name] ?? null;
    // The user changes a list's value too.
    if (value === (name === "value" ? element.value : before[name])) continue;
    if (name.startsWith("on") || name === "value") element[name] = value;
    else if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  applied.set(element, attributes);
}
