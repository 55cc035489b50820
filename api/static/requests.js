// The server always answers with a whole page. Scripts take from it the regions that changed.

export const byId = (id) => document.getElementById(id);

export function announce(text) {
  if (byId("announcer").textContent !== text) byId("announcer").textContent = text;
}

/** The page at `address`, or null once the reason why there is none is shown. */
export async function fetchPage(address, body, { quietly = false } = {}) {
  let page = null;
  let succeeded = false;
  try {
    const response = await fetch(address, body ? { method: "POST", body } : {});
    page = new DOMParser().parseFromString(await response.text(), "text/html");
    succeeded = response.ok;
  } catch {
    // Reported below, like any answer that is not one of our pages.
  }
  if (quietly) return succeeded ? page : null;
  const problem = byId("problem");
  if (page?.getElementById("problem")) {
    problem.replaceChildren(...page.getElementById("problem").children);
  } else {
    const notice = Object.assign(document.createElement("p"), { className: "notice error" });
    notice.textContent = problem.dataset.unreachable;
    problem.replaceChildren(notice);
  }
  if (problem.firstChild) problem.scrollIntoView({ block: "nearest" });
  return succeeded && !problem.firstChild ? page : null;
}

export function swap(page, ids) {
  const focused = document.activeElement;
  for (const id of ids) {
    const [old, fresh] = [byId(id), page.getElementById(id)];
    if (!old || !fresh) continue;
    for (const details of old.querySelectorAll("details[id][open]")) {
      page.getElementById(details.id)?.setAttribute("open", "");
    }
    const hadFocus = old.contains(focused);
    old.replaceWith(fresh);
    if (hadFocus) {
      fresh.tabIndex = -1;
      (byId(focused.id) ?? fresh).focus({ preventScroll: true });
    }
    const summary = fresh.querySelector("[data-announce]");
    if (summary) announce(summary.textContent);
  }
}
