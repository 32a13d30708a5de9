// Strings only ever become text nodes.

export const byId = (id) => document.getElementById(id);

/** element("span.note", "text", child) */
export function element(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  node.append(...children);
  return node;
}

export const slotLabel = ({ name, role, group }) =>
  name + (role ? `:${role}` : "") + (group ? `#${group}` : "");

/** Coloured by its place among `slotNames`, so that a sentence's slots are far apart in hue. */
export function slotMark(slot, text, slotNames) {
  const mark = element("mark", text, element("small", slotLabel(slot)));
  mark.style.setProperty("--hue", 175 + 137.5 * slotNames.indexOf(slot.name));
  return mark;
}

/** Offsets count code points, whereas JavaScript's strings count UTF-16 units. */
export function highlighted(characters, slots, slotNames, start = 0, end = characters.length) {
  const cut = (from, to) => characters.slice(from, to).join("");
  const parts = [];
  for (const slot of slots) {
    parts.push(cut(start, slot.start), slotMark(slot, cut(slot.start, slot.end), slotNames));
    start = slot.end;
  }
  return [...parts, cut(start, end)];
}
