/** Chooses the language, and speaks up if the module does not run. It is ES5, for old browsers. */
// biome-ignore-all lint/complexity/useArrowFunction: ES5 has none

(function () {
  /** @type {(selector: string) => HTMLElement[]} */
  function each(selector) {
    return [].slice.call(document.querySelectorAll(selector));
  }

  /** As static/js/pocket/page.js notes it. */
  function appLanguage() {
    try {
      return localStorage.getItem(["language", location.pathname.replace(/[^/]*$/, "")].join(":"));
    } catch (_refused) {
      return null;
    }
  }

  function chooseLanguage() {
    var screens = each(".screen");
    var offered = screens.map(function (screen) {
      return screen.lang;
    });
    var chosen = [location.hash.slice(1), appLanguage() || ""];
    var wanted = chosen.concat(navigator.languages || navigator.language, "en");
    var known = wanted.filter(function (tag) {
      return offered.indexOf(tag.slice(0, 2).toLowerCase()) >= 0;
    });
    document.documentElement.lang = known[0].slice(0, 2).toLowerCase();
    screens.forEach(function (screen) {
      screen.hidden = screen.lang !== document.documentElement.lang;
    });
    document.title = each(".screen:not([hidden]) h1")[0].textContent;
  }

  chooseLanguage();
  addEventListener("hashchange", chooseLanguage);
  // Modules have run by then, in a browser that can read them.
  document.addEventListener("DOMContentLoaded", function () {
    if (document.body.hasAttribute("data-state")) return;
    each("[data-when]").forEach(function (part) {
      part.hidden = !/unsupported/.test(part.getAttribute("data-when") || "");
    });
  });
})();
