// Corrects one sentence's intent and slots, with undo. It needs editor.css.

import { button, element } from "./elements.js";
import { LabelField } from "./label-field.js";
import { say } from "./phrases.js";
import { Sentence } from "./sentence.js";
import { slotLabel } from "./slots.js";

export const OUT_OF_SCOPE = "out_of_scope";

export class Editor {
  #text;
  #onChange;
  /** Each `{ intent, slots }` so far. */
  #history;
  /** The history from before the intent's box took focus, so that its keystrokes are one step. */
  #beforeTyping;
  #knownSlots = [];
  #intent = new LabelField("intent", (name) => this.#typeIntent(name));
  #slot = new LabelField("slot", (name) => this.#slot.show(name));
  #markButton = element("button.mark");
  #undoButton = button("undo", () => this.undo());
  #status = Object.assign(element("p.note.selection"), { role: "status" });

  /** Takes a result or an example, with offsets into its own text. A null intent is out of scope. */
  constructor({ text, intent, slots }, onChange) {
    [this.#text, this.#onChange] = [text, onChange];
    this.#history = [{ intent: intent ?? OUT_OF_SCOPE, slots }];
    this.sentence = new Sentence(text, {
      onSelect: () => this.#showSelection(),
      onEnter: () => this.#slot.input.focus(),
      onRemove: (slot) => this.#remove(slot),
    });
    const marking = element("form", this.#slot.element, this.#markButton, this.#undoButton);
    const controls = element("div.editing", this.#status, marking, this.#intent.element);
    this.element = element("div.editor", this.sentence.element, controls);

    marking.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#mark();
    });
    this.#intent.input.addEventListener("focus", () => {
      this.#beforeTyping = this.#history;
      // As a value, the intent would hide every other one from the box's list.
      Object.assign(this.#intent.input, { value: "", placeholder: this.#now.intent });
    });
    this.#intent.input.addEventListener("blur", () => (this.#intent.input.value = this.#now.intent));
    this.element.addEventListener("keydown", (event) => {
      const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey);
      if (isUndo && !event.target.matches("input")) {
        event.preventDefault();
        this.undo();
      }
    });
    this.show();
  }

  get isCorrected() {
    return this.#history.length > 1;
  }

  /** A row of a jsonl training file. */
  get example() {
    const slots = this.#slots.map(({ name, start, end, role, group }) => ({
      name,
      start,
      end,
      ...(role && { role }),
      ...(group && { group }),
    }));
    return { text: this.#text, intent: this.#now.intent, slots };
  }

  /** Names of intents, and slots as `{ name, role, group }`. */
  offer(intents, slots) {
    this.#knownSlots = slots;
    this.#intent.offer([...new Set([...intents, OUT_OF_SCOPE])]);
    this.#slot.offer([...new Set(slots.map(slotLabel))]);
    this.show();
  }

  /** One step that can be undone: a new `intent`, new `slots`, or both. */
  change(changes) {
    this.#setHistory([...this.#history, { ...this.#now, ...changes }]);
  }

  undo() {
    if (!this.isCorrected) return;
    this.#setHistory(this.#history.slice(0, -1));
    if (!this.isCorrected) this.sentence.element.focus(); // The button is now disabled.
  }

  show() {
    this.sentence.show(this.#slots);
    if (document.activeElement !== this.#intent.input) this.#intent.input.value = this.#now.intent;
    this.#intent.show(this.#now.intent);
    this.#slot.show(this.#slot.typed);
    Object.assign(this.#markButton, { textContent: say("mark"), disabled: this.#isOutOfScope });
    Object.assign(this.#undoButton, { textContent: say("undo"), disabled: !this.isCorrected });
    this.#showSelection();
  }

  get #now() {
    return this.#history.at(-1);
  }

  get #isOutOfScope() {
    return this.#now.intent === OUT_OF_SCOPE;
  }

  get #slots() {
    return this.#isOutOfScope ? [] : this.#now.slots;
  }

  #setHistory(history) {
    this.#history = history;
    this.show();
    this.#onChange(this);
  }

  #typeIntent(intent) {
    const before = this.#beforeTyping.at(-1);
    const step = intent && intent !== before.intent ? [{ ...before, intent }] : [];
    this.#setHistory([...this.#beforeTyping, ...step]);
  }

  #mark() {
    const chosen = this.sentence.selection;
    const name = this.#slot.typed;
    if (!chosen) return this.sentence.element.focus();
    if (!name) return this.#slot.input.focus();
    const label = this.#knownSlots.find((slot) => slotLabel(slot) === name) ?? { name };
    const others = this.#slots.filter(({ start, end }) => end <= chosen.start || start >= chosen.end);
    this.#slot.input.value = ""; // Or it would hide the other names from the box's list.
    this.sentence.clearSelection();
    this.change({ slots: [...others, { ...label, ...chosen }].sort((a, b) => a.start - b.start) });
    this.sentence.element.focus({ preventScroll: true });
  }

  #remove(slot) {
    this.change({ slots: this.#slots.filter((other) => other !== slot) });
    this.sentence.element.focus({ preventScroll: true });
  }

  #showSelection() {
    const chosen = this.sentence.selection;
    const advice = chosen ? say("selected", chosen.text) : say("howToSelect");
    this.#status.textContent = this.#isOutOfScope ? say("takesNoSlots") : advice;
  }
}
