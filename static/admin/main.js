/** The admin console: signing in, and the page that the address calls for. */

import { fill, h, write } from "../shell/dom.js";
import { textField } from "../shell/lib/fields.js";
import { closeDialogs } from "../shell/lib/overlays.js";
import { languageButton } from "../shell/lib/preferences.js";
import { explain } from "../shell/lib/problems.js";
import { GAMES, linkTo, PATH } from "../shell/net/api.js";
import { loadWords } from "../shell/words.js";
import { live, watch } from "./live.js";
import { match } from "./match.js";
import { matches } from "./matches.js";
import { overview } from "./overview.js";
import { ask, attempt, button, form, session, t } from "./parts.js";
import { people, person } from "./people.js";
import { table } from "./table.js";
import { tables } from "./tables.js";
import { upkeep } from "./upkeep.js";

/** @typedef {import("./parts.js").Page} Page */

const SECTIONS = ["matches", "tables", "people", "live", "overview", "upkeep"];

const root = h("div", "console");
let leaving = new AbortController();

/** @returns {Page} */
function signIn() {
  const field = {
    name: "token",
    type: "password",
    required: true,
    autocomplete: "current-password",
  };
  const problem = h("p", { class: "complaint", role: "alert" });
  /** @param {object} body */
  const send = (body) =>
    ask("admin/session", "POST", body).then(route, (why) => write(problem, explain(why)));
  const fields = [textField(t("token"), field).element, h("p", "soft", t("where")), problem];
  return { title: t("title"), body: [form("stack", t("sign_in"), send, ...fields)] };
}

async function signOut() {
  await ask("admin/session", "DELETE");
  route();
  return t("log.sign_out");
}

const address = () => location.pathname.slice(PATH.length).split("/").slice(2);

/** @param {AbortSignal} signal @returns {Promise<Page>} */
async function pageHere(signal) {
  Object.assign(session, await ask("admin/session"));
  signal.throwIfAborted();
  if (!SECTIONS.includes(address()[0])) {
    const next = new URLSearchParams(location.search).get("next") ?? "";
    const known = SECTIONS.includes(next.split(/[/?]/)[0]);
    history.replaceState(null, "", `${PATH}/admin/${known ? next : "matches"}`);
  }
  const [section, id] = address();
  const query = new URLSearchParams(location.search);
  if (section === "live") return id ? watch(id, signal) : live(signal);
  if (section === "tables") return id ? table(id) : tables(query);
  if (section === "people") return id ? person(id, query) : people(query);
  if (section === "overview") return overview(query);
  if (section === "upkeep") return upkeep(query);
  return id ? match(id) : matches(query);
}

/** @param {boolean} signedIn */
function header(signedIn) {
  const logo = h("img", { src: new URL("../icon.svg", import.meta.url), alt: "" });
  const tabs = SECTIONS.map((each) => {
    const current = each === address()[0] ? "page" : null;
    return h("a", { ...linkTo(`/admin/${each}`), "aria-current": current }, t(`tab.${each}`));
  });
  return h(
    "header",
    "top",
    h("a", { class: "home", href: `${PATH}/` }, logo, "Tablée"),
    signedIn && h("nav", {}, tabs),
    languageButton(),
    signedIn && button(t("sign_out"), () => attempt(signOut)),
  );
}

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  let signedIn = true;
  /** @type {Page} */
  const page = await pageHere(signal).catch((problem) => {
    signedIn = problem.code !== "not_admin";
    const title = t("title");
    return signedIn ? { title, body: [h("p", "panel", explain(problem))] } : signIn();
  });
  if (signal.aborted) return;
  closeDialogs();
  document.title = `${page.title} · Tablée`;
  if (page.whole) return fill(root, page.body);
  const heading = h("h1", { tabindex: -1 }, page.title);
  fill(
    root,
    header(signedIn),
    h("main", signedIn ? "stack" : "panel stack gate", heading, page.body),
  );
  scrollTo(0, 0);
  ((signedIn ? null : root.querySelector("input")) ?? heading).focus();
}

await Promise.all(["shell", "admin", "replay", ...GAMES].map((folder) => loadWords(folder)));
document.body.prepend(root);
addEventListener("popstate", route);
addEventListener("tablee:language", route);
route();
