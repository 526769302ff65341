// Shows a contract, draws only the pages in view, and highlights a citation's exact words.

import { isPlainClick, parse, request, toast } from "./swap.js";

const SVG = "http://www.w3.org/2000/svg";
const SETTLE_MS = 80; // pages that are only scrolled past are never asked for
const viewer = document.getElementById("viewer");
const part = (selector) => viewer.querySelector(selector);
let shown = null; // the address of the citation that is highlighted
let watcher = null;
let loads = 0;

function watchPages() {
  watcher?.disconnect();
  watcher = new IntersectionObserver(
    (entries) => {
      for (const { target: page, isIntersecting } of entries) {
        clearTimeout(page.timer);
        if (isIntersecting) page.timer = setTimeout(() => draw(page), SETTLE_MS);
      }
    },
    { root: part(".sheets"), rootMargin: "200px 0px" },
  );
  for (const page of viewer.querySelectorAll(".page")) watcher.observe(page);
  part(".sheets")?.addEventListener("scroll", showPageNumber, { passive: true });
}

function draw(page) {
  const pixels = page.clientWidth * Math.max(devicePixelRatio, 1.5);
  const width = Math.min(Math.ceil(pixels / 400) * 400, 2400); // few sizes, so that they are cached
  if (width <= (page.drawnAt ?? 0)) return;
  page.drawnAt = width;
  const image = new Image();
  image.alt = `Page ${page.dataset.page}`;
  image.onload = () => {
    page.querySelector("img")?.remove();
    page.classList.remove("failed");
    page.prepend(image);
  };
  image.onerror = () => {
    page.drawnAt = 0;
    page.classList.add("failed");
  };
  image.src = `${part(".sheets").dataset.pages}/${page.dataset.page}?width=${width}`;
}

function showPageNumber({ target: sheets }) {
  const box = sheets.getBoundingClientRect();
  const page = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 3)?.closest(".page");
  if (page && document.activeElement !== part("[name=page]")) part("[name=page]").value = page.dataset.page;
}

async function load(contract, text, view) {
  const turn = ++loads;
  viewer.setAttribute("aria-busy", "true");
  try {
    const fresh = await parse(await request(`${contract}/viewer?${new URLSearchParams({ text, view })}`));
    if (turn !== loads) return; // a later one was asked for, and may have come first
    viewer.replaceChildren(...fresh.body.childNodes);
    const back = part(".own-contract");
    if (back && viewer.dataset.own && viewer.dataset.own !== text) back.hidden = false;
    watchPages();
  } catch (error) {
    if (turn === loads && part(".sheets")?.dataset.contract !== contract && !viewer.dataset.own) viewer.replaceChildren();
    throw error;
  } finally {
    if (turn === loads) viewer.removeAttribute("aria-busy");
  }
}

// An address with no quote shows the contract from its start.
export async function show(address, { isOutline = false } = {}) {
  shown = address;
  const { pathname, searchParams } = new URL(address);
  const text = searchParams.get("text");
  const quote = searchParams.get("quote");
  if (!quote) return load(pathname, "", "pages");
  if (part(".sheets")?.dataset.text !== text || viewer.ariaBusy) await load(pathname, text, "pages");
  const marks = await (await request(`${pathname}/marks${new URL(address).search}`)).json();
  if (shown !== address) return;
  for (const old of viewer.querySelectorAll(".page rect")) old.remove();
  for (const old of viewer.querySelectorAll("mark")) old.replaceWith(...old.childNodes);
  const first = part(".page") ? markPages(marks) : markText(...quote.split("-").map(Number));
  if (first) scrollTo(first, isOutline ? 0.06 : 0.25);
  part(".cited").hidden = isOutline;
  part(".cited b").textContent = marks.pincite;
  part("[data-copy]").dataset.copy = marks.quoted;
  part("[data-copy-link]").dataset.copyLink = address;
}

