// Starts a page's main module, or says that the browser is too old. Old browsers must be able to
// read this file, so it is a classic script with no recent syntax.

{
  const tooOld = /** @type {HTMLElement} */ (document.getElementById("too-old"));
  // Whichever browser has these two has all else that the pages need.
  if (window.CSS && CSS.supports("selector(&)") && CSS.supports("selector(:has(a))")) {
    const main = document.createElement("script");
    main.type = "module";
    main.src = String(/** @type {Element} */ (document.currentScript).getAttribute("data-main"));
    document.head.appendChild(main);
    tooOld.remove();
  } else {
    for (const early of document.querySelectorAll("#early")) early.remove();
    tooOld.hidden = false;
  }
}
