// Starts a page's main module, or says that the browser is too old. If the module or the page's
// stylesheet fails to load, this tries again, and in the end says so. The server writes this script
// into every page, so that it can't fail to load itself. Old browsers must be able to read it, so
// it is a classic script with no recent syntax.

{
  const RETRY_AFTER_MS = [300, 1000, 3000];
  const mainUrl = String(/** @type {Element} */ (document.currentScript).getAttribute("data-main"));

  /** Replaces the form that the server drew with a message. @param {string} id */
  const explain = (id) => {
    const template = /** @type {HTMLTemplateElement} */ (document.getElementById(id));
    for (const early of document.querySelectorAll("#early")) early.remove();
    for (const button of template.content.querySelectorAll("button")) {
      button.onclick = () => location.reload();
    }
    document.body.prepend(template.content);
  };

  /** @param {number} failures @param {(failures: number) => void} load */
  const retry = (failures, load) => {
    if (failures > RETRY_AFTER_MS.length) explain("page-failed");
    else setTimeout(load, RETRY_AFTER_MS[failures - 1], failures);
  };

  /** @param {number} failures */
  const loadMain = (failures) => {
    const script = document.createElement("script");
    script.type = "module";
    // A browser remembers that a module failed, so a retry needs a new address.
    script.src = failures ? `${mainUrl}?retry=${failures}` : mainUrl;
    script.onerror = () => retry(failures + 1, loadMain);
    document.head.appendChild(script);
  };

  let styleFailures = 0;
  /** @param {ErrorEvent} event */
  const onError = ({ target, error }) => {
    if (target instanceof Element && target.id === "page-styles") {
      retry(++styleFailures, () => target.replaceWith(target.cloneNode()));
    } else if (error && error.code === "load_failed") {
      // The main module could not get its catalogues, which shell/net/files.js has retried.
      explain("page-failed");
    }
  };
  addEventListener("error", onError, true);

  addEventListener("DOMContentLoaded", () => {
    // A browser that has these two features has everything else that the pages need.
    if (window.CSS && CSS.supports("selector(&)") && CSS.supports("selector(:has(a))")) loadMain(0);
    else explain("too-old");
  });
}
