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

export function button(name, onclick) {
  return Object.assign(element(`button.${name}`), { type: "button", onclick });
}

export const percent = (share) => `${(share * 100).toFixed(1)}%`;

export function bar(share) {
  const node = element("span.bar");
  node.style.setProperty("--share", percent(share));
  return node;
}
