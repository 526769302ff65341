// A template's live preview, and the box in which a signer types the file's name.

import { parse, request, toast } from "./swap.js";

const form = document.getElementById("filling");
let asked = 0;
let isUnsaved = false;
let wasRefused = false;

async function preview() {
  const turn = ++asked;
  const reply = await request(form.dataset.preview, { method: "POST", body: new URLSearchParams(new FormData(form)) });
  const fresh = (await parse(reply)).getElementById("preview");
  if (turn !== asked) return;
  const old = document.getElementById("preview");
  const before = [...old.children].map((line) => line.textContent);
  old.replaceWith(fresh);
  const changed = [...fresh.children].find((line, at) => line.textContent !== before[at]);
  if (matchMedia("(min-width: 900px)").matches) changed?.scrollIntoView({ block: "nearest" });
  const needed = JSON.parse(fresh.dataset.needed);
  const faults = JSON.parse(fresh.dataset.faults);
  for (const blank of form.querySelectorAll("[data-blank]")) {
    const control = blank.querySelector("[name]");
    const fault = faults.find((each) => each.blank === blank.dataset.blank);
    blank.hidden = !(fault || needed.includes(blank.dataset.blank) || "optional" in blank.dataset);
    // A value that is still being typed is not yet wrong, and none is missing until a draft has been asked for.
    const isShown = fault && (wasRefused || !fault.is_missing) && (control !== document.activeElement || control.ariaInvalid === "true");
    blank.querySelector(".fault").textContent = isShown ? fault.message : "";
    control.ariaInvalid = isShown ? "true" : null;
  }
}

for (const kind of ["input", "change"]) {
  form?.addEventListener(kind, () => {
    isUnsaved = true;
    clearTimeout(form.timer);
    form.timer = setTimeout(() => preview().catch((error) => toast(error.message)), 250);
  });
}

form?.addEventListener("refused", () => {
  wasRefused = true;
  preview().catch((error) => toast(error.message));
});
form?.addEventListener("accepted", () => (isUnsaved = false));
addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());

for (const kind of ["paste", "drop"]) {
  document.addEventListener(kind, (event) => {
    if (!event.target.matches?.("[data-typed]")) return;
    event.preventDefault();
    toast("Type the name. It cannot be pasted.");
  });
}

// A verdict must not stay beside the name of another file.
document.addEventListener("change", ({ target }) => {
  if (target.form?.nextElementSibling?.id === "verified") target.form.nextElementSibling.replaceChildren();
});
