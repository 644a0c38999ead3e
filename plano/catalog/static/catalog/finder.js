// A long list that shows what is ticked, and whatever matches the words typed above it.

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-finder] [type=search]")) return;
  const finder = target.closest("[data-finder]");
  const words = folded(target.value).split(/\s+/).filter(Boolean);
  let found = false;
  for (const row of finder.querySelectorAll("li")) {
    const name = folded(row.querySelector("[data-name]").textContent);
    const matches = words.length > 0 && words.every((word) => name.includes(word));
    row.hidden = !matches && !row.querySelector(":checked");
    found ||= matches;
  }
  finder.querySelector("[data-nothing]").hidden = found || words.length === 0;
});

// Enter would send the form that the list is in.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("[data-finder] [type=search]")) event.preventDefault();
});
