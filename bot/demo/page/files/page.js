// Shows the HTML that the server sends, keeps the newest answer in view, and reports what is done.
"use strict";

const [scroller, messages, box, hint, suggestions, dialog] = [
  "scroller", "messages", "box", "hint", "suggestions", "dialog",
].map((id) => document.getElementById(id));

const socket = new WebSocket(new URL("live", location.href.replace("http", "ws")));
const articles = new Map();
let newest = null;
let channel = null;
// False while the visitor has scrolled away to read something else.
let following = true;
// Scrolling to this place was not their doing.
let placedAt = 0;

function act(action) {
  hint.textContent = "";
  following = true;
  placedAt = scroller.scrollTop;
  socket.send(JSON.stringify(action));
}

socket.onmessage = ({ data }) => {
  const news = JSON.parse(data);
  if (news.view) showView(news.view);
  if (news.hint) {
    hint.textContent = news.hint;
    showSuggestions("");
  }
  if (news.taken === box.value) {
    box.value = "";
    showSuggestions("");
  }
  if (news.suggestions?.typed === box.value && !hint.textContent) {
    showSuggestions(news.suggestions.html);
  }
  if (news.dialog) {
    dialog.innerHTML = news.dialog;
    dialog.showModal();
  }
};

socket.onclose = () => {
  hint.textContent = "The demo has ended, or this tab has lost it. Reload, or start the demo again.";
  for (const control of document.querySelectorAll("button, input")) control.disabled = true;
};

// The browser's Back button can bring the page back without its connection.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// Drawing

function showView(view) {
  const focused = document.activeElement;
  const [focusedId, focusedIn] = [focused.dataset.id, focused.closest("article")];
  for (const [id, html] of Object.entries(view.parts)) {
    updateChildren(document.getElementById(id), parse(html));
  }
  showMessages(view.order, view.changed);
  newest = articles.get(view.newest);
  if (channel !== view.channel) {
    channel = view.channel;
    following = true;
    document.querySelector("nav [aria-current=true]").scrollIntoView({ block: "nearest" });
  }
  box.disabled = document.getElementById("send").disabled = !view.writable;
  box.placeholder = view.writable ? "Chat, or type / for commands" : "You cannot write here";
  for (const { style, dataset } of document.querySelectorAll("[data-colour]")) {
    style.borderLeftColor = "#" + Number(dataset.colour).toString(16).padStart(6, "0");
  }
  showTimes();
  // The focus never stays on a button that now does something else.
  if (focusedIn && (!focused.isConnected || focused.disabled || focused.dataset.id !== focusedId)) {
    (focusedIn.isConnected ? focusedIn : newest)?.focus({ preventScroll: true });
  }
  follow();
}

function showMessages(order, changed) {
  const kept = new Set(order);
  for (const [id, article] of articles) {
    if (!kept.has(id)) {
      article.remove();
      articles.delete(id);
    }
  }
  for (const id of order.filter((id) => id in changed)) {
    const article = parse(changed[id]).firstElementChild;
    if (articles.has(id)) update(articles.get(id), article);
    else articles.set(id, messages.appendChild(article));
  }
}

function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

// In place, since a press is lost if its button is replaced under the finger.
function update(old, wanted) {
  if (old.nodeName !== wanted.nodeName) return old.replaceWith(wanted);
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  updateChildren(old, wanted);
}

function updateChildren(old, wanted) {
  const [have, want] = [[...old.childNodes], [...wanted.childNodes]];
  want.forEach((node, at) => (have[at] ? update(have[at], node) : old.append(node)));
  for (const node of have.slice(want.length)) node.remove();
}

const TIME_STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
};
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

function showTimes() {
  for (const time of document.querySelectorAll("time")) {
    const [at, { locale }] = [Number(time.dataset.at), messages.dataset];
    const left = at - Date.now() / 1000;
    const [unit, seconds] = UNITS.find(([, length]) => Math.abs(left) >= length) ?? UNITS.at(-1);
    const style = TIME_STYLES[time.dataset.style];
    const text = style
      ? new Date(at * 1000).toLocaleString(locale, style)
      : new Intl.RelativeTimeFormat(locale).format(Math.round(left / seconds), unit);
    if (time.textContent !== text) time.textContent = text;
  }
}
setInterval(showTimes, 250);

// Keeping the newest answer in view

function follow() {
  if (following) newest?.scrollIntoView({ block: "nearest" });
  placedAt = scroller.scrollTop;
}

scroller.addEventListener("scroll", () => {
  if (!newest || scroller.scrollTop === placedAt) return;
  const [inner, outer] = [newest.getBoundingClientRect(), scroller.getBoundingClientRect()];
  const seen = Math.min(inner.bottom, outer.bottom) - Math.max(inner.top, outer.top);
  following = seen >= Math.min(inner.height, outer.height) - 24;
});

// A picture that loads, a hint or a phone's keyboard moves things too.
const resizing = new ResizeObserver(follow);
resizing.observe(scroller);
resizing.observe(messages);

// Buttons, menus and forms

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-do]");
  if (!control) return;
  event.preventDefault();
  dialog.close();
  if (control.dataset.do === "fill") accept(control);
  else if (control.dataset.do !== "close") act({ ...control.dataset });
});

dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  act({ do: "submit", values: Object.fromEntries(new FormData(event.target)) });
  dialog.close();
});

// Typing

function showSuggestions(html) {
  suggestions.innerHTML = html;
  box.setAttribute("aria-expanded", Boolean(html));
  box.removeAttribute("aria-activedescendant");
}

function askForSuggestions() {
  hint.textContent = "";
  socket.send(JSON.stringify({ do: "type", text: box.value }));
}

function accept(suggestion) {
  box.value = suggestion.dataset.text;
  box.focus();
  showSuggestions("");
  askForSuggestions();
}

box.addEventListener("input", () => {
  suggestions.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
  askForSuggestions();
});
box.addEventListener("blur", () => showSuggestions(""));

box.addEventListener("keydown", (event) => {
  const options = [...suggestions.children];
  const chosen = suggestions.querySelector("[aria-selected]");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && options.length) {
    const next = options.at(chosen ? (options.indexOf(chosen) + step) % options.length : Math.min(step, 0));
    chosen?.removeAttribute("aria-selected");
    next.setAttribute("aria-selected", true);
    box.setAttribute("aria-activedescendant", next.id);
    next.scrollIntoView({ block: "nearest" });
  } else if (chosen && ["Enter", "Tab"].includes(event.key)) accept(chosen);
  else if (event.key === "Escape") showSuggestions("");
  else return;
  event.preventDefault();
});

// The box must keep the focus, or the list would close before the click.
suggestions.addEventListener("mousedown", (event) => event.preventDefault());
suggestions.addEventListener("click", (event) => {
  const suggestion = event.target.closest("[role=option]");
  if (suggestion) accept(suggestion);
});

document.getElementById("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  act({ do: "send", text: box.value });
});
