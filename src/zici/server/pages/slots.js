// A slot's label and colour.

import { element } from "./elements.js";

const hues = new Map();

export const slotLabel = ({ name, role, group }) =>
  name + (role ? `:${role}` : "") + (group ? `#${group}` : "");

export function slotMark(slot, ...content) {
  // Each new name turns by the golden angle, so that a sentence's slots are far apart in hue.
  if (!hues.has(slot.name)) hues.set(slot.name, 175 + 137.5 * hues.size);
  const mark = element("mark", ...content, element("small", slotLabel(slot)));
  mark.style.setProperty("--hue", hues.get(slot.name));
  return mark;
}
