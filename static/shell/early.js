// Shows the first screen that the server drew, and notes a press on it, until `screens/hydrate.js`
// takes over. It is a classic script, so that it waits for no module.

{
  const page = /** @type {HTMLElement} */ (document.getElementById("early"));
  const mine = ["tables", "name", "language", "large_print"];
  let known = !!(location.hash || history.state);
  try {
    known = known || mine.some((key) => localStorage.getItem(`tablee.${key}`));
  } catch (_) {
    // Storage is blocked, so this is a stranger.
  }
  // Someone who has been here may need another screen, and has the modules cached.
  if (known) page.remove();
  page.hidden = false;
  page.onclick = (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button) return;
    event.preventDefault();
    for (const each of page.querySelectorAll("button")) {
      each.toggleAttribute("data-pressed", each === button);
    }
  };
}
