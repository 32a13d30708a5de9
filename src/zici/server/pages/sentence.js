// A sentence with its slots marked, in which to select by mouse, finger or keyboard.

import { button, element } from "./elements.js";
import { say } from "./phrases.js";
import { slotLabel, slotMark } from "./slots.js";

const graphemes = new Intl.Segmenter();
const sentences = new WeakMap();

document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  if (selection.isCollapsed) return;
  for (const node of document.querySelectorAll(".sentence")) {
    if (selection.containsNode(node, true)) sentences.get(node).selectRange(selection.getRangeAt(0));
  }
});

export class Sentence {
  element = element("p.sentence.marked");
  /** Graphemes, as `{ text, start, end, node }`. Offsets count code points, as the server's do. */
  #characters = [];
  /** The selection runs between these two characters, both included. */
  #anchor = null;
  #focus = null;
  #awaitsSecondTap = false;
  #handlers;

  constructor(text, handlers) {
    this.#handlers = handlers;
    for (const { segment } of graphemes.segment(text)) {
      const index = this.#characters.length;
      const start = this.#characters.at(-1)?.end ?? 0;
      const node = Object.assign(element("span", segment), { onclick: () => this.#tap(index) });
      this.#characters.push({ text: segment, start, end: start + [...segment].length, node });
    }
    Object.assign(this.element, { tabIndex: 0, role: "group", ariaLabel: text });
    this.element.addEventListener("keydown", (event) => this.#press(event));
    sentences.set(this.element, this);
  }

  /** `{ text, start, end }` without the spaces around it, or null. */
  get selection() {
    const chosen = this.#selected().filter(({ text }) => text.trim());
    if (!chosen.length) return null;
    const [{ start }, { end }] = [chosen[0], chosen.at(-1)];
    return { text: this.#between(start, end).map(({ text }) => text).join(""), start, end };
  }

  /** The slots are in order, and do not overlap. */
  show(slots) {
    const nodes = (start, end) => this.#between(start, end).map(({ node }) => node);
    const parts = slots.flatMap((slot, index) => [
      ...nodes(slots[index - 1]?.end ?? 0, slot.start),
      this.#removable(slot, nodes(slot.start, slot.end)),
    ]);
    this.element.replaceChildren(...parts, ...nodes(slots.at(-1)?.end ?? 0, Infinity));
  }

  select(start, end) {
    this.#selectWhere((character) => character.start < end && character.end > start);
  }

  selectRange(range) {
    // A range also "intersects" a character that it only touches.
    this.#selectWhere(({ node: { firstChild: text } }) => {
      const endsBefore = range.endContainer === text && range.endOffset === 0;
      const startsAfter = range.startContainer === text && range.startOffset === text.length;
      return range.intersectsNode(text) && !endsBefore && !startsAfter;
    });
  }

  clearSelection() {
    if (getSelection().containsNode(this.element, true)) getSelection().removeAllRanges();
    this.#setSelection(null, null);
  }

  #removable(slot, nodes) {
    const remove = button("remove", ({ detail: clicks }) => {
      // After a double click's first half, another slot's button may lie under the pointer.
      if (clicks < 2) this.#handlers.onRemove(slot);
    });
    const mark = slotMark(slot, ...nodes);
    remove.ariaLabel = say("remove", `${slotLabel(slot)} ${nodes.map((n) => n.textContent).join("")}`);
    mark.append(remove);
    return mark;
  }

  #tap(index) {
    if (!getSelection().isCollapsed) return;
    const isSecond = this.#awaitsSecondTap;
    this.#setSelection(isSecond ? this.#anchor : index, index);
    this.#awaitsSecondTap = !isSecond;
  }

  #press(event) {
    if (event.target !== this.element || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") return this.clearSelection();
    if (event.key === "Enter") return this.#handlers.onEnter();
    const last = this.#characters.length - 1;
    const wanted = {
      ArrowLeft: (this.#focus ?? last + 1) - 1,
      ArrowRight: (this.#focus ?? -1) + 1,
      Home: 0,
      End: last,
    }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    getSelection().removeAllRanges();
    const focus = Math.max(0, Math.min(wanted, last));
    this.#setSelection(event.shiftKey ? (this.#anchor ?? focus) : focus, focus);
    this.#characters[focus].node.scrollIntoView({ block: "nearest" });
  }

  #selectWhere(isChosen) {
    const first = this.#characters.findIndex(isChosen);
    if (first < 0) this.#setSelection(null, null);
    else this.#setSelection(first, this.#characters.findLastIndex(isChosen));
  }

  #setSelection(anchor, focus) {
    for (const { node } of this.#selected()) node.classList.remove("selected");
    [this.#anchor, this.#focus, this.#awaitsSecondTap] = [anchor, focus, false];
    for (const { node } of this.#selected()) node.classList.add("selected");
    this.#handlers.onSelect();
  }

  #selected() {
    const ends = [this.#anchor, this.#focus];
    return this.#anchor === null ? [] : this.#characters.slice(Math.min(...ends), Math.max(...ends) + 1);
  }

  #between(start, end) {
    return this.#characters.filter((character) => character.start >= start && character.start < end);
  }
}
