// Modal questions.

import { button, html } from "./dom.js";
import { t } from "./words.js";

/**
 * Resolves with the form's values, or with null if it was dismissed. Without `action` it only informs.
 * @param {string} title @param {import("./dom.js").Child[]} content @param {string} [action]
 * @returns {Promise<Record<string, string> | null>}
 */
export function dialog(title, content, action) {
  const dismiss = button(action ? t("Cancel", "取消") : t("Close", "关闭"), () => element.close());
  const footer = html(
    "footer",
    {},
    dismiss,
    action && html("button", { class: "primary", value: "done" }, action),
  );
  const form = html("form", { method: "dialog" }, html("h2", {}, title), ...content, footer);
  const element = document.body.appendChild(html("dialog", { "aria-label": title }, form));
  element.showModal();
  return new Promise((resolve) => {
    element.addEventListener("close", () => {
      const values = Object.fromEntries(
        [...new FormData(form)].map(([name, value]) => [name, String(value)]),
      );
      resolve(element.returnValue ? { ...values, choice: element.returnValue } : null);
      element.remove();
    });
  });
}

/** @param {string} question @param {string} action */
export const confirmed = async (question, action) => (await dialog(question, [], action)) !== null;

/** @param {string} question @param {string} [value] */
export async function ask(question, value = "") {
  const input = html("input", { name: "answer", value, required: true, "aria-label": question });
  return (await dialog(question, [input], t("OK", "确定")))?.answer;
}

/** @param {string} question @param {string[][]} options Each a value and its label. */
export async function choose(question, options) {
  const buttons = options.map(([value, label]) => html("button", { value }, label));
  return (await dialog(question, [html("div", { class: "buttons" }, ...buttons)]))?.choice;
}

/** A link that can be copied. @param {string} label @param {string} path */
export function linkBox(label, path) {
  const value = new URL(path, location.href).href;
  /** @type {HTMLInputElement} */
  const input = html("input", { value, readonly: true, "aria-label": label, onfocus: () => input.select() });
  const copy = button(t("Copy", "复制"), () => {
    input.focus();
    return navigator.clipboard?.writeText(value);
  });
  return html("div", { class: "field" }, html("span", {}, label), html("div", { class: "row" }, input, copy));
}
