// A text area with the highlights that lie under it.

import { byId } from "./requests.js";

const MANY_LINES = 20;

/** How many UTF-16 units two texts share at their start and end, never half a character. */
function shared(one, other) {
  const isLow = (text, index) => (text.charCodeAt(index) & 0xfc00) === 0xdc00;
  const most = Math.min(one.length, other.length);
  let [start, end] = [0, 0];
  while (start < most && one[start] === other[start]) start++;
  if (start && isLow(one, start)) start--;
  while (end < most - start && one.at(-end - 1) === other.at(-end - 1)) end++;
  if (end && isLow(one, one.length - end)) end--;
  return [start, end];
}

export class Editor {
  isBeingSet = false;

  constructor(side) {
    this.area = byId(`${side}-text`);
    this.underlayId = `${side}-underlay`;
    this.area.addEventListener("input", () => this.isBeingSet || this.follow());
    this.follow();
  }

  get underlay() {
    return byId(this.underlayId);
  }

  /** Each piece of the underlay with its place in the text. */
  *pieces() {
    let start = 0;
    for (const node of [...this.underlay.childNodes]) {
      const end = start + node.textContent.length;
      yield { node, start, end };
      start = end;
    }
  }

  /** Keeps the highlights on their words until the next check. Those that were edited go. */
  follow() {
    const [before, now] = [this.underlay.textContent, this.area.value];
    if (before === now) return;
    const [head, tail] = shared(before, now);
    const [from, to] = [head, before.length - tail];
    const pieces = [...this.pieces()];
    const edited = pieces.filter(({ start, end }) => end > from && start < to);
    const [start, end] = [edited[0]?.start ?? from, edited.at(-1)?.end ?? to];
    const following = pieces.find((piece) => piece.start >= end)?.node ?? null;
    for (const { node } of edited) node.remove();
    const text = now.slice(start, end + now.length - before.length);
    this.underlay.insertBefore(new Text(text), following);
  }

  isAllSelected() {
    return this.area.selectionEnd - this.area.selectionStart >= this.area.value.trim().length;
  }

  markAtCaret() {
    const { selectionStart: caret, selectionEnd } = this.area;
    const holds = ({ node, start, end }) => node.dataset && start <= caret && caret <= end;
    return caret === selectionEnd ? [...this.pieces()].find(holds)?.node : undefined;
  }

  /** Selects a finding's words, and says whether there are any on this side. */
  select(note) {
    const pieces = [...this.pieces()].filter(({ node }) => node.matches?.(marksOf(note)));
    if (!pieces.length) return false;
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(pieces[0].start, pieces.at(-1).end);
    pieces[0].node.scrollIntoView({ block: "center" });
    return true;
  }

  /** As if typed, so that Ctrl+Z takes it back. */
  insert(text) {
    this.area.focus({ preventScroll: true });
    // Chromium's `insertText` lays the page out again for each line, and takes seconds for many.
    const escaped = Object.assign(document.createElement("p"), { textContent: text }).innerHTML;
    const isLong = text.split("\n").length > MANY_LINES;
    if (isLong && document.execCommand("insertHTML", false, escaped)) return;
    document.execCommand(text ? "insertText" : "delete", false, text);
  }

  set(text, { undoable }) {
    const before = this.area.value;
    if (text === before) return;
    if (undoable) {
      const focused = document.activeElement;
      const [head, tail] = shared(before, text);
      this.area.setSelectionRange(head, before.length - tail);
      this.isBeingSet = true; // each inserted line fires an input event
      this.insert(text.slice(head, text.length - tail));
      this.isBeingSet = false;
      focused.focus({ preventScroll: true });
    }
    if (this.area.value !== text) this.area.value = text;
    this.follow();
  }
}

export const marksOf = (note) => `mark[data-notes~="${note}"]`;
