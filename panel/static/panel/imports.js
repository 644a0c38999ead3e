const form = document.getElementById("import");
const notSent = document.getElementById("not-sent");

// Choosing the same file again, after mending it, fires no change unless the field was emptied.
form.elements.file.addEventListener("click", (event) => {
  event.target.value = "";
  document.getElementById("preview").replaceChildren();
});

form.addEventListener("htmx:afterRequest", (event) => {
  notSent.hidden = event.detail.successful;
});
