// A file dropped anywhere on the page is translated with the options that are chosen there.

import { byId, fetchPage } from "./requests.js";

const form = document.querySelector("[data-drop]");
const carriesFiles = (event) => event.dataTransfer.types.includes("Files");

document.addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  form.classList.add("dropping");
});

document.addEventListener("dragleave", () => form.classList.remove("dropping"));

document.addEventListener("drop", async (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  form.classList.remove("dropping");
  for (const file of [...event.dataTransfer.files]) {
    const fields = new FormData(form);
    fields.set("file", file);
    if (!(await fetchPage(form.dataset.drop, fields))) return;
  }
  // Leaving would lose a text that is in the form.
  if ([...form.querySelectorAll("textarea")].some(({ value }) => value.trim())) {
    byId("dropped").hidden = false;
  } else {
    location.assign(form.dataset.drop);
  }
});
