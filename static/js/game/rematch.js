/** Nobody is there to tap a big screen, so it goes to the rematch by itself. */

export function followRematch() {
  let gone = false;
  const go = () => {
    const link = document.querySelector("a[data-follow]");
    if (gone || !(link instanceof HTMLAnchorElement)) return;
    // Each further update would start the journey again.
    gone = true;
    location.replace(link.href);
  };
  document.addEventListener("updated", go);
  // A page that was kept for when there is no connection has nowhere to go yet.
  document.addEventListener("connected", go);
}
