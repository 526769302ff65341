import { parse, request, toast } from "./swap.js";
import "./editor.js";
import "./feedback.js";
import "./keys.js";
import "./signing.js";
import "./uploads.js";

async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A server reached over plain HTTP is not given the clipboard API.
  const fill = (event) => (event.clipboardData.setData("text/plain", text), event.preventDefault());
  document.addEventListener("copy", fill, { once: true });
  document.execCommand("copy");
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy], [data-copy-link]");
  if (target.closest("[data-print]")) print();
  if (!button) return;
  const { copy: quote, copyLink } = button.dataset;
  copy(quote ?? new URL(copyLink, location).href).then(
    () => toast(quote ? "Copied the quote with its pincite." : "Copied the link."),
    () => toast("The browser refused the clipboard. Select the words and copy them."),
  );
});

document.addEventListener("change", ({ target }) => {
  if ("all" in target.dataset) for (const box of target.form.querySelectorAll("[name=ids]")) box.checked = target.checked;
  const tally = target.form?.querySelector(".chosen strong");
  if (tally) tally.textContent = `${target.form.querySelectorAll("[name=ids]:checked").length} chosen`;
});

// A library can hold thousands, so a list to choose a contract from holds only those that match what is typed.
async function offerContracts({ target }) {
  const picker = target.closest(".picker");
  if (!picker) return;
  const [words, list] = picker.querySelectorAll("input, select");
  const typed = words.value;
  if (picker.offered === typed) return;
  picker.offered = typed;
  const options = await parse(await request(`${picker.dataset.options}?q=${encodeURIComponent(typed)}`));
  if (words.value === typed) list.replaceChildren(...options.querySelectorAll(`option:not([value="${picker.dataset.but}"])`));
}
for (const kind of ["focusin", "input", "pointerover"]) {
  document.addEventListener(kind, (event) => offerContracts(event).catch((error) => toast(error.message)));
}
