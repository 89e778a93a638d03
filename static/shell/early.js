// Shows the invitation that the server drew, while the modules load. `screens/join.js` takes it over
// where it stands. It is a classic script, so that it waits for none of them.

{
  const page = /** @type {HTMLElement} */ (document.getElementById("early"));
  const form = /** @type {HTMLFormElement} */ (page.querySelector("form"));
  const mine = ["tables", "name", "language", "large_print"];
  let known = !!(location.hash || history.state);
  try {
    known = known || mine.some((key) => localStorage.getItem(`tablee.${key}`));
  } catch (_) {
    // Storage is blocked, so this is a stranger.
  }
  // Someone who has been here may need another screen, and has the modules cached.
  if (known || document.getElementById("too-old")) page.remove();
  page.hidden = false;
  form.onsubmit = (event) => {
    event.preventDefault();
    form.setAttribute("aria-busy", "true");
  };
}
