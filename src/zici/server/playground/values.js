// What a slot stands for, written for a person.

import { locale, say } from "./phrases.js";

const DATE = /^(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d)(:\d\d)?)?/;
const DURATION = /^P(?:(.+)Y)?(?:([\d.]+)M)?(?:(.+)W)?(?:(.+)D)?(?:T(?:(.+)H)?(?:(.+)M)?(?:(.+)S)?)?$/;
const DURATION_UNITS = ["year", "month", "week", "day", "hour", "minute", "second"];

/** `{ value, remark }`, where either may be missing. `type` is the slot's, if it has one. */
export function meaning(slot, type) {
  const remark = slot.repaired ? say("repaired") : undefined;
  if (slot.resolved !== undefined) return { value: written(slot.resolved, type), remark };
  if (slot.value === null) return { remark: say("notListed") };
  if (slot.value !== slot.text) return { value: slot.value, remark };
  return type ? { remark: say("notResolved") } : {};
}

function written(resolved, type) {
  if (typeof resolved === "number") return number(resolved, type);
  if (typeof resolved === "string") {
    const [first, last] = resolved.split("/").map(moment);
    return last ? say("interval", first, last) : first;
  }
  if (resolved.iso) return duration(resolved.iso);
  return [resolved.value, resolved.unit ?? ""].join(" ").trim();
}

function number(value, type) {
  if (type === "ordinal") return say(value < 0 ? "fromTheEnd" : "ordinal", Math.abs(value));
  return type === "percentage" ? `${value}%` : String(value);
}

/** On the clock of the model's time zone, whatever the browser's. */
function moment(iso) {
  const [, day, clock, seconds] = iso.match(DATE) ?? [];
  if (!day) return iso;
  const date = new Date(day).toLocaleDateString(locale(), { dateStyle: "full", timeZone: "UTC" });
  return clock ? `${date} ${clock}${seconds === ":00" ? "" : (seconds ?? "")}` : date;
}

function duration(iso) {
  const counts = iso.match(DURATION)?.slice(1);
  if (!counts) return iso;
  const inUnit = (count, unit) =>
    Number(count).toLocaleString(locale(), { style: "unit", unit, unitDisplay: "long" });
  return counts.flatMap((count, index) => (count ? inUnit(count, DURATION_UNITS[index]) : [])).join(" ");
}
