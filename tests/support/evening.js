// Runs in each phone of evening.py before the page does. Calling it gives the phone its faults.
(seed) => {
  const [now, send, store, Stream] = [Date.now, fetch, Storage.prototype.setItem, EventSource];
  const chance = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const delay = () => new Promise((done) => setTimeout(done, chance() < 0.3 ? 400 * chance() : 0));

  Date.now = () => now() + 1000 * Number(localStorage.ahead ?? 0);

  window.fetch = async (address, options) => {
    if (options?.method !== "POST" || !localStorage.flaky) return send(address, options);
    await delay();
    if (chance() < 0.08) throw new TypeError("The request was lost");
    const reply = await send(address, options);
    await delay();
    if (chance() < 0.12) throw new TypeError("The reply was lost");
    return reply;
  };

  // An emulated outage leaves an open stream running, which a real one does not.
  window.EventSource = class extends Stream {
    constructor(address) {
      super(address);
      const fail = () => this.readyState < Stream.CLOSED && this.dispatchEvent(new Event("error"));
      addEventListener("offline", fail);
    }
  };

  // What the person remembers: the hand that they had played when they made each entry.
  Storage.prototype.setItem = function (key, value) {
    const memory = key.startsWith("waiting:") && `meant:${JSON.parse(value).id}`;
    if (memory) localStorage[memory] ??= localStorage.played;
    store.call(this, key, value);
  };

  const top = () =>
    document.querySelector("#review[open]") ?? document.querySelector("#pad[open]") ?? document;
  const nameOf = (button) => button.getAttribute("aria-label") ?? button.textContent;
  const buttons = () =>
    [...top().querySelectorAll("button")].filter((button) =>
      button.checkVisibility({ visibilityProperty: true }),
    );

  window.person = {
    look() {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith("waiting:"));
      const items = keys.sort().map((key) => JSON.parse(localStorage[key]));
      const asked = items.find(({ problem }) => problem && problem.question !== "early");
      return {
        waiting: items.length,
        asked: asked && { hand: asked.hand, meant: Number(localStorage[`meant:${asked.id}`]) },
        box: top().id ?? "board",
        title: top().querySelector("h1, h2").textContent,
        buttons: buttons().map(nameOf),
      };
    },

    // Looking and tapping are one step, since a question can come or go at any moment.
    tap([name, group]) {
      const inGroup = (button) => button.closest("[role=group]")?.textContent.includes(group);
      const found = buttons().find((b) => new RegExp(name).test(nameOf(b)) && (!group || inGroup(b)));
      found?.click();
      return Boolean(found);
    },
  };
}
