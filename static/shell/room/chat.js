/**
 * The chat: lines, reactions and news. While the chat is closed, a new line is shown as a toast.
 */

import { fill, h, set, svg } from "../dom.js";
import { icon } from "../lib/icons.js";
import { announce, dialog, iconButton, toast } from "../lib/overlays.js";
import { play } from "../lib/sound.js";
import { recall, remember } from "../lib/storage.js";
import { t } from "../words.js";

/** @typedef {import("../game.js").ChatLine} Line */

const LINES_KEPT = 100;
const BOT_REACTION_MS = 3000;

/** Each reaction is a face: its colour, its strokes, and its filled shapes. @type {Record<string, string[]>} */
const FACES = {
  bravo: [
    "#ffc247",
    "M10 21q6 6 12 0",
    "m10.5 8 1.3 3 3.2.3-2.4 2.1.7 3.1-2.8-1.6-2.8 1.6.7-3.1L6 11.3l3.2-.3zm11 0 1.3 3 3.2.3-2.4 2.1.7 3.1-2.8-1.6-2.8 1.6.7-3.1-2.4-2.1 3.2-.3z",
  ],
  laugh: ["#8fdc8a", "m8 10 5 2.5L8 14m16-4-5 2.5 5 1.5", "M8 18h16a8 8 0 0 1-16 0"],
  wow: ["#8cc8ff", "M8 9q2-3 5-1m11 1q-2-3-5-1m-8 5v1m10-1v1", "M16 18a3.5 4.5 0 1 0 .1 0"],
  ouch: ["#ff9c8f", "m8 10 5 5m0-5-5 5m11-5 5 5m0-5-5 5M9 23l3.5-2 3.5 2 3.5-2 3.5 2", ""],
  hmm: ["#cfaaff", "M8 11h6m4-2q3-3 6 0m-13 5v1m10-2v2m-9 8 9-2", ""],
  hurry: ["#fdf3e3", "M16 8v8l5 4M16 3v1m0 24v1M3 16h1m24 0h1", ""],
};

/** @param {string} reaction */
function face(reaction) {
  const [colour, strokes, shapes] = FACES[reaction];
  const markup = `<circle cx="16" cy="16" r="15.5" fill="${colour}"/><path d="${shapes}"/><path d="${strokes}" fill="none" stroke="#000" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"/>`;
  return svg("0 0 32 32", markup, "face");
}

/**
 * A bot reacts at the match's big moments, where a toast would cover their headline. So its
 * reaction shows on its face.
 * @param {Line} line
 * @returns {boolean} Whether this is a bot's reaction, and its face is on the screen.
 */
function showOnBot({ name, reaction }) {
  const badges = [...document.querySelectorAll("[data-bot]")];
  const own = badges.find((each) => each.getAttribute("data-bot") === name && each.clientWidth);
  if (!own || !reaction) return false;
  const bubble = face(reaction);
  own.querySelector(".presence")?.append(bubble);
  setTimeout(() => bubble.remove(), BOT_REACTION_MS);
  return true;
}

/** @param {Line} line @param {number | null} me News about this member speaks to them. */
const saying = ({ member, name, text, reaction, news }, me) =>
  news
    ? t(`${member === me ? "news_you" : "news"}.${news}`, { name })
    : (text ?? t(`reaction.${reaction}`));

/** @param {Line} line @param {number | null} me */
const entry = (line, me) =>
  line.news
    ? h("li", "soft", saying(line, me))
    : h(
        "li",
        {},
        h("bdi", "speaker", line.name),
        " ",
        line.reaction && face(line.reaction),
        h("bdi", {}, saying(line, me)),
      );

/**
 * @param {string} code @param {import("../net/connection.js").Send} send
 * @param {() => void} redraw Called when someone is muted, or heard again.
 */
