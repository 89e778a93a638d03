/** The tab's title, which also brings news to someone who is looking elsewhere. */

let usual = "";
let pressing = false;
let news = "";

export const isLookingAway = () => document.hidden || !document.hasFocus();

function show() {
  document.title = `${news && !pressing ? `● ${news}` : usual} · Tablée`;
}

/** @param {string} text @param {boolean} [urgent] It is shown even if there is news. */
export function setTitle(text, urgent = false) {
  [usual, pressing] = [text, urgent];
  show();
}

/** Shows this instead of the title, until the person looks at the page again. @param {string} text */
export function titleNews(text) {
  news = text;
  show();
}

function clearNews() {
  if (news && !isLookingAway()) titleNews("");
}
addEventListener("focus", clearNews);
document.addEventListener("visibilitychange", clearNews);
