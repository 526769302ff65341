// Sends links and forms without leaving the page, and puts the reply's regions in place of the page's own.
// A refused form keeps what was typed, and shows the reason beside it.

const SWAP = { "X-Swap": "1" };
let navigations = 0;
let awaited = null; // the link or form whose reply is on its way, so that the page is about to change

export const pending = () => awaited;

export async function request(address, options = {}) {
  let reply;
  try {
    reply = await fetch(address, { headers: SWAP, ...options });
  } catch {
    throw new Error("Pincite did not answer. Check that it is running, and try again.");
  }
  if (!reply.ok) {
    const refusal = await reply.json().catch(() => ({}));
    throw new Error(refusal.detail ?? `The server answered ${reply.status}. Try again.`);
  }
  return reply;
}

export async function parse(reply) {
  return new DOMParser().parseFromString(await reply.text(), "text/html");
}

export function toast(message) {
  const box = document.getElementById("toast");
  box.textContent = message;
  clearTimeout(box.timer);
  box.timer = setTimeout(() => box.replaceChildren(), 2000 + 50 * message.length);
}

export async function refresh(...ids) {
  const during = navigations;
  const address = location.href;
  const fresh = await parse(await request(address));
  // A box may have been ticked, or a link followed, while the reply was on its way.
  const untouched = ids.filter((id) => !document.getElementById(id)?.querySelector("input:checked"));
  if (during === navigations && address === location.href && (untouched.length || !ids.length)) replaceRegions(fresh, untouched);
}

function replaceRegions(fresh, only = []) {
  const focused = document.activeElement;
  for (const region of fresh.querySelectorAll("[data-region]")) {
    const old = document.getElementById(region.id);
    if (!old || (only.length && !only.includes(region.id))) continue;
    if (old.dataset.region !== region.dataset.region) old.scrollTop = 0;
    for (const name of old.getAttributeNames()) old.removeAttribute(name);
    for (const { name, value } of region.attributes) old.setAttribute(name, value);
    // Words that are typed and not yet sent outlast the sending of a neighbouring form.
    for (const draft of region.querySelectorAll("[data-draft]")) draft.value = document.getElementById(draft.id)?.value ?? "";
    old.replaceChildren(...region.childNodes);
  }
  if (!focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
}

async function follow(source, address, options) {
  const navigation = ++navigations;
  let outcome = "done";
  awaited = { source, isPost: Boolean(options) };
  source.querySelector(":scope > .refusal")?.remove();
  source.setAttribute("aria-busy", "true");
  try {
    const reply = await request(address, options);
    source.dispatchEvent(new Event("accepted"));
    if (reply.headers.has("Content-Disposition")) return await save(reply, source);
    const isVisit = reply.redirected || !options;
    if (isVisit && (new URL(reply.url).pathname !== location.pathname || "reloads" in source.dataset)) {
      outcome = "leaving";
      return location.assign(reply.url);
    }
    const fresh = await parse(reply);
    if (navigation !== navigations) return;
    if (isVisit && reply.url !== location.href) {
      history["live" in source.dataset ? "replaceState" : "pushState"](null, "", reply.url);
    }
    replaceRegions(fresh, source.dataset.swap?.split(" ").filter(Boolean));
    document.dispatchEvent(new CustomEvent("swapped", { detail: source }));
  } catch (error) {
    outcome = "failed";
    if (source.tagName !== "FORM") return toast(error.message);
    source.append(Object.assign(document.createElement("p"), { className: "refusal", role: "alert" }));
    source.lastChild.textContent = error.message;
    source.lastChild.scrollIntoView({ block: "nearest" });
    source.dispatchEvent(new CustomEvent("refused", { detail: error.message }));
  } finally {
    source.removeAttribute("aria-busy");
    if (navigation === navigations) {
      awaited = null;
      document.dispatchEvent(new CustomEvent("settled", { detail: outcome }));
    }
  }
}

async function save(reply, source) {
  source.querySelector("[data-cleaning]")?.replaceChildren(...cleaningOf(reply));
  const link = document.createElement("a");
  link.download = decodeURIComponent(reply.headers.get("Content-Disposition").split("''")[1]);
  link.href = URL.createObjectURL(await reply.blob());
  link.click();
}

// What a redline's file lost or kept on its way to the other side.
function cleaningOf(reply) {
  const lines = new URLSearchParams(reply.headers.get("Pincite-Cleaning") ?? "");
  for (const remark of new URLSearchParams(reply.headers.get("Pincite-Remarks") ?? "").values()) lines.append("remark", remark.replace(/\.$/, ""));
  return [["remark", "To check"], ["removed", "Removed"], ["kept", "Kept"]]
    .filter(([key]) => lines.has(key))
    .map(([key, label]) => Object.assign(document.createElement("p"), { className: "warning", textContent: `${label}: ${lines.getAll(key).join("; ")}.` }));
}

export function isPlainClick(event) {
  return !(event.defaultPrevented || event.button || event.metaKey || event.ctrlKey || event.shiftKey);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-swap]");
  if (!link || !isPlainClick(event)) return;
  event.preventDefault();
  follow(link, link.href);
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const isPost = form.getAttribute("method") === "post";
  if (!isPost && !("swap" in form.dataset)) return;
  event.preventDefault();
  if (isPost && form.ariaBusy) return;
  if (submitter?.dataset.confirm && !confirm(submitter.dataset.confirm)) return;
  const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const data = new FormData(form, submitter);
  if (isPost) {
    follow(form, address, { method: "POST", body: form.querySelector("[type=file]") ? data : new URLSearchParams(data) });
  } else {
    follow(form, `${address}?${new URLSearchParams([...data].filter(([, value]) => value))}`);
  }
});

// A live form is sent as it is typed in, except for words that make sense only when they are whole.
document.addEventListener("input", ({ target: { form, dataset } }) => {
  if (!form || !("live" in form.dataset) || "onEnter" in dataset) return;
  clearTimeout(form.timer);
  form.timer = setTimeout(() => form.requestSubmit(), 200);
});

addEventListener("popstate", () => location.reload());

// A region that waits for a background job asks again until it no longer does.
(async function poll() {
  const waiting = [...document.querySelectorAll("[data-waiting]:not(:has(input:checked))")].map((region) => region.id);
  if (waiting.length && !document.hidden && !awaited) await refresh(...waiting).catch((error) => toast(error.message));
  setTimeout(poll, 1000);
})();