export function chat(code, send, redraw) {
  const mutedKey = `muted.${code}`;
  /** @param {number} member */
  const isMuted = (member) => recall(mutedKey, /** @type {number[]} */ ([])).includes(member);
  /** @param {Line[]} some */
  const heard = (some) => some.filter((line) => line.news || !isMuted(line.member));
  /** @param {Line[]} some */
  const entries = (some) => heard(some).map((line) => entry(line, me));
  const log = h("ol", "lines");
  const scroller = h("div", { class: "scroller", tabindex: 0 }, log);
  const input = h("input", {
    class: "input",
    dir: "auto",
    autocomplete: "off",
    enterkeyhint: "send",
    maxlength: 1000,
  });
  const controls = h("div", "stack");
  const off = h("p", "soft");
  const panel = h("div", "chat", scroller, controls, off);
  /** @type {Line[]} */
  let lines = [];
  /** @type {HTMLElement | undefined} */
  let opener;
  /** @type {number | null} */
  let me = null;
  let unread = 0;

  /** @param {number} count */
  function setUnread(count) {
    unread = count;
    const label = count ? t("chat.unread", { count }) : t("chat.title");
    if (opener) set(opener, { "data-unread": count > 0, "aria-label": label });
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const text = input.value;
    if (!text.trim()) return;
    input.value = "";
    // The line is shown at once, since the server may not answer until after a reconnection.
    const pending = h("li", "soft", h("bdi", {}, text));
    log.append(pending);
    const answer = await send({ type: "say", text });
    pending.remove();
    if (answer.type === "refused") input.value ||= text;
  }

  function reword() {
    const reactions = Object.keys(FACES).map((reaction) => {
      const label = t(`reaction.${reaction}`);
      function onclick() {
        send({ type: "react", reaction });
        panel.closest("dialog")?.close();
      }
      return h("button", { "aria-label": label, title: label, onclick }, face(reaction));
    });
    const submit = { class: "button round", type: "submit", "aria-label": t("chat.send") };
    const form = h("form", { class: "beside", onsubmit }, input, h("button", submit, icon("send")));
    set(input, { "aria-label": t("chat.message"), placeholder: t("chat.message") });
    fill(controls, h("div", "reactions", reactions), form);
    fill(off, t("refusal.chat_off"));
    fill(log, entries(lines));
  }

  /** @param {Line[]} fresh @param {boolean} backlog */
  function add(fresh, backlog) {
    lines = (backlog ? fresh : [...lines, ...fresh]).slice(-LINES_KEPT);
    if (backlog) fill(log, entries(lines));
    else log.append(...entries(fresh));
    while (log.children.length > LINES_KEPT) log.firstChild?.remove();
    for (const line of backlog ? [] : heard(fresh)) {
      const said = saying(line, me);
      const text = line.news ? said : t("chat.said", { name: line.name, text: said });
      if (showOnBot(line)) {
        announce(text);
        continue;
      }
      const inSight = panel.isConnected;
      if (inSight && line.text) announce(text);
      else toast(text, { picture: line.reaction && face(line.reaction), kind: "bubble" });
      if (line.member === me || line.news) continue;
      play("chat");
      if (!inSight && line.text) setUnread(unread + 1);
    }
  }

  function open() {
    dialog(t("chat.title"), panel);
    setUnread(0);
  }

  reword();
  return {
    add,
    isMuted,
    /** Hides or shows someone's lines and reactions, on this device only. @param {number} member @param {boolean} on */
    mute(member, on) {
      const others = recall(mutedKey, /** @type {number[]} */ ([])).filter(
        (each) => each !== member,
      );
      remember(mutedKey, on ? [...others, member] : others);
      fill(log, entries(lines));
      redraw();
    },
    reword,
    typing: () => document.activeElement === input,
    /** Puts the focus back in the message being typed, and opens the chat if it is hidden. */
    resume() {
      if (!input.offsetParent) open();
      input.focus();
    },
    button() {
      opener = iconButton("chat", t("chat.title"), open);
      opener.classList.add("chat-button");
      setUnread(unread);
      return opener;
    },
    /**
     * @param {HTMLElement | null} home The element that keeps the chat open on screen, if there is
     *   one.
     */
    dock(home) {
      panel.closest("dialog")?.close();
      if (home) home.append(panel);
      else panel.remove();
    },
    /** @param {import("../game.js").State} state */
    show(state) {
      if (me !== state.me) {
        me = state.me;
        fill(log, entries(lines));
      }
      controls.hidden = !state.table.chat;
      off.hidden = state.table.chat;
    },
  };
}
