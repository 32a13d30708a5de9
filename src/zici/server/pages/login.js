// The form that asks for the server's token.

import { useToken } from "./client.js";
import { byId } from "./elements.js";

/** Once it is no longer needed, `next` takes the focus. */
export function showLogin(isNeeded, next) {
  if (isNeeded !== byId("login").hidden) return;
  byId("login").hidden = !isNeeded;
  (isNeeded ? byId("token") : next)?.focus();
}

export function onLogin(retry) {
  byId("login").addEventListener("submit", (event) => {
    event.preventDefault();
    useToken(byId("token").value);
    retry();
  });
}
