// The form without reloads: it checks while one types, and logs the text that is copied.

import { Editor } from "./editor.js";
import { closeBubble, tieNotes } from "./notes.js";
import { announce, byId, fetchPage, swap } from "./requests.js";

const PAUSE_MILLISECONDS = 500;
const REGIONS = ["source-underlay", "target-underlay", "draft", "review"];

const form = byId("form");
const [source, target] = [new Editor("source"), new Editor("target")];
const startButton = byId("start");
const translates = startButton.value === "translate";

let queue = Promise.resolve();
let timer;
let taken = null;
let reviewedSource = source.area.defaultValue;
let reviewedTarget = target.area.defaultValue;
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

function fields(name, value) {
  const all = new FormData(form);
  all.set(name, value);
  return all;
}

async function exchange(name, value) {
  const task = name === "fix" ? name : value;
  if (task === "recheck" && isStale()) return false;
  const sent = entered();
  if (task === startButton.value) form.ariaBusy = "true";
  const page = await fetchPage(form.action, fields(name, value));
  form.ariaBusy = null;
  // The findings on show are of an earlier text.
  form.classList.toggle("unchecked", !page && target.area.value !== reviewedTarget);
  if (!page) return false;
  const outdated = entered() !== sent;
  // These two would undo what was typed meanwhile.
  if (!(outdated && ["fix", "swap"].includes(task))) show(page, task, outdated);
  if (outdated) recheckSoon();
  return true;
}

function show(page, task, outdated) {
  const text = (editor) => page.getElementById(editor.area.id).value;
  if (task === "swap") source.set(text(source), { undoable: false });
  if (["translate", "fix", "swap"].includes(task)) {
    target.set(text(target), { undoable: task === "fix" || (task === "translate" && isEdited()) });
  }
  if (task === startButton.value) untouched = target.area.value;
  [reviewedSource, reviewedTarget] = [text(source), text(target)];
  closeBubble();
  swap(page, outdated ? REGIONS : [...REGIONS, "direction"]);
  for (const editor of [source, target]) {
    editor.area.lang = page.getElementById(editor.area.id).lang;
    editor.follow();
  }
  markStale();
}

function recheckSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => send("do", "recheck"), PAUSE_MILLISECONDS);
}

const start = () => send("do", startButton.value);

async function take() {
  if (!target.area.value.trim() || target.area.value === taken) return;
  taken = target.area.value;
  if (!(await fetchPage(form.action, fields("do", "take")))) taken = null;
}

form.addEventListener("submit", async (event) => {
  const { name, value, dataset } = event.submitter;
  if ("reloads" in dataset) {
    taken = target.area.value;
    return;
  }
  event.preventDefault();
  if (value === startButton.value && form.ariaBusy) return;
  const place = [...form.querySelectorAll("#findings > li")].indexOf(event.submitter.closest("li"));
  const inBubble = event.submitter.closest("#bubble");
  if (!(await send(name, value)) || name !== "fix") return;
  const following = form.querySelectorAll("#findings > li")[Math.max(place, 0)];
  const next = following?.querySelector("button.fix") ?? following ?? byId("verdict");
  (inBubble ? target.area : next).focus({ preventScroll: true });
});

form.addEventListener("change", ({ target: control }) => {
  if (!control.matches("select") || !(hasResult() || form.ariaBusy)) return;
  // What someone has edited is never translated over unasked.
  if (translates && !isEdited()) start();
  else send("do", "recheck");
});

form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  if (event.target === target.area && hasResult() && !isStale()) send("do", "recheck");
  else form.requestSubmit(startButton);
});

source.area.addEventListener("input", markStale);

source.area.addEventListener("paste", ({ clipboardData }) => {
  const isNewText = source.isAllSelected() && clipboardData.getData("text/plain").trim();
  if (translates && isNewText && !isEdited()) setTimeout(start);
});

target.area.addEventListener("input", () => {
  if (!target.isBeingSet && hasResult()) recheckSoon();
});

target.area.addEventListener("copy", take);
target.area.addEventListener("cut", () => target.isAllSelected() && take());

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

addEventListener("beforeunload", (event) => {
  if (hasResult() && isEdited() && target.area.value !== taken) event.preventDefault();
});

tieNotes(form, source, target);
markStale();
