// Requests to the page's own server, with its token.

import { say } from "./phrases.js";

const GIVE_UP_MILLISECONDS = 30_000;

let token = sessionStorage.getItem("zici-token") ?? "";

export function useToken(given) {
  token = given.trim();
  sessionStorage.setItem("zici-token", token);
}

export function takeTokenFromAddress() {
  // A base64 token's + is often left unescaped, and would be read as a space.
  const given = new URLSearchParams(location.search.replaceAll("+", "%2B")).get("token");
  if (given) useToken(given);
  history.replaceState(null, "", location.pathname + location.hash);
}

/** A POST if there is a body. Throws the server's refusal, which has a `status`, or an Error. */
export async function ask(route, body, signal = new AbortController().signal) {
  // A header cannot hold every character that a token can; the query takes the others.
  const inQuery = /[^!-~]/.test(token);
  const response = await fetch(inQuery ? `${route}?token=${encodeURIComponent(token)}` : route, {
    method: body ? "POST" : "GET",
    body: JSON.stringify(body),
    headers: token && !inQuery ? { authorization: `Bearer ${token}` } : {},
    signal: AbortSignal.any([signal, AbortSignal.timeout(GIVE_UP_MILLISECONDS)]),
  });
  if (response.status === 204) return null;
  const reply = await response.json();
  if (!response.ok) throw reply;
  return reply;
}

export const mayPass = (problem) => problem.status !== "failure" || [429, 503].includes(problem.code);

export function describeProblem(problem) {
  if (mayPass(problem)) return say("unreachable");
  if (problem.code === 401) return token ? say("wrongToken") : "";
  return say("refused", problem.code, problem.message);
}
