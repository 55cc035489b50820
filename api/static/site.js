// A form with `data-swap` updates the regions named there. A region with `data-poll` renews itself.

import { byId, fetchPage, swap } from "./requests.js";

const POLL_MILLISECONDS = 1500;

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.swap) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  const regions = form.dataset.swap.split(" ");
  const fields = new FormData(form, event.submitter);
  form.ariaBusy = "true";
  const page = await (form.method === "post"
    ? fetchPage(form.action, fields)
    : fetchPage(`${form.action}?${new URLSearchParams(fields)}`));
  form.ariaBusy = null;
  if (page) {
    swap(page, regions);
    byId(regions[0]).scrollIntoView({ block: "nearest" });
  } else if ("transient" in byId(regions[0]).dataset) {
    byId(regions[0]).replaceChildren();
  }
});

async function poll() {
  const region = document.querySelector("[data-poll]");
  if (!region) return;
  // A problem that is on show must stay until it has been read.
  const page = await fetchPage(region.dataset.poll, null, { quietly: true });
  if (page) swap(page, [region.id]);
  setTimeout(poll, POLL_MILLISECONDS);
}

setTimeout(poll, POLL_MILLISECONDS);
