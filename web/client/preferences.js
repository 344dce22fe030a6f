// How this browser shows the game. The game's own settings are kept by `set`.

import { inBrowser } from "./storage.js";

export const preferences = {
  size: "medium",
  showsOoc: true,
  showsTimes: false,
  enterSends: !matchMedia("(pointer: coarse)").matches,
  notifies: false,
  ...inBrowser.read("preferences"),
};

export function prefer(changes) {
  Object.assign(preferences, changes);
  inBrowser.write("preferences", { ...inBrowser.read("preferences"), ...changes });
}

export const theme = () => document.documentElement.dataset.theme || "auto";

export function setTheme(name) {
  document.documentElement.dataset.theme = name;
  try {
    if (name === "auto") localStorage.removeItem("theme");
    else localStorage.setItem("theme", name);
  } catch {
    // It holds for this page, at least.
  }
}
