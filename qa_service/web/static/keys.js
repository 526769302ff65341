// Keyboard shortcuts. A control names its own key in `data-key`; one inside a flag acts on the current flag.

import { isPlainClick, pending } from "./swap.js";
import { open } from "./viewer.js";

const current = () => document.querySelector(".flag[aria-current]");

function choose(flag) {
  if (flag === current()) return;
  current()?.removeAttribute("aria-current");
  flag.setAttribute("aria-current", "true");
  const link = flag.querySelector("a.pincite");
  if (link) open(link, { reveal: false });
}

function step(by) {
  const flags = [...document.querySelectorAll(".flag")].filter((flag) => !flag.closest("details:not([open])"));
  moveTo(flags[flags.indexOf(current()) + by]);
}

function moveTo(element) {
  element?.focus({ preventScroll: true });
  (element?.querySelector(".reply") ?? element)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

const FIELD = "input:not([type=checkbox]), textarea, select";
const openedCell = () => document.querySelector(".grid [aria-current]");

// In a table the evidence follows the arrows, once it is open, and from one page to the next.
function stepInGrid([down, across]) {
  const opened = openedCell();
  const cell = document.activeElement.closest(".grid td") ?? opened?.parentNode;
  const link = cell?.closest("table").rows[cell.parentNode.rowIndex + down]?.cells[cell.cellIndex + across]?.querySelector("td > a");
  link?.focus();
  if (opened || pending()?.source.closest(".grid td")) link?.click();
  if (opened && down && !link && !pending()) press(down > 0 ? "n" : "p");
  return Boolean(cell);
}

function press(key) {
  const selector = `[data-key="${CSS.escape(key)}"]`;
  const others = [...document.querySelectorAll(`${selector}:not(.flag *)`)];
  // Escape closes what lies on top, which is the last that can be seen.
  const control = current()?.querySelector(selector) ?? (key === "Escape" ? others.findLast((each) => each.offsetParent) : others[0]);
  if (!control) return false;
  if (control.matches("input, textarea")) control.focus();
  else control.click();
  return true;
}

function escape(target) {
  const form = target.closest("details[open]");
  if (form) form.open = false;
  if (form || target.matches("input, textarea")) (target.closest(".flag") ?? form?.firstElementChild)?.focus();
  else if (!document.querySelector(":popover-open")) press("Escape");
  if (target === document.activeElement && target.matches("input")) target.blur();
}

// Returns whether the key was used.
function act(key, target) {
  if (key === "Escape") return escape(target);
  if (key in ARROWS) return !target.closest(".viewer") && stepInGrid(ARROWS[key]);
  return key === "j" || key === "k" ? step(key === "j" ? 1 : -1) : press(key);
}

// While a reply is on its way the page still shows what the person has left, so their keys wait for it.
const ahead = [];
let lastKey = null;
let isLeaving = false;

function mustWait(key) {
  if (!pending()) return false;
  if ([" ", "Enter", "Backspace"].includes(key)) return ahead.length > 0;
  // From a cell that is being opened the arrows can go on at once, since it is known where they start.
  if (key in ARROWS) return ahead.length > 0 || (openedCell() && !pending().source.closest(".grid td"));
  return key.length === 1 || key === "Escape";
}

// A key that waited may have opened a form, and the keys after it are then its text.
function typeInto(field, key) {
  if (key === "Enter" && field.matches("input")) return field.form.requestSubmit(field.form.querySelector("button"));
  if (key === "Backspace") field.value = field.value.slice(0, -1);
  else if (key.length === 1 && !field.matches("select")) field.value += key;
}

document.addEventListener("settled", ({ detail: outcome }) => {
  isLeaving = outcome === "leaving";
  if (outcome !== "done") ahead.length = 0;
  if (outcome === "failed" && document.activeElement.closest(".grid td")) openedCell()?.focus();
  while (ahead.length && !pending() && !isLeaving) {
    const target = document.activeElement;
    lastKey = ahead.shift();
    if (target.matches(FIELD) && lastKey !== "Escape") typeInto(target, lastKey);
    else act(lastKey, target);
  }
});

// Keys cannot wait for another page, and must not decide anything on the one that is being left.
document.addEventListener("click", (event) => {
  if (event.target.closest("a[data-key]:not([data-swap])") && isPlainClick(event)) isLeaving = true;
});
addEventListener("pageshow", () => ((isLeaving = false), (ahead.length = 0)));

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape") isLeaving = false; // it stops the browser's loading
  if (key === "Enter" && target.matches("textarea") && (event.metaKey || event.ctrlKey)) return target.form.requestSubmit();
  if (event.metaKey || event.ctrlKey || event.altKey || isLeaving) return;
  // A form that has been sent is about to go, so what is typed in it is meant for the page.
  const isSent = pending()?.isPost && target.form?.ariaBusy && target.closest(".cell, .flag");
  if (target.matches(FIELD) && !isSent) return key === "Escape" && escape(target);
  if (mustWait(key)) {
    // Pressed twice, a key that decides would decide the next thing too, unseen.
    const isEcho = event.repeat || (pending().isPost && !ahead.length && key === lastKey);
    if (!isEcho) ahead.push(key);
    return event.preventDefault();
  }
  if (event.repeat && !(key in ARROWS)) return;
  lastKey = key;
  if (act(key, target)) event.preventDefault();
});

document.addEventListener("focusin", ({ target }) => {
  const flag = target.closest(".flag");
  if (flag) choose(flag);
});

// The server says where the work goes on: at the next flag that waits, for instance.
function resume() {
  moveTo(document.querySelector("[data-focus]"));
}
document.addEventListener("swapped", resume);
resume();

// Opening a form puts the cursor in it, before the next key arrives.
document.addEventListener("click", (event) => {
  const form = event.target.closest("details.action > summary")?.parentNode;
  if (!form || form.open) return;
  event.preventDefault();
  form.open = true;
  form.querySelector("input:not([type=hidden]), textarea, select")?.focus();
  form.lastElementChild.scrollIntoView({ block: "nearest" });
});
