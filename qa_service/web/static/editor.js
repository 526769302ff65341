// The playbook editor: line numbers, the lines that a refusal names, and a warning before edits are lost.

const source = document.querySelector(".source textarea");
const lines = document.querySelector(".source .lines");

function number(faulty = []) {
  lines.replaceChildren(
    ...source.value.split("\n").map((_, at) => {
      const line = document.createElement(faulty.includes(at + 1) ? "b" : "span");
      line.textContent = at + 1;
      return line;
    }),
  );
  lines.scrollTop = source.scrollTop;
}

if (source) {
  let isSaved = true;
  let isSaving = false;
  number();
  const forgetValid = () => document.querySelector("#trial .success")?.remove();
  source.addEventListener("input", () => ((isSaved = false), forgetValid(), number()));
  source.addEventListener("scroll", () => (lines.scrollTop = source.scrollTop));
  source.form.addEventListener("submit", ({ submitter }) => (isSaving = !submitter?.hasAttribute("formaction")));
  source.form.addEventListener("accepted", () => (isSaved ||= isSaving));
  source.form.addEventListener("refused", ({ detail }) => {
    forgetValid();
    number([...detail.matchAll(/\bLine (\d+)/g)].map((match) => Number(match[1])));
    const first = lines.querySelector("b");
    if (first) source.scrollTop = first.offsetTop - source.clientHeight / 3;
  });
  addEventListener("beforeunload", (event) => isSaved || event.preventDefault());
}
