// The form without reloads: it checks while one types, and logs the text that is copied.

import { Editor } from "./editor.js";
import { closeBubble, tieNotes } from "./notes.js";
import { announce, byId, fetchPage, swap } from "./requests.js";

const PAUSE_MILLISECONDS = 500;
const REGIONS = ["source-underlay", "target-underlay", "draft", "direction", "review"];

const form = byId("form");
const [source, target] = [new Editor("source"), new Editor("target")];
const translates = byId("start").value === "translate";

let queue = Promise.resolve();
let timer;
let applying = false;
let taken = null;
let reviewedSource = source.area.defaultValue;
let untouched = "";

const hasResult = () => byId("draft").value !== "";
const isStale = () => hasResult() && source.area.value !== reviewedSource;
const isEdited = () => target.area.value !== untouched;
const markStale = () => form.classList.toggle("stale", isStale());
const entered = () => new URLSearchParams(new FormData(form)).toString();

/** One request at a time, each with the form as it is when its turn comes. */
function send(name, value) {
  clearTimeout(timer);
  const request = queue.then(() => exchange(name, value));
  queue = request.catch(reportError);
  return request;
}

async function exchange(name, value) {
  if (value === "recheck" && isStale()) return false;
  const fields = new FormData(form);
  const [sent, sentTarget] = [entered(), target.area.value];
  fields.set(name, value);
  if (["translate", "check", "swap"].includes(value)) form.ariaBusy = "true";
  const page = await fetchPage(form.action, fields);
  form.ariaBusy = null;
  if (!page) return false;
  if (entered() === sent) show(page, value);
  else if (value === "translate" && target.area.value === sentTarget) show(page, value, sent);
  else if (hasResult()) recheckSoon();
  return true;
}

function show(page, action, outdated) {
  const text = (side) => page.getElementById(`${side}-text`).value;
  applying = true;
  if (action === "swap") source.set(text("source"), { undoable: false });
  target.set(text("target"), { undoable: action !== "translate" || isEdited() });
  applying = false;
  if (action === "translate") untouched = target.area.value;
  reviewedSource = text("source");
  closeBubble();
  swap(page, REGIONS);
  for (const editor of [source, target]) {
    editor.area.lang = page.getElementById(editor.area.id).lang;
    editor.follow();
  }
  markStale();
  if (outdated) recheckSoon();
}

function recheckSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => send("do", "recheck"), PAUSE_MILLISECONDS);
}

const start = () => send("do", byId("start").value);

async function take() {
  if (!target.area.value.trim() || target.area.value === taken) return;
  taken = target.area.value;
  if (!(await send("do", "take"))) taken = null;
}

form.addEventListener("submit", async (event) => {
  const { name, value, dataset } = event.submitter;
  if ("reloads" in dataset) return;
  event.preventDefault();
  if (value === byId("start").value && form.ariaBusy) return;
  const place = [...form.querySelectorAll("#findings > li")].indexOf(event.submitter.closest("li"));
  const inBubble = event.submitter.closest("#bubble");
  if (!(await send(name, value)) || name !== "fix") return;
  const following = form.querySelectorAll("#findings > li")[Math.max(place, 0)];
  const next = following?.querySelector("button.fix") ?? following ?? byId("verdict");
  (inBubble ? target.area : next).focus({ preventScroll: true });
});

form.addEventListener("change", ({ target: control }) => {
  if (!control.matches("select") || !hasResult()) return;
  // What someone has edited is never translated over unasked.
  if (translates && !isEdited()) start();
  else send("do", "recheck");
});

form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit(byId("start"));
});

source.area.addEventListener("input", ({ inputType }) => {
  markStale();
  if (inputType !== "insertFromPaste" || !translates || isEdited()) return;
  if (source.area.dataset.replaced) start();
});

source.area.addEventListener("paste", () => {
  const { selectionStart, selectionEnd, value, dataset } = source.area;
  dataset.replaced = selectionEnd - selectionStart >= value.trim().length ? "all" : "";
});

target.area.addEventListener("input", () => {
  if (!applying && hasResult()) recheckSoon();
});

target.area.addEventListener("copy", take);

byId("copy").addEventListener("click", () => {
  // Unlike navigator.clipboard, this also works on an intranet without HTTPS.
  const { selectionStart, selectionEnd } = target.area;
  target.area.focus({ preventScroll: true });
  target.area.select();
  const copied = document.execCommand("copy");
  if (!copied) return;
  target.area.setSelectionRange(selectionStart, selectionEnd);
  byId("copy").focus({ preventScroll: true });
  const label = byId("copy").querySelector("span");
  label.textContent = label.dataset.done;
  announce(label.dataset.done);
  setTimeout(() => (label.textContent = label.dataset.idle), 2000);
});

tieNotes(form, source, target);
markStale();
