// The text being labelled: why it was picked, its editor, and the likeliest intents.

import { Editor } from "./editor.js";
import { button, byId, element } from "./elements.js";
import { say } from "./phrases.js";

const REASONS = {
  refused: "whyRefused",
  unsure_intent: "whyUnsureIntent",
  unsure_slots: "whyUnsureSlots",
  frequent: "whyFrequent",
  varied: "whyVaried",
};

export class Card {
  /** What the file is known to say of the text, if anything. */
  old = null;
  isShown = false;
  #choices;

  /** `item` is one of the queue. The editor starts from `decision`, or else from the model's guess. */
  constructor(item, decision) {
    const { text, guess, guess_slots: slots, choices } = item.suggestion;
    [this.item, this.text] = [item, text];
    const start = decision?.intent ? decision : { intent: guess, slots };
    this.editor = new Editor({ text, ...start }, () => this.#showChoice());
    this.#choices = choices.map((intent, index) => {
      const choice = Object.assign(button("choice", () => this.choose(index)), { value: intent });
      choice.append(intent, element("kbd", index + 1));
      return choice;
    });
    byId("editor").replaceChildren(this.editor.element);
    byId("choices").replaceChildren(...this.#choices);
  }

  static clear() {
    for (const id of ["reasons", "editor", "choices", "conflict"]) byId(id).replaceChildren();
  }

  get decision() {
    const { intent, slots } = this.editor.example;
    return { intent, slots };
  }

  focus() {
    this.editor.sentence.element.focus();
  }

  choose(index) {
    if (!this.#choices[index]) return;
    this.editor.change({ intent: this.#choices[index].value });
    this.focus();
  }

  show({ intents, slots }) {
    this.isShown = true;
    const { why, count, keywords } = this.item.suggestion;
    const reasons = this.item.is_spot_check ? ["spotCheck"] : why.map((reason) => REASONS[reason]);
    const notes = [say("logged", count), ...(keywords.length ? [say("group", keywords.join(" "))] : [])];
    const badges = reasons.map((reason) => element("span.badge", say(reason)));
    byId("reasons").replaceChildren(...badges, element("span.note", notes.join(" · ")));
    byId("choices").ariaLabel = say("choices");
    this.editor.offer(intents, slots.map(([name, role, group]) => ({ name, role, group })));
    this.#showChoice();
    this.showConflict();
  }

  showConflict() {
    const { intent, slots } = this.old ?? {};
    const marks = slots?.map(({ name, start, end }) => `${name}=${[...this.text].slice(start, end).join("")}`);
    byId("conflict").textContent = intent ? say("conflict", [intent, ...marks].join(" ")) : "";
  }

  #showChoice() {
    for (const choice of this.#choices) choice.ariaPressed = choice.value === this.decision.intent;
  }
}
