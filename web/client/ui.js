// Preact puts every value into the page as text, never as HTML.

import { useEffect, useReducer } from "./vendor/hooks.js";
import htm from "./vendor/htm.js";
import { h } from "./vendor/preact.js";

export { useEffect, useLayoutEffect, useMemo, useRef, useState } from "./vendor/hooks.js";
export { Component, render } from "./vendor/preact.js";

export const html = htm.bind(h);
export const classes = (...names) => names.filter(Boolean).join(" ");
export const series = (names) => new Intl.ListFormat("en-GB").format(names);
export const capital = (text) => text.replace(/^./u, (first) => first.toUpperCase());
export const useRedraw = () => useReducer((count) => count + 1, 0)[1];

export function useClock(seconds) {
  const redraw = useRedraw();
  useEffect(() => {
    const timer = setInterval(redraw, seconds * 1000);
    return () => clearInterval(timer);
  }, [seconds]);
  return Date.now();
}

/** The same name always gets the same hue. */
export function tint(name) {
  const sum = [...name.toLowerCase()].reduce((all, one) => (all * 31 + one.codePointAt(0)) % 9973, 0);
  return { "--hue": (sum * 47) % 360 };
}
