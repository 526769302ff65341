// Sends dropped or chosen files to the API, a few at a time, each with its progress and its outcome.

import { refresh } from "./swap.js";

const AT_ONCE = 3;
const form = document.getElementById("upload");
const waiting = [];
const tally = { total: 0, added: 0, duplicate: 0, skipped: 0, failed: 0 };
let running = 0;

function itemFor(name) {
  const item = document.getElementById("upload-item").content.firstElementChild.cloneNode(true);
  item.querySelector(".name").textContent = name;
  return item;
}

function add(files) {
  for (const file of files) {
    const item = itemFor(file.name);
    document.getElementById("upload-list").append(item);
    waiting.push({ file, item, collection: form.elements.collection.value.trim() });
    tally.total += 1;
  }
  document.getElementById("uploads").hidden = !tally.total;
  advance();
}

function advance() {
  while (running < AT_ONCE && waiting.length) {
    running += 1;
    const upload = waiting.shift();
    send(upload).then((reply) => finish(upload.item, reply));
  }
  const done = tally.added + tally.duplicate + tally.skipped + tally.failed;
  Object.assign(document.getElementById("upload-progress"), { max: tally.total, value: done, hidden: !running });
  document.getElementById("upload-summary").textContent = [
    running ? `Adding ${done + 1} of ${tally.total}` : `${tally.added} added`,
    tally.duplicate && `${tally.duplicate} already here`,
    tally.skipped && `${tally.skipped} skipped`,
    tally.failed && `${tally.failed} failed`,
  ]
    .filter(Boolean)
    .join(" · ");
}

// fetch reports no progress on an upload.
function send({ file, item, collection }) {
  const state = item.querySelector(".state");
  item.dataset.state = "sending";
  if (file.size > form.dataset.largest) return Promise.resolve({ detail: form.dataset.tooLarge });
  const body = new FormData();
  body.append("file", file);
  if (collection) body.append("collection", collection);
  return new Promise((resolve) => {
    const call = Object.assign(new XMLHttpRequest(), { responseType: "json" });
    call.upload.onprogress = ({ loaded, total }) => {
      state.textContent = loaded < total ? `Sending, ${Math.round((100 * loaded) / total)}%` : "Reading…";
    };
    call.onloadend = () => resolve(call.response ?? { detail: "The file did not reach Pincite. Try it again." });
    call.open("POST", form.getAttribute("action"));
    call.send(body);
  });
}

function finish(item, reply) {
  if (reply.contents?.length) {
    // A line for each file in an archive or an email, and for each contract in a file.
    const container = item.querySelector(".name").textContent;
    for (const { path, status, document, reason } of reply.contents) {
      const line = itemFor(document?.origin?.container === null ? path : `${container}/${path}`);
      item.before(line);
      show(line, status, document ?? { detail: reason });
    }
    tally.total += reply.contents.length - 1;
    item.remove();
  } else {
    show(item, !reply.id ? "failed" : reply.duplicate ? "duplicate" : "added", reply);
  }
  running -= 1;
  advance();
  if (!running) refresh();
}

function show(item, outcome, reply) {
  const name = item.querySelector(".name");
  const said = { failed: [reply.detail?.replace(`${name.textContent}: `, "")], skipped: ["Skipped.", reply.detail], duplicate: ["Already here."], added: ["Added."] };
  tally[outcome] += 1;
  item.dataset.state = outcome === "added" && reply.warnings.length ? "warned" : outcome;
  item.querySelector(".state").textContent = [...said[outcome], reply.origin?.split_from && reply.origin.in_words, ...(reply.warnings ?? [])].filter(Boolean).join(" ");
  if (reply.id) name.href = `${form.dataset.contracts}/${reply.id}`;
}

async function* filesIn(entry) {
  if (entry.name.startsWith(".")) return;
  if (entry.isFile) return yield await new Promise((resolve, reject) => entry.file(resolve, reject));
  const reader = entry.createReader();
  for (let batch; (batch = await new Promise((resolve) => reader.readEntries(resolve))).length; ) {
    for (const child of batch) yield* filesIn(child);
  }
}

if (form) {
  form.elements.file.addEventListener("change", ({ target }) => {
    add([...target.files]);
    target.value = "";
  });
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
  document.addEventListener("drop", async (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    const dropped = [...event.dataTransfer.items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
    for (const [entry, file] of dropped) {
      if (entry?.isDirectory) for await (const inside of filesIn(entry)) add([inside]);
      else if (file) add([file]);
    }
  });
  addEventListener("beforeunload", (event) => running && event.preventDefault());
}
