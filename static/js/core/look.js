// Applies the theme and text size that this phone chose, before anything is painted.
try {
  /** @type {CSSMediaRule[] | undefined} */
  let dark;

  const apply = () => {
    const { "look-theme": theme = "", "look-size": size = "" } = localStorage;
    // Most phones never choose, and reading every rule would hold up their first paint.
    if (!(theme || size || dark)) return;
    dark ??= [...document.styleSheets]
      .flatMap((sheet) => [...sheet.cssRules])
      .filter((rule) => rule instanceof CSSMediaRule)
      .filter((rule) => /scheme: dark/.test(rule.media.mediaText));
    const system = "screen and (prefers-color-scheme: dark)";
    const when = theme === "dark" ? "screen" : theme ? "not all" : system;
    for (const { media } of dark) {
      if (media.mediaText !== when) media.mediaText = when;
    }
    Object.assign(document.documentElement.style, { colorScheme: theme, fontSize: size });
  };

  apply();
  // It changed in another tab, or on a page that this one comes back from.
  for (const event of ["storage", "pageshow"]) addEventListener(event, apply);
} catch {
  // Storage is refused, so the page follows the phone.
}
