// The viewer's pages are built by the server. This adds keys, and says when a page is loading or has failed.
"use strict";

const say = (text) => { document.getElementById("status").textContent = text; };

addEventListener("keydown", (event) => {
  const typing = event.target.matches("input, select, textarea");
  if (typing && event.key === "Escape") event.target.blur();
  // A held key would give one label to item after item.
  if (typing || event.ctrlKey || event.metaKey || event.altKey || (event.repeat && document.querySelector(".answers"))) return;
  const control = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === event.key);
  const list = [...document.querySelectorAll("[data-list]")];
  const step = { j: 1, k: -1 }[event.key];
  if (control) {
    event.preventDefault();
    if (control.matches("input")) control.focus();
    else control.click();
  } else if (step) {
    list[Math.max(0, list.indexOf(document.activeElement) + step)]?.focus();
  }
});

addEventListener("change", (event) => event.target.closest("form[data-submit]")?.requestSubmit());
addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link && !link.hash && !link.pathname.endsWith(".csv") && !event.ctrlKey && !event.metaKey) say("Loading…");
});
addEventListener("pageshow", () => say(""));

addEventListener("htmx:beforeRequest", (event) => event.target.matches("form") && say("Loading…"));
addEventListener("htmx:sendError", () => say("The viewer has stopped. Start 'assay view' again."));
addEventListener("htmx:responseError", (event) => {
  const page = new DOMParser().parseFromString(event.detail.xhr.responseText, "text/html");
  say(page.getElementById("reason")?.textContent ?? "The page could not be loaded.");
});
addEventListener("htmx:afterSwap", () => say(""));
addEventListener("htmx:load", (event) => {
  if (event.target.matches("[data-finished]")) location.reload();
  event.target.querySelectorAll("code[class^=language-]").forEach((code) => {
    if (hljs.getLanguage(code.className.slice("language-".length))) hljs.highlightElement(code);
  });
});