export function markPages({ page_number, rectangles }) {
  const pageAt = (number) => part(`.page[data-page="${number}"]`);
  const drawn = rectangles.map(({ page, left, top, right, bottom }) => {
    const rectangle = document.createElementNS(SVG, "rect");
    const place = { x: left, y: top, width: right - left, height: bottom - top };
    for (const [name, share] of Object.entries(place)) rectangle.setAttribute(name, `${100 * share}%`);
    return pageAt(page).querySelector("svg").appendChild(rectangle);
  });
  if (!drawn.length) toast(`The words are on page ${page_number}, but could not be outlined there. See the text view.`);
  return drawn[0] ?? pageAt(page_number);
}

// Offsets count code points, where the browser counts UTF-16 units.
function markText(start, end) {
  for (const paragraph of viewer.querySelectorAll("[data-start]")) {
    let at = Number(paragraph.dataset.start);
    if (at >= end) break;
    if (at + paragraph.textContent.length <= start) continue;
    paragraph.normalize();
    for (const node of [...paragraph.childNodes].map((child) => child.firstChild ?? child)) {
      const characters = [...node.data];
      const units = (offset) => characters.slice(0, Math.max(offset - at, 0)).join("").length;
      const range = new Range();
      range.setStart(node, units(start));
      range.setEnd(node, units(end));
      if (!range.collapsed) range.surroundContents(document.createElement("mark"));
      at += characters.length;
    }
  }
  return part("mark");
}

function scrollTo(element, share) {
  const sheets = part(".sheets");
  const distance = element.getBoundingClientRect().top - sheets.getBoundingClientRect().top;
  sheets.scrollTop += distance - sheets.clientHeight * share;
}

export function open(link, { reveal = true } = {}) {
  for (const other of document.querySelectorAll(".showing")) other.classList.remove("showing");
  (link.closest(".citation") ?? link).classList.add("showing");
  if (reveal) document.body.classList.add("reading");
  return show(link.href, { isOutline: "outline" in link.dataset }).catch((error) => toast(error.message));
}

// What a panel is mainly about is shown at once, where there is room for both.
function openLeading() {
  const link = document.querySelector("[data-leading] a.pincite");
  if (link && link.href !== shown && matchMedia("(min-width: 900px)").matches) open(link);
}

const ACTIONS = {
  read: () => document.body.classList.add("reading"),
  close() {
    document.body.classList.remove("reading");
    if (viewer.contains(document.activeElement)) document.querySelector("a.showing, .showing a.pincite, .read")?.focus();
  },
  own: () => load(location.pathname, viewer.dataset.own, "pages"),
  async view(button) {
    const { contract, text } = part(".sheets").dataset;
    await load(contract, text, button.value);
    part(`[data-viewer=view][value=${button.value}]`).focus();
    if (shown && new URL(shown).searchParams.get("text") === text) await show(shown);
  },
  zoom(button) {
    const sheets = part(".sheets");
    const share = sheets.scrollTop / sheets.scrollHeight;
    const zoom = Number(sheets.style.getPropertyValue("--zoom") || 1) + Number(button.value);
    sheets.style.setProperty("--zoom", Math.min(Math.max(zoom, 0.5), 3));
    sheets.scrollTop = share * sheets.scrollHeight;
    watchPages();
  },
};

if (viewer) {
  document.addEventListener("click", async (event) => {
    const button = event.target.closest("[data-viewer]");
    if (button) return Promise.resolve(ACTIONS[button.dataset.viewer](button)).catch((error) => toast(error.message));
    const quote = getSelection().isCollapsed && event.target.closest(".citation blockquote");
    const link = quote ? quote.parentNode.querySelector("a.pincite") : event.target.closest("a.pincite");
    if (!link || !isPlainClick(event)) return;
    event.preventDefault();
    open(link);
  });
  viewer.addEventListener("change", ({ target }) => {
    const page = target.name === "page" && part(`.page[data-page="${target.valueAsNumber}"]`);
    if (page) scrollTo(page, 0.02);
  });
  document.addEventListener("swapped", openLeading);
  watchPages();
  const shared = document.querySelector("#shared a.pincite");
  shared ? open(shared) : openLeading();
}
