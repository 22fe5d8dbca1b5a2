// Starts the page, and shows the screen that the address names.

import { becomeGuest, call, signIn } from "./api.js";
import { ask } from "./dialogs.js";
import { button, byId, fill, html, toast } from "./dom.js";
import { editorScreen } from "./editor.js";
import { gamesScreen, importFiles, libraryScreen, savesScreen } from "./lists.js";
import { playScreen } from "./play.js";
import { homeScreen, invitationScreen, newGame } from "./setup.js";
import { musicIsOn, soundIsOn, toggleMusic, toggleSound } from "./sound.js";
import { hasGuest, hasOwner, preferOwner, prefersOwner } from "./tokens.js";
import { switchLanguage, t } from "./words.js";

/** @type {Record<string, (screen: import("./types.js").Screen) => Promise<unknown>>} */
const SCREENS = {
  game: playScreen,
  games: gamesScreen,
  saves: savesScreen,
  library: libraryScreen,
  editor: editorScreen,
  invite: invitationScreen,
  "sign-in": signInScreen,
};

let leaving = new AbortController();

/** The link that the server prints. It leaves no entry in the history. @param {import("./types.js").Screen} screen */
async function signInScreen({ argument }) {
  history.replaceState(null, "", "#/");
  await signIn(argument);
  await route();
}

async function askForToken() {
  const token = await ask(t("The owner's token, from `qiju token`", "主人的令牌（用 `qiju token` 生成）"));
  if (token) await signIn(token.trim()).then(showGames);
}

function switchPlayer() {
  preferOwner(!prefersOwner());
  showGames();
}

function showGames() {
  location.hash = `#/games?at=${Date.now()}`;
}

async function rename() {
  const name = await ask(t("Your name", "你的名字"), (await call("GET", "players/me")).name ?? "");
  if (name) await call("PATCH", "players/me", { name }).then(route);
}

/** @param {string} current */
function drawHeader(current) {
  const places = [
    ["games", t("Games", "对局")],
    ["saves", t("Saves", "残局")],
    ["library", t("Library", "棋谱")],
    ["editor", t("Set up", "摆棋")],
  ];
  const links = places.map(([place, label]) =>
    html("a", { href: `#/${place}`, "aria-current": place === current && "page" }, label),
  );
  /** @param {string} label @param {() => boolean} isOn @param {() => void} toggle */
  const switcher = (label, isOn, toggle) =>
    html(
      "label",
      { class: "setting" },
      html("input", { type: "checkbox", checked: isOn(), onchange: toggle }),
      label,
    );
  const options = [
    switcher(t("Sounds", "音效"), soundIsOn, toggleSound),
    switcher(t("Music", "音乐"), musicIsOn, toggleMusic),
    hasGuest() &&
      (hasOwner() || !needsToken) &&
      switcher(t("The owner's games", "主人的对局"), prefersOwner, switchPlayer),
    needsToken && !hasOwner() && button(t("Sign in as the owner", "以主人身份登录"), askForToken),
    button(t("My name", "我的名字"), rename),
  ];
  fill(
    byId("header"),
    html("a", { class: "brand", href: "#/" }, "棋局", html("small", {}, "qiju")),
    html("nav", {}, ...links),
    button(t("New game", "新对局"), newGame, { class: "primary" }),
    button(t("中文", "EN"), switchLanguage, { lang: t("zh", "en") }),
    html(
      "details",
      {},
      html("summary", { "aria-label": t("Options", "选项") }, "⋯"),
      html("div", { class: "card menu" }, ...options),
    ),
  );
}

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const [{ signal }, [path, query]] = [leaving, location.hash.split("?")];
  const [, name = "", argument = ""] = path.split("/");
  // Each screen gets a root of its own, so that one that is slow to load cannot draw over the next.
  const root = html("div");
  fill(byId("screen"), root);
  drawHeader(name);
  await (SCREENS[name] ?? homeScreen)({ root, signal, argument, query: new URLSearchParams(query) }).catch(
    (error) => {
      if (!signal.aborted)
        fill(
          root,
          html(
            "div",
            { class: "card narrow" },
            html("p", {}, error.message),
            html("a", { href: "#/" }, t("Play a game", "去下一局")),
          ),
        );
    },
  );
}

// Whatever a button's request is refused for, the server's sentence says why.
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.problem) toast(event.reason.message);
  if (event.reason?.problem || event.reason?.name === "AbortError") event.preventDefault();
});
addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  importFiles([...event.dataTransfer.files]);
});

document.documentElement.lang = t("en", "zh-Hans");
const needsToken = (await call("GET", "info")).needs_token;
if (needsToken && !/key=|sign-in/.test(location.hash))
  await becomeGuest().catch((error) => toast(error.message));
addEventListener("hashchange", route);
route();
