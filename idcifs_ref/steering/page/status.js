// What the page says about itself: notices, refusals, and that it is at work.

import { byId, render } from "./dom.js";

const notice = byId("notice");
const jobs = []; // that are under way, oldest first
let noticeTimer;

/** Show a notice. A passing one goes by itself, and any other when the person next succeeds. */
export function notify(contents, { passing = false, refusal = false } = {}) {
  clearTimeout(noticeTimer);
  render(notice.firstElementChild, contents);
  notice.hidden = false;
  notice.classList.toggle("refusal", refusal);
  if (passing) noticeTimer = setTimeout(dismiss, 5000);
}

export function dismiss() {
  notice.hidden = true;
  render(notice.firstElementChild);
}

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Show the oldest job and its seconds. The style sheet hides those that are over in a blink. */
function paintJobs() {
  const [job] = jobs;
  const seconds = job && Math.floor((Date.now() - job.start) / 1000);
  byId("working").textContent = job ? `${job.label}…${seconds ? ` ${seconds} s` : ""}` : "";
}

/** Wait for a promise, and meanwhile say what is being done. */
export async function working(label, promise) {
  const job = { label, start: Date.now() };
  jobs.push(job);
  paintJobs();
  try {
    return await promise;
  } finally {
    jobs.splice(jobs.indexOf(job), 1);
    paintJobs();
  }
}

byId("dismiss").onclick = dismiss;
setInterval(() => jobs.length && paintJobs(), 500);
