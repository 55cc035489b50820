// Ties each finding's card to its words: they light up together, and a click on the words shows it.

import { marksOf } from "./editor.js";
import { byId } from "./requests.js";

const MARGIN = 16;

export function closeBubble() {
  byId("bubble").replaceChildren();
  light(null);
}

function light(note) {
  for (const mark of document.querySelectorAll("mark.lit")) mark.classList.remove("lit");
  for (const mark of document.querySelectorAll(marksOf(note))) mark.classList.add("lit");
}

function openBubble(mark) {
  const [note] = mark.dataset.notes.split(" ");
  const bubble = byId("bubble");
  const card = Object.assign(document.createElement("div"), { className: "card note" });
  card.dataset.note = note;
  card.append(...byId(note).cloneNode(true).children);
  card.querySelector("[data-show]")?.remove();
  bubble.replaceChildren(card);
  const line = [...mark.getClientRects()].at(-1);
  const left = Math.min(line.left, document.body.clientWidth - bubble.offsetWidth - MARGIN);
  bubble.style.left = `${Math.max(MARGIN, left) + scrollX}px`;
  bubble.style.top = `${line.bottom + scrollY + MARGIN / 2}px`;
  light(note);
}

export function tieNotes(form, source, target) {
  for (const editor of [source, target]) {
    editor.area.addEventListener("click", () => {
      const mark = editor.markAtCaret();
      closeBubble();
      if (mark && !form.classList.contains("stale")) openBubble(mark);
    });
    editor.area.addEventListener("input", () => editor.isBeingSet || closeBubble());
  }
  for (const type of ["pointerover", "focusin"]) {
    form.addEventListener(type, ({ target: element }) => {
      const card = element.closest("[data-note]") ?? byId("bubble").firstChild;
      light(card?.dataset.note);
    });
  }
  document.addEventListener("click", ({ target: element }) => {
    const note = element.closest("[data-note]")?.dataset.note;
    if (element.closest("[data-show]")) target.select(note) || source.select(note);
    if (element.closest("[data-insert]")) target.insert(element.closest("[data-insert]").value);
    if (!element.closest("#bubble, textarea")) byId("bubble").replaceChildren();
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && closeBubble());
}
