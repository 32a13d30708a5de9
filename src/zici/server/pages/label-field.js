// A box for an intent's or a slot's name. It offers the known ones, and says when a name is new.

import { button, element } from "./elements.js";
import { say } from "./phrases.js";

const folded = (name) => name.normalize("NFKC").toLowerCase().replace(/[\s_.-]/g, "");
let fieldsMade = 0;

export class LabelField {
  input = Object.assign(element("input"), { autocomplete: "off", autocapitalize: "off", spellcheck: false });
  #caption = element("span");
  #options = Object.assign(element("datalist"), { id: `labels-${fieldsMade++}` });
  #hint = Object.assign(element("span.hint"), { role: "status" });
  #kind;
  #onName;
  #known = [];

  /** `onName` gets what is typed or picked, but never an input method's unfinished pinyin. */
  constructor(kind, onName) {
    [this.#kind, this.#onName] = [kind, onName];
    const label = element("label", this.#caption, this.input);
    this.element = element(`div.field.${kind}`, label, this.#options, this.#hint);
    this.input.setAttribute("list", this.#options.id);
    for (const type of ["input", "compositionend"]) {
      this.input.addEventListener(type, ({ isComposing }) => isComposing || onName(this.typed));
    }
  }

  get typed() {
    return this.input.value.trim();
  }

  offer(names) {
    this.#known = names;
    this.#options.replaceChildren(...names.map((name) => new Option(name, name)));
  }

  show(name) {
    this.#caption.textContent = say(this.#kind);
    this.#hint.replaceChildren(name && !this.#known.includes(name) ? this.#hintFor(name) : "");
  }

  #hintFor(name) {
    const similar = this.#known.find((known) => folded(known) === folded(name));
    if (!similar) return element("span.badge", say("newLabel"));
    const use = button("similar", () => {
      this.input.focus();
      this.input.value = similar;
      this.#onName(similar);
    });
    use.textContent = say("similarLabel", similar);
    return use;
  }
}
